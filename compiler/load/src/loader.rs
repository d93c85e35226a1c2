//! Loading one module: its imports first, depth first, and then the module itself.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use roc_can::{Dialect, IdVec, Module, ModuleId, Name};
use roc_classic_syntax::Bump;
use roc_report::{Diagnostic, Loc, SourceMap, Span};
use roc_types::{CheckedModule, Program};
use rustc_hash::FxHashMap;

use crate::embedded::{self, Outline};
use crate::exports::Exports;
use crate::package::{Package, PackageId};
use crate::selection::Selection;
use crate::source::{FileKind, Source};
use crate::{Files, Loaded, ModuleFile, Options, RootKind, classic, dialect, files, memo};

/// All that has been loaded. A session keeps it from one input to the next.
#[derive(Clone)]
pub(crate) struct State {
    pub dialect: Dialect,
    pub sources: SourceMap,
    pub program: Program,
    pub modules: Vec<ModuleFile>,
    /// Of the modules that are not embedded, in the order of their ids.
    outlines: Vec<Outline>,
    pub packages: IdVec<PackageId, Package>,
    pub selection: Option<Selection>,
    /// The one platform of a build in Roc 0.1, and where it was first named.
    pub platform: Option<(PackageId, Span)>,
    pub progress: FxHashMap<(PackageId, PathBuf), Progress>,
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
            dialect: Dialect::Classic,
            sources: embedded::builtin_sources(),
            program: Program::new(|id| embedded::body(id)),
            modules: Vec::new(),
            outlines: Vec::new(),
            packages: vec![Package::builtin_platform()].into(),
            selection: None,
            platform: None,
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

    /// Those of a package that have been loaded, in that order.
    pub fn modules_of(&self, package: PackageId) -> Vec<ModuleId> {
        let done = |(&(owner, _), progress): (&(PackageId, PathBuf), &Progress)| match *progress {
            Progress::Done(id) if owner == package => id,
            _ => None,
        };
        let mut modules: Vec<ModuleId> = self.progress.iter().filter_map(done).collect();
        modules.sort_unstable();
        modules
    }

    pub fn next_id(&self) -> ModuleId {
        ModuleId((embedded::MODULES.len() + self.outlines.len()) as u32)
    }

    /// Adds a module of the built-in platform to the program, with those that it imports.
    pub fn add_embedded(&mut self, id: ModuleId) {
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

/// Where a file is.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub package: PackageId,
    /// `None` for the built-in platform, and for input to a session.
    pub path: Option<&'a Path>,
}

/// A module whose names are resolved.
pub(crate) struct Lowered {
    pub module: Module,
    pub exports: Exports,
    pub diagnostics: Vec<Diagnostic>,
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
        let mut diagnostics = self.diagnostics;
        dialect::keep_first_mixing(&mut diagnostics);
        Loaded {
            sources,
            program,
            diagnostics,
            root,
            kind,
            entry: None,
            platform: None,
            modules,
            exposed_modules: Vec::new(),
        }
    }

    pub fn show(&self, path: &Path) -> String {
        let relative = self.shown_from.as_ref().and_then(|folder| path.strip_prefix(folder).ok());
        relative.filter(|relative| !relative.as_os_str().is_empty()).unwrap_or(path).display().to_string()
    }

    /// The folder that a file's imports are relative to.
    pub fn folder_of(&self, site: Site) -> PathBuf {
        site.path.and_then(Path::parent).unwrap_or(&self.state.packages[site.package].root).to_owned()
    }

    /// Runs `load`, which loads what a module imports. An import that leads back to the module is a cycle.
    pub fn importing<T>(&mut self, site: Site, name: Name, load: impl FnOnce(&mut Self) -> T) -> T {
        self.set_progress(site, Progress::Open(self.importers.len()));
        self.importers.push(name);
        let loaded = load(self);
        self.importers.pop();
        roc_bug::enter_stage("name resolution");
        loaded
    }

    fn set_progress(&mut self, site: Site, progress: Progress) {
        self.state.progress.extend(site.path.map(|path| ((site.package, path.to_owned()), progress)));
    }

    /// Checks the module's types, and adds it to the program.
    pub fn add_module(&mut self, site: Site, source: Source, lowered: Lowered) -> ModuleId {
        let Lowered { module, exports, diagnostics } = lowered;
        roc_bug::enter_stage("type checking");
        let interface_of = |id| (id < module.id).then(|| &self.state.outline(id).interface);
        let inferred = memo::check(self.options.memo, &module, &interface_of);

        // The checker's warnings rest on the meaning of a program, which a broken one does not have.
        let is_broken = source.has_syntax_errors() || roc_report::has_errors(&diagnostics);
        let of_types = inferred.diagnostics.into_iter().filter(|problem| problem.is_error() || !is_broken);
        let problems = diagnostics.into_iter().chain(of_types);
        self.diagnostics.extend(problems.filter(|problem| !source.casts_doubt_on(problem)));

        let (id, name, state) = (module.id, module.name, &mut self.state);
        let own = match state.dialect {
            Dialect::Classic => site.package == PackageId::ROOT,
            Dialect::V01 => site.package != PackageId::PLATFORM && state.packages[site.package].download.is_none(),
        };
        state.outlines.push(Outline { exports, interface: inferred.interface });
        state.program.insert(Arc::new(CheckedModule { module, types: inferred.types }));
        let (file, path) = (source.header_span().file, site.path.map(Path::to_owned));
        state.modules.push(ModuleFile { id, name, file, path, own });
        self.set_progress(site, Progress::Done(Some(id)));
        id
    }

    fn read(&mut self, path: &Path) -> std::io::Result<Vec<u8>> {
        let bytes = self.options.files.read(path)?;
        if let Some(watched) = &mut self.state.watched {
            watched.push((path.to_owned(), bytes.as_slice().into()));
        }
        Ok(bytes)
    }

    /// The module in this file. `None` has been reported, with the hint from `guess` if there is no such file.
    pub fn module_at(
        &mut self,
        package: PackageId,
        path: &Path,
        written: Loc<&str>,
        guess: impl FnOnce(&Self) -> Option<String>,
    ) -> Option<ModuleId> {
        let site = Site { package, path: Some(path) };
        match self.state.progress.get(&(package, path.to_owned())) {
            Some(&Progress::Done(id)) => return id,
            Some(&Progress::Open(position)) => {
                self.diagnostics.push(import_cycle(&self.importers[position..], written.span));
                return None;
            }
            None => {}
        }
        let allowed = self.state.packages[package].may_read(path, written);
        let bytes =
            allowed.and_then(|()| self.read(path).map_err(|error| self.missing_module(written, path, &error, guess)));
        let bytes = bytes.map_err(|problem| self.diagnostics.push(*problem)).ok()?;
        let first_diagnostic = self.diagnostics.len();
        let (arena, name) = (Bump::new(), module_name(path, &self.state.packages[package].root));
        let source = self.parse_bytes(&arena, name, self.show(path), bytes);
        let mixed = dialect::is_of_the_other_dialect(source).then(|| {
            self.diagnostics.truncate(first_diagnostic);
            dialect::mixed(&format!("The module `{}`", written.value), self.state.dialect, written.span)
        });
        if let Some(problem) = mixed.or_else(|| not_a_module(source, written)) {
            self.diagnostics.push(problem);
            self.set_progress(site, Progress::Done(None));
            return None;
        }
        let id = roc_syntax::limits::with_stack(|| match source {
            Source::Classic(source) => self.check_classic(classic::Unit::new(site, source)).id,
            Source::V01(source) => self.check_v01(site, source, roc_v01_lower::Role::Imported),
        });
        if self.state.packages[package].download.is_some() {
            self.drop_warnings_from(first_diagnostic);
        }
        Some(id)
    }

    /// The user cannot act on a warning in someone else's release.
    pub fn drop_warnings_from(&mut self, first_diagnostic: usize) {
        let errors = self.diagnostics.split_off(first_diagnostic).into_iter().filter(Diagnostic::is_error);
        self.diagnostics.extend(errors);
    }

    fn missing_module(
        &self,
        name: Loc<&str>,
        path: &Path,
        error: &std::io::Error,
        guess: impl FnOnce(&Self) -> Option<String>,
    ) -> Box<Diagnostic> {
        if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) {
            let problem = Diagnostic::error(format!("Cannot read the module `{}`", name.value), name.span);
            return Box::new(problem.note(format!("{}: {}.", self.show(path), files::describe(error))));
        }
        let problem = Diagnostic::error(format!("Cannot find the module `{}`", name.value), name.span)
            .note(format!("There is no file {}.", self.show(path)));
        let lowercase = path.with_file_name(path.file_name().unwrap_or_default().to_ascii_lowercase());
        Box::new(match guess(self) {
            Some(import) => problem.hint(format!("Did you mean `import {import}`?")),
            None if self.options.files.read(&lowercase).is_ok() => {
                problem.hint("There is one with a lowercase name. Rename it: a file has the exact name of its module.")
            }
            None => problem,
        })
    }

    /// The contents of the files that a module embeds, by the span of each path. One that is absent has been reported.
    pub fn embed<'p>(&mut self, site: Site, paths: impl Iterator<Item = Loc<&'p str>>) -> FxHashMap<Span, Vec<u8>> {
        let (folder, mut contents) = (self.folder_of(site), FxHashMap::default());
        for written in paths {
            let path = folder.join(written.value);
            if let Err(problem) = self.state.packages[site.package].may_read(&path, written) {
                self.diagnostics.push(*problem);
                continue;
            }
            match self.read(&path) {
                Ok(bytes) => drop(contents.insert(written.span, bytes)),
                Err(error) => self.diagnostics.push(
                    Diagnostic::error(format!("Cannot read `{}`", written.value), written.span)
                        .note(format!("{}: {}.", self.show(&path), files::describe(&error)))
                        .hint("The path is relative to the file that imports it."),
                ),
            }
        }
        contents
    }
}

/// `Text.Case` for `Text/Case.roc` under the root.
pub(crate) fn module_name(path: &Path, root: &Path) -> Name {
    let relative = path.strip_prefix(root).unwrap_or_else(|_| path.file_name().map_or(path, Path::new));
    let name = relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, ".");
    Name::new(name.strip_suffix(".roc").unwrap_or(&name))
}

fn import_cycle(cycle: &[Name], import: Span) -> Diagnostic {
    let chain: Vec<&str> = cycle.iter().chain(&cycle[..1]).map(|name| name.as_str()).collect();
    Diagnostic::error(format!("The module `{}` imports itself", cycle[0]), import)
        .note(format!("Each of these imports the next:\n    {}", chain.join(" -> ")))
        .hint("Move what they share into a module that imports none of them.")
}

fn not_a_module(source: Source, name: Loc<&str>) -> Option<Diagnostic> {
    let what = match source.kind() {
        FileKind::Module | FileKind::Unknown => return None,
        // With no header, a file that has `main!` may declare the type of its name as well.
        FileKind::App if source.header_span().range().is_empty() => return None,
        FileKind::Hosted => return Some(crate::package::unsupported_platform(source.header_span())),
        FileKind::App => "an app",
        FileKind::Package => "a package",
        FileKind::Platform => "a platform",
    };
    let problem = Diagnostic::error(format!("`{}` is {what}, which cannot be imported", name.value), name.span);
    Some(problem.also(source.header_span(), "its header").hint(match source.dialect() {
        Dialect::Classic => "Only a file that starts with `module` can be imported.",
        Dialect::V01 => "Only a file with no header, which declares the type of its name, can be imported.",
    }))
}
