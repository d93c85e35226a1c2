//! The library's module for Roc 0.1, and its two platforms: that of an app that names none, and `cli`.

use std::collections::BTreeMap;

use roc_can::{Module, ModuleId, Name};
use roc_report::FileId;
use roc_v01_lower::{Canonical, Environment, Role, Source};
use roc_v01_syntax::ast::{Exposed, Header, StmtKind};
use roc_v01_syntax::{Bump, Mode};

use crate::exports::Exports;
use crate::{Builder, Lowered, PLATFORM_MAIN};

/// The platform's one other module, whose definitions an app has in scope.
const ECHO: &str = "Echo";

impl From<Canonical> for Lowered {
    fn from(Canonical { module, exports, diagnostics, .. }: Canonical) -> Lowered {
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
        let (echo, _) = self.lower_v01(ECHO, files, Role::Prelude);
        let id = self.embed(echo, files[ECHO], &[]).id;
        let (main, _) = self.lower_v01(PLATFORM_MAIN, files, Role::Platform(None));
        self.infer(main);
        id
    }

    /// Gives the names of the modules that apps may import.
    pub fn check_v01_cli(&mut self, files: &BTreeMap<String, FileId>) -> Vec<String> {
        self.platform_ids.clear();
        for name in files.keys().filter(|&name| name != PLATFORM_MAIN) {
            self.v01_cli_module(name, files);
        }
        let (main, _) = self.lower_v01(PLATFORM_MAIN, files, Role::Platform(None));
        self.infer(main);
        let arena = Bump::new();
        match roc_v01_syntax::parse_header(&arena, self.sources.file(files[PLATFORM_MAIN]).text()) {
            Header::Platform(header) => header.exposes.items.iter().filter_map(exposed_name).collect(),
            _ => Vec::new(),
        }
    }

    /// `None` if there is no such module, or it is in a cycle.
    fn v01_cli_module(&mut self, name: &str, files: &BTreeMap<String, FileId>) -> Option<ModuleId> {
        if let Some(&known) = self.platform_ids.get(name) {
            return known;
        }
        self.platform_ids.insert(name.to_owned(), None);
        let file = *files.get(name)?;
        let (lowered, imports) = self.lower_v01(name, files, Role::Platform(None));
        let id = self.embed(lowered, file, &imports).id;
        self.platform_ids.insert(name.to_owned(), Some(id));
        Some(id)
    }

    /// Checks what a module of a platform imports, and then gives it the next id.
    fn lower_v01(&mut self, name: &str, files: &BTreeMap<String, FileId>, role: Role) -> (Lowered, Vec<ModuleId>) {
        let arena = Bump::new();
        let source = self.parse_v01(&arena, name, files[name], Mode::User);
        let mut imports = Vec::new();
        for stmt in source.tree.stmts {
            let StmtKind::Import(import) = stmt.kind else { continue };
            match self.v01_cli_module(import.path.0[0].value, files) {
                Some(id) => imports.push((import.span, id)),
                None => self.diagnostics.push(crate::missing_import(import.span)),
            }
        }
        let exports = |id: ModuleId| self.checked[id.index()].0.v01();
        let mut environment = Environment::new(&exports, role);
        environment.imports.extend(imports.iter().copied());
        let canonical = roc_v01_lower::canonicalize(ModuleId(self.checked.len() as u32), source, &environment);
        (canonical.into(), imports.into_iter().map(|(_, id)| id).collect())
    }
}

fn exposed_name(entry: &Exposed) -> Option<String> {
    if let Exposed::Type(path, _) = entry { Some(path.last().value.to_owned()) } else { None }
}
