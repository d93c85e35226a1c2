//! The library's module for Roc 0.1, and the platform of an app that names none.

use std::collections::BTreeMap;

use roc_can::{Module, ModuleId, Name};
use roc_report::FileId;
use roc_v01_lower::{Canonical, Environment, Role, Source};
use roc_v01_syntax::{Bump, Mode};

use crate::exports::Exports;
use crate::{Builder, Lowered, PLATFORM_MAIN};

/// The platform's one other module, whose definitions an app has in scope.
const ECHO: &str = "Echo";

impl From<Canonical> for Lowered {
    fn from(Canonical { module, exports, diagnostics }: Canonical) -> Lowered {
        Lowered { module, exports: Exports::V01(exports.into()), diagnostics }
    }
}

impl Builder {
    fn parse_v01<'a>(&mut self, arena: &'a Bump, name: &str, file: FileId, mode: Mode) -> Source<'a> {
        let text = arena.alloc_str(self.sources.file(file).text());
        let parsed = roc_v01_syntax::parse_module(arena, file, text, mode);
        let has_syntax_errors = roc_report::has_errors(&parsed.diagnostics);
        self.diagnostics.extend(parsed.diagnostics);
        Source { name: Name::new(name), text, tree: arena.alloc(parsed.tree), has_syntax_errors }
    }

    pub fn check_v01_library(&mut self, classic: &Module, files: &BTreeMap<String, FileId>) {
        let arena = Bump::new();
        let rows_file = self.sources.add("builtins/registry/v01_rows.roc", roc_v01_lower::row_signatures());
        let rows = self.parse_v01(&arena, "rows", rows_file, Mode::Stdlib);
        let sources: Vec<Source> =
            files.iter().map(|(name, &file)| self.parse_v01(&arena, name, file, Mode::Stdlib)).collect();
        if self.diagnostics.is_empty() {
            match roc_v01_lower::canonicalize_library(classic, rows, &sources) {
                library if roc_report::has_errors(&library.diagnostics) => self.diagnostics = library.diagnostics,
                library => drop(self.embed(library.into(), rows_file, &[])),
            }
        }
    }

    /// Gives the id of `Echo`.
    pub fn check_v01_platform(&mut self, files: &BTreeMap<String, FileId>) -> ModuleId {
        let echo = self.lower_v01(ECHO, files[ECHO], Role::Prelude);
        let id = self.embed(echo, files[ECHO], &[]).id;
        let main = self.lower_v01(PLATFORM_MAIN, files[PLATFORM_MAIN], Role::Platform(None));
        self.infer(main);
        id
    }

    fn lower_v01(&mut self, name: &str, file: FileId, role: Role) -> Lowered {
        let arena = Bump::new();
        let source = self.parse_v01(&arena, name, file, Mode::User);
        let exports = |id: ModuleId| self.checked[id.index()].0.v01();
        let environment = Environment::new(&exports, role);
        roc_v01_lower::canonicalize(ModuleId(self.checked.len() as u32), source, &environment).into()
    }
}
