//! Roc 0.1's spelling and hints.

use roc_can::builtin_types::v01::{ITER, RANGE};
use roc_can::builtin_types::{LIST, NUM, STR};
use roc_can::{DeclKind, DeclRef, Expr, ExprId, NumberDecls, NumberType};

use super::Spelling;
use crate::Type;
use crate::explain::hints::{self, Case, call};
use crate::explain::mismatch::Side;
use crate::explain::missing::has_method;
use crate::infer::{Checker, Context};
use crate::store::{Cause, Label, Var};

pub const SPELLING: Spelling = Spelling {
    arguments_in_parentheses: true,
    extension_is_an_entry: true,
    result_is_a_union: false,
    unions_may_recur: false,
    any_type: "_",
    undecided_field: ":",
    result: "Try",
    when: "match",
    branch_arrow: "=>",
    branches_end: "}",
    unwritten: "crash \"to do\"",
    booleans: ["False", "True"],
    constructor: ["", "."],
    payload: "backing",
    other_fields: ", ..",
    inspect_hint: "`Str.inspect` turns any value into text.",
    main_hint: "It takes one parameter, the list of arguments, and ends in `Ok({})` or an `Err`.",
    effectful_callback_hint: "Use a `for` loop, or a function whose name ends in `!`, such as `for_each!` or `map_try!`.",
    recursive_type_hint: "Only a nominal type can be recursive: declare one with `:=`, and name it in an annotation.",
    generalization_note: "Only a lambda, or another name for one, can be used at several types. Any other definition has one.",
    thunk_hint: "make it a function with no parameters",
    hints: &[
        no_value,
        tag_as_function,
        sibling_builtin,
        other_entries,
        hints::tuple_payload,
        pair_as_parameters,
        one_field_record,
        hints::type_syntax,
        hints::recursion,
        hints::rigid_variable,
        hints::argument_order,
        hints::one_type,
        defaulted_elsewhere,
        numbers,
        changed_list,
        hints::tried,
        hints::results,
        hints::lookalikes,
        sequences,
        nominal,
    ],
    not_a_function: |checker, call, problem| match &checker.world.module.exprs[call].kind {
        Expr::Call { args, .. } if args.is_empty() => problem.hint("Leave out the `()`."),
        _ => problem,
    },
    wrong_arity,
    not_a_row,
};

/// The expression that does not fit.
fn culprit<'a>(checker: &Checker<'a>, case: &Case<'_>) -> Option<&'a Expr> {
    checker.world.module.exprs.values().rfind(|expr| expr.span == case.span).map(|expr| &expr.kind)
}

/// A block or a loop where a value was meant.
fn no_value(checker: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    let is_closing_brace = case.span.range().len() == 1;
    let hint = match culprit(checker, case)? {
        Expr::Record(fields) if fields.is_empty() && is_closing_brace => {
            "A block's value is its last line, and this one ends in a statement. Add the value below that."
        }
        Expr::Loop(_) | Expr::For { .. } => {
            "A loop has no value. Keep the result in a `var`, and name it after the loop."
        }
        _ => return None,
    };
    Some(hint.to_owned())
}

fn tag_as_function(checker: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    let (Expr::Tag { name, payload }, Type::Function { .. }) = (culprit(checker, case)?, case.wanted.form()) else {
        return None;
    };
    payload.is_empty().then(|| format!("A tag is not a function. Write `|x| {name}(x)`."))
}

/// A builtin that is used where a similar one was meant.
fn sibling_builtin(checker: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    let (callee, ..) = call(checker, case)?;
    let is_second = matches!(case.expected.context, Context::Argument { position: 1, .. }) && case.at_top;
    let hint = match checker.name_of(callee)?.as_str().trim_start_matches("List.") {
        "append" if is_second && case.found.is(LIST) => "`append` adds one element. `concat` joins lists.",
        "concat" if is_second && case.wanted.is(LIST) => "`concat` joins lists. `append` adds one element.",
        "for_each!" if case.found.is_result() => "If a step can fail, use a `for` loop with `?` in it.",
        _ => return None,
    };
    Some(hint.to_owned())
}

/// A record pattern without its `..`, or tags that other languages use.
fn other_entries(_: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    let Cause::Entries { kind, extra, .. } = case.cause else { return None };
    let hint = match (case.expected.context, kind, &case.found.labels()[..]) {
        (Context::Pattern, crate::RowKind::Record, _) if extra.is_empty() => {
            "A record pattern lists every field. To leave some out, end it with `..`."
        }
        (_, _, ["Some" | "None" | "Just" | "Nothing" | "Error"]) if case.wanted.is_result() => {
            "The tags of a `Try` are `Ok` and `Err`."
        }
        (_, _, [.., "LT" | "EQ" | "GT"]) if case.wanted.labels() == ["After", "Before", "Same"] => {
            "An order is `Before`, `Same` or `After`. Numbers give one with `a.order_relative_to(b)`."
        }
        _ => return None,
    };
    Some(hint.to_owned())
}

fn pair_as_parameters(_: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    let (&Cause::Arity { actual, expected: 1 }, Type::Function { params, .. }) = (case.cause, case.wanted.form())
    else {
        return None;
    };
    matches!(case.wanted.part(params[0]), Type::Tuple { elements, .. } if elements.len() == actual)
        .then(|| "It is given one tuple. Take that apart in parentheses: `|(a, b)| …`.".to_owned())
}

fn one_field_record(checker: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    let (&Expr::Local(local), Type::Record { .. }) = (culprit(checker, case)?, case.wanted.form()) else { return None };
    let name = checker.world.module.locals[local].name;
    (case.wanted.labels() == [name.as_str()])
        .then(|| format!("`{{ {name} }}` is a block that holds `{name}`. The record is `{{ {name}, }}`."))
}

fn defaulted_elsewhere(checker: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    let is_dec = |side: &Side<'_>| side.number() == Some(NumberType::Dec);
    let mut suspects = call(checker, case)
        .map_or(&[][..], |(_, args, _)| args)
        .iter()
        .map(|&arg| &checker.world.module.exprs[arg].kind);
    let is_imported = |expr: &&Expr| matches!(expr, Expr::Global(global) if global.module != checker.world.module.id && !global.module.is_stdlib());
    let &Expr::Global(global) = culprit(checker, case).filter(is_imported).or_else(|| suspects.find(is_imported))?
    else {
        return None;
    };
    (is_dec(case.found) && case.wanted.is(NUM) || is_dec(case.wanted) && case.found.is(NUM)).then(|| {
        let name = checker.world.def_name(global);
        format!(
            "A number that nothing in its own module gives a type is a `Dec`. If `{name}` is one, annotate it there."
        )
    })
}

fn numbers(checker: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    if matches!(case.expected.context, Context::Pattern | Context::Element(_)) {
        return None;
    } else if case.wanted.is(STR) && case.found.is(NUM) {
        return Some("`.to_str()` turns a number into text.".to_owned());
    } else if case.found.is(STR) {
        return case.wanted.number().map(|number| format!("`{number:?}.from_str` reads a number from text."));
    }
    let (from, to) = (case.found.number()?, case.wanted.number()?.suffix());
    let has = |method: &String| checker.items_of(from.marker()).contains_key(&(from.marker(), method.as_str().into()));
    let method = [format!("to_{to}"), format!("round_to_{to}_try"), format!("to_{to}_try"), format!("to_{to}_wrap")]
        .into_iter()
        .find(has)?;
    let caveat = if method.ends_with("_try") { ", and gives a `Try`, as the number may not fit" } else { "" };
    Some(format!("Numbers never change type by themselves: `.{method}()` converts this one{caveat}."))
}

/// `$xs = $xs.set(i, v)`
fn changed_list(checker: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    let Expr::Call { callee, .. } = culprit(checker, case)? else { return None };
    let method = checker.name_of(*callee)?.as_str().trim_start_matches("List.");
    let old = match case.expected.context {
        Context::Assignment(local) => checker.world.module.locals[local].name.as_str(),
        _ => "list",
    };
    (case.found.is_result() && case.wanted.is(LIST) && ["set", "update", "swap", "insert"].contains(&method)).then(|| {
        format!("`{method}` fails if the index is out of bounds. Write `{old}.{method}(…) ?? {old}` to keep the list then, or add a `?`.")
    })
}

fn sequences(_: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    let hint = match (case.wanted.is(LIST), case.wanted.is(ITER)) {
        (true, _) if case.found.is(ITER) => "`.collect()` makes a list of an iterator's items.",
        (true, _) if case.found.is(RANGE) => "`.iter().collect()` makes a list of a range's numbers.",
        (_, true) if case.found.is(LIST) || case.found.is(RANGE) => "`.iter()` makes an iterator of it.",
        _ => return None,
    };
    Some(hint.to_owned())
}

/// A nominal type where its backing was meant, or the reverse.
fn nominal(checker: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    let module = checker.world.module;
    let is_plain =
        |decl: &DeclRef| match module.decls.get(decl.decl).filter(|_| decl.module == module.id).map(|it| &it.kind) {
            Some(&DeclKind::Nominal { backing, .. }) => {
                !matches!(module.types[backing].kind, roc_can::Type::Record { .. } | roc_can::Type::Union { .. })
            }
            _ => false,
        };
    match (case.found.form(), case.wanted.form(), case.cause) {
        (_, Type::Named { decl, name, .. }, Cause::Shape) if is_plain(decl) => {
            Some(format!("`{name}` is a type of its own. To make one, write `{name}.(value)`."))
        }
        (Type::Named { decl, name, .. }, _, Cause::Shape) if is_plain(decl) => {
            Some(format!("`{name}` is a type of its own. The pattern `{name}.(inner)` gets at its backing."))
        }
        (Type::Record { .. } | Type::Union { .. }, Type::Named { decl, name, .. }, Cause::Shape)
            if decl.module != module.id && !decl.module.is_stdlib() && case.wanted.labels().is_empty() =>
        {
            Some(format!(
                "If `{name}` is opaque, only its own module can make one or take one apart. Use its functions."
            ))
        }
        _ => None,
    }
}

fn wrong_arity(checker: &Checker<'_>, args: &[ExprId], takes: usize) -> Option<&'static str> {
    let is_unit =
        |arg: ExprId| matches!(&checker.world.module.exprs[arg].kind, Expr::Record(fields) if fields.is_empty());
    (takes == 0 && args.last().is_some_and(|&last| is_unit(last))).then_some("Leave out the `{}`: write `()`.")
}

fn not_a_row(checker: &mut Checker<'_>, ty: Var, decl: DeclRef, label: Label) -> Option<String> {
    let name = checker.world.decl_name(decl);
    Some(match decl.module {
        _ if has_method(checker, ty, &label.to_string()) => format!("`{label}` is a method. Call it: `.{label}()`."),
        _ if decl == roc_can::builtin_types::v01::TRY => {
            "Get at the `Try`'s value first, with `?`, `??` or `match`.".to_owned()
        }
        module if module.is_stdlib() => return None,
        module if module == checker.world.module.id => {
            format!("Get at its backing first, with the pattern `{name}.(inner)`.")
        }
        _ => format!("If `{name}` is opaque, only its own module can see inside it. Use its methods."),
    })
}
