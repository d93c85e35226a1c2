//! Guesses at the mistake behind a mismatch. Each rule knows one, and the first that applies speaks.
//! These hold in both dialects; `spelling` has each one's own, and their order.

use roc_can::builtin_types::LIST;
use roc_can::{CallOrigin, DefBody, Expr, ExprId, WhenOrigin};
use roc_report::Span;

use super::mismatch::Side;
use super::{Spelling, count, ordinal, problems};
use crate::infer::{Checker, Context, Expected};
use crate::store::{Cause, Content};
use crate::{RowKind, Type};

pub struct Case<'c> {
    pub span: Span,
    pub cause: &'c Cause,
    pub expected: Expected,
    pub found: &'c Side<'c>,
    pub wanted: &'c Side<'c>,
    /// The types differ at once, and not in some part.
    pub at_top: bool,
}

pub type Rule = fn(&mut Checker<'_>, &Case<'_>) -> Option<String>;

pub fn hint(checker: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    checker.spelling().hints.iter().find_map(|rule| rule(checker, case))
}

/// The call of which the mismatch is in an argument.
pub fn call<'a>(checker: &Checker<'a>, case: &Case<'_>) -> Option<(ExprId, &'a [ExprId], CallOrigin)> {
    let Context::Argument { call, .. } = case.expected.context else { return None };
    let Expr::Call { callee, args, origin } = &checker.world.module.exprs[call].kind else { return None };
    Some((*callee, args, *origin))
}

pub fn has_tag(side: &Side<'_>, names: [&str; 2]) -> bool {
    matches!(side.form(), Type::Union { .. }) && side.labels().iter().any(|label| names.contains(label))
}

/// An annotation that is written as in another language, and means something else here.
pub fn type_syntax(checker: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    [(case.found, case.wanted), (case.wanted, case.found)].into_iter().find_map(|(written, other)| {
        let head = other.text.split([' ', '(']).next()?;
        match (written.rigid(), &written.labels()[..]) {
            (Some(name), _) if other.rigid().is_none() && name.eq_ignore_ascii_case(head) => {
                Some(format!("Did you mean `{head}`? A lowercase name in an annotation is a type variable."))
            }
            (_, [tag]) if other.is(LIST) && written.text == format!("[{tag}]") && is_builtin_type(tag) => {
                let list = checker.spelling().applied("List", tag);
                Some(format!("In a type, `[{tag}]` is a union of one tag. The type of a list is `{list}`."))
            }
            _ => None,
        }
    })
}

fn is_builtin_type(name: &str) -> bool {
    roc_can::builtin_types::ALL.iter().any(|builtin| builtin.name == name)
}

pub fn recursion(checker: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    let (callee, ..) = call(checker, case)?;
    (checker.is_generic_self_call(callee) && case.wanted.rigid().is_some()).then(|| problems::SAME_TYPES.to_owned())
}

pub fn rigid_variable(_: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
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

pub fn argument_order(checker: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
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
    Some(format!(
        "Are the arguments in the right order? This looks like the {}.",
        ordinal(fitting - usize::from(super::is_method_call(checker, callee)))
    ))
}

/// An empty collection, or another name for a function, looks as if it could be used at any type.
pub fn one_type(checker: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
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

/// A function that uses `?` but does not end in a result.
pub fn tried(checker: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    if !case.at_top || !case.wanted.is_result() || case.found.is_result() {
        return None;
    }
    let result = checker.spelling().result;
    let is_try = |expr: &roc_can::Node<Expr>| matches!(expr.kind, Expr::When { origin: WhenOrigin::Try, .. });
    let is_made_by_try = matches!(case.wanted.form(), Type::Named { .. }) || case.wanted.labels() == ["Err"];
    if checker.world.module.exprs.values().any(|expr| expr.span == case.span && is_try(expr)) {
        Some(format!(
            "`?` takes the value out of a `{result}`, but the whole `{result}` is needed here. Leave the `?` out."
        ))
    } else {
        (matches!(case.expected.context, Context::Returned(_)) && is_made_by_try).then(|| {
            format!("A `?` returns its error from the innermost function, so that must end in a `{result}`. Wrap this in `Ok(…)`.")
        })
    }
}

pub fn results(checker: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    let result = checker.spelling().result;
    let only = |one: &Side<'_>, other: &Side<'_>| {
        one.is_result() && !other.is_result() && !matches!(other.form(), Type::Union { .. } | Type::Function { .. })
    };
    match case.expected.context {
        Context::Pattern => only(case.wanted, case.found).then(|| may_be_an_error(checker.spelling())),
        _ if only(case.found, case.wanted) => Some(may_be_an_error(checker.spelling())),
        _ => only(case.wanted, case.found).then(|| format!("To make a `{result}` of a value, wrap it in `Ok(…)`.")),
    }
}

pub fn may_be_an_error(Spelling { result, when, .. }: &Spelling) -> String {
    format!("A `{result}` may be an error. Get at its value with `?`, `??` or `{when}`.")
}

/// Several payloads where a tuple was meant, or the reverse.
pub fn tuple_payload(checker: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    let &Cause::Payload { label, actual, expected } = case.cause else { return None };
    let with_tuple = if expected == 1 { case.wanted } else { case.found };
    let payload = checker.store.as_row(with_tuple.var, RowKind::Union)?.get(label).filter(|parts| parts.len() == 1)?;
    let size = checker.store.as_row(checker.store.at(payload, 0), RowKind::Tuple)?.entries.len();
    let values = if size == 2 { "a, b" } else { "a, b, …" };
    (size == actual.max(expected)).then(|| match expected {
        1 => format!("`{label}` holds one tuple, which has parentheses of its own: `{label}(({values}))`."),
        _ => format!("`{label}` holds {size} values, and not a tuple of them: `{label}({values})`."),
    })
}

/// A function where its result was meant, or two types that only look the same.
pub fn lookalikes(_: &mut Checker<'_>, case: &Case<'_>) -> Option<String> {
    match (case.found.form(), case.wanted.form()) {
        (Type::Function { .. }, Type::Function { .. }) => None,
        (Type::Function { params, .. }, _) if params.is_empty() => {
            Some("This is a function. Call it with `()`.".to_owned())
        }
        (Type::Function { params, .. }, _) => {
            Some(format!("This is a function. Did you mean to call it, with {}?", count(params.len(), "argument")))
        }
        (Type::Named { .. }, Type::Named { .. }) => {
            (case.found.text == case.wanted.text).then(|| "These are two different types of one name.".to_owned())
        }
        _ => None,
    }
}
