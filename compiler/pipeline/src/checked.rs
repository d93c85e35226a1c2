//! A program that has passed the checker, and the roots that it can be compiled from.

use crate::{Conventions, Error, Problems};
use roc_can::{CallOrigin, DefId, DefOrigin, Dialect, Exposed, Expr, HostInterface, ModuleId};
use roc_load::{Loaded, Platform, RootKind};
use roc_mono::{Entry, Root};
use roc_report::Diagnostic;
use std::ops::Deref;

/// It has no errors, so every later stage must succeed on it.
pub struct Checked(Loaded);

impl Checked {
    pub fn new(loaded: Loaded) -> Result<Checked, Error> {
        let checked = Checked(loaded);
        if checked.has_errors() { Err(checked.error(Vec::new())) } else { Ok(checked) }
    }

    pub fn warnings(&self) -> Problems {
        Problems { sources: self.sources.clone(), diagnostics: self.diagnostics.clone() }
    }

    pub fn conventions(&self) -> Conventions {
        Conventions::of(self.dialect())
    }

    /// Adds a warning for each `dbg` of the root's own package.
    pub(crate) fn warn_of_dbg(&mut self) {
        let exprs = self.own_modules().flat_map(|own| own.module.exprs.values());
        let calls = exprs.filter(|expr| matches!(expr.kind, Expr::Call { origin: CallOrigin::Dbg, .. }));
        let warning = |span| Diagnostic::warning("This `dbg` stays in the optimised program", span);
        let warnings: Vec<_> = calls.map(|call| warning(call.span).hint("Remove it before you ship.")).collect();
        self.0.diagnostics.extend(warnings);
    }

    /// The errors of a later stage, with the checker's warnings.
    pub fn error(&self, errors: Vec<Diagnostic>) -> Error {
        let mut problems = self.warnings();
        problems.diagnostics.extend(errors);
        Error::Compile(problems)
    }

    /// The entry point of an app on a built-in platform.
    pub fn main_root(&self) -> Result<Root, Error> {
        let entry = self.entry.map(Entry::Definition).ok_or_else(|| {
            let file = self.modules.iter().find(|module| module.id == self.root).expect("the root is a module").file;
            let how = match self.dialect() {
                Dialect::Classic => "starts with `app [main!] { pf: platform \"cli\" }`",
                Dialect::V01 => "defines `main!`, as in `main! = |_args| Ok({})`",
            };
            let name = self.sources.file(file).name();
            Error::Refused(format!("{name} is not an app. An app {how}; a module's tests run with `roc test`."))
        })?;
        Ok(Root { name: roc_runtime::abi::MAIN_SYMBOL.to_owned(), entry })
    }

    /// What crosses to the host of someone's own platform.
    pub(crate) fn host(&self) -> Option<&HostInterface> {
        self.platform.as_ref().map(|platform| &platform.interface)
    }

    /// The platform of an app, unless it is built in.
    pub(crate) fn own_platform(&self) -> Option<&Platform> {
        self.platform.as_ref().filter(|_| self.kind == RootKind::App)
    }

    /// All the ways into an app, whatever its platform. Anything else has none.
    pub fn entry_roots(&self) -> Vec<Root> {
        let provided = self.own_platform().into_iter().flat_map(|platform| &platform.interface.provided);
        let roots = provided.map(|it| Root { name: roc_mono::host_symbol(it), entry: Entry::Definition(it.def) });
        roots.chain(self.main_root().ok()).collect()
    }

    /// The values that the root module exposes, with their type variables at their defaults.
    pub fn exposed_roots(&self) -> Vec<Root> {
        let module = &self.root_module().module;
        let root = |exposed: &Exposed| match *exposed {
            Exposed::Value(def) => Some(Root {
                name: format!("roc_exposed_{}", module.defs[def].name.as_str()),
                entry: Entry::Definition(module.global(def)),
            }),
            Exposed::Decl(_) => None,
        };
        module.exposed.iter().filter_map(root).collect()
    }

    /// The definitions that are written in the root module, in source order.
    pub fn written_defs(&self) -> Vec<DefId> {
        let defs = &self.root_module().module.defs;
        let is_written = |origin| matches!(origin, DefOrigin::Source | DefOrigin::Parameterized);
        let mut written: Vec<DefId> = defs.iter().filter(|(_, def)| is_written(def.origin)).map(|(id, _)| id).collect();
        written.sort_by_key(|&id| defs[id].span.start);
        written
    }

    /// `name : Type` for each definition of the root module.
    pub fn signatures(&self) -> String {
        let module = &self.root_module().module;
        let line = |def: DefId| format!("{} : {}\n", module.defs[def].name.as_str(), self.type_of(module.global(def)));
        self.written_defs().into_iter().map(line).collect()
    }

    pub(crate) fn platform_modules(&self) -> Vec<ModuleId> {
        self.modules.iter().filter(|module| roc_load::is_builtin_file(module.file)).map(|module| module.id).collect()
    }
}

impl Deref for Checked {
    type Target = Loaded;

    fn deref(&self) -> &Loaded {
        &self.0
    }
}
