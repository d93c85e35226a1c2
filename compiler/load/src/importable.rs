//! The modules that a file could import, each as its import would name it.

use std::path::{Path, PathBuf};

use roc_can::Dialect;
use roc_classic_syntax::Bump;
use roc_report::Loc;

use crate::loader::{Loader, Site, State};
use crate::package::PackageId;
use crate::{Options, embedded, files};

/// Links to folders could lead in circles.
const DEEPEST_FOLDER: usize = 8;

/// Those of the file's own package, and then of each package that the header names.
pub fn importable(path: &Path, options: Options) -> Vec<String> {
    let (mut loader, arena, path) = (Loader::new(State::new(), options), Bump::new(), files::normalize(path));
    let Ok((source, package)) = loader.open_root(&arena, &path) else { return Vec::new() };
    let mut found = loader.own_modules(Site { package, path: Some(&path) });
    for shorthand in loader.state.packages[package].shorthands() {
        let Some(other) = loader.dependency(package, Loc::new(source.header_span(), &shorthand)) else { continue };
        let Loader { state, .. } = &loader;
        let modules = match (other, state.dialect) {
            (PackageId::PLATFORM, dialect) => embedded::platform_exposes(dialect).iter().map(|&it| it.into()).collect(),
            (_, Dialect::Classic) => loader.own_modules(Site { package: other, path: None }),
            (_, Dialect::V01) => state.packages[other].exposes.iter().map(|(name, _)| name.to_string()).collect(),
        };
        found.extend(modules.iter().map(|module| format!("{shorthand}.{module}")));
    }
    found
}

impl Loader<'_> {
    /// How to import a module of this name from another folder of the package: `Lang.Ast` for `Ast`.
    pub(crate) fn in_another_folder(&self, site: Site, name: &str) -> Option<String> {
        let has_name = |module: &String| module.strip_suffix(name).is_some_and(|rest| rest.ends_with(['.', '/']));
        self.own_modules(site).into_iter().find(has_name)
    }

    /// Nearest first.
    fn own_modules(&self, site: Site) -> Vec<String> {
        let (root, folder) = (&self.state.packages[site.package].root, self.folder_of(site));
        let mut modules = Vec::new();
        self.add_modules(root, DEEPEST_FOLDER, &mut modules);
        let spell = |file: &PathBuf| {
            let under = |folder| Some(file.with_extension("").strip_prefix(folder).ok()?.to_str()?.to_owned());
            match self.state.dialect {
                Dialect::Classic => Some(under(root)?.replace('/', ".")),
                Dialect::V01 => under(&folder).or_else(|| Some(format!("/{}", under(root)?))),
            }
        };
        let others = modules.iter().filter(|file| Some(file.as_path()) != site.path);
        let mut spelled: Vec<String> = others.filter_map(spell).collect();
        spelled.sort_by_cached_key(|module| (module.matches(['.', '/']).count(), module.clone()));
        spelled
    }

    fn add_modules(&self, folder: &Path, depth: usize, modules: &mut Vec<PathBuf>) {
        for entry in self.options.files.list(folder) {
            let name = entry.file_name().unwrap_or_default().to_string_lossy();
            let stem = name.strip_suffix(".roc").unwrap_or(&name);
            if !stem.starts_with(char::is_uppercase) || !stem.chars().all(roc_report::is_name_letter) {
                continue;
            } else if stem != name {
                modules.push(entry);
            } else if depth > 0 {
                self.add_modules(&entry, depth - 1, modules);
            }
        }
    }
}
