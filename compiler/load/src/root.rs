//! Loading from the file that the user named: which package it is in, and what its header adds to the program.

use std::io;
use std::path::Path;

use roc_can::{Dialect, Exposed, Global, ModuleId};
use roc_classic_syntax::Bump;
use roc_report::Diagnostic;

use crate::loader::{Loader, Site, module_name};
use crate::package::{Package, PackageId, unsupported_platform};
use crate::source::{FileKind, Listed, Source};
use crate::{Loaded, Platform, RootKind, dialect, files};

/// The module that the user named, and what its header adds to the program.
pub(crate) struct Root {
    pub id: ModuleId,
    pub entry: Option<Global>,
    pub platform: Option<Platform>,
    pub exposed_modules: Vec<ModuleId>,
}

impl Loader<'_> {
    /// Parses the file, and finds its package.
    pub fn open_root<'a>(&mut self, arena: &'a Bump, given: &Path) -> io::Result<(Source<'a>, PackageId)> {
        let path = files::normalize(given);
        if given.is_absolute() {
            self.shown_from = None;
        }
        let bytes = self.read_named(given)?;
        self.state.dialect = dialect::of_root(self.options.files, &path, &bytes).unwrap_or_default();
        let source = self.parse_bytes(arena, "".into(), given.display().to_string(), bytes);
        dialect::suspect_missing_header(source, &mut self.diagnostics);
        let package = match Package::with_header(&path, source) {
            Some(package) => package,
            None => self.enclosing_package(path.parent().unwrap_or(&path), Some(&path))?,
        };
        Ok((source.named(module_name(&path, &package.root)), self.state.packages.push(package)))
    }

    pub fn load_root(mut self, given: &Path) -> io::Result<Loaded> {
        let (arena, path) = (Bump::new(), files::normalize(given));
        let (source, package) = self.open_root(&arena, given)?;
        let site = Site { package, path: Some(&path) };
        let (kind, listed) = (source.kind(), source.packages().unwrap_or_default());
        let is_classic = self.state.dialect == Dialect::Classic;
        if is_classic && matches!(kind, FileKind::Platform | FileKind::Hosted) {
            self.diagnostics.push(unsupported_platform(source.header_span()));
        } else {
            self.check_platform_count(&listed);
            self.resolve_all(site.package, &listed);
        }
        let Root { id, entry, platform, exposed_modules } = match source {
            Source::Classic(source) => self.classic_root(site, source),
            Source::V01(source) => self.v01_root(site, source),
        };
        let kind = match kind {
            FileKind::App if entry.is_some() || platform.is_some() || is_classic => RootKind::App,
            FileKind::Package | FileKind::Platform => RootKind::Package,
            _ => RootKind::Module,
        };
        Ok(Loaded { entry, platform, exposed_modules, ..self.finish(id, kind) })
    }

    /// Reads a file that was named on the command line.
    fn read_named(&self, path: &Path) -> io::Result<Vec<u8>> {
        let read = self.options.files.read(&files::normalize(path));
        read.map_err(|error| {
            io::Error::new(error.kind(), format!("Cannot read {}: {}", path.display(), files::describe(&error)))
        })
    }

    /// The package of a plain module in `folder`: that of `options.main`, or else of the nearest `main.roc` other than
    /// the module itself.
    pub fn enclosing_package(&mut self, folder: &Path, module: Option<&Path>) -> io::Result<Package> {
        if let Some(main) = self.options.main {
            let bytes = self.read_named(main)?;
            if !self.is_of_this_dialect(&files::normalize(main), &bytes) {
                return Err(io::Error::other(format!("{} is in the other dialect of Roc", main.display())));
            }
            let not_a_header = || io::Error::other(format!("{} is not an app or a package", main.display()));
            return self.read_header(&files::normalize(main), bytes).ok_or_else(not_a_header);
        }
        let mut mains =
            folder.ancestors().map(|folder| folder.join("main.roc")).filter(|main| Some(main.as_path()) != module);
        let found = mains.find_map(|main| {
            let bytes = self.options.files.read(&main).ok().filter(|bytes| self.is_of_this_dialect(&main, bytes))?;
            self.read_header(&main, bytes)
        });
        Ok(found.unwrap_or_else(|| Package::without_header(folder.to_owned())))
    }

    fn check_platform_count(&mut self, listed: &[Listed]) {
        let mut platforms = listed.iter().filter(|package| package.is_platform);
        if let (Some(first), Some(second)) = (platforms.next(), platforms.next()) {
            let problem = Diagnostic::error("An app can have only one platform", second.shorthand.span);
            self.diagnostics.push(problem.also(first.shorthand.span, "the first"));
        }
    }

    /// What the platform's own module provides.
    pub fn entry_point(&self, platform: ModuleId) -> Option<Global> {
        match *self.state.program.module(platform).module.exposed.first()? {
            Exposed::Value(def) => Some(Global { module: platform, def }),
            Exposed::Decl(_) => None,
        }
    }
}
