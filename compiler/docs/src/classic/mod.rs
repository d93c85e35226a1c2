//! Entries from classic source. A signature is shown as its author wrote it, and an opaque type without its payload.

pub(crate) mod builtins;

use crate::{Entry, Inferred, Page};
use roc_classic_syntax::ast::{Header, Name, Pattern, Signature, Stmt, StmtKind};
use roc_classic_syntax::{Bump, Mode, parse_module};
use roc_report::{FileId, Span};
use std::collections::HashSet;

/// What the module exposes, in source order.
pub(crate) fn page(name: &str, text: &str, inferred: Inferred) -> Page {
    let arena = Bump::new();
    let module = parse_module(&arena, FileId::default(), text, Mode::User).tree;
    let exposed = match module.header.value {
        Header::Module { exposes, .. } | Header::Hosted { exposes } | Header::App { provides: exposes, .. } => {
            exposes.value
        }
        Header::Package { .. } | Header::Platform(_) | Header::Missing => &[],
    };
    let mut wanted: HashSet<&str> = exposed.iter().map(|name| name.value).collect();
    let mut entries: Vec<Entry> = Vec::new();
    for stmt in module.stmts {
        let found = match stmt.kind {
            StmtKind::Annotation(signature) => vec![annotated(text, signature)],
            StmtKind::Def { pattern, .. } => {
                let Pattern::Var(name) = pattern.value else { continue };
                if let Some(annotation) = entries.last_mut().filter(|last| last.name == name && last.docs.is_empty()) {
                    annotation.docs = stmt.docs().unwrap_or_default();
                }
                let signature =
                    wanted.contains(name).then(|| inferred(name)).flatten().map(|ty| format!("{name} : {ty}"));
                Vec::from_iter(signature.map(|signature| entry(name, signature, stmt.docs())))
            }
            StmtKind::Ability { members, .. } => {
                let members = members.iter().map(|member| annotated(text, member));
                declaration(text, stmt).into_iter().chain(members).collect()
            }
            _ => Vec::from_iter(declaration(text, stmt)),
        };
        entries.extend(found.into_iter().filter(|entry| wanted.remove(entry.name.as_str())));
    }
    // What is left is defined by destructuring.
    let unseen = exposed.iter().map(|name| name.value).filter(|name| wanted.contains(name));
    entries.extend(unseen.filter_map(|name| Some(entry(name, format!("{name} : {}", inferred(name)?), None))));
    Page { module: name.to_string(), docs: module.docs().unwrap_or_default(), entries }
}

/// The comment above the header of a file in `stdlib/`, and the types and abilities that it declares.
fn library_declarations(text: &str) -> (String, Vec<Entry>) {
    let arena = Bump::new();
    let module = parse_module(&arena, FileId::default(), text, Mode::Stdlib).tree;
    (module.docs().unwrap_or_default(), module.stmts.iter().filter_map(|stmt| declaration(text, stmt)).collect())
}

/// The signature starts with the name.
fn entry(name: &str, signature: String, docs: Option<String>) -> Entry {
    Entry::new(name.to_owned(), signature[name.len()..].to_owned(), docs)
}

fn annotated(text: &str, signature: &Signature) -> Entry {
    entry(signature.name.value, excerpt(text, signature.name.span.to(signature.annotation.span())), signature.docs())
}

fn declaration(text: &str, stmt: &Stmt) -> Option<Entry> {
    let words = |names: &[Name]| names.iter().map(|name| format!(" {}", name.value)).collect::<String>();
    let (name, signature) = match stmt.kind {
        StmtKind::Alias { header, .. } => (header.name, excerpt(text, stmt.span)),
        StmtKind::Ability { name, members } => {
            let member = |member: &Signature| format!("\n    {}{}", member.name.value, annotated(text, member).after);
            (name, format!("{} implements{}", name.value, members.iter().map(member).collect::<String>()))
        }
        StmtKind::Opaque(opaque) => {
            let mut signature = format!("{}{}", opaque.header.name.value, words(opaque.header.params));
            if let Some(abilities) = opaque.abilities {
                let names: Vec<&str> = abilities.value.iter().map(|listed| listed.ability.value.name).collect();
                signature += &format!(" implements [{}]", names.join(", "));
            }
            (opaque.header.name, signature)
        }
        _ => return None,
    };
    Some(entry(name.value, signature, stmt.docs()))
}

fn excerpt(text: &str, span: Span) -> String {
    text[span.range()].replace("\r\n", "\n")
}
