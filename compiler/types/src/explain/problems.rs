//! Problems whose wording needs no look at the store.

use roc_can::{Name, NumberType};
use roc_report::{Diagnostic, Edit, Hint, Loc, Span, did_you_mean};

use super::{Detail, Printer, Spelling, indent, set_off};
use crate::store::MAX_TYPE_SIZE;
use crate::{Ty, TypeGraph};

pub(super) const SAME_TYPES: &str = "A function is compiled once for each type that it is used at, so a recursive call must keep the types it was given.";

/// Stands in a missing pattern for any tag that an open union does not list.
pub const OTHER_TAG: &str = "<another tag>";

/// Such as "`U8` holds 0 to 255."
pub(super) fn bounds(number: NumberType) -> String {
    let Some((least, greatest)) = number.bounds() else { return "`Dec` holds up to about 1.7e20.".to_owned() };
    format!("`{number:?}` holds {least} to {greatest}.")
}

pub fn out_of_range(number: NumberType, span: Span) -> Diagnostic {
    Diagnostic::error(format!("This number does not fit in `{number:?}`"), span).note(bounds(number))
}

pub fn too_big(span: Span) -> Diagnostic {
    Diagnostic::error("The type of this is too big", span)
        .note(format!(
            "A type may have about {MAX_TYPE_SIZE} parts. One that doubles with each definition soon has more."
        ))
        .hint("An opaque type around a part of it counts as one.")
}

pub fn infinite_type(
    spelling: &'static Spelling,
    graph: &TypeGraph,
    ty: Ty,
    name: Option<Name>,
    span: Span,
) -> Diagnostic {
    let name = name.map_or("This".to_owned(), |name| format!("`{name}`"));
    Diagnostic::error(format!("{name} has an infinite type"), span)
        .note(set_off(
            "A part of it would have to contain itself, at the `∞`:",
            &Printer::new(spelling, graph, &[ty], Detail::BRIEF).print(ty),
        ))
        .hint(format!(
            "Look for a value that is used both as a whole and as one of its own parts. {}",
            spelling.recursive_type_hint
        ))
}

pub fn repeated_label(label: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("The type of this has `{label}` twice"), span)
        .note("It is listed between the brackets, and is also in the type that extends them.")
}

pub fn polymorphic_recursion(name: Name, span: Span) -> Diagnostic {
    Diagnostic::error(format!("This recursive use of `{name}` is at a bigger type than it was given"), span)
        .note(SAME_TYPES)
}

pub fn pinned_by_hole(name: Name, span: Span) -> Diagnostic {
    Diagnostic::error(format!("This recursive use of `{name}` needs a complete annotation"), span)
        .note("A `_` in the annotation stands for a type that mentions one of its variables.")
        .hint("Write that type out.")
}

pub fn presences_differ(name: Name, span: Span) -> Diagnostic {
    Diagnostic::error(format!("The records that `{name}` is given here differ in an optional field"), span)
        .note("Its body uses them as one type, so either all of them have the field or none does.")
}

pub fn circular_value(name: Name, span: Span) -> Diagnostic {
    Diagnostic::error(format!("`{name}` is defined in terms of itself"), span)
        .note("Only a function, or an opaque type around one, can use itself.")
}

pub fn not_generalized(spelling: &Spelling, name: Option<Name>, is_function: bool, span: Span) -> Diagnostic {
    let name = name.map_or("This value".to_owned(), |name| format!("`{name}`"));
    let diagnostic =
        Diagnostic::error(format!("{name} cannot have a type variable"), span).note(spelling.generalization_note);
    diagnostic.hint(if is_function {
        "Write it as a lambda that passes its arguments on, or put `_` in place of the variable.".to_owned()
    } else {
        format!("Name the type, put `_` in place of the variable, or {}.", spelling.thunk_hint)
    })
}

/// `last_branch` reaches to the end of the `when`. A lone pattern has none.
pub fn not_exhaustive(
    spelling: &Spelling,
    last_branch: Option<Span>,
    missing: &[String],
    more: bool,
    guards: bool,
    span: Span,
) -> Diagnostic {
    let Spelling { when, branch_arrow, branches_end, unwritten, .. } = spelling;
    let lines: Vec<&str> = missing.iter().map(String::as_str).chain(more.then_some("…")).collect();
    let lines = indent(&lines.join("\n"));
    let Some(last_branch) = last_branch else {
        return Diagnostic::error("This pattern does not cover every value", span)
            .note(format!("It would not match:\n\n{lines}"))
            .hint(format!("Use `{when}`, with a branch for each case."));
    };
    let diagnostic = Diagnostic::error(format!("This `{when}` does not cover every value"), span)
        .note(format!("No branch matches:\n\n{lines}"));
    let diagnostic = if guards {
        diagnostic.note("A branch with an `if` guard does not count, as the guard may fail.")
    } else {
        diagnostic
    };
    let text = if missing.iter().any(|pattern| pattern.contains(OTHER_TAG)) {
        format!(
            "The union is open, so callers may pass other tags. Close it with an annotation, or end with `_ {branch_arrow} …`."
        )
    } else if missing == ["_"] {
        format!("Add a last branch, `_ {branch_arrow} …`, for the rest.")
    } else {
        format!("Add a branch for each, or end with `_ {branch_arrow} …`.")
    };
    let branch =
        |pattern: &String| format!("{} {branch_arrow} {unwritten}", pattern.replace(OTHER_TAG, "_").replace('…', "_"));
    let branches: Vec<String> = missing.iter().map(branch).collect();
    let above = Span { end: last_branch.end - branches_end.len() as u32, ..last_branch };
    diagnostic.hint(Hint::with_fix(text, "Add the missing branches", Edit::LinesBelow(above, branches.join("\n"))))
}

/// A function's result can be widened, so a wrong tag in a branch shows only as a missing one.
pub fn with_mistaken_tag(
    mut problem: Diagnostic,
    missing: &[String],
    mut tags: impl Iterator<Item = Loc<Name>>,
) -> Diagnostic {
    let bare = |pattern: &&String| pattern.chars().all(|it| it.is_alphanumeric() || "(_, )".contains(it));
    let missing: Vec<&str> = missing.iter().filter(bare).filter_map(|it| it.split('(').next()).collect();
    let meant = |tag: &str| match tag {
        "Some" | "Just" => missing.iter().find(|&&it| it == "Ok"),
        "None" | "Nothing" | "Error" => missing.iter().find(|&&it| it == "Err"),
        _ => did_you_mean(tag, &missing),
    };
    let Some((tag, meant)) = tags.find_map(|tag| Some((tag, meant(&tag.value)?))) else { return problem };
    let Hint { text, fix } = meant_instead(Loc::new(tag.span, &tag.value), meant);
    problem.hints.insert(0, text);
    problem.fixes.splice(..0, fix);
    problem.also(tag.span, "this is a different tag")
}

pub(super) fn meant_instead(typo: Loc<&str>, meant: &str) -> Hint {
    Hint::respelling(format!("Did you mean `{meant}` instead of `{}`?", typo.value), typo, meant)
}

pub fn too_many_cases(spelling: &Spelling, span: Span) -> Diagnostic {
    Diagnostic::error("These patterns combine in too many ways to check", span)
        .hint(format!("Split them into several nested `{}`s.", spelling.when))
}

pub fn redundant(span: Span) -> Diagnostic {
    Diagnostic::warning("This pattern can never match", span)
        .label("earlier branches take all its values")
        .hint("Remove it, or move it up.")
}

pub fn needless_wildcard(span: Span) -> Diagnostic {
    Diagnostic::warning("This `*` is not needed", span)
        .note("Callers can always widen a union in a function's result.")
        .hint(Hint::with_fix("Remove it.", "Remove the `*`", Edit::Replace(span, String::new())))
}

pub fn useless_statement(span: Span) -> Diagnostic {
    Diagnostic::warning("This statement does nothing", span)
        .note("It has no effect, and its value is not used.")
        .hint("Remove it.")
}

pub fn effect_outside_function(what: &str, span: Span) -> Diagnostic {
    Diagnostic::warning(format!("{what} should have no effects"), span)
        .label("this call is effectful")
        .hint("Move the call into a function whose name ends in `!`.")
}

/// It is only a warning if an annotation is what makes the function pure.
pub fn effect_in_pure_function(span: Span, annotated: bool) -> Diagnostic {
    if annotated {
        Diagnostic::warning("This call is effectful, but its function is annotated as pure", span)
            .hint("Write `=>` in place of `->` in the annotation, and end the function's name with `!`.")
    } else {
        Diagnostic::error("This call is effectful, but its function must be pure", span)
            .note("The function is passed where a pure one (`->`) is needed.")
    }
}

pub fn missing_bang(name: Name, span: Span) -> Diagnostic {
    Diagnostic::warning(format!("`{name}` is effectful, but its name does not say so"), span)
        .hint(format!("Call it `{name}!`."))
}

pub fn needless_bang(name: Name, span: Span) -> Diagnostic {
    Diagnostic::warning(format!("`{name}` is pure, but its name ends in `!`"), span)
        .hint(format!("Call it `{}`.", name.trim_end_matches('!')))
}
