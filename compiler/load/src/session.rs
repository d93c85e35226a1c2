//! Checking one input after another, for the REPL and for embedding hosts.
//!
//! Each input is a module of its own, with no header. It sees the definitions, types and imports of the earlier ones,
//! and may define their names again. An import after a module has been edited loads it again.

use std::io;
use std::path::Path;

use roc_can::{Global, Name};
use roc_classic_lower::TopScope;
use roc_classic_syntax::{Bump, Mode};

use crate::classic::Unit;
use crate::loader::{Loader, Site, State};
use crate::package::PackageId;
use crate::{Loaded, Options, RootKind, files, source};

#[derive(Clone)]
pub struct Session {
    state: State,
    scope: TopScope,
}

pub struct Input {
    /// Its root is the input. Its diagnostics are those of the input, and of the modules that this was first to import.
    pub loaded: Loaded,
    /// The input's last statement, if that is an expression.
    pub value: Option<Global>,
    /// The session with the input's definitions. Keep the old one to forget them, as after an error.
    pub next: Session,
}

impl Session {
    /// Its inputs import modules as a module in `folder` would. It fails only if `options.main` cannot be read.
    pub fn new(folder: &Path, options: Options) -> io::Result<Session> {
        let mut loader = Loader::new(State::new(), options);
        let package = loader.enclosing_package(&files::normalize(folder), None)?;
        loader.state.packages.push(package.forgiving());
        loader.state.watched = Some(Vec::new());
        Ok(Session { state: loader.state, scope: TopScope::default() })
    }

    /// `name` stands for the file's name in messages.
    pub fn check(&self, name: &str, text: &str, options: Options) -> Input {
        let mut loader = Loader::new(self.state.clone(), options);
        let (arena, file) = (Bump::new(), loader.state.sources.add(name, text.to_owned()));
        let mode = if options.hidden_builtins { Mode::Stdlib } else { Mode::User };
        let parse = |text| roc_classic_syntax::parse_repl(&arena, file, text, mode);
        let (text, tree, has_syntax_errors) = source::parse(&arena, text, &mut loader.diagnostics, parse);
        let source = roc_classic_lower::Source { name: Name::new("#input"), text, tree, has_syntax_errors };
        if !source.tree.imports.is_empty() {
            loader.state.forget_if_edited(options.files);
        }
        let site = Site { package: PackageId::ROOT, path: None };
        let checked = loader.check_classic(Unit { session: Some(&self.scope), ..Unit::new(site, source) });
        let mut next = Session { state: loader.state.clone(), scope: self.scope.clone() };
        next.scope.extend(checked.scope);
        let value = checked.value.map(|def| Global { module: checked.id, def });
        Input { loaded: loader.finish(checked.id, RootKind::Module), value, next }
    }

    /// The same session, in which an input can name nothing but `global`, as `name`, and the builtins.
    pub fn with_only(&self, name: &str, global: Global) -> Session {
        Session { state: self.state.clone(), scope: TopScope::with_only(name, global) }
    }

    /// The values that an input can use unqualified.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.scope.value_names()
    }

    pub fn find(&self, name: &str) -> Option<Global> {
        self.scope.global(name)
    }
}
