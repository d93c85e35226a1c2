//! Two types that had to be the same: what they are, and where and how they differ.

use roc_can::builtin_types::{LIST, v01::TRY};
use roc_can::{DeclRef, Expr, Module, Name};
use roc_report::{Diagnostic, Loc, Span, did_you_mean};

use super::wording::{Wording, word};
use super::{Detail, MAX_LISTED, Printer, count, hints, list, ordinal, problems, quoted, set_off, snapshot};
use crate::infer::{Checker, Expected};
use crate::store::{Cause, Clash, Label, Step, Var};
use crate::{Effect, RowKind, Ty, Type, TypeGraph};

/// Types up to this long are shown whole. Of longer ones, only the part that differs is.
const SHORT: usize = 60;

pub fn mismatch(checker: &mut Checker<'_>, actual: Var, expected: Expected, clash: &Clash, span: Span) -> Diagnostic {
    let Wording { title, found: lead_found, wanted: lead_wanted, related, hint } = word(checker, expected, span);
    let (graph, [actual, wanted, parts @ ..]) = snapshot(checker, [actual, expected.ty, clash.actual, clash.expected]);
    let mut printer = Printer::new(checker.spelling(), &graph, &[actual, wanted], Detail::BRIEF);
    if let Cause::Entries { extra, missing, .. } = &clash.cause {
        printer.focus(parts[0], extra.iter().map(Label::to_string).collect());
        printer.focus(parts[1], missing.iter().map(Label::to_string).collect());
    }
    let [whole_found, whole_wanted] = [actual, wanted].map(|ty| printer.print(ty));
    let [found, wanted] = [(parts[0], clash.actual), (parts[1], clash.expected)].map(|(ty, var)| {
        let backing =
            checker.store.backing(var).map(|(_, row)| row.entries.iter().map(|it| it.label.to_string()).collect());
        // Purity is compared last, so nothing else differs.
        let text = match (&clash.cause, &graph[graph.unalias(ty)]) {
            (Cause::Purity, Type::Function { effect: Effect::Effectful, .. }) => "… => …".to_owned(),
            (Cause::Purity, _) => "… -> …".to_owned(),
            _ => printer.print(ty),
        };
        Side { graph: &graph, ty, var, text, backing: backing.unwrap_or_default() }
    });
    let mut diagnostic = Diagnostic::error(title, span);
    if let Some((span, text)) = related {
        diagnostic = diagnostic.also(span, text);
    }
    let is_arrow = matches!(clash.cause, Cause::Purity);
    match place(checker, &clash.path) {
        None if is_arrow => {
            diagnostic.notes = vec![set_off(&lead_found, &found.text), set_off(&lead_wanted, &wanted.text)]
        }
        Some(place) if is_arrow || whole_found.len().max(whole_wanted.len()) > SHORT || whole_found == whole_wanted => {
            let lead_found = format!("The difference is in {place}. There it has the type:");
            diagnostic.notes = vec![set_off(&lead_found, &found.text), set_off(&lead_wanted, &wanted.text)];
        }
        place => {
            diagnostic.notes = vec![set_off(&lead_found, &whole_found), set_off(&lead_wanted, &whole_wanted)];
            if let (Some(place), Cause::Shape) = (place, &clash.cause) {
                diagnostic.notes.push(format!(
                    "They differ in {place}: {} is not {}.",
                    quoted(&found.text),
                    quoted(&wanted.text)
                ));
            }
        }
    }
    if let Cause::Shape = clash.cause {
        diagnostic.notes.extend([&found, &wanted].into_iter().filter_map(|side| side.unfold(&mut printer)));
    }
    diagnostic = describe(checker, &clash.cause, &found, &wanted, diagnostic);
    if diagnostic.hints.is_empty() {
        let case = hints::Case {
            span,
            cause: &clash.cause,
            expected,
            found: &found,
            wanted: &wanted,
            at_top: clash.path.is_empty(),
        };
        diagnostic.hints.extend(hints::hint(checker, &case).or(hint));
    }
    diagnostic
}

/// Such as "the field `name` of each element".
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

/// One of the two parts that differ.
pub struct Side<'g> {
    graph: &'g TypeGraph,
    ty: Ty,
    pub var: Var,
    pub text: String,
    /// The fields or tags of a nominal type whose backing can be seen.
    backing: Vec<String>,
}

impl Side<'_> {
    pub fn form(&self) -> &Type {
        &self.graph[self.graph.unalias(self.ty)]
    }

    pub fn is(&self, wanted: DeclRef) -> bool {
        matches!(self.form(), Type::Named { decl, .. } if *decl == wanted)
    }

    pub fn number(&self) -> Option<roc_can::NumberType> {
        self.graph.number(self.ty)
    }

    pub fn labels(&self) -> Vec<&str> {
        match self.form() {
            Type::Record { fields, .. } => fields.iter().map(|field| field.name.as_str()).collect(),
            Type::Union { tags, .. } => tags.iter().map(|tag| tag.name.as_str()).collect(),
            _ => self.backing.iter().map(String::as_str).collect(),
        }
    }

    pub fn part(&self, ty: Ty) -> &Type {
        &self.graph[self.graph.unalias(ty)]
    }

    pub fn is_result(&self) -> bool {
        self.is(TRY) || hints::has_tag(self, ["Ok", "Err"])
    }

    /// The name of the annotation's variable that this is, or is a number over.
    pub fn rigid(&self) -> Option<&'static str> {
        match &self.graph[self.graph.resolve(self.ty)] {
            Type::Var(variable) => variable.name.map(Name::as_str),
            _ => None,
        }
    }

    /// What the user's alias stands for, if this is one and that is short.
    fn unfold(&self, printer: &mut Printer<'_>) -> Option<String> {
        let Type::Alias { decl, actual, .. } = self.graph[self.ty] else { return None };
        let meaning = printer.print(actual);
        (!decl.module.is_stdlib() && meaning.len() <= SHORT).then(|| format!("`{}` is `{meaning}`.", self.text))
    }
}

fn describe(
    checker: &Checker<'_>,
    cause: &Cause,
    found: &Side<'_>,
    wanted: &Side<'_>,
    diagnostic: Diagnostic,
) -> Diagnostic {
    let note = match cause {
        Cause::Shape => return diagnostic,
        Cause::Entries { kind: RowKind::Tuple, .. } => "The tuples have different numbers of elements.".to_owned(),
        Cause::Entries { kind, extra, missing } => {
            return entries(checker, *kind, extra, missing, [found, wanted], diagnostic);
        }
        Cause::Range(number) => {
            let other = if found.number().is_some() { wanted } else { found };
            let what = if other.text.starts_with("a ") { "number".to_owned() } else { format!("`{}`", other.text) };
            format!("That {what} has to hold a literal that does not fit: {}", problems::bounds(*number))
        }
        Cause::Purity => {
            return diagnostic
                .note("An effectful function (`=>`) cannot stand where a pure one (`->`) is needed.")
                .hint(checker.spelling().effectful_callback_hint);
        }
        Cause::Arity { actual, expected } => {
            format!("This function takes {}, but it has to take {expected}.", count(*actual, "argument"))
        }
        Cause::Payload { label, actual, expected } => {
            format!("Here `{label}` has {}, but it has to have {expected}.", count(*actual, "payload value"))
        }
        Cause::Extension(kind) => format!(
            "The annotation leaves it open, so a caller may add {}s that the other type cannot have.",
            entry_noun(*kind)
        ),
        Cause::Presence(label) => format!("The field `{label}` is required in one, but may be left out in the other."),
    };
    diagnostic.note(note)
}

fn entries(
    checker: &Checker<'_>,
    kind: RowKind,
    extra: &[Label],
    missing: &[Label],
    sides: [&Side<'_>; 2],
    problem: Diagnostic,
) -> Diagnostic {
    let noun = entry_noun(kind);
    let sentence = |labels: &[Label], verdict: &str| match labels.len() {
        0 => None,
        1 => Some(format!("The {noun} {} is {verdict}.", list(labels))),
        _ => Some(format!("The {noun}s {} are {verdict}.", list(labels))),
    };
    let sentences = [sentence(extra, "not expected here"), sentence(missing, "missing")];
    let problem = problem.note(sentences.into_iter().flatten().collect::<Vec<_>>().join(" "));
    let [own, other] = sides.map(Side::labels);
    let unused: Vec<&str> =
        other.into_iter().filter(|it| kind == RowKind::Union || own.binary_search(it).is_err()).collect();
    let origin = extra.first().and_then(|&label| written_elsewhere(checker.world.module, kind, label, problem.span()));
    let problem =
        origin.into_iter().fold(problem, |problem, span| problem.also(span, format!("`{}` comes from here", extra[0])));
    // `Sub` for `Subtract`, or the reverse.
    let abbreviates = |a: &str, b: &str| a.len() > 2 && b.starts_with(a);
    let meant = |typo: &str| {
        let is_free =
            |name: &&&str| own.binary_search(name).is_err() && (abbreviates(name, typo) || abbreviates(typo, name));
        did_you_mean(typo, &unused).or_else(|| unused.iter().find(is_free))
    };
    match extra.iter().take(MAX_LISTED).find_map(|typo| Some((typo, meant(&typo.to_string())?))) {
        Some((typo, meant)) => {
            let within = origin.filter(|_| *typo == extra[0]).unwrap_or(problem.span());
            problem.hint(problems::meant_instead(Loc::new(within, &typo.to_string()), meant))
        }
        None if kind == RowKind::Union && extra.is_empty() => problem.hint(format!(
            "A closed union does not widen by itself. Take it apart with `{}`, and build each tag again.",
            checker.spelling().when
        )),
        None => problem,
    }
}

/// Inference can carry a tag or a field far from where it was written. This is that place, if the module builds a value
/// with it in just one, which is outside the marked code.
fn written_elsewhere(module: &Module, kind: RowKind, label: Label, marked: Span) -> Option<Span> {
    let Label::Name(wanted) = label else { return None };
    let in_type = module.types.values().any(|node| match &node.kind {
        roc_can::Type::Union { tags, .. } => tags.iter().any(|tag| tag.name == wanted),
        roc_can::Type::Record { fields, .. } => fields.iter().any(|field| field.name == wanted),
        _ => false,
    });
    let mut places = module.exprs.values().filter_map(|node| match (&node.kind, kind) {
        (&Expr::Tag { name, .. }, RowKind::Union) if name == wanted => Some(node.span),
        (Expr::Record(fields), RowKind::Record) => fields.iter().find(|it| it.name == wanted).map(|it| it.name_span),
        _ => None,
    });
    // One that a type lists is no slip of the pen, and may as well have come from that.
    places.next().filter(|&only| places.next().is_none() && !marked.contains(only) && !in_type)
}

fn entry_noun(kind: RowKind) -> &'static str {
    match kind {
        RowKind::Record => "field",
        RowKind::Tuple => "element",
        RowKind::Union => "tag",
    }
}
