//! The classic library and its platform.

use std::collections::BTreeMap;

use roc_can::{Module, ModuleId, Name};
use roc_classic_lower::{Canonical, Environment, ImportTarget, Source};
use roc_classic_syntax::{Bump, Mode, ast};
use roc_report::FileId;

use crate::exports::Exports;
use crate::{Builder, Lowered, PLATFORM_MAIN};

impl From<Canonical> for Lowered {
    fn from(Canonical { module, exports, diagnostics, .. }: Canonical) -> Lowered {
        Lowered { module, exports: Exports::Classic(exports.into()), diagnostics }
    }
}

impl Builder {
    fn parse<'a>(&mut self, arena: &'a Bump, name: &str, file: FileId, mode: Mode) -> Source<'a> {
        let text = arena.alloc_str(self.sources.file(file).text());
        let parsed = roc_classic_syntax::parse_module(arena, file, text, mode);
        let has_syntax_errors = roc_report::has_errors(&parsed.diagnostics);
        self.diagnostics.extend(parsed.diagnostics);
        Source { name: Name::new(name), text, tree: arena.alloc(parsed.tree), has_syntax_errors }
    }

    pub fn check_library(&mut self, files: &BTreeMap<String, FileId>) -> Option<Module> {
        let arena = Bump::new();
        let rows_file = self.sources.add("builtins/registry/rows.roc", roc_classic_lower::row_signatures());
        let rows = self.parse(&arena, "rows", rows_file, Mode::Stdlib);
        let sources: Vec<Source> =
            files.iter().map(|(name, &file)| self.parse(&arena, name, file, Mode::Stdlib)).collect();
        if self.diagnostics.is_empty() {
            return Some(self.embed(roc_classic_lower::canonicalize_library(rows, &sources).into(), rows_file, &[]));
        }
        None
    }

    /// Gives the names of the modules that apps may import.
    pub fn check_platform(&mut self, files: &BTreeMap<String, FileId>) -> Vec<String> {
        for name in files.keys().filter(|&name| name != PLATFORM_MAIN) {
            self.platform_module(name, files);
        }
        let arena = Bump::new();
        let main = self.parse(&arena, PLATFORM_MAIN, files[PLATFORM_MAIN], Mode::User);
        let (canonical, _) = self.canonicalize(main, files);
        self.infer(canonical.into());
        let ast::Header::Platform(header) = main.tree.header.value else { return Vec::new() };
        header.exposes.value.iter().map(|name| name.value.to_owned()).collect()
    }

    /// `None` if there is no such module, or it is in a cycle.
    fn platform_module(&mut self, name: &str, files: &BTreeMap<String, FileId>) -> Option<ModuleId> {
        if let Some(&known) = self.platform_ids.get(name) {
            return known;
        }
        self.platform_ids.insert(name.to_owned(), None);
        let (arena, file) = (Bump::new(), *files.get(name)?);
        let source = self.parse(&arena, name, file, Mode::User);
        let (canonical, imports) = self.canonicalize(source, files);
        let id = canonical.module.id;
        self.embed(canonical.into(), file, &imports);
        self.platform_ids.insert(name.to_owned(), Some(id));
        Some(id)
    }

    /// Checks what a module of the platform imports, and then gives it the next id.
    fn canonicalize(&mut self, source: Source, files: &BTreeMap<String, FileId>) -> (Canonical, Vec<ModuleId>) {
        let library = self.checked[ModuleId::STDLIB.index()].0.classic().clone();
        let mut environment = Environment::new(&library);
        let mut imports = Vec::new();
        for ast::Import { module, .. } in source.tree.imports {
            let Some(id) = self.platform_module(module.value, files) else {
                self.diagnostics.push(crate::missing_import(module.span));
                continue;
            };
            environment.imports.insert(module.span, ImportTarget::Module(self.checked[id.index()].0.classic().clone()));
            imports.push(id);
        }
        (roc_classic_lower::canonicalize(ModuleId(self.checked.len() as u32), source, &environment), imports)
    }
}
