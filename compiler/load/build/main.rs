//! Checks `stdlib/` against the registry's rows, and the built-in platforms against both, and writes the result for
//! `src/embedded.rs`. A problem in any of them, even a warning, fails the build; `roc` never checks them when it runs.

mod classic;
#[path = "../src/exports.rs"]
mod exports;
mod v01;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use exports::Exports;
use roc_can::{Module, ModuleId};
use roc_report::{Diagnostic, FileId, SourceMap, Span, Style};
use roc_types::{CheckedModule, Interface};

/// A platform's own module. It depends on the app, so it is the one that is checked again with each program.
const PLATFORM_MAIN: &str = "main";

struct Builder {
    out: PathBuf,
    sources: SourceMap,
    diagnostics: Vec<Diagnostic>,
    /// By module id.
    checked: Vec<(Exports, Interface)>,
    /// Of the platform that is being checked, the modules that are done, or with `None` under way.
    platform_ids: BTreeMap<String, Option<ModuleId>>,
    /// An `Embedded` for each checked module, as Rust source.
    entries: String,
}

struct Lowered {
    module: Module,
    exports: Exports,
    diagnostics: Vec<Diagnostic>,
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
    if builder.build(&stdlib).is_none() {
        eprintln!("{}", roc_report::render_all(&builder.sources, &builder.diagnostics, Style::Plain));
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn missing_import(span: Span) -> Diagnostic {
    Diagnostic::error("This module is missing, or imports its importer", span)
}

impl Builder {
    /// It stops after the first part that has a problem.
    fn build(&mut self, stdlib: &Path) -> Option<()> {
        let library = self.add_folder(stdlib, "stdlib");
        let platform = self.add_folder(&stdlib.join("platform"), "stdlib/platform");
        let v01_library = self.add_folder(&stdlib.join("v01"), "stdlib/v01");
        let v01_platform = self.add_folder(&stdlib.join("v01/platform"), "stdlib/v01/platform");
        let v01_cli = self.add_folder(&stdlib.join("v01/platform/cli"), "stdlib/v01/platform/cli");
        let classic = self.check_library(&library).filter(|_| self.diagnostics.is_empty())?;
        self.check_v01_library(&classic, &v01_library);
        let exposed = self.diagnostics.is_empty().then(|| self.check_platform(&platform))?;
        let echo = self.check_v01_platform(&v01_platform);
        let v01_exposed = self.check_v01_cli(&v01_cli);
        let mains = [&platform, &v01_platform, &v01_cli].map(|files| files[PLATFORM_MAIN]);
        self.diagnostics.is_empty().then(|| self.write_index(mains, [&exposed, &v01_exposed], echo))
    }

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

    fn infer(&mut self, lowered: Lowered) -> (CheckedModule, Exports, Interface) {
        let Lowered { module, exports, diagnostics } = lowered;
        let inferred = roc_types::check(&module, &|id| &self.checked[id.index()].1);
        self.diagnostics.extend(diagnostics.into_iter().chain(inferred.diagnostics));
        (CheckedModule { module, types: inferred.types }, exports, inferred.interface)
    }

    fn embed(&mut self, lowered: Lowered, file: FileId, imports: &[ModuleId]) -> Module {
        let (checked, exports, interface) = self.infer(lowered);
        let (name, id) = (checked.module.name, checked.module.id.index());
        let outline = self.write_blob(&format!("{id}.outline"), &(&exports, &interface));
        let body = self.write_blob(&format!("{id}.body"), &checked);
        let fields = format!("name: {:?}, file: {file:?}, imports: &{imports:?}", name.as_str());
        writeln!(self.entries, "Embedded {{ {fields}, outline: {outline}, body: {body} }},").expect("a string grows");
        self.checked.push((exports, interface));
        checked.module
    }

    /// Gives the Rust expression for the bytes.
    fn write_blob(&self, name: &str, value: &impl serde::Serialize) -> String {
        let path = self.out.join(name);
        fs::write(&path, postcard::to_allocvec(value).expect("the trees can be encoded")).expect("OUT_DIR is writable");
        format!("include_bytes!({path:?})")
    }

    fn write_index(&self, mains: [FileId; 3], [exposed, v01_exposed]: [&[String]; 2], echo: ModuleId) {
        let [platform_main, v01_main, v01_cli_main] = mains;
        let files: Vec<_> = self.sources.files().map(|(_, file)| (file.name(), file.text())).collect();
        let index = format!(
            "const SOURCES: &[(&str, &str)] = &{files:?};\n\
             pub(crate) const MODULES: &[Embedded] = &[{}];\n\
             pub(crate) const PLATFORM_MAIN: FileId = {platform_main:?};\n\
             pub(crate) const V01_PLATFORM_MAIN: FileId = {v01_main:?};\n\
             pub(crate) const V01_CLI_MAIN: FileId = {v01_cli_main:?};\n\
             pub(crate) const V01_CLI_EXPOSES: &[&str] = &{v01_exposed:?};\n\
             pub(crate) const V01_ECHO: ModuleId = {echo:?};\n\
             pub(crate) const PLATFORM_EXPOSES: &[&str] = &{exposed:?};\n",
            self.entries
        );
        fs::write(self.out.join("index.rs"), index).expect("OUT_DIR is writable");
    }
}
