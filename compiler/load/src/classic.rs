//! What the imports and headers of classic Roc mean.

use std::path::PathBuf;

use roc_can::{DefId, Global, ModuleId, Name};
use roc_classic_lower::{Environment, ImportTarget, Source, TopScope};
use roc_classic_syntax::Bump;
use roc_classic_syntax::ast::{self, Header};
use roc_report::Span;

use crate::exports::Exports;
use crate::loader::{Loader, Lowered, Site};
use crate::package::PackageId;
use crate::root::Root;
use crate::{embedded, source, url};

/// A parsed file, ready to be checked.
pub(crate) struct Unit<'a> {
    pub site: Site<'a>,
    pub source: Source<'a>,
    pub app: Option<(ModuleId, Span)>,
    pub session: Option<&'a TopScope>,
}

impl<'a> Unit<'a> {
    pub fn new(site: Site<'a>, source: Source<'a>) -> Unit<'a> {
        Unit { site, source, app: None, session: None }
    }
}

pub(crate) struct Checked {
    pub id: ModuleId,
    pub scope: TopScope,
    pub value: Option<DefId>,
}

impl Loader<'_> {
    pub fn classic_root(&mut self, site: Site, source: Source) -> Root {
        let (header, mut exposed_modules) = (source.tree.header.value, Vec::new());
        if let Header::Package { exposes, .. } = header {
            exposed_modules.extend(exposes.value.iter().filter_map(|&name| self.module(site.package, name)));
        }
        let is_builtin = |package: &ast::Package| url::is_builtin_platform(package.location.value);
        let id = self.check_classic(Unit::new(site, source)).id;
        let entry = match header {
            Header::App { provides, packages } if packages.value.iter().any(|it| it.is_platform && is_builtin(it)) => {
                self.classic_platform(id, provides.span)
            }
            _ => None,
        };
        Root { platform: None, id, entry, exposed_modules }
    }

    /// Checks the platform's own module against what the app provides, and gives the entry point.
    fn classic_platform(&mut self, app: ModuleId, provides: Span) -> Option<Global> {
        let (arena, site) = (Bump::new(), Site { package: PackageId::PLATFORM, path: None });
        let source = self.parse_classic(&arena, Name::new("pf.main"), embedded::PLATFORM_MAIN);
        let id = self.check_classic(Unit { app: Some((app, provides)), ..Unit::new(site, source) }).id;
        self.entry_point(id)
    }

    /// Loads what the unit imports, and checks it.
    pub fn check_classic(&mut self, unit: Unit) -> Checked {
        let Unit { site, source, session, .. } = unit;
        let imports = self.importing(site, source.name, |this| {
            let imports = source.tree.imports.iter();
            imports.filter_map(|import| Some((import.module.span, this.import(site.package, import)?))).collect()
        });
        let files = self.embed(site, source.tree.file_imports.iter().map(|import| import.path));
        let library = embedded::outline(ModuleId::STDLIB).exports.classic();
        let find_module = &|name: &str| self.importable(site.package, name);
        let app = unit.app.map(|(app, provides)| (&**self.state.outline(app).exports.classic(), provides));
        let environment = Environment { library, imports, files, app, session, find_module };
        let canonical = roc_classic_lower::canonicalize(self.state.next_id(), source, &environment);
        let exports = Exports::Classic(canonical.exports.into());
        let lowered = Lowered { module: canonical.module, exports, diagnostics: canonical.diagnostics };
        let id = self.add_module(site, source::Source::Classic(source), lowered);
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
        Some(ImportTarget::Module(self.state.outline(id).exports.classic().clone()))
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
        match self.known_dependencies(importer).find(|&(_, package)| self.has_module(package, name)) {
            Some((shorthand, _)) => Some(format!("{shorthand}.{name}")),
            None => self.in_another_folder(Site { package: importer, path: None }, name),
        }
    }

    /// `None` has been reported.
    fn module(&mut self, package: PackageId, name: ast::Name) -> Option<ModuleId> {
        let path = self.module_path(package, name.value);
        self.module_at(package, &path, name, |this| this.importable(package, name.value))
    }
}
