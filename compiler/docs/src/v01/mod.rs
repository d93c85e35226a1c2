//! Entries from the source of Roc 0.1. A module's page is that of its type, with the types nested in it.

pub(crate) mod builtins;

use crate::{Entry, Inferred, Page};
use roc_report::{FileId, Span};
use roc_syntax::limits::with_stack;
use roc_v01_syntax::ast::{Exposed, Header, Module, Pattern, Stmt, StmtKind, Type, TypeKind, items_of};
use roc_v01_syntax::{Bump, Mode, parse_header, parse_module};
use std::collections::HashMap;

fn parse<'a>(arena: &'a Bump, text: &'a str, mode: Mode) -> Module<'a> {
    parse_module(arena, FileId::default(), text, mode).tree
}

/// What the module in the file `own_name`.roc offers, in source order.
pub(crate) fn page(name: &str, own_name: &str, text: &str, inferred: Inferred) -> Page {
    let arena = Bump::new();
    let module = parse(&arena, text, Mode::User);
    let mut reader = Reader { text, inferred, entries: Vec::new() };
    let mut docs = module.docs();
    let is_own_type = |stmt: &&Stmt| matches!(stmt.kind, StmtKind::Type(it) if it.name.value == own_name);
    match (module.header.value, module.stmts.iter().find(is_own_type)) {
        (Header::Module(listed) | Header::App(listed, _), _) => {
            let is_listed = |name: &str| {
                listed.items.iter().any(|entry| match entry {
                    Exposed::Value(listed, _) => listed.value == name,
                    Exposed::Type(path, _) | Exposed::Tags(path) => path.0[0].value == name,
                })
            };
            reader.items(module.stmts, "", "");
            reader.entries.retain(|entry| entry.name.split('.').next().is_some_and(is_listed));
        }
        (_, Some(stmt @ Stmt { kind: StmtKind::Type(own), .. })) => {
            docs = stmt.docs();
            let entry = declaration(text, stmt, "").filter(|_| !is_namespace(stmt));
            reader.entries.extend(entry.map(|entry| Entry { docs: String::new(), ..entry }));
            reader.items(own.items.map_or(&[], |items| items.value), "", &format!("{own_name}."));
        }
        _ => {}
    }
    Page { module: name.to_owned(), docs: docs.unwrap_or_default(), entries: reader.entries }
}

/// The names by which a package or a platform lets others import its modules.
pub(crate) fn exposed_names(main: &str) -> Vec<String> {
    parse_header(&Bump::new(), main).exposed_modules().map(|path| path.0[0].value.to_owned()).collect()
}

/// For a platform, what an app must provide, as a paragraph of Markdown.
pub(crate) fn requirements(main: &str) -> Option<String> {
    let arena = Bump::new();
    let Header::Platform(platform) = parse_header(&arena, main) else { return None };
    let required = platform.requires.items.iter().map(|required| {
        let annotation = required.signature.annotation;
        let span = required.types.map_or(required.signature.name.span, |types| types.span).to(annotation.span());
        format!("\n    {}", excerpt(main, span, span.start).replace('\n', "\n    "))
    });
    Some(format!("\n\nAn app on this platform provides:\n{}", required.collect::<String>()))
}

struct Reader<'a> {
    text: &'a str,
    inferred: Inferred<'a>,
    entries: Vec<Entry>,
}

impl Reader<'_> {
    /// `path` leads to the items from the page's type, and `owner` from the file's top level to that type.
    fn items(&mut self, stmts: &[Stmt], path: &str, owner: &str) {
        let mut annotated: HashMap<&str, usize> = HashMap::new();
        for stmt in stmts {
            match stmt.kind {
                StmtKind::Annotation(signature) => {
                    annotated.insert(signature.name.value, self.entries.len());
                    let rest = excerpt(self.text, stmt.span, signature.name.span.end);
                    self.entries.push(Entry::new(format!("{path}{}", signature.name.value), rest, stmt.docs()));
                }
                StmtKind::Def(pattern, _) => {
                    let Pattern::Name(name) = pattern.value else { continue };
                    if let Some(&index) = annotated.get(name) {
                        if self.entries[index].docs.is_empty() {
                            self.entries[index].docs = stmt.docs().unwrap_or_default();
                        }
                    } else if let Some(ty) = (self.inferred)(&format!("{owner}{path}{name}")) {
                        self.entries.push(Entry::new(format!("{path}{name}"), format!(" : {ty}"), stmt.docs()));
                    }
                }
                _ => self.entries.extend(declaration(self.text, stmt, path)),
            }
            if let StmtKind::Type(nested) = stmt.kind
                && let Some(items) = nested.items
            {
                with_stack(|| self.items(items.value, &format!("{path}{}.", nested.name.value), owner));
            }
        }
    }
}

/// A type or a `where` alias, without its items. An opaque type is shown without its backing.
fn declaration(text: &str, stmt: &Stmt, path: &str) -> Option<Entry> {
    let (name, before, end) = match stmt.kind {
        StmtKind::Type(it) if it.kind == TypeKind::Opaque => {
            (it.name, None, it.params.map_or(it.name.span, |it| it.span))
        }
        StmtKind::Type(it) => (it.name, None, it.body.span),
        StmtKind::WhereAlias(it) => (it.name, Some(format!("{}.", it.receiver.value)), stmt.span),
        _ => return None,
    };
    let rest = excerpt(text, Span { end: end.end, ..stmt.span }, name.span.end);
    Some(Entry { before: before.unwrap_or_default(), ..Entry::new(format!("{path}{}", name.value), rest, stmt.docs()) })
}

/// Whether it is a type with nothing in it, which only gives its items a home.
fn is_namespace(stmt: &Stmt) -> bool {
    let StmtKind::Type(declared) = stmt.kind else { return false };
    let is_empty = match declared.body.value {
        Type::Union(tags, None) => tags.items.is_empty(),
        Type::Record(fields, None) => fields.items.is_empty(),
        _ => false,
    };
    is_empty && items_of(declared.params).is_empty()
}

/// The text of a statement from `from` on, with its later lines moved left by as much as it is indented.
fn excerpt(text: &str, stmt: Span, from: u32) -> String {
    let before = &text[..stmt.start as usize];
    let margin = &before[before.trim_end_matches([' ', '\t']).len()..];
    text[from as usize..stmt.end as usize].replace("\r\n", "\n").replace(&format!("\n{margin}"), "\n")
}
