//! Two types that had to be the same: why they had to, where they differ, and what may help.

use roc_can::builtin_types::{BOOL, LIST, NUM, STR};
use roc_can::{CallOrigin, DeclRef, Expr, ExprId, IfOrigin};
use roc_report::{Diagnostic, Span, did_you_mean};

use super::{Detail, Printer, count, list, ordinal, problems, set_off, snapshot};
use crate::infer::{Checker, Context, Expected};
use crate::store::{Cause, Clash, Label, Step, Var};
use crate::{Kind, RowKind, Ty, Type, TypeGraph};

/// Types up to this long are shown whole. Of longer ones, only the part that differs is.
const SHORT: usize = 60;

/// How a context speaks of a mismatch.
struct Wording {
    title: String,
    /// Leads to the actual type.
    found: &'static str,
    /// Leads to the expected type.
    wanted: String,
    related: Option<(Span, &'static str)>,
    hint: Option<&'static str>,
}

impl Wording {
    fn new(title: impl Into<String>, wanted: impl Into<String>) -> Wording {
        Wording { title: title.into(), found: "It has the type:", wanted: wanted.into(), related: None, hint: None }
    }

    fn found(self, found: &'static str) -> Wording {
        Wording { found, ..self }
    }

    fn related(self, span: Option<Span>, text: &'static str) -> Wording {
        Wording { related: span.map(|span| (span, text)), ..self }
    }

    fn hint(self, hint: &'static str) -> Wording {
        Wording { hint: Some(hint), ..self }
    }
}

pub fn mismatch(checker: &mut Checker<'_>, actual: Var, expected: Expected, clash: &Clash, span: Span) -> Diagnostic {
    let wording = word(checker, expected, span);
    let (graph, types) = snapshot(checker, [actual, expected.ty, clash.actual, clash.expected]);
    let (whole, parts) = ([types[0], types[1]], [types[2], types[3]]);
    let mut printer = Printer::new(&graph, &whole, Detail::BRIEF);
    if let Cause::Entries { extra, missing, .. } = &clash.cause {
        printer.focus(parts[0], extra.iter().map(Label::to_string).collect());
        printer.focus(parts[1], missing.iter().map(Label::to_string).collect());
    }
    let [found, wanted] = whole.map(|ty| printer.print(ty));
    let [found_part, wanted_part] = parts.map(|ty| printer.print(ty));
    let place = place(checker, &clash.path);
    let mut diagnostic = Diagnostic::error(wording.title, span);
    if let Some((span, text)) = wording.related {
        diagnostic = diagnostic.also(span, text);
    }
    diagnostic = match &place {
        Some(place) if found.len().max(wanted.len()) > SHORT || found == wanted => diagnostic
            .note(set_off(&format!("The difference is in {place}, which here has the type:"), &found_part))
            .note(set_off(&wording.wanted, &wanted_part)),
        _ => {
            let diagnostic = diagnostic.note(set_off(wording.found, &found)).note(set_off(&wording.wanted, &wanted));
            match (&place, &clash.cause) {
                (Some(place), Cause::Shape) => {
                    diagnostic.note(format!("They differ in {place}: `{found_part}` is not `{wanted_part}`."))
                }
                _ => diagnostic,
            }
        }
    };
    let difference = Difference { graph: &graph, parts, texts: [found_part, wanted_part] };
    diagnostic = difference.describe(&clash.cause, diagnostic);
    let hint = operator_hint(checker, expected.context, &difference)
        .or_else(|| recursion_hint(checker, expected.context, &difference))
        .or_else(|| difference.hint(checker, expected.context))
        .or(wording.hint.map(str::to_owned));
    diagnostic.hints.extend(hint.filter(|_| diagnostic.hints.is_empty()));
    diagnostic
}

fn word(checker: &Checker<'_>, expected: Expected, span: Span) -> Wording {
    let (world, exprs) = (checker.world, &checker.world.module.exprs);
    let here = if expected.nested { " here" } else { "" };
    let earlier =
        |id: Option<ExprId>| id.map(|id| world.span(last_line(checker, id))).filter(|it| it.end <= span.start);
    match expected.context {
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
            _ => Wording::new("This condition is not a `Bool`", "But the condition of an `if` must be:"),
        },
        Context::Guard => Wording::new("This guard is not a `Bool`", "But the condition after `if` must be:"),
        Context::Expectation => Wording::new("This `expect` does not end in a `Bool`", "But what is expected must be:"),
        Context::Interpolation => Wording::new("Only a `Str` can be interpolated", "But what goes in `${…}` must be:")
            .hint("`Inspect.to_str` turns any value into text."),
        Context::CrashMessage => Wording::new("`crash` needs a `Str`", "But the message must be:"),
        Context::Branch(id) => branch(&exprs[id].kind, here, earlier),
        Context::Element(id) => {
            let first = if let Expr::List(elements) = &exprs[id].kind { elements.first().copied() } else { None };
            Wording::new(
                "The elements of this list have different types",
                format!("But the earlier elements have{here}:"),
            )
            .related(earlier(first), "the first element")
            .hint("To mix types in a list, put each kind of value under a tag of its own.")
        }
        Context::Returned(_) => Wording::new(
            "This function returns different types",
            format!("But earlier, by `return` or `?`, it gives{here}:"),
        ),
        Context::Forwarded { annotation } => {
            Wording::new("This `?` passes on an error of the wrong type", "But the errors of this function are:")
                .found("The error has the type:")
                .related(annotation, "the annotation")
                .hint("`value ? SomeTag` wraps the error in a tag before it is returned.")
        }
        Context::UpdatedField(name) => {
            Wording::new(format!("This update changes the type of `{name}`"), format!("But the field has{here}:"))
                .hint("An update keeps the record's type. To change it, build a new record.")
        }
        Context::Payload(opaque) => {
            let name = world.decl_name(opaque);
            Wording::new(format!("`@{name}` cannot wrap this"), format!("But the payload of `{name}` has{here}:"))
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

fn branch(whole: &Expr, here: &str, earlier: impl Fn(Option<ExprId>) -> Option<Span>) -> Wording {
    let (keyword, first) = match whole {
        Expr::When { origin: roc_can::WhenOrigin::Default, .. } => {
            return Wording::new("The default after `??` has the wrong type", format!("But an `Ok` holds{here}:"));
        }
        Expr::When { branches, .. } => ("when", branches.first().map(|branch| branch.body)),
        Expr::If { branches, .. } => ("if", branches.first().map(|&(_, then)| then)),
        _ => ("if", None),
    };
    Wording::new(
        format!("The branches of this `{keyword}` have different types"),
        format!("But the earlier branches give{here}:"),
    )
    .related(earlier(first), "the first branch")
}

fn argument(checker: &Checker<'_>, call: ExprId, position: usize, here: &str) -> Wording {
    let Expr::Call { callee, args, origin } = &checker.world.module.exprs[call].kind else {
        unreachable!("only a call has arguments")
    };
    let name = checker.name_of(*callee).map_or("this function".to_owned(), |name| format!("`{name}`"));
    let needs = format!("But {name} needs{here}:");
    match origin {
        CallOrigin::Operator(token) => {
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
        _ if args.len() == 1 => Wording::new(format!("The argument of {name} has the wrong type"), needs),
        _ => Wording::new(format!("The {} argument of {name} has the wrong type", ordinal(position)), needs),
    }
}

/// The expression that gives a block its value.
fn last_line(checker: &Checker<'_>, mut id: ExprId) -> ExprId {
    while let Expr::Block { result, .. } = checker.world.module.exprs[id].kind {
        id = result;
    }
    id
}

/// Such as "the field `name` of the elements".
fn place(checker: &Checker<'_>, path: &[Step]) -> Option<String> {
    const MAX_STEPS: usize = 4;
    let steps = path.iter().take(MAX_STEPS).map(|step| match *step {
        Step::Argument { decl: LIST, .. } => "each element".to_owned(),
        Step::Argument { decl, position } => {
            format!("the {} argument of `{}`", ordinal(position), checker.world.decl_name(decl))
        }
        Step::Parameter(position) => format!("the {} parameter", ordinal(position)),
        Step::Result => "the result".to_owned(),
        Step::Entry { label: Label::Index(index), .. } => format!("the {} element", ordinal(index as usize)),
        Step::Entry { kind: RowKind::Record, label, .. } => format!("the field `{label}`"),
        Step::Entry { label, position: 0, .. } => format!("the payload of `{label}`"),
        Step::Entry { label, position, .. } => format!("the {} payload of `{label}`", ordinal(position)),
    });
    let steps: Vec<String> = steps.chain((path.len() > MAX_STEPS).then(|| "…".to_owned())).collect();
    (!steps.is_empty()).then(|| steps.join(" of "))
}

/// The two parts that differ: the actual one, then the expected one.
struct Difference<'g> {
    graph: &'g TypeGraph,
    parts: [Ty; 2],
    texts: [String; 2],
}

impl Difference<'_> {
    fn form(&self, side: usize) -> &Type {
        &self.graph[self.graph.unalias(self.parts[side])]
    }

    fn is(&self, side: usize, wanted: DeclRef) -> bool {
        matches!(self.form(side), Type::Named { decl, .. } if *decl == wanted)
    }

    fn labels(&self, side: usize) -> Vec<&str> {
        match self.form(side) {
            Type::Record { fields, .. } => fields.iter().map(|field| field.name.as_str()).collect(),
            Type::Union { tags, .. } => tags.iter().map(|tag| tag.name.as_str()).collect(),
            _ => Vec::new(),
        }
    }

    /// The name of the annotation's variable that this side is, or is a number over.
    fn rigid(&self, side: usize) -> Option<&str> {
        match &self.graph[self.graph.resolve(self.parts[side])] {
            Type::Var(variable) => variable.name.map(roc_can::Name::as_str),
            _ => None,
        }
    }

    fn describe(&self, cause: &Cause, diagnostic: Diagnostic) -> Diagnostic {
        match cause {
            Cause::Shape => diagnostic,
            Cause::Range(number) => {
                let literal = (0..2).find_map(|side| match &self.graph[self.graph.resolve(self.parts[side])] {
                    Type::Var(crate::Variable { kind: Kind::Range(_) | Kind::Precision(_), .. }) => Some(side),
                    _ => None,
                });
                let which = literal.map_or("One of them", |side| if side == 0 { "The first" } else { "The second" });
                diagnostic.note(format!("{which} is the type of a literal that does not fit: {}", problems::bounds(*number)))
            }
            Cause::Purity => diagnostic
                .note("An effectful function (`=>`) cannot stand where a pure one (`->`) is needed.")
                .hint("Functions that take an effectful one have a `!` in their names, such as `List.for_each!` and `List.walk!`."),
            Cause::Arity { actual, expected } => diagnostic
                .note(format!("The first function takes {}, and the second takes {expected}.", count(*actual, "argument"))),
            Cause::Payload { label, actual, expected } => diagnostic
                .note(format!("`{label}` has {} in the first, and {expected} in the second.", count(*actual, "payload value"))),
            Cause::Entries { kind, extra, missing } => self.entries(*kind, extra, missing, diagnostic),
            Cause::Extension(kind) => diagnostic.note(format!(
                "The variable after the bracket stands for further {}s that a caller may choose, and the other type cannot have them.",
                entry_noun(*kind)
            )),
            Cause::Presence(label) => diagnostic.note(format!("The field `{label}` is required in one, but may be left out in the other.")),
        }
    }

    fn entries(&self, kind: RowKind, extra: &[Label], missing: &[Label], mut diagnostic: Diagnostic) -> Diagnostic {
        if kind == RowKind::Tuple {
            return diagnostic.note("The tuples have different numbers of elements.");
        }
        let noun = entry_noun(kind);
        let named =
            |labels: &[Label]| format!("the {noun}{} {}", if labels.len() == 1 { "" } else { "s" }, list(labels));
        let mut sentences = Vec::new();
        sentences.extend((!extra.is_empty()).then(|| format!("The second has no room for {}.", named(extra))));
        sentences.extend((!missing.is_empty()).then(|| format!("The first lacks {}.", named(missing))));
        diagnostic = diagnostic.note(sentences.join(" "));
        let (own, other) = (self.labels(0), self.labels(1));
        let unused = || other.iter().filter(|label| kind == RowKind::Union || !own.contains(label));
        let typo =
            extra.iter().take(super::MAX_LISTED).find_map(|it| Some((it, did_you_mean(&it.to_string(), unused())?)));
        match typo {
            Some((typo, meant)) => diagnostic.hint(format!("Did you mean `{meant}` instead of `{typo}`?")),
            None if kind == RowKind::Union && extra.is_empty() => diagnostic.hint(
                "A closed union does not widen by itself. Take it apart with `when` and build each tag again, or end its annotation in a variable: `[A, B]others`.",
            ),
            None => diagnostic,
        }
    }

    fn hint(&self, checker: &Checker<'_>, context: Context) -> Option<String> {
        let [found, wanted] = &self.texts;
        let either = |test: &dyn Fn(usize, usize) -> bool| test(0, 1) || test(1, 0);
        let has_tag = |side, names: &[&str]| {
            matches!(self.form(side), Type::Union { .. }) && self.labels(side).iter().any(|it| names.contains(it))
        };
        let opaque = (0..2).find_map(|side| match self.form(side) {
            Type::Named { decl, name, .. } if decl.module == checker.world.module.id => Some(name),
            _ => None,
        });
        Some(if either(&|a, b| has_tag(a, &["True", "False"]) && self.is(b, BOOL)) {
            "`True` and `False` are ordinary tags. The values of `Bool` are `Bool.true` and `Bool.false`.".to_owned()
        } else if let Some(name) = self.rigid(1).or(self.rigid(0)) {
            match (name, self.rigid(0), self.rigid(1)) {
                (_, Some("*"), Some("*")) => {
                    "Each `*` is a different type. If two are the same, give them one name, such as `a`.".to_owned()
                }
                (_, Some(a), Some(b)) if a != b => format!(
                    "The annotation lets a caller choose `{a}` and `{b}` separately. If they are the same, use one name."
                ),
                _ => format!(
                    "`{name}` in an annotation means that the caller chooses the type, so the body cannot count on any one. Name the type that you mean, or write `_`."
                ),
            }
        } else if self.is(0, NUM) && self.is(1, NUM) {
            conversion(self.graph.number(self.parts[0]), self.graph.number(self.parts[1]), wanted)?
        } else if self.is(0, NUM) && self.is(1, STR) && !matches!(context, Context::Pattern) {
            "`Num.to_str` turns a number into text.".to_owned()
        } else if has_tag(0, &["Ok", "Err"])
            && !matches!(self.form(1), Type::Union { .. })
            && !matches!(context, Context::Pattern)
        {
            "This is a `Result`, so it may be an error. Get at the value with `?`, with `?? default`, or with `when`."
                .to_owned()
        } else if has_tag(1, &["Ok", "Err"])
            && !matches!(self.form(0), Type::Union { .. })
            && !matches!(context, Context::Pattern)
        {
            "To make a `Result` of a value, wrap it in `Ok(…)`.".to_owned()
        } else if let (Type::Function { params, .. }, false) =
            (self.form(0), matches!(self.form(1), Type::Function { .. }))
        {
            format!("This is a function. Did you mean to call it, with {}?", count(params.len(), "argument"))
        } else if let Some(name) = opaque.filter(|_| found != wanted) {
            format!(
                "`{name}` is opaque, so it differs from what it holds. `@{name}(value)` wraps a value, and unwraps one as a pattern."
            )
        } else if found == wanted && matches!(self.form(0), Type::Named { .. }) {
            "These are two different types of the same name.".to_owned()
        } else {
            return None;
        })
    }
}

fn conversion(from: Option<roc_can::NumberType>, to: Option<roc_can::NumberType>, wanted: &str) -> Option<String> {
    let how = match (from, to) {
        (Some(from), Some(to)) if !from.is_integer() && to.is_integer() => {
            "`Num.round`, `Num.floor` and `Num.ceiling` give an integer".to_owned()
        }
        (Some(_), Some(to)) if to != roc_can::NumberType::Dec => {
            format!("`Num.to_{}` converts this one", format!("{to:?}").to_lowercase())
        }
        (Some(_), _) if to.is_some() || wanted.starts_with("Frac") => "`Num.to_frac` converts this one".to_owned(),
        _ => return None,
    };
    Some(format!("Numbers never change type by themselves: {how}."))
}

fn operator_hint(checker: &Checker<'_>, context: Context, difference: &Difference<'_>) -> Option<String> {
    let Context::Argument { call, .. } = context else { return None };
    let Expr::Call { origin: CallOrigin::Operator(token), .. } = checker.world.module.exprs[call].kind else {
        return None;
    };
    let (is_text, is_list) = (difference.is(0, STR), difference.is(0, LIST));
    let fraction_needed = difference.is(0, NUM) && difference.texts[1].starts_with("Frac");
    let hint = match token.as_str() {
        "+" if is_text => "`+` is only for numbers. Join strings with `Str.concat(a, b)` or `\"${a}${b}\"`.",
        "+" if is_list => "`+` is only for numbers. Join lists with `List.concat(a, b)`.",
        "<" | "<=" | ">" | ">=" if is_text => {
            "Only numbers can be compared this way. `Str.compare(a, b)` orders strings."
        }
        "/" if fraction_needed => "`/` divides fractions. For integers use `//`, or convert them with `Num.to_frac`.",
        "^" if fraction_needed => "`^` is for fractions. For integers use `Num.pow_int(base, exponent)`.",
        "//" | "%" if difference.is(0, NUM) && difference.texts[1].starts_with("Int") => {
            "`//` and `%` are for integers. `/` divides fractions."
        }
        _ => return None,
    };
    Some(hint.to_owned())
}

fn recursion_hint(checker: &Checker<'_>, context: Context, difference: &Difference<'_>) -> Option<String> {
    let Context::Argument { call, .. } = context else { return None };
    let Expr::Call { callee, .. } = checker.world.module.exprs[call].kind else { return None };
    (checker.is_generic_self_call(callee) && difference.rigid(1).is_some()).then(|| problems::SAME_TYPES.to_owned())
}

fn entry_noun(kind: RowKind) -> &'static str {
    match kind {
        RowKind::Record => "field",
        RowKind::Tuple => "element",
        RowKind::Union => "tag",
    }
}
