//! Loading from the file that the user named: which package it is in, and what its header adds to the program.

use std::io;
use std::path::Path;

use roc_can::{Exposed, Global, ModuleId, Name};
use roc_classic_syntax::Bump;
use roc_classic_syntax::ast::{self, Header};
use roc_report::{Diagnostic, Span};

use crate::loader::{Loader, Unit};
use crate::package::{Package, PackageId, unsupported_platform};
use crate::{Loaded, RootKind, embedded, files};

impl Loader<'_> {
    pub fn load_root(mut self, given: &Path) -> io::Result<Loaded> {
        let path = files::normalize(given);
        if given.is_absolute() {
            self.shown_from = None;
        }
        let bytes = self.read_named(given)?;
        let arena = Bump::new();
        let mut source = self.parse_bytes(&arena, Name::new(""), given.display().to_string(), bytes);
        let header = source.tree.header;
        let package = match Package::with_header(&path, header.value) {
            Some(package) => package,
            None => self.enclosing_package(path.parent().unwrap_or(&path), Some(&path))?,
        };
        source.name = module_name(&path, &package.root);
        let package = self.state.packages.push(package);

        let (mut kind, mut exposed_modules) = (RootKind::Module, Vec::new());
        match header.value {
            Header::App { packages, .. } => {
                kind = RootKind::App;
                self.resolve_all(package, packages.value);
                self.check_platform_count(packages);
            }
            Header::Package { packages, exposes } => {
                kind = RootKind::Package;
                self.resolve_all(package, packages.value);
                exposed_modules.extend(exposes.value.iter().filter_map(|&name| self.module(package, name)));
            }
            Header::Platform(_) | Header::Hosted { .. } => self.diagnostics.push(unsupported_platform(header.span)),
            Header::Module { .. } | Header::Missing => {}
        }
        let root = self.check(Unit::new(package, Some(&path), source)).id;
        let entry = match header.value {
            Header::App { provides, packages } if packages.value.iter().any(is_builtin_platform) => {
                self.check_platform(root, provides.span)
            }
            _ => None,
        };
        Ok(Loaded { entry, exposed_modules, ..self.finish(root, kind) })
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
            let not_a_header = || io::Error::other(format!("{} is not an app or a package", main.display()));
            return self.read_header(&files::normalize(main), bytes).ok_or_else(not_a_header);
        }
        let mut mains =
            folder.ancestors().map(|folder| folder.join("main.roc")).filter(|main| Some(main.as_path()) != module);
        let found = mains.find_map(|main| self.read_header(&main, self.options.files.read(&main).ok()?));
        Ok(found.unwrap_or_else(|| Package::without_header(folder.to_owned())))
    }

    fn check_platform_count(&mut self, packages: ast::Bracketed<ast::Package>) {
        let mut platforms = packages.value.iter().filter(|package| package.is_platform);
        match (platforms.next(), platforms.next()) {
            (None, _)
                if !packages.value.iter().any(|package| crate::url::is_builtin_platform(package.location.value)) =>
            {
                let problem = Diagnostic::error("This app has no platform", packages.span);
                self.diagnostics.push(problem.hint("Name one in the header: `app [main!] { pf: platform \"cli\" }`."));
            }
            (Some(first), Some(second)) => {
                let problem = Diagnostic::error("An app can have only one platform", second.shorthand.span);
                self.diagnostics.push(problem.also(first.shorthand.span, "the first"));
            }
            _ => {}
        }
    }

    /// Checks the platform's own module against what the app provides, and gives the entry point.
    fn check_platform(&mut self, app: ModuleId, provides: Span) -> Option<Global> {
        let arena = Bump::new();
        let source = self.parse(&arena, Name::new("pf.main"), embedded::PLATFORM_MAIN);
        let exports = self.state.outline(app).exports.clone();
        let id =
            self.check(Unit { app: Some((&exports, provides)), ..Unit::new(PackageId::PLATFORM, None, source) }).id;
        match *self.state.program.module(id).module.exposed.first()? {
            Exposed::Value(def) => Some(Global { module: id, def }),
            Exposed::Decl(_) => None,
        }
    }
}

fn is_builtin_platform(package: &ast::Package) -> bool {
    package.is_platform && crate::url::is_builtin_platform(package.location.value)
}

/// `Text.Case` for `Text/Case.roc` under the root.
fn module_name(path: &Path, root: &Path) -> Name {
    let relative = path.strip_prefix(root).unwrap_or_else(|_| path.file_name().map_or(path, Path::new));
    let name = relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, ".");
    Name::new(name.strip_suffix(".roc").unwrap_or(&name))
}
