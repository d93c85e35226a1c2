//! Completion. The word at the cursor is replaced by a placeholder and the program is checked again. What the placeholder
//! has become then says what belongs there: a member, a field of an update, a type, or a value of some type.

use crate::analysis::{Analysis, View};
use crate::describe::{Description, describe};
use crate::members::{self, Names, members};
use crate::protocol::markdown;
use crate::workspace::Query;
use crate::{names, repair};
use roc_can::{Dialect, Expr, Name, Named, Pattern, Type};
use roc_load::Options;
use roc_report::{Span, is_name_letter};
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

const PLACEHOLDER: &str = "at_the_cursor";

/// What a dialect writes around a placeholder, and its keywords.
struct Spelling {
    /// After a member. A call says nothing about the receiver's fields, where reading a field would make it a record.
    call: &'static str,
    branch_arrow: &'static str,
    keywords: &'static str,
}

fn spelling(dialect: Dialect) -> Spelling {
    match dialect {
        Dialect::Classic => Spelling {
            call: "",
            branch_arrow: "->",
            keywords: "if then else when is as and or expect return crash dbg import exposing where implements",
        },
        Dialect::V01 => Spelling {
            call: "()",
            branch_arrow: "=>",
            keywords: "if else match for in while break var as and or expect return crash dbg import exposing where",
        },
    }
}

/// The protocol's `CompletionItemKind`.
#[derive(Clone, Copy)]
enum Kind {
    Function = 3,
    Field = 5,
    Variable = 6,
    Module = 9,
    Keyword = 14,
    Tag = 20,
    Type = 22,
}

struct Item {
    name: String,
    kind: Kind,
    description: Description,
}

pub(crate) fn complete(query: &Query) -> Option<Value> {
    let Query { view, offset, .. } = *query;
    let line = repair::line_before(view, offset);
    let from = |start: usize| Span::new(view.file, offset - (line.len() - start) as u32, offset);
    if !repair::is_in_code(view, offset) {
        return None;
    }
    let module = line.trim_start().strip_prefix("import ").map(str::trim_start);
    let (typed, items) = match module.filter(|it| it.chars().all(|it| is_name_letter(it) || "./".contains(it))) {
        Some(module) => (from(line.len() - module.len()), modules(query)),
        None => (from(names::name_start(line)), at_word(query, from(names::name_start(line)))?),
    };
    let (range, mut seen) = (view.analysis.range(typed), FxHashSet::default());
    let distinct =
        items.into_iter().filter(|item| item.name != PLACEHOLDER && seen.insert((item.name.clone(), item.kind as u8)));
    let convert = |Item { name, kind, description: Description { signature, docs } }| {
        let (edit, docs) = (json!({ "range": range, "newText": name }), markdown(&docs));
        json!({ "label": name, "kind": kind as u8, "detail": signature, "documentation": docs, "textEdit": edit })
    };
    Some(distinct.map(convert).collect())
}

fn modules(query: &Query) -> Vec<Item> {
    let found = roc_load::importable(query.path, Options::new(&query.workspace.files));
    plain(Kind::Module, found.into_iter().map(|module| (module, String::new())))
}

/// `typed` is the part of the word that is before the cursor.
fn at_word(query: &Query, typed: Span) -> Option<Vec<Item>> {
    let (prefix, before) = (query.view.text(typed), repair::line_before(query.view, typed.start));
    let word = typed.to(names::word_at(query.view, query.offset));
    let spelling = spelling(query.view.module.dialect);
    let at = Span { end: word.start + PLACEHOLDER.len() as u32, ..word };
    let with = |suffix: &str| repair::repaired(query, word, format!("{PLACEHOLDER}{suffix}"));
    if before.ends_with('.') && !before.ends_with("..") {
        let analysis = with(spelling.call)?;
        return Some(after_dot(analysis.view(query.path)?, at, prefix));
    }
    let has_parsed = |analysis: &Analysis| analysis.view(query.path).is_some_and(|view| place(view, at).is_some());
    let mut analysis = with("")?;
    if before.trim().is_empty() && !has_parsed(&analysis) {
        analysis = with(&format!(" {} {PLACEHOLDER}", spelling.branch_arrow)).filter(has_parsed).unwrap_or(analysis);
    }
    let view = analysis.view(query.path)?;
    if let Some(import) = before.trim_start().starts_with("import ").then(|| before.find(" exposing")).flatten() {
        let end = at.start - (before.len() - before[..import].trim_end().len()) as u32;
        return Some(described(view, members(view, names::qualifier_at(view, end)?), prefix));
    }
    let mut in_scope = names::in_scope(view, at.start);
    let expected = match place(view, at) {
        Some(Place::Text) => return None,
        Some(Place::UpdateOf(record)) => return Some(plain(Kind::Field, members::fields(view, record))),
        Some(Place::Type) => {
            in_scope.retain(|(name, _)| name.starts_with(char::is_uppercase));
            return Some(described(view, in_scope, prefix));
        }
        Some(Place::Pattern(ty)) => {
            in_scope.retain(|(_, named)| matches!(named, Named::Type(_)) && !prefix.is_empty());
            Some(ty)
        }
        Some(Place::Value(ty)) => ty,
        None => None,
    };
    let mut tags = expected.map_or(Vec::new(), |ty| members::tags(view, ty));
    if tags.is_empty() && prefix.starts_with(char::is_uppercase) {
        tags.extend(written_tags(view).map(|tag| (tag.to_string(), String::new())));
    }
    let keywords = plain(Kind::Keyword, spelling.keywords.split(' ').map(|word| (word.to_owned(), String::new())));
    Some([plain(Kind::Tag, tags), described(view, in_scope, prefix), keywords].into_iter().flatten().collect())
}

fn after_dot(view: View, at: Span, prefix: &str) -> Vec<Item> {
    if let Some(qualifier) = names::qualifier_at(view, at.start - 1) {
        let tags = if let Named::Type(decl) = qualifier {
            members::tags_of(view, members::meant_by(view, decl))
        } else {
            vec![]
        };
        return plain(Kind::Tag, tags).into_iter().chain(described(view, members(view, qualifier), prefix)).collect();
    }
    let receiver = view.module.exprs.iter().find_map(|(id, node)| match node.kind {
        Expr::Method { name, .. } if name.as_str() == PLACEHOLDER => view.types.receivers.get(&id).copied(),
        Expr::Access { record, field } if field.as_str() == PLACEHOLDER => Some(view.types.exprs[record]),
        _ => None,
    });
    // In a statement that still does not parse, a local at least has a type.
    let local = || match names::by_text(view, names::word_at(view, at.start - 1))? {
        Named::Local(local) => Some(view.types.locals[local]),
        _ => None,
    };
    let Some(ty) = receiver.or_else(local) else { return Vec::new() };
    let methods = described(view, members::methods(view, ty), prefix);
    plain(Kind::Field, members::fields(view, ty)).into_iter().chain(methods).collect()
}

enum Place {
    /// With the type that is expected there.
    Value(Option<roc_types::Ty>),
    Pattern(roc_types::Ty),
    Type,
    /// The label of a field, in an update of a record of this type.
    UpdateOf(roc_types::Ty),
    /// Inside a string of several lines.
    Text,
}

/// What the placeholder is in the tree. `None` if it did not parse.
fn place(view: View, at: Span) -> Option<Place> {
    let View { module, types, .. } = view;
    // A record comes after its fields.
    let in_expr = module.exprs.iter().rev().find_map(|(id, node)| match &node.kind {
        Expr::Update { record, fields } if fields.iter().any(|field| field.name_span == at) => {
            Some(Place::UpdateOf(types.exprs[*record]))
        }
        Expr::Error if node.span == at => Some(Place::Value(types.holes.get(&id).copied())),
        Expr::Str(text) | Expr::Quote(text) if text.contains(PLACEHOLDER) && node.span.contains(at) => {
            Some(Place::Text)
        }
        _ => None,
    });
    let in_pattern =
        || module.patterns.iter().find(|(_, node)| node.span == at).map(|(id, _)| Place::Pattern(types.patterns[id]));
    in_expr.or_else(in_pattern).or_else(|| module.types.values().any(|node| node.span == at).then_some(Place::Type))
}

fn written_tags(view: View<'_>) -> impl Iterator<Item = Name> {
    let built = view
        .module
        .exprs
        .values()
        .filter_map(|it| if let Expr::Tag { name, .. } = it.kind { Some(name) } else { None });
    let matched = view
        .module
        .patterns
        .values()
        .filter_map(|it| if let Pattern::Tag { name, .. } = it.kind { Some(name) } else { None });
    let declared =
        view.module.types.values().flat_map(|it| if let Type::Union { tags, .. } = &it.kind { &tags[..] } else { &[] });
    built.chain(matched).chain(declared.map(|tag| tag.name)).filter(|name| name.starts_with(char::is_uppercase))
}

/// Items of names and their details.
fn plain(kind: Kind, entries: impl IntoIterator<Item = (String, String)>) -> Vec<Item> {
    let item = |(name, signature)| Item { name, kind, description: Description { signature, docs: String::new() } };
    entries.into_iter().map(item).collect()
}

/// The client does the filtering. Leaving out the names with the other case only saves describing them.
fn described(view: View, names: Names, prefix: &str) -> Vec<Item> {
    let mut seen = FxHashSet::default();
    let is_capital = |name: &str| name.starts_with(char::is_uppercase);
    let is_wanted = |name: Name| prefix.is_empty() || is_capital(&name) == is_capital(prefix);
    let item = |(name, named): (Name, Named)| {
        let description = describe(view, named).unwrap_or_default();
        let kind = match named {
            Named::Module(_) | Named::BuiltinModule(_) => Kind::Module,
            Named::Type(_) => Kind::Type,
            Named::Method(..) => Kind::Function,
            _ if description.signature.contains("->") || description.signature.contains("=>") => Kind::Function,
            Named::Local(_) | Named::Value(_) => Kind::Variable,
        };
        Item { name: name.to_string(), kind, description }
    };
    names.into_iter().filter(|&(name, _)| is_wanted(name) && seen.insert(name)).map(item).collect()
}
