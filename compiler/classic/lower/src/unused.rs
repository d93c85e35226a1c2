//! Warnings about names that nothing uses.

use roc_report::{Diagnostic, Edit, Hint, Loc, Span};
use rustc_hash::FxHashSet;

use crate::Lowerer;
use roc_can::Name;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Definition,
    Argument,
    PatternVariable,
    Type,
    /// With its span, if no other code is on its lines.
    Import(Option<Span>),
    ExposedImport,
    ModuleParameter,
}

/// Tracks every kind of binding but locals, which are far more numerous and have a flag each.
#[derive(Default)]
pub(crate) struct Usage {
    /// Each is used if its own span or one of the further ones is marked.
    watched: Vec<(Kind, Loc<Name>, Vec<Span>)>,
    used: FxHashSet<Span>,
    /// Warnings about functions that only each other use.
    idle: Vec<Diagnostic>,
}

impl Usage {
    pub fn watch(&mut self, kind: Kind, name: Loc<&str>) {
        self.watch_any(kind, name, Vec::new());
    }

    pub fn watch_any(&mut self, kind: Kind, name: Loc<&str>, others: Vec<Span>) {
        self.watched.push((kind, name.map(Name::new), others));
    }

    /// Counts a use of the binding whose name has this span.
    pub fn mark(&mut self, binding: Span) {
        self.used.insert(binding);
    }

    pub fn is_marked(&self, binding: Span) -> bool {
        self.used.contains(&binding)
    }

    pub fn unmark(&mut self, binding: Span) {
        self.used.remove(&binding);
    }
}

impl Lowerer<'_> {
    pub(crate) fn warn_of_unused(&mut self) {
        // After an error, the missing use is often the very thing that was mistyped.
        if !self.warns_of_unused || roc_report::has_errors(&self.problems.list) {
            return;
        }
        let Usage { watched, used, idle } = &mut self.usage;
        self.problems.list.append(idle);
        let locals = self.local_facts.iter().filter_map(|(local, facts)| {
            let local = &self.module.locals[local];
            Some((facts.unused?, Loc::new(local.span, local.name)))
        });
        let others = watched
            .iter()
            .filter(|(_, name, others)| !others.iter().chain([&name.span]).any(|span| used.contains(span)))
            .map(|&(kind, name, _)| (kind, name));
        self.problems.list.extend(locals.chain(others).map(|(kind, name)| warning(kind, name)));
    }

    pub(crate) fn warn_of_idle_recursion(&mut self, functions: &[Loc<Name>]) {
        let [first, others @ ..] = functions else { return };
        let by = if others.is_empty() { "itself" } else { "functions that nothing else uses" };
        let problem = Diagnostic::warning(format!("`{}` is used only by {by}", first.value), first.span);
        let problem = others.iter().take(5).fold(problem, |problem, other| problem.also(other.span, "such as this"));
        self.usage.idle.push(problem.hint("Nothing else calls it, so it can be removed."));
    }
}

fn warning(kind: Kind, name: Loc<Name>) -> Diagnostic {
    let Loc { span, value: name } = name;
    let (what, hint) = match kind {
        Kind::Definition => ("", "Use it, or remove it.".into()),
        Kind::Argument => ("The argument ", roc_lower::unused_argument(Loc::new(span, &name))),
        Kind::PatternVariable => ("", "If that is on purpose, write `_`, or in a record leave the field out.".into()),
        Kind::Type => ("The type ", "Use it, or remove it.".into()),
        Kind::Import(lines) => ("The import ", removal("Remove the import.", lines)),
        Kind::ExposedImport => ("The imported name ", "Remove it from the `exposing` list.".into()),
        Kind::ModuleParameter => ("The module parameter ", "Remove it from the header.".into()),
    };
    Diagnostic::warning(format!("{what}`{name}` is never used"), span).hint(hint)
}

pub(crate) fn removal(text: &str, import: Option<Span>) -> Hint {
    import.map_or(text.into(), |span| Hint::with_fix(text, "Remove the import", Edit::RemoveLines(span)))
}
