//! How each reason for expecting a type is put into words.

use roc_can::{CallOrigin, Expr, ExprId, IfOrigin};
use roc_report::Span;

use super::ordinal;
use crate::infer::{Checker, Context, Expected};

/// How a context speaks of a mismatch.
pub struct Wording {
    pub title: String,
    /// Leads to the actual type.
    pub found: String,
    /// Leads to the expected type.
    pub wanted: String,
    pub related: Option<(Span, &'static str)>,
    pub hint: Option<String>,
}

impl Wording {
    fn new(title: impl Into<String>, wanted: impl Into<String>) -> Wording {
        Wording {
            title: title.into(),
            found: "It has the type:".into(),
            wanted: wanted.into(),
            related: None,
            hint: None,
        }
    }

    fn found(self, found: impl Into<String>) -> Wording {
        Wording { found: found.into(), ..self }
    }

    fn related(self, span: Option<Span>, text: &'static str) -> Wording {
        Wording { related: span.map(|span| (span, text)), ..self }
    }

    fn hint(self, hint: impl Into<String>) -> Wording {
        Wording { hint: Some(hint.into()), ..self }
    }
}

pub fn word(checker: &Checker<'_>, expected: Expected, span: Span) -> Wording {
    let (world, exprs) = (checker.world, &checker.world.module.exprs);
    let here = if expected.nested { " here" } else { "" };
    let earlier =
        |id: Option<ExprId>| id.map(|id| world.span(last_line(checker, id))).filter(|it| it.end <= span.start);
    match expected.context {
        Context::Annotation { name: Some(name), span: required } if required.file != span.file => {
            Wording::new(format!("`{name}` does not have the type that the platform needs"), "But the platform needs:")
                .hint(checker.spelling().main_hint)
        }
        Context::Annotation { name, span } => {
            let name = name.filter(|name| !name.starts_with('#')).map_or("This".to_owned(), |name| format!("`{name}`"));
            Wording::new(format!("{name} does not match its annotation"), format!("But the annotation asks{here} for:"))
                .related(Some(span), "the annotation")
        }
        Context::Argument { call, position } => argument(checker, call, position, here),
        Context::Condition(id) => match exprs[id].kind {
            Expr::If { origin: IfOrigin::And, .. } => {
                Wording::new("`and` needs a `Bool` on each side", "But it must be:")
            }
            Expr::If { origin: IfOrigin::Or, .. } => {
                Wording::new("`or` needs a `Bool` on each side", "But it must be:")
            }
            Expr::If { origin: IfOrigin::While, .. } => {
                Wording::new("This condition is not a `Bool`", "But the condition of a `while` must be:")
            }
            _ => Wording::new("This condition is not a `Bool`", "But the condition of an `if` must be:"),
        },
        Context::Guard => Wording::new("This guard is not a `Bool`", "But the condition after `if` must be:"),
        Context::Expectation => Wording::new("This `expect` does not end in a `Bool`", "But what is expected must be:"),
        Context::Interpolation => Wording::new("Only a `Str` can be interpolated", "But what goes in `${…}` must be:")
            .hint(checker.spelling().inspect_hint),
        Context::CrashMessage => Wording::new("`crash` needs a `Str`", "But the message must be:"),
        Context::Suffix => Wording::new("This literal cannot have the type after its dot", "But it must be:"),
        Context::Statement => Wording::new("The body of a loop gives no value", "But it must be:")
            .hint("Assign the value to a `var`, or ignore it on purpose with `_ = …`."),
        Context::Iteration => {
            Wording::new("`for` cannot go over this", "But it must be:").found("Its iterator has the type:")
        }
        Context::Assignment(local) => {
            let roc_can::Local { name, span, .. } = world.module.locals[local];
            Wording::new(format!("This assignment changes the type of `{name}`"), format!("But `{name}` has{here}:"))
                .related(Some(span), "declared here")
        }
        Context::Branch(id) => branch(checker, id, here, earlier),
        Context::Element(id) => {
            let first = if let Expr::List(elements) = &exprs[id].kind { elements.first().copied() } else { None };
            Wording::new(
                "The elements of this list have different types",
                format!("But the earlier elements have{here}:"),
            )
            .related(earlier(first), "the first element")
            .hint("To mix types in a list, put each kind of value under a tag of its own.")
        }
        Context::Returned(_) => returned(here),
        Context::Forwarded { annotation } => {
            forwarded(checker, expected.nested, span).related(annotation, "the annotation")
        }
        Context::UpdatedField(name) => {
            Wording::new(format!("This update changes the type of `{name}`"), format!("But the field has{here}:"))
                .hint("An update keeps the record's type. To change it, build a new record.")
        }
        Context::Payload(nominal)
            if checker.store.rules.fields_have_kinds && !expected.nested && is_record(checker, span) =>
        {
            Wording::new(format!("These fields do not make a `{}`", world.decl_name(nominal)), "But they must make:")
                .found("They have the type:")
        }
        Context::Payload(opaque) => {
            let (name, spelling) = (world.decl_name(opaque), checker.spelling());
            let title = format!("`{}` cannot wrap this", spelling.constructor_of(&name).trim_end_matches('.'));
            Wording::new(title, format!("But the {} of `{name}` has{here}:", spelling.payload))
        }
        Context::Pattern => {
            Wording::new("This pattern does not fit the value", "But the value has the type:").found("It matches:")
        }
        Context::Alternative(name) => {
            Wording::new(format!("`{name}` has different types in these alternatives"), "But in an earlier one it has:")
        }
        Context::Default(name) => {
            Wording::new(format!("The default of `{name}` has the wrong type"), format!("But the field has{here}:"))
        }
        Context::Recursion(name) => {
            Wording::new(format!("`{name}` is not what its recursive uses need"), format!("But they need{here}:"))
        }
        Context::Implementation { opaque, member } => Wording::new(
            format!("This does not fit as the `{member}` of `{}`", world.decl_name(opaque)),
            "But the ability asks for:",
        ),
    }
}

fn branch(checker: &Checker<'_>, id: ExprId, here: &str, earlier: impl Fn(Option<ExprId>) -> Option<Span>) -> Wording {
    let exprs = &checker.world.module.exprs;
    let (keyword, first) = match &exprs[id].kind {
        Expr::When { origin: roc_can::WhenOrigin::Default, .. } => {
            return Wording::new("The default after `??` has the wrong type", format!("But an `Ok` holds{here}:"));
        }
        Expr::If { origin: IfOrigin::NoElse, .. } => {
            return Wording::new("This `if` has no `else`, so it cannot give a value", "But its body must be:")
                .hint("Add an `else` with the value for the other case. To leave the function here, use `return`.");
        }
        Expr::When { branches, .. } => (checker.spelling().when, branches.first().map(|branch| branch.body)),
        Expr::If { branches, .. } => ("if", branches.first().map(|&(_, then)| then)),
        _ => ("if", None),
    };
    if first.is_some_and(|first| matches!(exprs[last_line(checker, first)].kind, Expr::Return { .. })) {
        return returned(here).related(earlier(first), "an earlier result");
    }
    Wording::new(
        format!("The branches of this `{keyword}` have different types"),
        format!("But the earlier branches give{here}:"),
    )
    .related(earlier(first), "the first branch")
}

/// `is_payload` if the mismatch is in what the tag after the `?` wraps.
fn forwarded(checker: &Checker<'_>, is_payload: bool, span: Span) -> Wording {
    let exprs = &checker.world.module.exprs;
    let is_error = |id: ExprId| exprs[id].span == span && matches!(exprs[id].kind, Expr::Local(_));
    let wrapper = exprs.values().find_map(|expr| match &expr.kind {
        Expr::Tag { name, payload } if is_payload && matches!(payload[..], [only] if is_error(only)) => Some(name),
        _ => None,
    });
    let title = "This `?` passes on an error of the wrong type";
    match wrapper {
        Some(tag) => Wording::new(title, format!("But among the errors of this function, `{tag}` holds:"))
            .found(format!("`{tag}` wraps the error, which has the type:"))
            .hint(format!("To give `{tag}` something else, put a function after the `?`: `? |_| {tag}(…)`.")),
        None => Wording::new(title, "But the errors of this function are:")
            .found("The error has the type:")
            .hint("`value ? SomeTag` wraps the error in a tag before it is returned."),
    }
}

fn is_record(checker: &Checker<'_>, span: Span) -> bool {
    checker.world.module.exprs.values().any(|expr| expr.span == span && matches!(expr.kind, Expr::Record(_)))
}

fn returned(here: &str) -> Wording {
    Wording::new("This function returns different types", format!("But earlier, by `return` or `?`, it gives{here}:"))
}

fn argument(checker: &Checker<'_>, call: ExprId, position: usize, here: &str) -> Wording {
    let Expr::Call { callee, args, origin } = &checker.world.module.exprs[call].kind else {
        unreachable!("only a call has arguments")
    };
    let name = checker.name_of(*callee).map_or("this function".to_owned(), |name| format!("`{name}`"));
    let needs = format!("But {name} needs{here}:");
    let has_receiver = super::is_method_call(checker, *callee);
    match origin {
        CallOrigin::Operator(token) | CallOrigin::MethodOperator(token, _) => {
            let side = match (args.len(), position) {
                (1, _) => "operand",
                (_, 0) => "left side",
                _ => "right side",
            };
            let wanted = if position == 0 {
                format!("But `{token}` needs{here}:")
            } else {
                format!("But the left side has{here}:")
            };
            Wording::new(format!("The {side} of `{token}` has the wrong type"), wanted)
        }
        CallOrigin::Pipe if position == 0 => {
            Wording::new(format!("The value piped into {name} has the wrong type"), needs)
                .related(Some(checker.world.span(*callee)), "piped into this")
        }
        CallOrigin::ErrorHandler => {
            Wording::new("The function after `?` cannot take this error", needs).found("The error has the type:")
        }
        CallOrigin::RecordBuilder => {
            Wording::new(format!("{name} cannot combine the fields of this record builder"), needs)
        }
        CallOrigin::ModuleParams if position + 1 == args.len() => {
            Wording::new("These module parameters have the wrong type", format!("But the module needs{here}:"))
        }
        _ if has_receiver && position == 0 => Wording::new(format!("{name} cannot be called on this"), needs)
            .hint("The value before the dot is passed as the first parameter. To pass none, call it on its type."),
        _ if args.len() == 1 + usize::from(has_receiver) => {
            Wording::new(format!("The argument of {name} has the wrong type"), needs)
        }
        _ => Wording::new(
            format!("The {} argument of {name} has the wrong type", ordinal(position - usize::from(has_receiver))),
            needs,
        ),
    }
}

/// The expression that gives a block its value.
fn last_line(checker: &Checker<'_>, mut id: ExprId) -> ExprId {
    while let Expr::Block { result, .. } = checker.world.module.exprs[id].kind {
        id = result;
    }
    id
}
