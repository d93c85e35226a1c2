//! `roc docs`: a static site with search, which also works when opened straight from the disk.
//!
//! A [`Site`] is plain text. It becomes HTML in `html` alone, where all of it is escaped.

mod builtins;
mod html;
mod links;
mod source;

pub use builtins::row_docs;
pub use source::declaration_at;

use roc_load::{Loaded, ModuleFile, RootKind};
use std::path::{Path, PathBuf};
use std::{fs, io};

#[derive(Debug)]
pub struct Site {
    title: String,
    /// Markdown, like every `docs`.
    docs: String,
    pages: Vec<Page>,
}

#[derive(Debug)]
struct Page {
    module: String,
    docs: String,
    entries: Vec<Entry>,
}

/// A value, a type or an ability.
#[derive(Debug)]
struct Entry {
    name: String,
    /// Roc source that starts with the name.
    signature: String,
    docs: String,
}

impl Site {
    /// The modules that a package exposes, a module alone, or an app's own modules. There must be no errors.
    pub fn of_program(loaded: &Loaded) -> Site {
        let is_shown = |module: &&ModuleFile| match loaded.kind {
            RootKind::Package => loaded.exposed_modules.contains(&module.id),
            RootKind::Module => module.id == loaded.root,
            RootKind::App => module.own,
        };
        let page = |module: &ModuleFile| {
            let inferred = |name: &str| {
                let canonical = &loaded.program.module(module.id).module;
                Some(loaded.type_of(canonical.global(canonical.find_def(name)?)))
            };
            source::page(module.name.as_str(), loaded.sources.file(module.file).text(), &inferred)
        };
        let mut pages: Vec<Page> = loaded.modules.iter().filter(is_shown).map(page).collect();
        pages.sort_by(|a, b| a.module.cmp(&b.module));

        let root = &loaded.root_module().module;
        let path = loaded.modules.iter().find(|module| module.id == loaded.root).and_then(|root| root.path.as_deref());
        let title =
            path.filter(|_| loaded.kind != RootKind::Module).and_then(project_name).unwrap_or(root.name.as_str());
        let docs = root.doc.clone().filter(|_| loaded.kind == RootKind::Package).unwrap_or_default();
        Site { title: title.to_string(), docs, pages }
    }

    /// The standard library, from the registry, and the built-in platform.
    pub fn of_builtins() -> Site {
        let docs = "Every module can use the standard library without an import. The modules under `pf` belong to the \
                    built-in platform, and an app imports them: `import pf.Stdout`.";
        Site { title: "Roc's standard library".to_string(), docs: docs.to_string(), pages: builtins::pages() }
    }

    /// Returns the path of the front page. Other files in the folder are left alone.
    pub fn write(&self, folder: &Path) -> io::Result<PathBuf> {
        fs::create_dir_all(folder)?;
        for (name, contents) in html::files(self) {
            fs::write(folder.join(name), contents)?;
        }
        Ok(folder.join(html::FRONT_PAGE))
    }
}

/// A package has no name of its own, so it goes by its folder's, or by the one above if that says nothing.
fn project_name(main_file: &Path) -> Option<&str> {
    let mut folders = main_file.ancestors().skip(1).filter_map(|folder| folder.file_name()?.to_str());
    folders.find(|name| !matches!(*name, "package" | "src"))
}
