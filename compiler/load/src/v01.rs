//! What the imports and headers of Roc 0.1 mean.

use std::path::{Path, PathBuf};

use roc_can::{Global, ModuleId, Name};
use roc_report::{Diagnostic, FileId, Loc, Span};
use roc_v01_lower::{Environment, Input, Role, Session, Source};
use roc_v01_syntax::Bump;
use roc_v01_syntax::ast::{self, Header, Origin, StmtKind};

use crate::exports::Exports;
use crate::loader::{Loader, Lowered, Site};
use crate::package::{Package, PackageId};
use crate::root::Root;
use crate::source::FileKind;
use crate::{Platform, embedded, files, source};

/// The release of Roc that this compiler follows.
const RELEASE: &str = "0.1.0";

pub(crate) fn imports<'a>(tree: &ast::Module<'a>) -> impl Iterator<Item = &'a ast::Import<'a>> + use<'a> {
    tree.stmts.iter().filter_map(|stmt| if let StmtKind::Import(import) = stmt.kind { Some(import) } else { None })
}

/// The file of an import that is in its own package. `folder` is that of the importer.
pub(crate) fn file_of(import: &ast::Import, folder: &Path, package_root: &Path) -> Option<PathBuf> {
    let mut path = match import.origin {
        Origin::Up(count) => folder.ancestors().take(count as usize + 1).last()?.to_owned(),
        Origin::PackageRoot => package_root.to_owned(),
        Origin::Package(_) => return None,
    };
    path.extend(import.folders.iter().map(|folder| folder.value));
    Some(path.join(format!("{}.roc", import.path.0[0].value)))
}

/// Finds the file of a module that a header names. One that the header's own file imports is where the import says.
pub(crate) fn module_files(root: &Path, main: &ast::Module) -> impl Fn(&str) -> PathBuf {
    let imported = imports(main).filter(|import| import.path.qualifier().is_none());
    let imported: rustc_hash::FxHashMap<&str, PathBuf> =
        imported.filter_map(|it| Some((it.alias.unwrap_or(it.path.last()).value, file_of(it, root, root)?))).collect();
    move |name| imported.get(name).cloned().unwrap_or_else(|| root.join(format!("{name}.roc")))
}

/// The modules that a package's main file lists.
pub(crate) fn exposed_files(root: &Path, main: &ast::Module) -> Vec<(Name, PathBuf)> {
    let file = module_files(root, main);
    main.header.value.exposed_modules().map(|path| (Name::new(path.0[0].value), file(path.0[0].value))).collect()
}

impl Loader<'_> {
    pub fn v01_root(&mut self, site: Site, source: Source) -> Root {
        let header = source.tree.header;
        self.diagnostics
            .extend(header.value.packages().iter().filter(|it| it.is_pin()).filter_map(|pin| check_pin(pin.location)));
        let files = self.state.packages[site.package].exposes.clone();
        let exposed = header.value.exposed_modules().zip(files);
        let exposed_modules = self.importing(site, source.name, |this| {
            exposed.filter_map(|(name, (_, file))| this.module_at(site.package, &file, name.0[0], |_| None)).collect()
        });
        let main = source.find_definition("main!");
        let platform = header.value.packages().iter().find(|package| package.is_platform);
        // Where the app says what it provides. One that provides nothing is a file of tests.
        let (has_echo, provides) = match header.value {
            Header::App(listed, _) if platform.is_some() => (false, Some(listed.span)),
            Header::App(listed, _) => (true, (main.is_some() || !listed.items.is_empty()).then_some(listed.span)),
            Header::None => (main.is_some(), main),
            Header::Malformed => (true, None),
            Header::Module(_) | Header::Package(..) | Header::Platform(_) => (false, None),
        };
        let role = match header.value {
            Header::Platform(_) => Role::Platform(None),
            _ if has_echo => {
                self.state.add_embedded(embedded::V01_ECHO);
                Role::App(embedded::V01_ECHO)
            }
            _ => Role::Root,
        };
        if let Some(provides) = provides.filter(|_| has_echo) {
            self.state.platform = Some((PackageId::PLATFORM, provides));
        }
        let id = self.check_v01(site, source, role);
        let mut root = Root { id, entry: None, platform: None, exposed_modules };
        let named = platform.filter(|_| provides.is_some()).map(|it| (self.dependency(site.package, it.shorthand), it));
        match (header.value, provides, named) {
            (Header::Platform(own), ..) => root.platform = self.read_platform(site, source.tree, id, own.name.span),
            (_, Some(provides), None) => root.entry = self.v01_platform(embedded::V01_PLATFORM_MAIN, id, provides),
            (_, Some(provides), Some((Some(PackageId::PLATFORM), _))) => {
                root.entry = self.v01_platform(embedded::V01_CLI_MAIN, id, provides);
            }
            (_, Some(provides), Some((Some(package), named))) => {
                root.platform = self.own_platform(package, (id, provides), named.location.span);
            }
            _ => {}
        }
        root
    }

    /// Checks the main module of someone's own platform against what the app provides. `None` has been reported.
    fn own_platform(&mut self, package: PackageId, app: (ModuleId, Span), named_at: Span) -> Option<Platform> {
        let Package { main, kind, download, .. } = self.state.packages[package].clone();
        let main = main.filter(|_| kind == FileKind::Platform)?;
        let bytes = self.options.files.read(&main).map_err(|error| {
            let problem = Diagnostic::error("Cannot read the platform", named_at);
            self.diagnostics.push(problem.note(format!("{}: {}.", self.show(&main), files::describe(&error))));
        });
        let (arena, site, first_diagnostic) =
            (Bump::new(), Site { package, path: Some(&main) }, self.diagnostics.len());
        let source::Source::V01(source) = self.parse_bytes(&arena, Name::new("pf.main"), self.show(&main), bytes.ok()?)
        else {
            unreachable!("a build has one dialect")
        };
        let id = self.check_v01(site, source, Role::Platform(Some(app)));
        let platform = self.read_platform(site, source.tree, id, named_at);
        if download.is_some() {
            self.drop_warnings_from(first_diagnostic);
        }
        platform
    }

    /// Checks a built-in platform's own module against what the app provides, and gives the entry point.
    fn v01_platform(&mut self, main: FileId, app: ModuleId, provides: Span) -> Option<Global> {
        let (arena, site) = (Bump::new(), Site { package: PackageId::PLATFORM, path: None });
        let source = self.parse_v01(&arena, Name::new("pf.main"), main);
        let id = self.check_v01(site, source, Role::Platform(Some((app, provides))));
        self.entry_point(id)
    }

    /// Loads what the file imports, and checks it.
    pub fn check_v01(&mut self, site: Site, source: Source, role: Role) -> ModuleId {
        self.check_v01_in(None, site, source, role).0
    }

    /// The same, for what may be input to a session.
    pub fn check_v01_in(
        &mut self,
        session: Option<Session>,
        site: Site,
        source: Source,
        role: Role,
    ) -> (ModuleId, Input) {
        let imports = self.importing(site, source.name, |this| {
            imports(source.tree).filter_map(|import| Some((import.span, this.v01_import(site, import)?))).collect()
        });
        let embedded = source.tree.stmts.iter().filter_map(|stmt| match stmt.kind {
            StmtKind::ImportFile(import) => Some(import.path),
            _ => None,
        });
        let files = self.embed(site, embedded);
        let exports = &|id| self.state.outline(id).exports.v01();
        let find_module = &|name: &str| self.v01_importable(site, name);
        let is_in_platform =
            site.package == PackageId::PLATFORM || self.state.packages[site.package].kind == FileKind::Platform;
        let environment = Environment { exports, imports, files, role, session, is_in_platform, find_module };
        let canonical = roc_v01_lower::canonicalize(self.state.next_id(), source, &environment);
        let exports = Exports::V01(canonical.exports.into());
        let lowered = Lowered { module: canonical.module, exports, diagnostics: canonical.diagnostics };
        (self.add_module(site, source::Source::V01(source), lowered), canonical.input)
    }

    /// `None` has been reported.
    fn v01_import(&mut self, site: Site, import: &ast::Import) -> Option<ModuleId> {
        let name = import.path.0[0];
        if site.package == PackageId::PLATFORM {
            return self.platform_module(site.package, name);
        }
        if let Origin::Package(shorthand) = import.origin {
            let package = self.dependency(site.package, shorthand)?;
            if package == PackageId::PLATFORM {
                return self.platform_module(site.package, name);
            }
            let file =
                self.exposed_file(package, shorthand.value, name).map_err(|problem| self.diagnostics.push(*problem));
            return self.module_at(package, &file.ok()?, name, |_| None);
        }
        let package = &self.state.packages[site.package];
        let file = file_of(import, &self.folder_of(site), &package.root)?;
        // Without a main file, where the package starts is only a guess.
        if let Some(main) = package.main.as_ref().filter(|_| !file.starts_with(&package.root)) {
            let problem = Diagnostic::error("This import leaves its package", import.span)
                .note(format!("The package is the folder of {}.", self.show(main)))
                .hint("Make the other folder a package, and name it in the header.");
            self.diagnostics.push(problem);
            return None;
        }
        self.module_at(site.package, &file, name, |this| {
            let in_folder = this.folder_of(site).join(import.path.to_string().replace('.', "/") + ".roc");
            let has_folder = import.path.qualifier().is_some() && this.options.files.read(&in_folder).is_ok();
            has_folder
                .then(|| import.path.to_string().replace('.', "/"))
                .or_else(|| this.v01_importable(site, name.value))
        })
    }

    fn exposed_file(&self, package: PackageId, shorthand: &str, name: ast::Name) -> Result<PathBuf, Box<Diagnostic>> {
        let exposes = &self.state.packages[package].exposes;
        exposes.iter().find(|(exposed, _)| exposed.as_str() == name.value).map(|(_, file)| file.clone()).ok_or_else(
            || {
                let names: Vec<&str> = exposes.iter().map(|(exposed, _)| exposed.as_str()).collect();
                let listed = if names.is_empty() { "no modules".to_owned() } else { names.join(", ") };
                let problem =
                    Diagnostic::error(format!("The package `{shorthand}` does not expose `{}`", name.value), name.span);
                Box::new(problem.note(format!("Its header lists {listed}.")).suggest(name.value, names))
            },
        )
    }

    /// How the file could import `name`.
    fn v01_importable(&self, site: Site, name: &str) -> Option<String> {
        let is_in = |folder: &Path| {
            let file = folder.join(format!("{name}.roc"));
            Some(file.as_path()) != site.path && self.options.files.read(&file).is_ok()
        };
        if site.package == PackageId::PLATFORM {
            return None;
        } else if is_in(&self.folder_of(site)) {
            return Some(name.to_owned());
        } else if is_in(&self.state.packages[site.package].root) {
            return Some(format!("/{name}"));
        }
        let exposes = |package: PackageId| match package {
            PackageId::PLATFORM => embedded::V01_CLI_EXPOSES.contains(&name),
            _ => self.state.packages[package].exposes.iter().any(|(it, _)| it.as_str() == name),
        };
        match self.known_dependencies(site.package).find(|&(_, package)| exposes(package)) {
            Some((shorthand, _)) => Some(format!("{shorthand}.{name}")),
            None => self.in_another_folder(site, name),
        }
    }
}

/// `roc: "0.1.0"` names the compiler that a file was written for.
fn check_pin(pin: Loc<&str>) -> Option<Diagnostic> {
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let release = pin.value.split_once('-').map_or(pin.value, |(release, _)| release);
    let is_valid = match pin.value.split('-').collect::<Vec<_>>()[..] {
        ["nightly", year, _, day, hash] => is_number(year) && is_number(day) && !hash.is_empty(),
        _ => release.split('.').count() == 3 && release.split('.').all(is_number),
    };
    match is_valid {
        true if pin.value == RELEASE => None,
        true => Some(
            Diagnostic::warning("This file was written for another version of Roc", pin.span)
                .note(format!("This compiler follows Roc {RELEASE}.")),
        ),
        false => Some(
            Diagnostic::error("This is not a version of Roc", pin.span)
                .hint(format!("`roc:` names a release, such as \"{RELEASE}\", or a tag \"nightly-YYYY-MM-DD-HASH\".")),
        ),
    }
}
