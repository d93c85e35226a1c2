//! The outline of a document, and the search for a definition in the whole workspace.

use crate::analysis::View;
use crate::names::bare;
use crate::workspace::{Query, Workspace};
use roc_can::{DeclId, DeclKind, DefBody, DefOrigin, Item};
use roc_load::Files;
use roc_report::{Span, is_name_letter};
use roc_types::Type;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

/// A client asks again as the query grows.
const MOST_FOUND: usize = 500;

/// The protocol's `SymbolKind`.
#[derive(Clone, Copy)]
enum Kind {
    Method = 6,
    Interface = 11,
    Function = 12,
    Constant = 14,
    Struct = 23,
}

struct Symbol {
    name: &'static str,
    kind: Kind,
    name_span: Span,
    /// With its annotation, its body and all its items.
    whole: Span,
    detail: String,
    items: Vec<Symbol>,
}

pub(crate) fn in_document(&Query { workspace, view, .. }: &Query) -> Value {
    match workspace.client["textDocument"]["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true {
        true => nested(view, &outline(view)),
        false => flat(workspace, view, &outline(view), "", &|_| true).into(),
    }
}

/// Those whose names have the query's letters in order, in either case.
pub(crate) fn in_workspace(workspace: &Workspace, query: &str) -> Value {
    let wanted = bare(query).to_lowercase();
    let matches = |name: &str| {
        let mut letters = name.chars().flat_map(char::to_lowercase);
        wanted.chars().all(|next| letters.any(|letter| letter == next))
    };
    let may_have_one = |path: &&Path| {
        let text = workspace.files.read(path).unwrap_or_default();
        String::from_utf8_lossy(&text).split(|it| !is_name_letter(it) && it != '!').any(matches)
    };
    let catalog = workspace.catalog();
    let all = workspace.documents.keys().map(PathBuf::as_path).chain(catalog.files().map(|(path, _)| path));
    let paths: Vec<&Path> = all.filter(may_have_one).collect();
    let (mut unseen, mut found) = (FxHashSet::from_iter(paths.iter().copied()), Vec::new());
    for analysis in workspace.around(&paths) {
        for (_, view) in analysis.views().filter(|(path, _)| unseen.remove(*path)) {
            found.extend(flat(workspace, view, &outline(view), &view.module.name, &matches));
        }
        if found.len() >= MOST_FOUND || unseen.is_empty() {
            break;
        }
    }
    found.into()
}

fn nested(view: View, symbols: &[Symbol]) -> Value {
    let show = |Symbol { name, kind, name_span, whole, detail, items }: &Symbol| {
        let (range, selection, children) =
            (view.analysis.range(*whole), view.analysis.range(*name_span), nested(view, items));
        json!({ "name": name, "kind": *kind as u8, "detail": detail, "range": range, "selectionRange": selection, "children": children })
    };
    symbols.iter().map(show).collect()
}

fn flat(
    workspace: &Workspace,
    view: View,
    symbols: &[Symbol],
    container: &str,
    is_wanted: &dyn Fn(&str) -> bool,
) -> Vec<Value> {
    let mut shown = Vec::new();
    for Symbol { name, kind, name_span, items, .. } in symbols {
        if is_wanted(name) {
            let location = workspace.location(view.analysis, *name_span);
            shown.push(json!({ "name": name, "kind": *kind as u8, "location": location, "containerName": container }));
        }
        shown.extend(flat(workspace, view, items, name, is_wanted));
    }
    shown
}

/// In source order.
fn outline(view: View) -> Vec<Symbol> {
    let View { module, types, .. } = view;
    let mut owners: FxHashMap<_, DeclId> = FxHashMap::default();
    for (&(owner, _), item) in module.items.iter() {
        // An item that a nested type has too is written in the outer one, which is declared first.
        if let Item::Defined { def, .. } = *item {
            owners.entry(def).and_modify(|known| *known = owner.decl.min(*known)).or_insert(owner.decl);
        }
    }
    let mut by_owner: FxHashMap<Option<DeclId>, Vec<Symbol>> = FxHashMap::default();
    for (id, def) in module.defs.iter().filter(|(_, def)| def.origin != DefOrigin::Generated) {
        let (owner, body) = match def.body {
            DefBody::Member { ability, .. } => (Some(ability), None),
            DefBody::Expr(body) => (owners.get(&id).copied(), Some(module.exprs[body].span)),
            _ => (owners.get(&id).copied(), None),
        };
        let parts = def.annotation.iter().map(|it| module.types[it.ty].span).chain(body);
        let whole = parts.filter(|part| part.file == view.file).fold(def.span, Span::to);
        let kind = match types.graph[types.graph.unalias(types.defs[id])] {
            Type::Function { .. } if owner.is_some() => Kind::Method,
            Type::Function { .. } => Kind::Function,
            _ => Kind::Constant,
        };
        let (name, detail) = (bare(def.name.as_str()), view.analysis.loaded.type_of(module.global(id)));
        by_owner.entry(owner).or_default().push(Symbol {
            name,
            kind,
            name_span: def.span,
            whole,
            detail,
            items: vec![],
        });
    }
    // A type is declared before those that are nested in it.
    for (id, decl) in module.decls.iter().rev().filter(|(_, decl)| view.text(decl.span) == decl.name.as_str()) {
        let mut items = by_owner.remove(&Some(id)).unwrap_or_default();
        items.sort_by_key(|item| item.name_span);
        let (kind, body) = match decl.kind {
            DeclKind::Alias(body)
            | DeclKind::Opaque { payload: body, .. }
            | DeclKind::Nominal { backing: body, .. } => (Kind::Struct, module.types[body].span),
            DeclKind::Ability { .. } | DeclKind::Primitive => (Kind::Interface, decl.span),
        };
        let whole = items.iter().map(|item| item.whole).fold(decl.span.to(body), Span::to);
        let symbol =
            Symbol { name: decl.name.as_str(), kind, name_span: decl.span, whole, detail: String::new(), items };
        by_owner.entry(decl.parent.map(|parent| parent.decl)).or_default().push(symbol);
    }
    let mut top = by_owner.remove(&None).unwrap_or_default();
    top.sort_by_key(|symbol| symbol.name_span);
    top
}
