//! Guesses at the mistake behind a mismatch. Each rule knows one, and the first that applies speaks.

use roc_can::builtin_types::{BOOL, LIST, NUM, STR};
use roc_can::{CallOrigin, DefBody, Expr, ExprId, NumberType, WhenOrigin};
use roc_report::Span;

use super::mismatch::Side;
use super::{count, ordinal, problems};
use crate::Type;
use crate::infer::{Checker, Context, Expected};
use crate::store::{Cause, Content};

pub struct Case<'c> {
    pub span: Span,
    pub cause: &'c Cause,
    pub expected: Expected,
    pub found: &'c Side<'c>,
    pub wanted: &'c Side<'c>,
    /// The types differ at once, and not in some part.
    pub at_top: bool,
}

type Rule = fn(&mut Checker<'_>, &Case<'_>) -> Option<String>;

const RULES: [Rule; 12] = [
    operator,
    sibling_builtin,
    booleans,
    type_syntax,
    recursion,
    rigid_variable,
    argument_order,
    one_type,
    numbers,
    tried,
    results,
    unwrapped,
];

pub fn hint(checker: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    RULES.iter().find_map(|rule| rule(checker, case))
}

/// The call of which the mismatch is in an argument.
fn call<'a>(checker: &Checker<'a>, case: &Case<'_>) -> Option<(ExprId, &'a [ExprId], CallOrigin)> {
    let Context::Argument { call, .. } = case.expected.context else { return None };
    let Expr::Call { callee, args, origin } = &checker.world.module.exprs[call].kind else { return None };
    Some((*callee, args, *origin))
}

fn has_tag(side: &Side<'_>, names: [&str; 2]) -> bool {
    matches!(side.form(), Type::Union { .. }) && side.labels().iter().any(|label| names.contains(label))
}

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

/// An annotation that is written as in another language, and means something else here.
fn type_syntax(_: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    [(case.found, case.wanted), (case.wanted, case.found)].into_iter().find_map(|(written, other)| {
        if let Cause::Payload { label, actual, expected } = case.cause {
            return (written.tuple_in(&label.to_string()) == Some(*actual.max(expected))).then(|| {
                format!("In a type, `{label}(A, B)` has one payload, a tuple. For two, write `{label} A B`.")
            });
        }
        let head = other.text.split(' ').next()?;
        match (written.rigid(), &written.labels()[..]) {
            (Some(name), _) if other.rigid().is_none() && name.eq_ignore_ascii_case(head) => {
                Some(format!("Did you mean `{head}`? A lowercase name in an annotation is a type variable."))
            }
            (_, [tag]) if other.is(LIST) && written.text == format!("[{tag}]") && is_builtin_type(tag) => {
                Some(format!("In a type, `[{tag}]` is a union of one tag. The type of a list is `List {tag}`."))
            }
            _ => None,
        }
    })
}

fn is_builtin_type(name: &str) -> bool {
    roc_can::builtin_types::ALL.iter().any(|builtin| builtin.name == name)
}

fn recursion(checker: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    let (callee, ..) = call(checker, case)?;
    (checker.is_generic_self_call(callee) && case.wanted.rigid().is_some()).then(|| problems::SAME_TYPES.to_owned())
}

fn rigid_variable(_: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    Some(match (case.found.rigid(), case.wanted.rigid()) {
        (Some("*"), Some("*")) => "Each `*` is a different type. If two are the same, give them one name.".to_owned(),
        (Some(a), Some(b)) if a != b => {
            format!("The annotation lets a caller choose `{a}` and `{b}` apart. If they are the same, use one name.")
        }
        (found, wanted) => format!(
            "`{}` in an annotation means that the caller chooses the type. Name the one that you mean, or write `_`.",
            wanted.or(found)?
        ),
    })
}

fn argument_order(checker: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    let (Context::Argument { position, .. }, true) = (case.expected.context, case.at_top && !case.expected.nested)
    else {
        return None;
    };
    let (callee, args, _) = call(checker, case)?;
    let params = checker.store.as_function(checker.type_of(callee))?.params;
    let fitting = (position + 1..args.len()).find(|&later| {
        match (checker.store.head(checker.store.at(params, later)), case.found.form()) {
            (Content::Function(_), Type::Function { .. }) => true,
            (Content::Named { decl, .. }, _) => case.found.is(decl) && !case.wanted.is(decl),
            _ => false,
        }
    })?;
    Some(format!("Are the arguments in the right order? This looks like the {}.", ordinal(fitting)))
}

/// An empty collection, or another name for a function, looks as if it could be used at any type.
fn one_type(checker: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    let (module, (callee, args, _)) = (checker.world.module, call(checker, case)?);
    let looks_generic = |body: ExprId| match &module.exprs[body].kind {
        Expr::List(elements) => elements.is_empty(),
        Expr::Call { args, .. } => {
            args.iter().all(|&it| matches!(&module.exprs[it].kind, Expr::Record(f) if f.is_empty()))
        }
        other => matches!(other, Expr::Global(_)),
    };
    let def = [callee].iter().chain(args).find_map(|&id| match module.exprs[id].kind {
        Expr::Global(global) if global.module == module.id => Some(&module.defs[global.def])
            .filter(|def| def.annotation.is_none() && matches!(def.body, DefBody::Expr(body) if looks_generic(body))),
        _ => None,
    })?;
    Some(format!("`{}` is not a lambda, so it has one type, which its first use has decided.", def.name))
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

/// A function that uses `?` but does not end in a `Result`.
fn tried(checker: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    if !case.at_top || !has_tag(case.wanted, ["Ok", "Err"]) || has_tag(case.found, ["Ok", "Err"]) {
        return None;
    }
    let is_try = |expr: &roc_can::Node<Expr>| matches!(expr.kind, Expr::When { origin: WhenOrigin::Try, .. });
    let hint = if checker.world.module.exprs.values().any(|expr| expr.span == case.span && is_try(expr)) {
        "`?` takes the value out of a `Result`, but the whole `Result` is needed here. Leave the `?` out."
    } else if let (Context::Returned(_), ["Err"]) = (case.expected.context, &case.wanted.labels()[..]) {
        "A `?` returns its error from the innermost function, so that must end in a `Result`. Wrap this in `Ok(…)`."
    } else {
        return None;
    };
    Some(hint.to_owned())
}

fn results(_: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    let only = |result, other: &Side<'_>| {
        has_tag(result, ["Ok", "Err"]) && !matches!(other.form(), Type::Union { .. } | Type::Function { .. })
    };
    let hint = match case.expected.context {
        Context::Pattern => return None,
        _ if only(case.found, case.wanted) => "A `Result` may be an error. Get at its value with `?`, `??` or `when`.",
        _ if only(case.wanted, case.found) => "To make a `Result` of a value, wrap it in `Ok(…)`.",
        _ => return None,
    };
    Some(hint.to_owned())
}

/// A function where its result was meant, or an opaque type where its payload was.
fn unwrapped(checker: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    let own = checker.world.module.id;
    Some(match (case.found.form(), case.wanted.form()) {
        (Type::Function { .. }, Type::Function { .. }) => return None,
        (Type::Function { params, .. }, _) => {
            format!("This is a function. Did you mean to call it, with {}?", count(params.len(), "argument"))
        }
        (Type::Named { name, .. }, Type::Named { name: other, .. }) if name == other => {
            (case.found.text == case.wanted.text).then(|| "These are two different types of one name.".to_owned())?
        }
        (Type::Named { decl, name, .. }, _) | (_, Type::Named { decl, name, .. }) if decl.module == own => {
            format!("`{name}` is opaque. `@{name}(value)` wraps a value in it, and as a pattern unwraps one.")
        }
        _ => return None,
    })
}
