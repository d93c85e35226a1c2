//! A value that is used as something that it is not: called, taken apart, unwrapped or ignored.

use roc_can::{CallOrigin, Expr, ExprId, WhenOrigin};
use roc_report::{Diagnostic, Span};

use super::{count, hints, list, set_off, show};
use crate::infer::{Checker, Context, Expected};
use crate::store::{Content, Label, Tail, Var};
use crate::{Kind, NumberSet, RowKind};

pub fn uncallable(checker: &mut Checker<'_>, call: ExprId, ty: Var) -> Diagnostic {
    let module = checker.world.module;
    let Expr::Call { callee, args, origin } = &module.exprs[call].kind else {
        unreachable!("only a call has a callee")
    };
    let name = checker.name_of(*callee).map_or("This".to_owned(), |name| format!("`{name}`"));
    let (shown, span) = (set_off("It has the type:", &show(checker, ty)), checker.world.span(*callee));
    let Some(function) = checker.store.as_function(ty) else {
        let given =
            if args.is_empty() { "called".to_owned() } else { format!("given {}", count(args.len(), "argument")) };
        let diagnostic = Diagnostic::error(format!("{name} is not a function, but is {given}"), span).note(shown);
        return (checker.spelling().not_a_function)(checker, call, diagnostic);
    };
    let has_receiver = is_method_call(checker, *callee) && !function.params.is_empty();
    let hidden = usize::from(*origin == CallOrigin::ModuleParams || has_receiver);
    let (takes, given) = (function.params.len().saturating_sub(hidden), args.len() - hidden);
    let title = format!("{name} takes {}, but is given {given}", count(takes, "argument"));
    let mut diagnostic = Diagnostic::error(title, span).note(shown);
    if is_method_call(checker, *callee) {
        diagnostic = diagnostic.note("The value before the dot is passed as the first parameter.");
    }
    if let Some(hint) = (checker.spelling().wrong_arity)(checker, args, takes).filter(|_| *origin == CallOrigin::Source)
    {
        return diagnostic.hint(hint);
    }
    if let Some(origin) = cut_off_from_pipe(checker, call).filter(|_| given + 1 == takes) {
        return diagnostic.hint(binds_tighter(origin));
    }
    match origin {
        CallOrigin::Pipe if given > takes => diagnostic.hint("The value before `|>` is the first argument."),
        CallOrigin::ErrorHandler => diagnostic.hint("The function after `?` is given the error, and nothing else."),
        CallOrigin::RecordBuilder => {
            diagnostic.hint(format!("A record builder needs a function like `{}.map2`.", checker.spelling().result))
        }
        _ if given < takes => {
            diagnostic.hint("There is no partial application. To supply the rest later, write a lambda.")
        }
        _ => diagnostic.also(checker.world.span(args[takes + usize::from(has_receiver)]), "one too many"),
    }
}

/// If `operand` is the `f` of `x |> f ? Tag` or of `x |> f ?? d`, which of the two it is.
fn cut_off_from_pipe(checker: &Checker<'_>, operand: ExprId) -> Option<WhenOrigin> {
    let exprs = &checker.world.module.exprs;
    exprs.values().find_map(|expr| {
        let Expr::Call { callee, origin: CallOrigin::Pipe, .. } = expr.kind else { return None };
        let Expr::When { subject, origin, .. } = exprs[callee].kind else { return None };
        (subject == operand && origin != WhenOrigin::Source).then_some(origin)
    })
}

fn binds_tighter(origin: WhenOrigin) -> String {
    let (operator, right) = if origin == WhenOrigin::Default { ("??", "d") } else { ("?", "Tag") };
    format!(
        "`{operator}` binds tighter than `|>`, so `x |> f {operator} {right}` means `x |> (f {operator} {right})`. \
         Write `(x |> f) {operator} {right}` or `f(x) {operator} {right}`."
    )
}

pub fn is_method_call(checker: &Checker<'_>, callee: ExprId) -> bool {
    matches!(checker.world.module.exprs[callee].kind, Expr::Method { on: None, .. })
}

pub fn missing_member(checker: &mut Checker<'_>, ty: Var, label: Label, optional: bool, span: Span) -> Diagnostic {
    if optional {
        return Diagnostic::error(format!("The field `{label}` is optional"), span)
            .note("A caller may leave it out, so it can be read only by a pattern that gives a default.")
            .hint(format!("Take the record apart with `{{ {label} ?? default }}`."));
    }
    let (kind, whole, part) = match label {
        Label::Name(_) => (RowKind::Record, "record", "field"),
        Label::Index(_) => (RowKind::Tuple, "tuple", "element"),
    };
    let shown = set_off("It has the type:", &show(checker, ty));
    let Some(row) = checker.store.as_row(ty, kind) else {
        let diagnostic =
            Diagnostic::error(format!("This is not a {whole}, so it has no {part} `{label}`"), span).note(shown);
        let hint = match checker.store.head(ty) {
            Content::Named { decl, .. } => (checker.spelling().not_a_row)(checker, ty, decl, label),
            _ => can_fail(checker, ty).then(|| hints::may_be_an_error(checker.spelling())),
        };
        return hint.into_iter().fold(diagnostic, Diagnostic::hint);
    };
    let diagnostic = Diagnostic::error(format!("This {whole} has no {part} `{label}`"), span).note(shown);
    let labels: Vec<String> = row.entries.iter().map(|entry| entry.label.to_string()).collect();
    let diagnostic = match (kind, checker.store.content(ty)) {
        (RowKind::Tuple, _) => diagnostic.note("Elements are counted from 0."),
        (_, Content::Named { .. }) if super::missing::has_method(checker, ty, &label.to_string()) => {
            diagnostic.hint(format!("`{label}` is a method. Call it: `.{label}()`."))
        }
        (_, Content::Alias { .. } | Content::Named { .. }) => {
            diagnostic.note(format!("Its fields are {}.", list(&labels))).suggest(&label.to_string(), &labels)
        }
        _ => diagnostic.suggest(&label.to_string(), &labels),
    };
    match checker.store.tail(&row) {
        Tail::Rigid(_) if diagnostic.hints.is_empty() => {
            diagnostic.hint(format!("To use the {part}, list it in the annotation."))
        }
        _ => diagnostic,
    }
}

pub fn not_a_result(checker: &mut Checker<'_>, ty: Var, origin: WhenOrigin, operand: ExprId) -> Diagnostic {
    let operator = if origin == WhenOrigin::Default { "??" } else { "?" };
    let diagnostic =
        Diagnostic::error(format!("`{operator}` needs a `{}`", checker.spelling().result), checker.world.span(operand))
            .note(set_off("But this has the type:", &show(checker, ty)));
    match checker.store.head(ty) {
        Content::Function(_) if cut_off_from_pipe(checker, operand).is_some() => diagnostic.hint(binds_tighter(origin)),
        Content::Function(_) => {
            diagnostic.hint(format!("This is a function. Call it first, and put the `{operator}` after the arguments."))
        }
        Content::Row(_) => diagnostic,
        _ => diagnostic.hint(format!("It cannot fail, so the `{operator}` can go.")),
    }
}

pub fn try_outside_result(checker: &mut Checker<'_>, result: Expected, span: Span) -> Diagnostic {
    let super::Spelling { result: name, when, .. } = checker.spelling();
    let diagnostic = Diagnostic::error(format!("`?` needs its function to return a `{name}`"), span)
        .note(set_off(
            "On an error it returns `Err` from the innermost function, but that returns:",
            &show(checker, result.ty),
        ))
        .hint(format!("Handle the error here, with `?? default` or `{when}`, or make the function return a `{name}`."));
    match result.context {
        Context::Annotation { span, .. } => diagnostic.also(span, "the annotation"),
        _ => diagnostic,
    }
}

fn can_fail(checker: &mut Checker<'_>, ty: Var) -> bool {
    checker.store.as_row(ty, RowKind::Union).is_some_and(|union| union.get(Label::Name("Err".into())).is_some())
}

pub fn ignored_result(checker: &mut Checker<'_>, ty: Var, span: Span) -> Diagnostic {
    let diagnostic = Diagnostic::error("The value of this statement is ignored", span).note(set_off(
        "Only the last line of a block may give a value other than `{}`, but this has the type:",
        &show(checker, ty),
    ));
    diagnostic.hint(if can_fail(checker, ty) {
        "Pass its error on with `?`, or ignore it on purpose with `_ = …`."
    } else {
        "Values never change, so the result matters. Give it a name, or ignore it on purpose with `_ = …`."
    })
}

pub fn wrong_kind(checker: &mut Checker<'_>, kind: Kind, ty: Var, span: Span) -> Diagnostic {
    let shown = show(checker, ty);
    let (title, rule) = match kind {
        Kind::Row(RowKind::Record) => ("cannot extend a record", "Only a variable or another record can."),
        Kind::Row(RowKind::Tuple) => ("cannot extend a tuple", "Only a variable can."),
        Kind::Row(RowKind::Union) => ("cannot extend a union", "Only a variable or another union can."),
        Kind::Precision(NumberSet::INTEGERS) => (
            "is not a size of integer",
            "`Int` takes a variable, as in `Int a`. For one size, write a type such as `U8`.",
        ),
        Kind::Precision(_) => (
            "is not a size of fraction",
            "`Frac` takes a variable, as in `Frac a`. For one size, write `F32`, `F64` or `Dec`.",
        ),
        _ => (
            "is not a range of numbers",
            "`Num` takes a variable, as in `Num a`. For one kind of number, write a type such as `U8`.",
        ),
    };
    let diagnostic = Diagnostic::error(format!("`{}` {title}", shown.lines().next().unwrap_or_default()), span);
    match checker.store.head(ty) {
        Content::Unknown(_) => diagnostic
            .note("The variable already stands for something of another kind.")
            .hint("Use a different variable here."),
        _ => diagnostic.note(rule),
    }
}

pub fn escaped(checker: &mut Checker<'_>, name: roc_can::Name, variable: Var, span: Span) -> Diagnostic {
    let variable = show(checker, variable);
    Diagnostic::error(format!("`{name}` is less general than its annotation"), span)
        .note(format!("The annotation lets each caller choose `{variable}`, but the body ties it to a value from outside, which has only one type."))
        .hint(format!("Write `_` in place of `{variable}`, or pass that value in as an argument."))
}
