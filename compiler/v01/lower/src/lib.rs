//! Name resolution and desugaring: from a Roc 0.1 syntax tree to a canonical module.
//!
//! It reports every problem that can be seen without types, and touches no files: the loader hands it what a module
//! imports.
//!
//! The top level and the items of types are in any order, so they are read in three steps: every name is declared, the
//! types are defined, and then the values are, which records who uses whom. A block is read once, in order. Nothing
//! stops at a mistake: it is reported, and an `Error` node goes in.

mod annotation;
mod assigned;
mod block;
mod call;
mod constraint;
mod control;
mod declare;
mod exports;
mod expr;
mod header;
mod hints;
mod index;
mod library;
mod literal;
mod lookup;
mod order;
mod pattern;
mod record;
mod requires;
mod scope;
mod session;
mod type_decl;
mod type_graph;
mod values;
mod variable;

use roc_can::order::Dependencies;
use roc_can::{DeclId, DefId, Dialect, Expr, ExprId, Global, IdVec, LocalId, Module, ModuleId, Name};
use roc_lower::{Build, Problems};
use roc_report::{Diagnostic, Span};
use roc_v01_syntax::ast;
use rustc_hash::FxHashMap;

pub use exports::Exports;
pub use library::{canonicalize_library, row_signatures};
pub use session::{Input, Session, TopScope};

use exports::Members;
use scope::{Place, Scope};

/// Everything outside a file that its names can refer to.
pub struct Environment<'a> {
    /// Of the library's module for 0.1, and of each module that the file imports, directly or not.
    pub exports: &'a dyn Fn(ModuleId) -> &'a Exports,
    /// For each of the file's imports, by the span of its target. One that is absent has been reported.
    pub imports: FxHashMap<Span, ModuleId>,
    /// For each embedded file, by the span of its path. One that is absent has been reported.
    pub files: FxHashMap<Span, Vec<u8>>,
    pub role: Role,
    pub session: Option<Session<'a>>,
    /// The file is part of a platform, where an annotation alone is a function of the host.
    pub is_in_platform: bool,
    /// Given `Grid`, answers `geo.Grid` if importing that would work.
    pub find_module: &'a dyn Fn(&str) -> Option<String>,
}

impl<'a> Environment<'a> {
    pub fn new(exports: &'a dyn Fn(ModuleId) -> &'a Exports, role: Role) -> Environment<'a> {
        let (imports, files) = Default::default();
        let is_in_platform = matches!(role, Role::Prelude | Role::Platform(_));
        Environment { exports, imports, files, role, session: None, is_in_platform, find_module: &|_| None }
    }
}

/// What a file is to its program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The file that the user named, unless it is an app on the built-in platform.
    Root,
    /// An app on the built-in platform. It has the definitions of this module in scope, which is how it gets `echo!`.
    App(ModuleId),
    /// It must declare the type of its name.
    Imported,
    /// What the built-in platform puts in the scope of an app.
    Prelude,
    /// A platform's own module, with its app if it has one, and where the app says what it provides.
    Platform(Option<(ModuleId, Span)>),
}

/// A file to canonicalise.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// Its path in its package, with dots: `Shop.Label`.
    pub name: Name,
    pub text: &'a str,
    pub tree: &'a ast::Module<'a>,
    /// Parts of the tree are missing, so a name that seems unused may not be.
    pub has_syntax_errors: bool,
}

impl Source<'_> {
    /// The name of a top-level definition or annotation.
    pub fn find_definition(&self, name: &str) -> Option<Span> {
        let mut names = self.tree.stmts.iter().filter_map(|stmt| match stmt.kind {
            ast::StmtKind::Def(pattern, _) => pattern::plain_name(pattern),
            ast::StmtKind::Annotation(signature) => Some(signature.name),
            _ => None,
        });
        names.find(|defined| defined.value == name).map(|defined| defined.span)
    }
}

pub struct Canonical {
    pub module: Module,
    pub exports: Exports,
    /// In source order.
    pub diagnostics: Vec<Diagnostic>,
    /// Empty unless the file is input to a session.
    pub input: Input,
}

pub fn canonicalize<'a>(id: ModuleId, source: Source<'a>, environment: &'a Environment<'a>) -> Canonical {
    let mut lowerer = Lowerer::new(id, source.name, environment);
    lowerer.module.doc = source.tree.docs();
    lowerer.last_import = source.tree.header.span;
    let mut declared = declare::Declared::default();
    lowerer.declare_file(source, &mut declared);
    let required = lowerer.declare_requirements(source.tree.header.value);
    lowerer.define_types(&mut declared);
    lowerer.define_requirements(&required);
    lowerer.define_values(declared);
    lowerer.lend_items_to_nested_types();
    lowerer.expose(source);
    lowerer.index_top_level(source.tree.header.value);
    lowerer.finish(!source.has_syntax_errors)
}

struct Lowerer<'a> {
    module: Module,
    environment: &'a Environment<'a>,
    problems: Problems,
    /// It grows as types and their items are declared.
    exports: Exports,
    /// The text and the top-level names of each file. Only the standard library has more than one.
    files: Vec<(&'a str, Members)>,
    /// The types nested in the file's top-level types. Its private functions may leave out their path.
    nested_types: FxHashMap<&'a str, exports::TypeName>,
    /// The last import of the file, or else its header.
    last_import: Span,
    /// Where the code being read is.
    place: Place,
    scope: Scope,
    input: Input,
    /// Set while reading the standard library.
    library: Option<library::Library>,
    /// The definition whose body is being read.
    current: Option<DefId>,
    /// Each definition, with one that it uses.
    uses: Vec<(DefId, DefId)>,
    /// The uses that are under no lambda: those that happen as soon as the user is computed.
    immediate_uses: Dependencies,
    /// The `where` aliases that are not defined yet. One that is being defined has `None`.
    waiting_aliases: FxHashMap<DeclId, Option<(Place, &'a ast::WhereAlias<'a>)>>,
    local_facts: IdVec<LocalId, variable::LocalFacts>,
    flow: variable::Flow,
    /// The statements of each enclosing block, to find a name that is defined further down.
    blocks: Vec<&'a [ast::Stmt<'a>]>,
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
    fn new(id: ModuleId, name: Name, environment: &'a Environment<'a>) -> Lowerer<'a> {
        Lowerer {
            module: Module { dialect: Dialect::V01, ..Module::new(id, name) },
            environment,
            problems: Problems::default(),
            exports: Exports::default(),
            files: Vec::new(),
            nested_types: FxHashMap::default(),
            last_import: Span::default(),
            place: Place::default(),
            scope: Scope::default(),
            input: Input::default(),
            library: None,
            current: None,
            uses: Vec::new(),
            immediate_uses: Dependencies::default(),
            waiting_aliases: FxHashMap::default(),
            local_facts: IdVec::default(),
            flow: variable::Flow::default(),
            blocks: Vec::new(),
        }
    }

    fn finish(mut self, is_whole: bool) -> Canonical {
        self.sort_defs();
        if let Some(session) = self.environment.session {
            self.finish_input(session);
        }
        // After an error, the missing use is often the very thing that was mistyped.
        if is_whole && !roc_report::has_errors(&self.problems.list) {
            self.warn_of_unused();
        }
        self.exports.generalized = self.module.defs.values().map(|def| def.generalized).collect();
        Canonical {
            module: self.module,
            exports: self.exports,
            diagnostics: self.problems.in_source_order(),
            input: self.input,
        }
    }

    fn report(&mut self, problem: Diagnostic) {
        self.problems.report(problem);
    }

    /// Reports the problem, and gives the expression that stands in its place.
    fn fail(&mut self, problem: Diagnostic) -> ExprId {
        let span = problem.span();
        self.report(problem);
        self.add_expr(Expr::Error, span)
    }

    fn unit(&mut self, span: Span) -> ExprId {
        self.add_expr(Expr::Record(Vec::new()), span)
    }

    fn use_global(&mut self, global: Global, span: Span) -> ExprId {
        if let Some(user) = self.current.filter(|_| global.module == self.module.id) {
            self.uses.push((user, global.def));
            if self.flow.lambda_depth == 0 {
                self.immediate_uses.add_edge(user.index(), global.def.index());
            }
        }
        self.add_expr(Expr::Global(global), span)
    }
}
