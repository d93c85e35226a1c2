//! `roc docs`: a static site with search, which also works when opened straight from the disk.
//!
//! A [`Site`] is plain text. It becomes HTML in `html` alone, where all of it is escaped.

mod classic;
mod html;
mod links;
mod v01;

pub use classic::builtins::row_docs;
pub use v01::builtins::name_docs;

use roc_can::Dialect;
use roc_load::{Loaded, ModuleFile, RootKind};
use roc_report::SourceMap;
use std::collections::HashMap;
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
    /// Its path from the page's module: `area`, or `Cell.area` for an item of a nested type.
    name: String,
    /// The Roc source on either side of the name.
    before: String,
    after: String,
    docs: String,
}

impl Entry {
    fn new(name: String, after: String, docs: Option<String>) -> Entry {
        Entry { name, before: String::new(), after, docs: docs.unwrap_or_default() }
    }
}

/// Gives the type of a definition that has no annotation.
type Inferred<'a> = &'a dyn Fn(&str) -> Option<String>;

impl Site {
    /// The modules that a package or a platform exposes, a module alone, or an app's own modules. There must be no errors.
    pub fn of_program(loaded: &Loaded) -> Site {
        let main = loaded.modules.iter().find(|module| module.id == loaded.root).expect("the root is a module");
        let main_text = loaded.sources.file(main.file).text();
        let (exposed_names, requirements) = match loaded.dialect() {
            Dialect::Classic => (Vec::new(), None),
            Dialect::V01 => (v01::exposed_names(main_text), v01::requirements(main_text)),
        };
        let shown = |module: &ModuleFile| {
            let place = loaded.exposed_modules.iter().position(|&exposed| exposed == module.id);
            let is_shown = match loaded.kind {
                RootKind::Package => place.is_some(),
                RootKind::Module => module.id == loaded.root,
                RootKind::App => module.own,
            };
            let name = place.and_then(|place| exposed_names.get(place)).map_or(module.name.as_str(), String::as_str);
            is_shown.then(|| page(loaded, module, name))
        };
        let mut pages: Vec<Page> = loaded.modules.iter().filter_map(shown).collect();
        pages.sort_by(|a, b| a.module.cmp(&b.module));

        let title = main.path.as_deref().filter(|_| loaded.kind != RootKind::Module).and_then(project_name);
        let docs =
            loaded.root_module().module.doc.clone().filter(|_| loaded.kind == RootKind::Package).unwrap_or_default();
        Site {
            title: title.unwrap_or(main.name.as_str()).to_owned(),
            docs: docs + &requirements.unwrap_or_default(),
            pages,
        }
    }

    /// The standard library, from the registry, and the built-in platform.
    pub fn of_builtins(dialect: Dialect) -> Site {
        let docs = "Every module can use the standard library without an import. The modules under `pf` belong to the \
                    built-in platform, and an app imports them: `import pf.Stdout`.";
        let (title, pages) = match dialect {
            Dialect::Classic => ("Classic Roc's standard library", classic::builtins::pages()),
            Dialect::V01 => ("Roc 0.1's standard library", v01::builtins::pages()),
        };
        Site { title: title.to_owned(), docs: docs.to_owned(), pages }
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

fn page(loaded: &Loaded, module: &ModuleFile, name: &str) -> Page {
    let canonical = &loaded.program.module(module.id).module;
    let defs: HashMap<&str, _> = canonical.defs.iter().map(|(id, def)| (def.name.as_str(), id)).collect();
    let inferred = |name: &str| Some(loaded.type_of(canonical.global(*defs.get(name)?)));
    let text = loaded.sources.file(module.file).text();
    match loaded.dialect() {
        Dialect::Classic => classic::page(name, text, &inferred),
        Dialect::V01 => v01::page(name, module.name.as_str().rsplit('.').next().unwrap_or(name), text, &inferred),
    }
}

/// A file of the library or of the built-in platform. Empty for a module that has only ops and runtime functions.
fn text_of<'a>(sources: &'a SourceMap, path: &str) -> &'a str {
    sources.files().find(|(_, file)| file.name().ends_with(path)).map_or("", |(_, file)| file.text())
}

/// A package has no name of its own, so it goes by its folder's, or by the one above if that says nothing.
fn project_name(main_file: &Path) -> Option<&str> {
    let mut folders = main_file.ancestors().skip(1).filter_map(|folder| folder.file_name()?.to_str());
    folders.find(|name| !matches!(*name, "package" | "platform" | "src"))
}
