//! Input to a session, such as the REPL's. Each input is a module that sees the top-level names of the earlier ones.

use roc_can::{DefBody, DefId, Expr, Global};
use roc_report::Span;
use rustc_hash::FxHashSet;

use crate::Lowerer;
use crate::exports::{Binding, Members, Value};

/// The names that inputs have left. A later input may define them again.
#[derive(Clone, Debug, Default)]
pub struct TopScope {
    pub(crate) names: Members,
    /// The values whose types were left open.
    open: FxHashSet<Global>,
}

impl TopScope {
    /// A scope with this one value.
    pub fn with_only(name: &str, global: Global) -> TopScope {
        let binding = Binding { meaning: Value::Global(global), span: Span::default() };
        let names = Members { values: [(name.into(), binding)].into_iter().collect(), ..Members::default() };
        TopScope { names, ..TopScope::default() }
    }

    /// Adds the names of `later`, which hide those that are here.
    pub fn extend(&mut self, later: TopScope) {
        self.names.values.extend(later.names.values);
        self.names.types.extend(later.names.types);
        self.open.extend(later.open);
    }

    pub fn value_names(&self) -> impl Iterator<Item = &str> {
        self.names.values.keys().map(|name| &**name)
    }

    /// The top-level value that `name` stands for.
    pub fn global(&self, name: &str) -> Option<Global> {
        if let Value::Global(global) = self.names.values.get(name)?.meaning { Some(global) } else { None }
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
}

impl Input {
    /// Whether some value's type was left open, which a file would have settled.
    pub fn has_open_types(&self) -> bool {
        !self.scope.open.is_empty()
    }
}

impl Lowerer<'_> {
    /// At a prompt, `x = x + 1` reads the earlier `x`.
    pub(crate) fn earlier_value(&self, name: &str, found: Binding<Value>) -> Option<Binding<Value>> {
        let earlier = self.environment.session?.earlier.names.values.get(name).copied();
        let computed = self.current.filter(|_| self.flow.lambda_depth == 0).map(|def| self.module.global(def));
        earlier.filter(|_| computed.map(Value::Global) == Some(found.meaning))
    }

    /// The definitions must be sorted.
    pub(crate) fn finish_input(&mut self, session: Session) {
        self.module.is_input = true;
        self.module.defs.ids().for_each(|def| self.module.defs[def].exposed = true);
        self.input.scope.names = self.files[0].1.clone();
        for id in self.module.groups.iter().filter(|group| !group.recursive).map(|group| group.defs[0]) {
            let (global, def) = (self.module.global(id), &mut self.module.defs[id]);
            let (DefBody::Expr(body), None) = (def.body, &def.annotation) else { continue };
            let names_open_value =
                matches!(self.module.exprs[body].kind, Expr::Global(named) if session.earlier.open.contains(&named));
            if !def.generalized || names_open_value {
                def.generalized = session.leaves_types_open;
                self.input.scope.open.extend(session.leaves_types_open.then_some(global));
            }
        }
    }
}
