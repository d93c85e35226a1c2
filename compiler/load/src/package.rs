//! Packages: the folder that holds a module's neighbours, and the shorthands that its header gives to other packages.
//!
//! A shorthand is resolved when it is first used, so a module can be tested without the packages of the app above it.

use std::path::{Path, PathBuf};

use roc_can::{Dialect, Id, Name};
use roc_classic_syntax::Bump;
use roc_report::{Diagnostic, Loc, Span};

use crate::loader::Loader;
use crate::source::{FileKind, Listed, Source};
use crate::{dialect, files, url, v01};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PackageId(usize);

impl PackageId {
    pub const PLATFORM: PackageId = PackageId(0);
    /// The package of the file that the user named.
    pub const ROOT: PackageId = PackageId(1);
}

impl Id for PackageId {
    fn from_index(index: usize) -> PackageId {
        PackageId(index)
    }

    fn index(self) -> usize {
        self.0
    }
}

#[derive(Clone)]
pub(crate) struct Package {
    pub root: PathBuf,
    /// The file with its header, if it has one.
    pub main: Option<PathBuf>,
    /// `None` if the header is broken, which has been reported.
    dependencies: Option<Vec<Dependency>>,
    /// In Roc 0.1, the modules that other packages may import, each with its file.
    pub exposes: Vec<(Name, PathBuf)>,
    /// The folder of the download that it came in, if it did.
    pub download: Option<PathBuf>,
    pub kind: FileKind,
}

#[derive(Clone)]
struct Dependency {
    shorthand: Name,
    location: String,
    span: Span,
    is_platform: bool,
    /// Once it has been looked for: the package, or `None` if that failed and has been reported.
    resolved: Option<Option<PackageId>>,
}

impl Dependency {
    fn noun(&self) -> &'static str {
        if self.is_platform { "platform" } else { "package" }
    }
}

impl Package {
    pub fn builtin_platform() -> Package {
        Package::without_header(PathBuf::new())
    }

    pub fn without_header(root: PathBuf) -> Package {
        Package {
            root,
            main: None,
            dependencies: Some(Vec::new()),
            exposes: Vec::new(),
            download: None,
            kind: FileKind::Module,
        }
    }

    /// For a session, which has nowhere to report a broken header: its shorthands are simply unknown.
    pub fn forgiving(mut self) -> Package {
        self.dependencies.get_or_insert_default();
        self
    }

    /// `None` if the header is that of a plain module.
    pub fn with_header(main: &Path, source: Source) -> Option<Package> {
        if matches!(source.kind(), FileKind::Module | FileKind::Hosted) {
            return None;
        }
        let (root, is_classic) = (main.parent().unwrap_or(main).to_owned(), source.dialect() == Dialect::Classic);
        let is_builtin =
            |location: &str| location == crate::platform::CLI || is_classic && url::is_builtin_platform(location);
        let dependency = |package: &Listed| Dependency {
            shorthand: Name::new(package.shorthand.value),
            location: package.location.value.to_owned(),
            span: package.location.span,
            is_platform: package.is_platform,
            resolved: (package.is_platform && is_builtin(package.location.value)).then_some(Some(PackageId::PLATFORM)),
        };
        Some(Package {
            main: Some(main.to_owned()),
            dependencies: source.packages().map(|listed| listed.iter().map(dependency).collect()),
            exposes: match source {
                Source::Classic(_) => Vec::new(),
                Source::V01(source) => v01::exposed_files(&root, source.tree),
            },
            root,
            download: None,
            kind: source.kind(),
        })
    }

    /// A download is someone else's code, which must not build the user's own files into a program.
    pub fn may_read(&self, path: &Path, written: Loc<&str>) -> Result<(), Box<Diagnostic>> {
        if self.download.as_ref().is_none_or(|folder| files::normalize(path).starts_with(folder)) {
            return Ok(());
        }
        let problem = Diagnostic::error(format!("`{}` is outside this package", written.value), written.span);
        Err(Box::new(problem.note("A package that was downloaded may read only the files that came with it.")))
    }

    pub fn shorthands(&self) -> Vec<Name> {
        self.dependencies.iter().flatten().map(|dependency| dependency.shorthand).collect()
    }

    /// Those of the packages in its header, apart from a built-in platform, and whether each is a platform.
    pub fn locations(&self) -> impl Iterator<Item = (Loc<&str>, bool)> {
        let packages = self.dependencies.iter().flatten().filter(|it| it.resolved != Some(Some(PackageId::PLATFORM)));
        packages.map(|it| (Loc { span: it.span, value: it.location.as_str() }, it.is_platform))
    }
}

/// For classic Roc.
pub(crate) fn unsupported_platform(span: Span) -> Diagnostic {
    Diagnostic::error("Other platforms are not supported", span)
        .note("For classic Roc this compiler has one platform, which is built in and has the API of basic-cli 0.20.")
        .hint("Use `platform \"cli\"`, or the URL of basic-cli 0.19 or 0.20. To call Roc from another host, see `roc build --lib`.")
}

impl Loader<'_> {
    pub fn is_of_this_dialect(&self, main: &Path, bytes: &[u8]) -> bool {
        dialect::of_root(self.options.files, main, bytes).is_none_or(|dialect| dialect == self.state.dialect)
    }

    /// The shorthands of a package whose meaning is known without reading anything.
    pub fn known_dependencies(&self, package: PackageId) -> impl Iterator<Item = (Name, PackageId)> {
        let listed = self.state.packages[package].dependencies.iter().flatten();
        let implicit = self.options.implicit_platform.then(|| (Name::new("pf"), PackageId::PLATFORM));
        listed.filter_map(|dependency| Some((dependency.shorthand, dependency.resolved??))).chain(implicit)
    }

    /// What the shorthand means in a module of `importer`. `None` has been reported.
    pub fn dependency(&mut self, importer: PackageId, shorthand: Loc<&str>) -> Option<PackageId> {
        let package = &self.state.packages[importer];
        let listed = package.dependencies.as_ref()?;
        if let Some(index) = listed.iter().position(|dependency| dependency.shorthand.as_str() == shorthand.value) {
            return self.resolve(importer, index);
        }
        if self.options.implicit_platform && shorthand.value == "pf" {
            return Some(PackageId::PLATFORM);
        }
        let problem = Diagnostic::error(format!("Unknown package `{}`", shorthand.value), shorthand.span);
        let problem = match &package.main {
            Some(main) if listed.is_empty() && self.state.dialect == Dialect::V01 => problem
                .note(format!("Packages are named in a header, and {} names none. So it is read as Roc 0.1.", self.show(main)))
                .hint(format!("To name one, start it with `app [main!] {{ {}: \"path/main.roc\" }}`.", shorthand.value))
                .hint("If the file is classic Roc, start it with `app [main!] { pf: platform \"cli\" }`."),
            Some(main) => {
                let names: Vec<String> = listed.iter().map(|dependency| format!("`{}`", dependency.shorthand)).collect();
                let names = if names.is_empty() { "no packages".to_owned() } else { names.join(", ") };
                problem.note(format!("The header of {} names {names}.", self.show(main)))
            }
            None => problem
                .note("Packages are named in the header of an app or a package, and there is no main.roc with one in this folder or above it.")
                .hint("Name the file that has the header with `--main FILE`."),
        };
        self.diagnostics.push(problem);
        None
    }

    /// Finds every package that the header lists, used or not.
    pub fn resolve_all(&mut self, package: PackageId, listed: &[Listed]) {
        if self.state.dialect == Dialect::V01 {
            self.selection();
        }
        for (index, entry) in listed.iter().enumerate() {
            let Loc { span, value: name } = entry.shorthand;
            match listed[..index].iter().find(|earlier| earlier.shorthand.value == name) {
                Some(earlier) => {
                    let problem = Diagnostic::error(format!("Two packages have the name `{name}`"), span);
                    self.diagnostics.push(problem.also(earlier.shorthand.span, "the other one"));
                }
                None => drop(self.resolve(package, index)),
            }
        }
    }

    fn resolve(&mut self, importer: PackageId, index: usize) -> Option<PackageId> {
        let dependency = self.state.packages[importer].dependencies.as_ref()?[index].clone();
        let found = dependency.resolved.map_or_else(|| self.find_package(importer, &dependency), Ok);
        let found = found.and_then(|found| match found {
            Some(platform) if dependency.is_platform => self.use_platform(platform, dependency.span).map(|()| found),
            _ => Ok(found),
        });
        let resolved = found.map_err(|problem| self.diagnostics.push(*problem)).ok().flatten();
        self.state.packages[importer].dependencies.as_mut()?[index].resolved = Some(resolved);
        resolved
    }

    /// A package may name a platform, but only that of the rest of the build.
    pub fn use_platform(&mut self, platform: PackageId, span: Span) -> Result<(), Box<Diagnostic>> {
        let &mut (chosen, first) = self.state.platform.get_or_insert((platform, span));
        if chosen == platform {
            return Ok(());
        }
        let problem = Diagnostic::error("A build can have only one platform", span).also(first, "this has another");
        Err(Box::new(problem.note("Each header that names a platform must give the same URL or the same file.")))
    }

    /// `None` has been reported.
    fn find_package(
        &mut self,
        importer: PackageId,
        dependency: &Dependency,
    ) -> Result<Option<PackageId>, Box<Diagnostic>> {
        let Dependency { location, span, shorthand, .. } = dependency;
        let (location, replacement) = &self.options.packages.replace(location, &self.state.packages[importer].root);
        let dialect = self.state.dialect;
        let mixed = || Box::new(dialect::mixed(&format!("The package `{shorthand}`"), dialect, *span));
        if dialect::of_location(location).is_some_and(|other| other != dialect) {
            return Err(mixed());
        } else if dependency.is_platform && dialect == Dialect::Classic {
            return Err(unsupported_platform(*span).into());
        }
        let is_no_package = || {
            let problem = Diagnostic::error("This is a platform, not a package", *span);
            Box::new(problem.hint(format!("In an app's header, write `{shorthand}: platform \"...\"`.")))
        };
        if !dependency.is_platform && url::is_builtin_platform(location) {
            return Err(is_no_package());
        }
        let (main, download) = if url::is_url(location) {
            let Some((main, folder)) = self.package_at_url(location, *span)? else { return Ok(None) };
            (main, Some(folder))
        } else if replacement.is_some() {
            (files::normalize(Path::new(location)), None)
        } else {
            let importer = &self.state.packages[importer];
            let main = files::normalize(&importer.root.join(location));
            importer.may_read(&main, Loc { span: *span, value: location })?;
            (main, importer.download.clone())
        };
        let known = self.state.packages.iter().find(|(_, package)| package.main.as_ref() == Some(&main));
        let id = match known {
            Some((known, _)) => known,
            None => {
                let bytes = self.read_main(&main, dependency, location, replacement.is_some())?;
                if dialect::first_word(&bytes).0 == b"package" && !self.is_of_this_dialect(&main, &bytes) {
                    return Err(mixed());
                }
                let package = self.read_header(&main, bytes).ok_or_else(|| self.wrong_header(&main, dependency))?;
                self.state.packages.push(Package { download, ..package })
            }
        };
        match (self.state.packages[id].kind, dependency.is_platform) {
            (FileKind::Platform, false) => Err(is_no_package()),
            (FileKind::App | FileKind::Package, true) => Err(self.wrong_header(&main, dependency)),
            _ => Ok(Some(id)),
        }
    }

    fn read_main(
        &self,
        main: &Path,
        dependency: &Dependency,
        location: &str,
        is_replaced: bool,
    ) -> Result<Vec<u8>, Box<Diagnostic>> {
        self.options.files.read(main).map_err(|error| {
            let hint = if url::is_url(location) {
                "The package's files go directly in that folder. Delete the folder to have it downloaded again."
            } else if is_replaced {
                "The path is from `--replace-dep`. It names the package's main file, from the current folder."
            } else {
                "The path names the package's main file, such as `../json/main.roc`, from the folder of this file."
            };
            let title = format!("Cannot read the {} `{}`", dependency.noun(), dependency.shorthand);
            let problem = Diagnostic::error(title, dependency.span);
            Box::new(problem.note(format!("{}: {}.", self.show(main), files::describe(&error))).hint(hint))
        })
    }

    fn wrong_header(&self, main: &Path, dependency: &Dependency) -> Box<Diagnostic> {
        let (noun, start) = (dependency.noun(), if dependency.is_platform { "\"NAME\"" } else { "[Modules] {}" });
        let problem = Diagnostic::error(format!("{} is not a {noun}", self.show(main)), dependency.span);
        Box::new(problem.hint(format!("A {noun}'s main file starts with `{noun} {start}`.")))
    }

    /// The package whose main file this is. Only the problems of its header are reported.
    pub fn read_header(&mut self, main: &Path, bytes: Vec<u8>) -> Option<Package> {
        let (arena, first_diagnostic) = (Bump::new(), self.diagnostics.len());
        let source = self.parse_bytes(&arena, Name::new("main"), self.show(main), bytes);
        self.diagnostics.truncate(first_diagnostic + usize::from(source.kind() == FileKind::Unknown));
        Package::with_header(main, source)
    }
}
