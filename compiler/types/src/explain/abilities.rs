//! Abilities that are missing, cannot be derived, or are implemented wrongly.

use roc_can::builtin_types::{DERIVABLE, EQ, HASH};
use roc_can::{CallOrigin, Expr, Module, ModuleId, Name};
use roc_report::{Diagnostic, Edit, Hint, Span};

use super::{Detail, Printer, annotation_with, place_in, set_off, snapshot};
use crate::infer::{Checker, Context, Lack, Reason};

/// Types longer than this stay out of titles.
const TITLE_ROOM: usize = 30;

pub fn lack(checker: &mut Checker<'_>, lack: &Lack, context: Option<Context>, span: Span) -> Diagnostic {
    let ability = checker.world.decl_name(lack.ability);
    let [whole, part] = texts(checker, lack);
    let mut diagnostic = if whole.len() <= TITLE_ROOM {
        Diagnostic::error(format!("`{whole}` does not implement `{ability}`"), span)
    } else {
        Diagnostic::error(format!("This does not implement `{ability}`"), span)
            .note(set_off("It involves the type:", &whole))
    };
    if let Some(Context::Argument { call, .. }) = context
        && let Expr::Call { callee, origin, .. } = checker.world.module.exprs[call].kind
    {
        let user = match origin {
            CallOrigin::Operator(token) => Some(token),
            CallOrigin::Dbg => Some(Name::new("dbg")),
            _ => checker.name_of(callee),
        };
        diagnostic = diagnostic.label(user.map(|user| format!("`{user}` needs that")).unwrap_or_default());
    }
    give_reason(checker, lack, &whole, &part, diagnostic)
}

pub fn underivable(checker: &mut Checker<'_>, opaque: Name, lack: &Lack, span: Span) -> Diagnostic {
    let ability = checker.world.decl_name(lack.ability);
    let [whole, part] = texts(checker, lack);
    let diagnostic = Diagnostic::error(format!("`{ability}` cannot be derived for `{opaque}`"), span)
        .note(set_off("Its payload would have to implement it:", &whole));
    give_reason(checker, lack, &whole, &part, diagnostic)
        .hint(format!("You can implement it yourself, by naming its members: `implements [{ability} {{ … }}]`."))
}

fn texts(checker: &mut Checker<'_>, lack: &Lack) -> [String; 2] {
    let (graph, types) = snapshot(checker, [lack.whole, lack.part]);
    let mut printer = Printer::new(checker.spelling(), &graph, &types[..1], Detail::BRIEF);
    types.map(|ty| printer.print(ty))
}

fn give_reason(
    checker: &mut Checker<'_>,
    lack: &Lack,
    whole: &str,
    part: &str,
    mut diagnostic: Diagnostic,
) -> Diagnostic {
    let ability = checker.world.decl_name(lack.ability);
    if part != whole {
        let place =
            place_in(checker, lack.whole, lack.part).map_or(String::new(), |place| format!(" {place} that type"));
        diagnostic = diagnostic.note(set_off(&format!("The part that does not is{place}:"), part));
    }
    match lack.reason {
        Reason::Function => diagnostic.note("Functions have no abilities."),
        Reason::Float if lack.ability == EQ => diagnostic
            .note("`F32` and `F64` have no equality, because of rounding and because NaN differs from itself.")
            .hint("Compare them with `Num.is_approx_eq`, or use `Dec`."),
        Reason::Float => diagnostic
            .note("`F32` and `F64` have no equality, so they cannot be hashed.")
            .hint("Use an integer or `Dec`."),
        Reason::Undeclared if part == "*" => diagnostic.hint(format!(
            "Give the `*` a name, such as `a`, and end the annotation with `where a implements {ability}`."
        )),
        Reason::Undeclared => {
            let hint = declare_ability(checker.world.module, part, ability, diagnostic.span());
            diagnostic.note(format!("The annotation lets a caller choose any type for `{part}`.")).hint(hint)
        }
        Reason::Unlisted(opaque) => {
            let name = checker.world.decl_name(opaque);
            let diagnostic = diagnostic.note("An opaque type has only the abilities that its declaration lists.");
            match (opaque.module, DERIVABLE.contains(&lack.ability)) {
                (ModuleId::STDLIB, _) => diagnostic,
                (_, true) => diagnostic
                    .hint(format!("To derive it, end the declaration of `{name}` with `implements [{ability}]`.")),
                (_, false) => {
                    diagnostic.hint(format!("End the declaration of `{name}` with `implements [{ability} {{ … }}]`."))
                }
            }
        }
        Reason::Narrower => diagnostic.note("Its implementation is for other type arguments than these."),
        Reason::NotOpaque => {
            diagnostic.note(format!("Only an opaque type, declared with `:=`, can implement `{ability}`."))
        }
        Reason::Underivable if lack.ability == HASH => diagnostic.note("A `Box` cannot be hashed."),
        Reason::Underivable => diagnostic
            .note(format!("`{ability}` is not derived for this kind of type."))
            .hint("Wrap it in an opaque type that implements the ability."),
    }
}

fn declare_ability(module: &Module, variable: &str, ability: Name, span: Span) -> Hint {
    let entry = format!("{variable} implements {ability}");
    let text = format!("Say what it needs: end the annotation with `where {entry}`.");
    let Some(annotation) = annotation_with(module, variable, span) else { return text.into() };
    let edit = match annotation.constraints.last() {
        Some(last) => Edit::Replace(last.span.at_end(), format!(", {entry}")),
        None => Edit::Replace(module.types[annotation.ty].span.at_end(), format!(" where {entry}")),
    };
    Hint::with_fix(text, format!("Add `{entry}` to the annotation"), edit)
}

pub fn tied_implementation(member: Name, opaque: Name, span: Span) -> Diagnostic {
    Diagnostic::error(format!("This is not general enough to be the `{member}` of `{opaque}`"), span)
        .note(format!("It ties a type argument of `{opaque}` to a type that the callers of `{member}` may choose."))
}

pub fn fixed_walker(span: Span) -> Diagnostic {
    Diagnostic::error("This walker works for only one type of state", span)
        .note("It is the formatter that chooses the state, so the walker has to take any.")
        .hint("Pass a function such as `List.walk`, or a lambda that only hands its state on.")
}

pub fn ambiguous(ability: Name, span: Span) -> Diagnostic {
    Diagnostic::error(format!("Nothing decides which implementation of `{ability}` this uses"), span)
        .note("It is to make a value of some type that has the ability, but no use of that value says which.")
        .hint("Give the value a name and an annotation.")
}

pub fn decoded_optional_field(field: crate::store::Label, span: Span) -> Diagnostic {
    Diagnostic::error(format!("A record with the optional field `{field}` does not implement `Decoding`"), span)
        .note("Whether such a field is there is fixed when the program is compiled, so input cannot decide it.")
        .hint(format!(
            "Give `{field}` a `Result` type, which is `Err` when the input lacks it, and apply the default with `??`."
        ))
}
