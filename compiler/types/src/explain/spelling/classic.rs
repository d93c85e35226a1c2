//! Classic Roc's spelling and hints.

use roc_can::builtin_types::{BOOL, LIST, NUM, STR};
use roc_can::{CallOrigin, DeclRef, Expr, ExprId, NumberType};
use roc_report::Diagnostic;

use super::Spelling;
use crate::Type;
use crate::explain::hints::{self, Case, call, has_tag};
use crate::explain::mismatch::Side;
use crate::infer::{Checker, Context};
use crate::store::{Cause, Label, Var};

pub const SPELLING: Spelling = Spelling {
    arguments_in_parentheses: false,
    extension_is_an_entry: false,
    result_is_a_union: true,
    unions_may_recur: true,
    any_type: "*",
    undecided_field: "??",
    result: "Result",
    when: "when",
    branch_arrow: "->",
    branches_end: "",
    unwritten: "crash(\"to do\")",
    booleans: ["Bool.false", "Bool.true"],
    constructor: ["@", ""],
    payload: "payload",
    other_fields: "",
    inspect_hint: "`Inspect.to_str` turns any value into text.",
    main_hint: "It takes a list of arguments, which `Arg.display` turns into text, and ends in `Ok({})` or an `Err`.",
    effectful_callback_hint: "The functions that take effectful ones end in `!`, such as `List.for_each!` and `List.walk!`.",
    recursive_type_hint: "Only a tag union can be recursive.",
    generalization_note: "Only a lambda or a number literal can be used at several types. Any other definition has one.",
    thunk_hint: "make it a function of `{}`",
    hints: &[
        operator,
        sibling_builtin,
        booleans,
        tuple_in_a_type,
        hints::tuple_payload,
        hints::type_syntax,
        hints::recursion,
        hints::rigid_variable,
        hints::argument_order,
        hints::one_type,
        numbers,
        hints::tried,
        hints::results,
        hints::lookalikes,
        opaque,
    ],
    not_a_function,
    wrong_arity,
    not_a_row,
};

fn operator(checker: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    let (_, _, CallOrigin::Operator(token)) = call(checker, case)? else { return None };
    let (found, needs) = (case.found, |class| case.found.is(NUM) && case.wanted.text.starts_with(class));
    let hint = match token.as_str() {
        "+" if found.is(STR) => "`+` is only for numbers. Join strings with `Str.concat(a, b)` or `\"${a}${b}\"`.",
        "+" if found.is(LIST) => "`+` is only for numbers. Join lists with `List.concat(a, b)`.",
        "<" | "<=" | ">" | ">=" if found.is(STR) => {
            "Only numbers compare this way. `Str.compare(a, b)` orders strings."
        }
        "/" if needs("Frac") => "`/` divides fractions. For integers use `//`, or convert them with `Num.to_frac`.",
        "^" if needs("Frac") => "`^` is for fractions. For integers use `Num.pow_int(base, exponent)`.",
        "//" | "%" if needs("Int") => "`//` and `%` are for integers. `/` divides fractions.",
        _ => return None,
    };
    Some(hint.to_owned())
}

/// A builtin that is used where a similar one was meant.
fn sibling_builtin(checker: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    let (callee, ..) = call(checker, case)?;
    let is_second = matches!(case.expected.context, Context::Argument { position: 1, .. });
    let hint = match checker.name_of(callee)?.as_str() {
        "List.append" if is_second && case.found.is(LIST) => {
            "`List.append` adds one element. `List.concat` joins lists."
        }
        "List.concat" if is_second && case.wanted.is(LIST) => {
            "`List.concat` joins lists. `List.append` adds one element."
        }
        "List.sort_asc" | "List.sort_desc" if case.found.is(STR) => {
            "It sorts numbers. For strings, write `List.sort_with(list, Str.compare)`."
        }
        "List.for_each!" if has_tag(case.found, ["Ok", "Err"]) => "If a step can fail, use `List.for_each_try!`.",
        _ => return None,
    };
    Some(hint.to_owned())
}

fn booleans(_: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    let confused = |tags, bool: &Side<'_>| has_tag(tags, ["True", "False"]) && bool.is(BOOL);
    (confused(case.found, case.wanted) || confused(case.wanted, case.found))
        .then(|| "`True` and `False` are ordinary tags. The values of `Bool` are `Bool.true` and `Bool.false`.".into())
}

/// A tag's type that is written as its values are.
fn tuple_in_a_type(checker: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    let &Cause::Payload { label, actual, expected } = case.cause else { return None };
    let types = &checker.world.module.types;
    let is_misspelt = |tag: &roc_can::TagType| {
        let [only] = tag.payload[..] else { return false };
        let is_tuple = matches!(&types[only].kind, roc_can::Type::Tuple { elements, .. } if elements.len() == actual.max(expected));
        Label::Name(tag.name) == label && is_tuple && types[only].span.start == tag.name_span.end
    };
    (types.values().any(|node| matches!(&node.kind, roc_can::Type::Union { tags, .. } if tags.iter().any(is_misspelt))))
        .then(|| format!("In a type, `{label}(A, B)` has one payload, a tuple. For two, write `{label} A B`."))
}

fn numbers(_: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    let converted = !matches!(case.expected.context, Context::Pattern | Context::Element(_));
    match (case.found.is(NUM) && converted, case.wanted.is(NUM), case.wanted.is(STR)) {
        (true, true, _) => conversion(case.found.number(), case.wanted.number(), &case.wanted.text),
        (true, _, true) => Some("`Num.to_str` turns a number into text.".to_owned()),
        _ => None,
    }
}

fn conversion(from: Option<NumberType>, to: Option<NumberType>, wanted: &str) -> Option<String> {
    let how = match (from, to) {
        (Some(from), Some(to)) if !from.is_integer() && to.is_integer() => {
            "`Num.round`, `Num.floor` and `Num.ceiling` give an integer".to_owned()
        }
        (Some(_), Some(to)) if to != NumberType::Dec => {
            format!("`Num.to_{}` converts this one", format!("{to:?}").to_lowercase())
        }
        (Some(_), _) if to.is_some() || wanted.starts_with("Frac") => "`Num.to_frac` converts this one".to_owned(),
        _ => return None,
    };
    Some(format!("Numbers never change type by themselves: {how}."))
}

/// An opaque type where its payload was meant, or the reverse.
fn opaque(checker: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    match (case.found.form(), case.wanted.form()) {
        (Type::Named { name, .. }, Type::Named { name: other, .. }) if name == other => None,
        (Type::Named { decl, name, .. }, _) | (_, Type::Named { decl, name, .. })
            if decl.module == checker.world.module.id =>
        {
            Some(format!("`{name}` is opaque. `@{name}(value)` wraps a value in it, and as a pattern unwraps one."))
        }
        _ => None,
    }
}

fn not_a_function(checker: &Checker<'_>, call: ExprId, diagnostic: Diagnostic) -> Diagnostic {
    let module = checker.world.module;
    let Expr::Call { callee, args, origin } = &module.exprs[call].kind else { return diagnostic };
    let span = checker.world.span(*callee);
    let negative = args.first().is_some_and(|&first| is_negated(checker, first));
    let is_indexed = matches!(args[..], [only] if checker.world.span(only).start == span.end
            && matches!(module.exprs[only].kind, Expr::List(_)));
    match origin {
        CallOrigin::Source if is_indexed => {
            diagnostic.hint("Brackets do not index. `List.get(list, index)` and `Dict.get(dict, key)` look a value up.")
        }
        CallOrigin::Source if negative => diagnostic.hint("`a -b` calls `a` with `-b`. To subtract, write `a - b`."),
        CallOrigin::Source if args.first().is_some_and(|&first| checker.world.span(first).start > span.end + 1) => {
            diagnostic.also(checker.world.span(args[0]), "read as an argument").hint(
                "A line that is indented further continues the one above. Is the indentation off, or a comma missing?",
            )
        }
        _ => diagnostic,
    }
}

fn is_negated(checker: &Checker<'_>, id: ExprId) -> bool {
    match &checker.world.module.exprs[id].kind {
        Expr::Call { origin: CallOrigin::Operator(token), args, .. } => token.as_str() == "-" && args.len() == 1,
        Expr::Number(number) => matches!(number.value, roc_can::NumberValue::Whole { negative: true, .. }),
        _ => false,
    }
}

fn wrong_arity(checker: &Checker<'_>, args: &[ExprId], takes: usize) -> Option<&'static str> {
    matches!(args, &[only] if matches!(&checker.world.module.exprs[only].kind, Expr::Tuple(it) if it.len() == takes))
        .then_some("`f (a, b)`, with a space, passes one tuple. For several arguments, write `f(a, b)`.")
}

fn not_a_row(checker: &mut Checker<'_>, _: Var, decl: DeclRef, label: Label) -> Option<String> {
    let name = checker.world.decl_name(decl);
    if decl.module == checker.world.module.id {
        return Some(format!("Unwrap it first, with the pattern `@{name}(inner)`."));
    }
    (decl.module.is_stdlib() && matches!(label, Label::Name(_)))
        .then(|| format!("Values have no methods. Call a function instead, as in `{name}.{label}(value)`."))
}
