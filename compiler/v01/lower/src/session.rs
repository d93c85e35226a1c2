//! Input to a session, such as the REPL's. Each input is a module that sees the top-level names of the earlier ones.

use roc_can::{DefBody, DefId, Global};
use roc_report::Span;

use crate::Lowerer;
use crate::exports::{Binding, Members, Value};

/// The names that inputs have left. A later input may define them again.
#[derive(Clone, Debug, Default)]
pub struct TopScope(pub(crate) Members);

impl TopScope {
    /// A scope with this one value.
    pub fn with_only(name: &str, global: Global) -> TopScope {
        let binding = Binding { meaning: Value::Global(global), span: Span::default() };
        TopScope(Members { values: [(name.into(), binding)].into_iter().collect(), ..Members::default() })
    }

    /// Adds the names of `later`, which hide those that are here.
    pub fn extend(&mut self, later: TopScope) {
        self.0.values.extend(later.0.values);
        self.0.types.extend(later.0.types);
    }

    pub fn value_names(&self) -> impl Iterator<Item = &str> {
        self.0.values.keys().map(|name| &**name)
    }

    /// The top-level value that `name` stands for.
    pub fn global(&self, name: &str) -> Option<Global> {
        if let Value::Global(global) = self.0.values.get(name)?.meaning { Some(global) } else { None }
    }
}

#[derive(Clone, Copy)]
pub struct Session<'a> {
    pub earlier: &'a TopScope,
    /// In a file, the uses of `n = 1` decide its type. Here they are still to come, so with this each decides for itself.
    pub leaves_types_open: bool,
}

/// What an input gives its session.
#[derive(Default)]
pub struct Input {
    pub scope: TopScope,
    /// Its last statement, if that is an expression.
    pub value: Option<DefId>,
    /// Some value's type was left open, which a file would have settled.
    pub has_open_types: bool,
}

impl Lowerer<'_> {
    /// At a prompt, `x = x + 1` reads the earlier `x`.
    pub(crate) fn earlier_value(&self, name: &str, found: Binding<Value>) -> Option<Binding<Value>> {
        let earlier = self.environment.session?.earlier.0.values.get(name).copied();
        let computed = self.current.filter(|_| self.flow.lambda_depth == 0).map(|def| self.module.global(def));
        earlier.filter(|_| computed.map(Value::Global) == Some(found.meaning))
    }

    /// The definitions must be sorted.
    pub(crate) fn finish_input(&mut self, session: Session) {
        self.module.is_input = true;
        self.module.defs.ids().for_each(|def| self.module.defs[def].exposed = true);
        self.input.scope = TopScope(self.files[0].1.clone());
        for group in self.module.groups.iter().filter(|group| session.leaves_types_open && !group.recursive) {
            let def = &mut self.module.defs[group.defs[0]];
            if !def.generalized && def.annotation.is_none() && matches!(def.body, DefBody::Expr(_)) {
                (def.generalized, self.input.has_open_types) = (true, true);
            }
        }
    }
}
