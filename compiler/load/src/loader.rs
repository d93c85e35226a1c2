//! Loading one module: its imports first, depth first, and then the module itself.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use roc_can::{DefId, IdVec, ModuleId, Name};
use roc_classic_lower::{Environment, Exports, ImportTarget, Source, TopScope};
use roc_classic_syntax::ast::{self, Header};
use roc_classic_syntax::{Bump, Mode, Parsed};
use roc_report::{Diagnostic, FileId, SourceMap, Span};
use roc_types::{CheckedModule, Program};
use rustc_hash::FxHashMap;

use crate::embedded::{self, Outline};
use crate::package::{Package, PackageId};
use crate::{Files, Loaded, ModuleFile, Options, RootKind, files};

/// All that has been loaded. A session keeps it from one input to the next.
#[derive(Clone)]
pub(crate) struct State {
    pub sources: SourceMap,
    pub program: Program,
    pub modules: Vec<ModuleFile>,
    /// Of the modules that are not embedded, in the order of their ids.
    outlines: Vec<Outline>,
    pub packages: IdVec<PackageId, Package>,
    pub progress: FxHashMap<(PackageId, Name), Progress>,
    /// In a session: the files that the modules in `progress` were made of, as they were read.
    pub watched: Option<Vec<(PathBuf, Arc<[u8]>)>>,
}

#[derive(Clone, Copy)]
pub(crate) enum Progress {
    /// Its imports are being loaded. It is at this place in [`Loader::importers`].
    Open(usize),
    /// `None` if it is no module at all, which has been reported.
    Done(Option<ModuleId>),
}

impl State {
    pub fn new() -> State {
        State {
            sources: embedded::builtin_sources(),
            program: Program::new(|id| embedded::body(id)),
            modules: Vec::new(),
            outlines: Vec::new(),
            packages: vec![Package::builtin_platform()].into(),
            progress: FxHashMap::default(),
            watched: None,
        }
    }

    /// If any file has changed, has later imports load their modules anew. What is checked already keeps the old ones.
    pub fn forget_if_edited(&mut self, files: &dyn Files) {
        let Some(watched) = &mut self.watched else { return };
        if watched.iter().any(|(path, then)| !files.read(path).is_ok_and(|now| *now == **then)) {
            watched.clear();
            self.progress.clear();
        }
    }

    pub fn outline(&self, id: ModuleId) -> &Outline {
        match id.index().checked_sub(embedded::MODULES.len()) {
            Some(index) => &self.outlines[index],
            None => embedded::outline(id),
        }
    }

    /// Adds a module of the built-in platform to the program, with those that it imports.
    fn add_embedded(&mut self, id: ModuleId) {
        if self.program.get(id).is_none() {
            let module = &embedded::MODULES[id.index()];
            module.imports.iter().for_each(|&import| self.add_embedded(import));
            self.program.insert(embedded::body(id).clone());
            self.modules.push(ModuleFile {
                id,
                name: Name::new(module.name),
                file: module.file,
                path: None,
                own: false,
            });
        }
    }
}

pub(crate) struct Loader<'a> {
    pub state: State,
    pub options: Options<'a>,
    pub diagnostics: Vec<Diagnostic>,
    /// The chain of modules whose imports are being loaded.
    importers: Vec<Name>,
    /// Paths under this folder are shown relative to it.
    pub shown_from: Option<PathBuf>,
}

/// A parsed file, ready to be checked.
pub(crate) struct Unit<'a> {
    pub package: PackageId,
    pub path: Option<&'a Path>,
    pub source: Source<'a>,
    pub app: Option<(&'a Exports, Span)>,
    pub session: Option<&'a TopScope>,
}

impl<'a> Unit<'a> {
    pub fn new(package: PackageId, path: Option<&'a Path>, source: Source<'a>) -> Unit<'a> {
        Unit { package, path, source, app: None, session: None }
    }
}

pub(crate) struct Checked {
    pub id: ModuleId,
    pub scope: TopScope,
    pub value: Option<DefId>,
}

/// Keeps the tree and a copy of the text in the arena, and adds the parser's diagnostics to `diagnostics`.
pub(crate) fn source<'a>(
    arena: &'a Bump,
    name: Name,
    text: &str,
    diagnostics: &mut Vec<Diagnostic>,
    parse: impl FnOnce(&'a str) -> Parsed<ast::Module<'a>>,
) -> Source<'a> {
    roc_bug::enter_stage("parsing");
    let text = arena.alloc_str(text);
    let parsed = parse(text);
    let has_syntax_errors = roc_report::has_errors(&parsed.diagnostics);
    diagnostics.extend(parsed.diagnostics);
    Source { name, text, tree: arena.alloc(parsed.tree), has_syntax_errors }
}

impl<'a> Loader<'a> {
    pub fn new(state: State, options: Options<'a>) -> Loader<'a> {
        Loader {
            state,
            options,
            diagnostics: Vec::new(),
            importers: Vec::new(),
            shown_from: std::env::current_dir().ok(),
        }
    }

    pub fn finish(self, root: ModuleId, kind: RootKind) -> Loaded {
        let State { sources, program, modules, .. } = self.state;
        Loaded {
            sources,
            program,
            diagnostics: self.diagnostics,
            root,
            kind,
            entry: None,
            modules,
            exposed_modules: Vec::new(),
        }
    }

    pub fn show(&self, path: &Path) -> String {
        let relative = self.shown_from.as_ref().and_then(|folder| path.strip_prefix(folder).ok());
        relative.filter(|relative| !relative.as_os_str().is_empty()).unwrap_or(path).display().to_string()
    }

    /// A file that is not UTF-8 is reported, and gives an empty module with no header.
    pub fn parse_bytes<'b>(&mut self, arena: &'b Bump, name: Name, shown: String, bytes: Vec<u8>) -> Source<'b> {
        match self.state.sources.add_bytes(shown, bytes) {
            Ok(file) => self.parse(arena, name, file),
            Err(problem) => {
                let file = problem.span().file;
                self.diagnostics.push(*problem);
                let empty = source(arena, name, "", &mut Vec::new(), |text| {
                    roc_classic_syntax::parse_repl(arena, file, text, Mode::User)
                });
                Source { has_syntax_errors: true, ..empty }
            }
        }
    }

    pub fn parse<'b>(&mut self, arena: &'b Bump, name: Name, file: FileId) -> Source<'b> {
        let text = self.state.sources.file(file).text();
        source(arena, name, text, &mut self.diagnostics, |text| {
            roc_classic_syntax::parse_module(arena, file, text, Mode::User)
        })
    }

    /// Loads what the unit imports, and checks it.
    pub fn check(&mut self, unit: Unit) -> Checked {
        let Unit { package, source, .. } = unit;
        let key = (package, source.name);
        self.state.progress.insert(key, Progress::Open(self.importers.len()));
        self.importers.push(source.name);
        let imports =
            source.tree.imports.iter().filter_map(|import| Some((import.module.span, self.import(package, import)?)));
        let imports = imports.collect();
        self.importers.pop();
        let folder = unit.path.and_then(Path::parent).unwrap_or(&self.state.packages[package].root).to_owned();
        let files =
            source.tree.file_imports.iter().filter_map(|import| Some((import.path.span, self.embed(&folder, import)?)));
        let files = files.collect();

        let id = ModuleId((embedded::MODULES.len() + self.state.outlines.len()) as u32);
        let library = &embedded::outline(ModuleId::STDLIB).exports;
        let find_module = &|name: &str| self.importable(package, name);
        roc_bug::enter_stage("name resolution");
        let environment = Environment { library, imports, files, app: unit.app, session: unit.session, find_module };
        let canonical = roc_classic_lower::canonicalize(id, source, &environment);
        roc_bug::enter_stage("type checking");
        let inferred = roc_types::check(&canonical.module, &|id| &self.state.outline(id).interface);

        // The checker's warnings rest on the meaning of a program, which a broken one does not have.
        let is_broken = source.has_syntax_errors || roc_report::has_errors(&canonical.diagnostics);
        let of_types = inferred.diagnostics.into_iter().filter(|problem| problem.is_error() || !is_broken);
        let problems = canonical.diagnostics.into_iter().chain(of_types);
        self.diagnostics.extend(problems.filter(|problem| !source.tree.casts_doubt_on(problem)));
        let state = &mut self.state;
        state.outlines.push(Outline { exports: Arc::new(canonical.exports), interface: Arc::new(inferred.interface) });
        state.program.insert(Arc::new(CheckedModule { module: canonical.module, types: inferred.types }));
        let (file, path) = (source.tree.header.span.file, unit.path.map(Path::to_owned));
        state.modules.push(ModuleFile { id, name: source.name, file, path, own: package == PackageId::ROOT });
        state.progress.insert(key, Progress::Done(Some(id)));
        Checked { id, scope: canonical.scope, value: canonical.value }
    }

    /// `None` has been reported.
    fn import(&mut self, importer: PackageId, import: &ast::Import) -> Option<ImportTarget> {
        let name = import.module;
        let package = match import.package {
            Some(shorthand) => self.dependency(importer, shorthand)?,
            None if roc_classic_lower::is_reserved_module(name.value) => return Some(ImportTarget::Builtin),
            None if name.value == "Int" && !self.has_module(importer, "Int") => return Some(ImportTarget::Builtin),
            None => importer,
        };
        let id = if package == PackageId::PLATFORM {
            self.platform_module(importer, name)
        } else {
            self.module(package, name)
        }?;
        Some(ImportTarget::Module(self.state.outline(id).exports.clone()))
    }

    fn platform_module(&mut self, importer: PackageId, name: ast::Name) -> Option<ModuleId> {
        let is_visible = importer == PackageId::PLATFORM || embedded::PLATFORM_EXPOSES.contains(&name.value);
        if let Some(id) = embedded::platform_module(name.value).filter(|_| is_visible) {
            self.state.add_embedded(id);
            return Some(id);
        }
        let problem = match name.value {
            "Tcp" | "Sqlite" => Diagnostic::error(format!("`{}` is not supported", name.value), name.span)
                .note("The built-in platform has all the modules of basic-cli 0.20 but `Tcp` and `Sqlite`."),
            _ => Diagnostic::error(format!("The platform has no module `{}`", name.value), name.span)
                .note(format!("Its modules are {}.", embedded::PLATFORM_EXPOSES.join(", ")))
                .suggest(name.value, embedded::PLATFORM_EXPOSES),
        };
        self.diagnostics.push(problem);
        None
    }

    fn read(&mut self, path: &Path) -> std::io::Result<Vec<u8>> {
        let bytes = self.options.files.read(path)?;
        if let Some(watched) = &mut self.state.watched {
            watched.push((path.to_owned(), bytes.as_slice().into()));
        }
        Ok(bytes)
    }

    fn module_path(&self, package: PackageId, name: &str) -> PathBuf {
        self.state.packages[package].root.join(name.replace('.', "/") + ".roc")
    }

    fn has_module(&self, package: PackageId, name: &str) -> bool {
        match package {
            PackageId::PLATFORM => embedded::PLATFORM_EXPOSES.contains(&name),
            _ => self.options.files.read(&self.module_path(package, name)).is_ok(),
        }
    }

    /// How a module of `importer` could import `name`.
    fn importable(&self, importer: PackageId, name: &str) -> Option<String> {
        if self.has_module(importer, name) {
            return Some(name.to_owned());
        }
        let (shorthand, _) = self.known_dependencies(importer).find(|&(_, package)| self.has_module(package, name))?;
        Some(format!("{shorthand}.{name}"))
    }

    /// `None` has been reported.
    pub fn module(&mut self, package: PackageId, name: ast::Name) -> Option<ModuleId> {
        let key = (package, Name::new(name.value));
        match self.state.progress.get(&key) {
            Some(&Progress::Done(id)) => return id,
            Some(&Progress::Open(position)) => {
                self.diagnostics.push(import_cycle(&self.importers[position..], name.span));
                return None;
            }
            None => {}
        }
        let path = self.module_path(package, name.value);
        let bytes = self.read(&path).map_err(|error| self.missing_module(package, name, &path, &error));
        let bytes = bytes.map_err(|problem| self.diagnostics.push(*problem)).ok()?;
        let first_diagnostic = self.diagnostics.len();
        let arena = Bump::new();
        let source = self.parse_bytes(&arena, key.1, self.show(&path), bytes);
        if let Some(problem) = not_a_module(source.tree, name) {
            self.diagnostics.push(problem);
            self.state.progress.insert(key, Progress::Done(None));
            return None;
        }
        let id = roc_classic_syntax::with_stack(|| self.check(Unit::new(package, Some(&path), source)).id);
        if self.state.packages[package].is_downloaded {
            // The user cannot act on a warning in someone else's release.
            let errors = self.diagnostics.split_off(first_diagnostic).into_iter().filter(Diagnostic::is_error);
            self.diagnostics.extend(errors);
        }
        Some(id)
    }

    fn missing_module(
        &self,
        package: PackageId,
        name: ast::Name,
        path: &Path,
        error: &std::io::Error,
    ) -> Box<Diagnostic> {
        if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) {
            let problem = Diagnostic::error(format!("Cannot read the module `{}`", name.value), name.span);
            return Box::new(problem.note(format!("{}: {}.", self.show(path), files::describe(error))));
        }
        let problem = Diagnostic::error(format!("Cannot find the module `{}`", name.value), name.span)
            .note(format!("There is no file {}.", self.show(path)));
        Box::new(match self.importable(package, name.value) {
            Some(import) => problem.hint(format!("Did you mean `import {import}`?")),
            None if self.has_module(package, &name.value.to_lowercase()) => {
                problem.hint("There is one with a lowercase name. Rename it: a file has the exact name of its module.")
            }
            None => problem,
        })
    }

    fn embed(&mut self, folder: &Path, import: &ast::ImportFile) -> Option<Vec<u8>> {
        let path = folder.join(import.path.value);
        let read = self.read(&path);
        read.map_err(|error| {
            let problem = Diagnostic::error(format!("Cannot read `{}`", import.path.value), import.path.span)
                .note(format!("{}: {}.", self.show(&path), files::describe(&error)))
                .hint("The path is relative to the file that imports it.");
            self.diagnostics.push(problem);
        })
        .ok()
    }
}

fn import_cycle(cycle: &[Name], import: Span) -> Diagnostic {
    let chain: Vec<&str> = cycle.iter().chain(&cycle[..1]).map(|name| name.as_str()).collect();
    Diagnostic::error(format!("The module `{}` imports itself", cycle[0]), import)
        .note(format!("Each of these imports the next:\n    {}", chain.join(" -> ")))
        .hint("Move what they share into a module that imports none of them.")
}

fn not_a_module(tree: &ast::Module, name: ast::Name) -> Option<Diagnostic> {
    let what = match tree.header.value {
        Header::Module { .. } | Header::Missing => return None,
        Header::Hosted { .. } => return Some(crate::package::unsupported_platform(tree.header.span)),
        Header::App { .. } => "an app",
        Header::Package { .. } => "a package",
        Header::Platform(_) => "a platform",
    };
    let problem = Diagnostic::error(format!("`{}` is {what}, which cannot be imported", name.value), name.span);
    Some(problem.also(tree.header.span, "its header").hint("Only a file that starts with `module` can be imported."))
}
