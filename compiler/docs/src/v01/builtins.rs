//! Pages for the standard library and the built-in platform of Roc 0.1: one for each type that has builtins.

use super::{declaration, is_namespace, parse};
use crate::{Entry, Page, text_of};
use roc_registry::{V01_NAMES, V01Name};
use roc_report::SourceMap;
use roc_v01_syntax::ast::{Stmt, StmtKind};
use roc_v01_syntax::{Bump, Mode};
use std::collections::{BTreeMap, HashSet};

/// The builtin's description and its example, as Markdown.
pub fn name_docs(name: &V01Name) -> String {
    let example = match name.example.trim() {
        lines if lines.contains('\n') => format!("{{\n\t{}\n}}", lines.replace('\n', "\n\t")),
        line => line.to_owned(),
    };
    format!("{}\n\n```roc\nexpect {example}\n```", name.doc)
}

pub(crate) fn pages() -> Vec<Page> {
    let sources = roc_load::builtin_sources();
    let mut library = Library::default();
    for name in V01_NAMES {
        let entry = Entry::new(name.name.to_owned(), format!(" : {}", name.signature), Some(name_docs(name)));
        // `Crypto` has a page too, for the types that are nested in it.
        name.owner.match_indices('.').for_each(|(dot, _)| _ = library.page(&name.owner[..dot]));
        library.page(name.owner).entries.push(entry);
        library.mentioned.extend(name.signature.split(|letter: char| !letter.is_alphanumeric()));
    }
    for (_, file) in sources.files() {
        let Some((_, name)) = file.name().split_once("stdlib/v01/").filter(|(_, it)| !it.contains('/')) else {
            continue;
        };
        let arena = Bump::new();
        let stmts = parse(&arena, file.text(), Mode::Stdlib).stmts;
        library.add_types(file.text(), stmts, "", name.trim_end_matches(".roc"));
    }
    let mut pages: Vec<Page> = library.pages.into_values().filter(|page| !page.entries.is_empty()).collect();
    pages.iter_mut().for_each(|page| page.entries.sort_by(|a, b| a.name.cmp(&b.name)));
    pages.extend(platform_pages(&sources));
    pages
}

#[derive(Default)]
struct Library {
    pages: BTreeMap<String, Page>,
    /// The words of all signatures. Any other type is the library's own business.
    mentioned: HashSet<&'static str>,
}

impl Library {
    fn page(&mut self, module: &str) -> &mut Page {
        let empty = || Page { module: module.to_owned(), docs: String::new(), entries: Vec::new() };
        self.pages.entry(module.to_owned()).or_insert_with(empty)
    }

    /// A type that has no page of its own goes on `home`.
    fn add_types(&mut self, text: &str, stmts: &[Stmt], path: &str, home: &str) {
        for stmt in stmts {
            let Some(entry) = declaration(text, stmt, "") else { continue };
            let own = format!("{path}{}", entry.name);
            let own_page = [own.clone(), format!("Num.{own}")].into_iter().find(|name| self.pages.contains_key(name));
            let Some(own_page) = own_page else {
                let home = self.pages.get_mut(home).filter(|_| self.mentioned.contains(entry.name.as_str()));
                home.into_iter().zip([entry]).for_each(|(page, entry)| page.entries.push(entry));
                continue;
            };
            let page = self.page(&own_page);
            page.docs += &entry.docs;
            if !is_namespace(stmt) && page.entries.iter().all(|listed| listed.name != entry.name) {
                page.entries.push(Entry { docs: String::new(), ..entry });
            }
            if let StmtKind::Type(declared) = stmt.kind
                && let Some(items) = declared.items
            {
                self.add_types(text, items.value, &format!("{own}."), &own_page);
            }
        }
    }
}

fn platform_pages(sources: &SourceMap) -> Vec<Page> {
    let text = |name: &str| text_of(sources, &format!("stdlib/v01/platform/cli/{name}.roc"));
    let page = |name: &String| super::page(&format!("pf.{name}"), name, text(name), &|_| None);
    super::exposed_names(text("main")).iter().map(page).collect()
}
