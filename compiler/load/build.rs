//! Checks `stdlib/` against the registry's rows, and the built-in platform against both, and writes the result for
//! `src/embedded.rs`. A problem in any of them, even a warning, fails the build; `roc` never checks them when it runs.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::{env, fs};

use roc_can::{ModuleId, Name};
use roc_classic_lower::{Canonical, Environment, Exports, ImportTarget, Source};
use roc_classic_syntax::{Bump, Mode, ast};
use roc_report::{Diagnostic, FileId, SourceMap, Style};
use roc_types::{CheckedModule, Interface};

/// The platform's own module. It depends on the app, so it is the one that is checked again with each program.
const PLATFORM_MAIN: &str = "main";

struct Builder {
    out: PathBuf,
    sources: SourceMap,
    diagnostics: Vec<Diagnostic>,
    /// By module id.
    checked: Vec<(Arc<Exports>, Interface)>,
    /// The platform's modules that are done, or with `None` under way.
    platform_ids: BTreeMap<String, Option<ModuleId>>,
    /// An `Embedded` for each checked module, as Rust source.
    entries: String,
}

fn main() -> ExitCode {
    let stdlib = Path::new(&env::var_os("CARGO_MANIFEST_DIR").expect("Cargo sets it")).join("../../stdlib");
    println!("cargo::rerun-if-changed={}", stdlib.display());
    let mut builder = Builder {
        out: env::var_os("OUT_DIR").expect("Cargo sets it").into(),
        sources: SourceMap::new(),
        diagnostics: Vec::new(),
        checked: Vec::new(),
        platform_ids: BTreeMap::new(),
        entries: String::new(),
    };
    let library = builder.add_folder(&stdlib, "stdlib");
    let platform = builder.add_folder(&stdlib.join("platform"), "stdlib/platform");
    builder.check_library(&library);
    let exposed = if builder.diagnostics.is_empty() { builder.check_platform(&platform) } else { Vec::new() };
    if !builder.diagnostics.is_empty() {
        eprintln!("{}", roc_report::render_all(&builder.sources, &builder.diagnostics, Style::Plain));
        return ExitCode::FAILURE;
    }
    builder.write_index(platform[PLATFORM_MAIN], &exposed);
    ExitCode::SUCCESS
}

impl Builder {
    /// The folder's Roc files, by module name.
    fn add_folder(&mut self, folder: &Path, shown_as: &str) -> BTreeMap<String, FileId> {
        let entries = fs::read_dir(folder).expect("the folder is part of the source tree");
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.expect("it can be listed").path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "roc"));
        paths.sort();
        let add = |path: &PathBuf| {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let text = fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
            let file = self.sources.add(format!("{shown_as}/{name}.roc"), text);
            (name, file)
        };
        paths.iter().map(add).collect()
    }

    fn parse<'a>(&mut self, arena: &'a Bump, name: &str, file: FileId, mode: Mode) -> Source<'a> {
        let text = arena.alloc_str(self.sources.file(file).text());
        let parsed = roc_classic_syntax::parse_module(arena, file, text, mode);
        let has_syntax_errors = roc_report::has_errors(&parsed.diagnostics);
        self.diagnostics.extend(parsed.diagnostics);
        Source { name: Name::new(name), text, tree: arena.alloc(parsed.tree), has_syntax_errors }
    }

    fn check_library(&mut self, files: &BTreeMap<String, FileId>) {
        let arena = Bump::new();
        let rows_file = self.sources.add("builtins/registry/rows.roc", roc_classic_lower::row_signatures());
        let rows = self.parse(&arena, "rows", rows_file, Mode::Stdlib);
        let sources: Vec<Source> =
            files.iter().map(|(name, &file)| self.parse(&arena, name, file, Mode::Stdlib)).collect();
        if self.diagnostics.is_empty() {
            self.embed(roc_classic_lower::canonicalize_library(rows, &sources), rows_file, &[]);
            let module = roc_can::Module::new(ModuleId::STDLIB_V01, Name::new("stdlib_v01"));
            let (exports, scope, diagnostics) = Default::default();
            self.embed(Canonical { module, exports, scope, value: None, diagnostics }, rows_file, &[]);
        }
    }

    /// Gives the names of the modules that apps may import.
    fn check_platform(&mut self, files: &BTreeMap<String, FileId>) -> Vec<String> {
        for name in files.keys().filter(|&name| name != PLATFORM_MAIN) {
            self.platform_module(name, files);
        }
        let arena = Bump::new();
        let main = self.parse(&arena, PLATFORM_MAIN, files[PLATFORM_MAIN], Mode::User);
        let (canonical, _) = self.canonicalize(main, files);
        self.infer(canonical);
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
        self.embed(canonical, file, &imports);
        self.platform_ids.insert(name.to_owned(), Some(id));
        Some(id)
    }

    /// Checks what a module of the platform imports, and then gives it the next id.
    fn canonicalize(&mut self, source: Source, files: &BTreeMap<String, FileId>) -> (Canonical, Vec<ModuleId>) {
        let library = self.checked[ModuleId::STDLIB.index()].0.clone();
        let mut environment = Environment::new(&library);
        let mut imports = Vec::new();
        for ast::Import { module, .. } in source.tree.imports {
            let Some(id) = self.platform_module(module.value, files) else {
                self.diagnostics
                    .push(Diagnostic::error("This module is missing, or imports its importer", module.span));
                continue;
            };
            environment.imports.insert(module.span, ImportTarget::Module(self.checked[id.index()].0.clone()));
            imports.push(id);
        }
        (roc_classic_lower::canonicalize(ModuleId(self.checked.len() as u32), source, &environment), imports)
    }

    fn infer(&mut self, canonical: Canonical) -> (CheckedModule, Exports, Interface) {
        let Canonical { module, exports, diagnostics, .. } = canonical;
        let inferred = roc_types::check(&module, &|id| &self.checked[id.index()].1);
        self.diagnostics.extend(diagnostics.into_iter().chain(inferred.diagnostics));
        (CheckedModule { module, types: inferred.types }, exports, inferred.interface)
    }

    fn embed(&mut self, canonical: Canonical, file: FileId, imports: &[ModuleId]) {
        let (checked, exports, interface) = self.infer(canonical);
        let name = checked.module.name;
        let outline = self.write_blob(&format!("{name}.outline"), &(&exports, &interface));
        let body = self.write_blob(&format!("{name}.body"), &checked);
        let fields = format!("name: {:?}, file: {file:?}, imports: &{imports:?}", name.as_str());
        writeln!(self.entries, "Embedded {{ {fields}, outline: {outline}, body: {body} }},").expect("a string grows");
        self.checked.push((Arc::new(exports), interface));
    }

    /// Gives the Rust expression for the bytes.
    fn write_blob(&self, name: &str, value: &impl serde::Serialize) -> String {
        let path = self.out.join(name);
        fs::write(&path, postcard::to_allocvec(value).expect("the trees can be encoded")).expect("OUT_DIR is writable");
        format!("include_bytes!({path:?})")
    }

    fn write_index(&self, platform_main: FileId, exposed: &[String]) {
        let files: Vec<_> = self.sources.files().map(|(_, file)| (file.name(), file.text())).collect();
        let index = format!(
            "const SOURCES: &[(&str, &str)] = &{files:?};\n\
             pub(crate) const MODULES: &[Embedded] = &[{}];\n\
             pub(crate) const PLATFORM_MAIN: FileId = {platform_main:?};\n\
             pub(crate) const PLATFORM_EXPOSES: &[&str] = &{exposed:?};\n",
            self.entries
        );
        fs::write(self.out.join("index.rs"), index).expect("OUT_DIR is writable");
    }
}
