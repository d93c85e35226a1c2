//! Guesses at the mistake behind a mismatch. Each rule knows one, and the first that applies speaks.

use roc_can::builtin_types::{BOOL, LIST, NUM, STR};
use roc_can::{CallOrigin, DefBody, Expr, ExprId, NumberType};

use super::mismatch::Side;
use super::{count, ordinal, problems};
use crate::Type;
use crate::infer::{Checker, Context, Expected};
use crate::store::Content;

pub struct Case<'c> {
    pub expected: Expected,
    pub found: &'c Side<'c>,
    pub wanted: &'c Side<'c>,
    /// The types differ at once, and not in some part.
    pub at_top: bool,
}

type Rule = fn(&mut Checker<'_>, &Case<'_>) -> Option<String>;

const RULES: [Rule; 9] =
    [operator, booleans, recursion, rigid_variable, argument_order, one_type, numbers, results, unwrapped];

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

fn booleans(_: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    let confused = |tags, bool: &Side<'_>| has_tag(tags, ["True", "False"]) && bool.is(BOOL);
    (confused(case.found, case.wanted) || confused(case.wanted, case.found))
        .then(|| "`True` and `False` are ordinary tags. The values of `Bool` are `Bool.true` and `Bool.false`.".into())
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

fn results(_: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    let only = |result, other: &Side<'_>| has_tag(result, ["Ok", "Err"]) && !matches!(other.form(), Type::Union { .. });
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
