//! Checking one input after another, for the REPL and for embedding hosts.
//!
//! Each input is a module of its own, with no header. It sees the definitions, types and imports of the earlier ones,
//! and may define their names again. An import after a module has been edited loads it again.

use std::io;
use std::path::Path;

use roc_can::{DefId, Dialect, Global, ModuleId, Name};
use roc_classic_syntax::{Bump, Mode};
use roc_report::FileId;
use roc_v01_lower::Role;

use crate::classic::Unit;
use crate::loader::{Loader, Site, State};
use crate::package::PackageId;
use crate::{Loaded, Options, RootKind, embedded, files, source, v01};

const NAME: &str = "#input";
const SITE: Site = Site { package: PackageId::ROOT, path: None };

#[derive(Clone)]
pub struct Session {
    state: State,
    scope: Scope,
}

/// The names that the inputs have left.
#[derive(Clone)]
enum Scope {
    Classic(roc_classic_lower::TopScope),
    V01(roc_v01_lower::TopScope),
}

/// What becomes of the type of a value such as `1 + 2` or `[]`. In classic Roc it is always open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Typing {
    /// Each later use decides it.
    Open,
    /// It takes its default, as in a file.
    Settled,
}

pub struct Input {
    /// Its root is the input. Its diagnostics are those of the input, and of the modules that this was first to import.
    pub loaded: Loaded,
    /// The input's last statement, if that is an expression.
    pub value: Option<Global>,
    /// Checking it with [`Typing::Settled`] might give other types.
    pub has_open_types: bool,
    /// The session with the input's definitions. Keep the old one to forget them, as after an error.
    pub next: Session,
}

impl Session {
    /// Its inputs import modules as a module in `folder` would. It fails only if `options.main` cannot be read.
    pub fn new(dialect: Dialect, folder: &Path, options: Options) -> io::Result<Session> {
        let mut loader = Loader::new(State::new(), options);
        loader.state.dialect = dialect;
        let package = loader.enclosing_package(&files::normalize(folder), None)?;
        loader.state.packages.push(package.forgiving());
        loader.state.watched = Some(Vec::new());
        let scope = match dialect {
            Dialect::Classic => Scope::Classic(Default::default()),
            Dialect::V01 => Scope::V01(Default::default()),
        };
        Ok(Session { state: loader.state, scope })
    }

    /// `name` stands for the file's name in messages.
    pub fn check(&self, name: &str, text: &str, typing: Typing, options: Options) -> Input {
        let mut loader = Loader::new(self.state.clone(), options);
        let file = loader.state.sources.add(name, text.to_owned());
        let mut scope = self.scope.clone();
        let (id, value, has_open_types) = match &mut scope {
            Scope::Classic(scope) => loader.classic_input(file, text, scope),
            Scope::V01(scope) => loader.v01_input(file, text, typing, scope),
        };
        let (value, next) =
            (value.map(|def| Global { module: id, def }), Session { state: loader.state.clone(), scope });
        Input { loaded: loader.finish(id, RootKind::Module), value, has_open_types, next }
    }

    /// The same session, in which an input can name nothing but `global`, as `name`, and the builtins.
    pub fn with_only(&self, name: &str, global: Global) -> Session {
        let scope = match self.scope {
            Scope::Classic(_) => Scope::Classic(roc_classic_lower::TopScope::with_only(name, global)),
            Scope::V01(_) => Scope::V01(roc_v01_lower::TopScope::with_only(name, global)),
        };
        Session { state: self.state.clone(), scope }
    }

    /// The values that an input can use unqualified.
    pub fn names(&self) -> Vec<&str> {
        match &self.scope {
            Scope::Classic(scope) => scope.value_names().collect(),
            Scope::V01(scope) => scope.value_names().collect(),
        }
    }

    pub fn find(&self, name: &str) -> Option<Global> {
        match &self.scope {
            Scope::Classic(scope) => scope.global(name),
            Scope::V01(scope) => scope.global(name),
        }
    }
}

/// An input's module, its final expression, and whether it has open types.
type Checked = (ModuleId, Option<DefId>, bool);

impl Loader<'_> {
    fn mode(&self) -> Mode {
        if self.options.hidden_builtins { Mode::Stdlib } else { Mode::User }
    }

    /// Adds the input's names to the scope.
    fn classic_input(&mut self, file: FileId, text: &str, scope: &mut roc_classic_lower::TopScope) -> Checked {
        let (arena, mode) = (Bump::new(), self.mode());
        let parse = |text| roc_classic_syntax::parse_repl(&arena, file, text, mode);
        let (text, tree, has_syntax_errors) = source::parse(&arena, text, &mut self.diagnostics, parse);
        if !tree.imports.is_empty() {
            self.state.forget_if_edited(self.options.files);
        }
        let source = roc_classic_lower::Source { name: Name::new(NAME), text, tree, has_syntax_errors };
        let checked = self.check_classic(Unit { session: Some(scope), ..Unit::new(SITE, source) });
        scope.extend(checked.scope);
        (checked.id, checked.value, false)
    }

    fn v01_input(&mut self, file: FileId, text: &str, typing: Typing, scope: &mut roc_v01_lower::TopScope) -> Checked {
        let (arena, mode) = (Bump::new(), self.mode());
        let parse = |text| roc_v01_syntax::parse_repl(&arena, file, text, mode);
        let (text, tree, has_syntax_errors) = source::parse(&arena, text, &mut self.diagnostics, parse);
        if v01::imports(tree).next().is_some() {
            self.state.forget_if_edited(self.options.files);
        }
        let role = if self.options.implicit_platform {
            self.state.add_embedded(embedded::V01_ECHO);
            Role::App(embedded::V01_ECHO)
        } else {
            Role::Root
        };
        let source = roc_v01_lower::Source { name: Name::new(NAME), text, tree, has_syntax_errors };
        let session = roc_v01_lower::Session { earlier: scope, leaves_types_open: typing == Typing::Open };
        let (id, input) = self.check_v01_in(Some(session), SITE, source, role);
        let has_open_types = input.has_open_types();
        scope.extend(input.scope);
        (id, input.value, has_open_types)
    }
}
