//! Pages for the standard library and the built-in platform of classic Roc.

use crate::{Entry, Page, text_of};
use roc_classic_syntax::ast::Header;
use roc_classic_syntax::{Bump, Mode, parse_module};
use roc_registry::{Module, Row, Symbol};
use roc_report::{FileId, SourceMap};
use std::collections::HashSet;

/// The row's description and its example, as Markdown.
pub fn row_docs(row: &Row) -> String {
    let example = row.example.map(|example| match example.trim().contains('\n') {
        true => format!("\n\n```roc\nexpect\n    {}\n```", example.trim().replace('\n', "\n    ")),
        false => format!("\n\n```roc\nexpect {}\n```", example.trim()),
    });
    format!("{}{}", row.doc, example.unwrap_or_default())
}

pub(crate) fn pages() -> Vec<Page> {
    let sources = roc_load::builtin_sources();
    let words = |row: &'static Row| row.signature.split(|letter: char| !letter.is_alphanumeric());
    let public_types: HashSet<&str> = public_rows(Symbol::all()).flat_map(words).collect();
    let library_page = |module: &Module| {
        let text = text_of(&sources, &format!("stdlib/{}.roc", module.name()));
        let (docs, mut entries) = super::library_declarations(text);
        entries.retain(|entry| public_types.contains(entry.name.as_str()));
        entries.extend(
            public_rows(module.symbols())
                .map(|row| Entry::new(row.name.to_owned(), format!(" : {}", row.signature), Some(row_docs(row)))),
        );
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        Page { module: module.name().to_string(), docs, entries }
    };
    let mut pages: Vec<Page> = Module::ALL.iter().map(library_page).collect();
    pages.sort_by(|a, b| a.module.cmp(&b.module));
    pages.extend(platform_pages(&sources));
    pages
}

fn public_rows(symbols: impl Iterator<Item = Symbol>) -> impl Iterator<Item = &'static Row> {
    symbols.map(Symbol::row).filter(|row| !row.is_hidden())
}

fn platform_pages(sources: &SourceMap) -> Vec<Page> {
    let arena = Bump::new();
    let main = parse_module(&arena, FileId::default(), text_of(sources, "stdlib/platform/main.roc"), Mode::User).tree;
    let Header::Platform(platform) = main.header.value else { unreachable!("the build checked the platform") };
    let page = |name: &str| {
        super::page(&format!("pf.{name}"), text_of(sources, &format!("stdlib/platform/{name}.roc")), &|_| None)
    };
    platform.exposes.value.iter().map(|name| page(name.value)).collect()
}
