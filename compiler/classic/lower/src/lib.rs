//! Name resolution and desugaring: from a classic syntax tree to a canonical module.
//!
//! It reports every problem that can be seen without types, and touches no files: the loader hands it what a module
//! imports.
//!
//! One walk resolves names, desugars, and records who uses what. A block and the top level are both read in two steps:
//! first every name is declared, since a name covers the lines above its definition too; then the bodies are lowered,
//! and sorted by the uses that this recorded. Nothing stops at a mistake: it is reported, and an `Error` node goes in.

mod ability;
mod annotation;
mod block;
mod call;
mod dbg;
mod decl;
mod exports;
mod expr;
mod header;
mod hints;
mod import;
mod index;
mod items;
mod library;
mod literal;
mod lookup;
mod params;
mod pattern;
mod recursive_types;
mod scope;
mod sugar;
mod top_level;
mod unused;

use std::sync::Arc;

use roc_classic_syntax::{ast, with_stack};
use roc_lower::{Build, Problems, arguments, repeats, without_repeats};
use roc_report::{Diagnostic, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::scope::Scope;
pub use exports::Exports;
pub use import::is_reserved_module;
pub use library::{canonicalize_library, row_signatures};
use roc_can::order::Dependencies;
use roc_can::{DefId, Expr, ExprId, IdVec, LocalId, Module, ModuleId, Name};
pub use scope::TopScope;

/// Everything outside a file that its names can refer to.
pub struct Environment<'a> {
    /// The declarations of the standard library.
    pub library: &'a Exports,
    /// For each of the file's imports, by the span of the module's name. One that is absent has been reported.
    pub imports: FxHashMap<Span, ImportTarget>,
    /// For each embedded file, by the span of its path. One that is absent has been reported.
    pub files: FxHashMap<Span, Vec<u8>>,
    /// For a platform: what its app provides, and the span of the app's list.
    pub app: Option<(&'a Exports, Span)>,
    /// For input to a session: the names that earlier inputs defined. They may be defined again.
    pub session: Option<&'a TopScope>,
    /// Given `Stdout`, answers `pf.Stdout` if importing that would work.
    pub find_module: &'a dyn Fn(&str) -> Option<String>,
}

impl<'a> Environment<'a> {
    pub fn new(library: &'a Exports) -> Environment<'a> {
        let (imports, files) = Default::default();
        Environment { library, imports, files, app: None, session: None, find_module: &|_| None }
    }
}

#[derive(Clone)]
pub enum ImportTarget {
    Builtin,
    Module(Arc<Exports>),
}

/// A file to canonicalise.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub name: Name,
    pub text: &'a str,
    pub tree: &'a ast::Module<'a>,
    /// Parts of the tree are missing, so a name that seems unused may not be.
    pub has_syntax_errors: bool,
}

pub struct Canonical {
    pub module: Module,
    pub exports: Exports,
    /// The top-level names, for the next input of a session.
    pub scope: TopScope,
    /// For input to a session: its last statement, if that is an expression.
    pub value: Option<DefId>,
    /// In source order.
    pub diagnostics: Vec<Diagnostic>,
}

pub fn canonicalize(id: ModuleId, source: Source, environment: &Environment) -> Canonical {
    let mut lowerer = Lowerer::new(Module::new(id, source.name), environment);
    lowerer.text = source.text;
    lowerer.module.doc = source.tree.docs();
    lowerer.warns_of_unused = !source.has_syntax_errors && environment.session.is_none();
    let value = lowerer.file(source.tree);
    let exports = lowerer.exports(source.tree);
    lowerer.index_top_level();
    lowerer.finish(exports, value)
}

struct Lowerer<'a> {
    module: Module,
    environment: &'a Environment<'a>,
    problems: Problems,
    /// The source of the file being read.
    text: &'a str,
    /// The last import at the top level of the file, or else its header.
    last_import: Span,
    top: TopScope,
    scope: Scope,
    /// Set while reading the standard library.
    library: Option<library::Library>,
    top_dependencies: Dependencies,
    /// The uses that are under no lambda: those that happen as soon as the user is computed.
    immediate_uses: Dependencies,
    /// One for each enclosing block, outermost first.
    block_dependencies: Vec<Dependencies>,
    local_facts: IdVec<LocalId, LocalFacts>,
    /// The locals read so far in the innermost enclosing `expect`.
    read_in_expect: Option<Vec<LocalId>>,
    inside_function: bool,
    /// Definitions that implement a member under the member's own name, which goes on meaning the member.
    punned_members: FxHashMap<Name, DefId>,
    /// The members of this module's abilities.
    members: FxHashSet<DefId>,
    implementing_defs: Vec<DefId>,
    exposes_broken_name: bool,
    params: params::Params,
    decl_references: Vec<roc_lower::Reference>,
    usage: unused::Usage,
    warns_of_unused: bool,
    unknown_modules: FxHashSet<Name>,
}

#[derive(Clone, Copy, Default)]
struct LocalFacts {
    /// What to call it if it is never used. `None` if that needs no warning.
    unused: Option<unused::Kind>,
    /// The depth of the block that defines it, and its statement there.
    statement: Option<(usize, usize)>,
    generalized: Option<Generalized>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Generalized {
    Number,
    Function,
}

impl Build for Lowerer<'_> {
    fn so_far(&self) -> &Module {
        &self.module
    }

    fn built(&mut self) -> &mut Module {
        &mut self.module
    }
}

impl<'a> Lowerer<'a> {
    fn new(module: Module, environment: &'a Environment<'a>) -> Lowerer<'a> {
        Lowerer {
            module,
            environment,
            problems: Problems::default(),
            text: "",
            last_import: Span::default(),
            top: TopScope::default(),
            scope: Scope::default(),
            library: None,
            top_dependencies: Dependencies::default(),
            immediate_uses: Dependencies::default(),
            block_dependencies: Vec::new(),
            local_facts: IdVec::default(),
            read_in_expect: None,
            inside_function: false,
            punned_members: FxHashMap::default(),
            members: FxHashSet::default(),
            implementing_defs: Vec::new(),
            exposes_broken_name: false,
            params: params::Params::default(),
            decl_references: Vec::new(),
            usage: unused::Usage::default(),
            warns_of_unused: true,
            unknown_modules: FxHashSet::default(),
        }
    }

    fn finish(mut self, exports: Exports, value: Option<DefId>) -> Canonical {
        self.warn_of_unused();
        self.top.modules.push(self.module.id);
        Canonical { module: self.module, exports, scope: self.top, value, diagnostics: self.problems.in_source_order() }
    }

    /// Runs `work`, and then forgets the names that it bound.
    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.clone();
        let result = work(self);
        self.scope = outer;
        result
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.problems.report(diagnostic);
    }

    /// Reports the problem, and gives the expression that stands in its place.
    fn fail(&mut self, diagnostic: Diagnostic) -> ExprId {
        let span = diagnostic.span();
        self.report(diagnostic);
        self.add_expr(Expr::Error, span)
    }

    fn is_lambda(&self, expr: ExprId) -> bool {
        matches!(self.module.exprs[expr].kind, Expr::Lambda { .. })
    }
}
