//! Completion: the names in scope, a module's names after `Module.`, and a record's fields after `record.`.

use crate::analysis::{Analysis, Workspace};
use crate::describe::describe;
use crate::protocol::{Params, markdown, path_of};
use crate::target::{self, Names, Target, is_name_letter};
use roc_can::Expr;
use roc_classic_syntax::Bump;
use roc_report::Span;
use roc_types::{Type, TypeGraph, print_type};
use serde_json::{Value, json};
use std::collections::HashSet;

const KEYWORDS: [&str; 11] = ["if", "then", "else", "when", "is", "as", "expect", "return", "crash", "dbg", "import"];

/// The protocol's `CompletionItemKind`.
#[derive(Clone, Copy)]
enum Kind {
    Function = 3,
    Field = 5,
    Variable = 6,
    Module = 9,
    Keyword = 14,
    Type = 22,
}

struct Item {
    name: String,
    kind: Kind,
    detail: String,
    docs: String,
}

pub(crate) fn complete(workspace: &Workspace, analysis: &Analysis, params: &Params) -> Option<Value> {
    let offset = params.position.offset(analysis.source());
    let before = &analysis.source().text()[..offset as usize];
    let typed = Span::new(analysis.file, before.trim_end_matches(is_name_letter).len() as u32, offset);
    let arena = Bump::new();
    let syntax = analysis.syntax(&arena);
    if syntax.comments.iter().any(|comment| comment.span.start < offset && offset <= comment.span.end) {
        return None;
    }
    let prefix = analysis.loaded.sources.snippet(typed);
    let items = match before[..typed.start as usize].strip_suffix('.') {
        None => {
            let keywords = KEYWORDS.map(|word| Item {
                name: word.into(),
                kind: Kind::Keyword,
                detail: "".into(),
                docs: "".into(),
            });
            named(analysis, target::in_scope(analysis, &syntax, typed.start), prefix).chain(keywords).collect()
        }
        Some(up_to_dot) => {
            let qualifier = analysis.loaded.sources.snippet(target::word_at(analysis, up_to_dot.len() as u32));
            match target::in_module(analysis, &syntax, qualifier) {
                Some(names) => named(analysis, names, prefix).collect(),
                None => fields(workspace, analysis, params, up_to_dot.len()..offset as usize)?,
            }
        }
    };
    let range = analysis.range(typed);
    let convert = |Item { name, kind, detail, docs }| {
        let edit = json!({ "range": range, "newText": name });
        let docs = markdown(&docs);
        json!({ "label": name, "kind": kind as u8, "detail": detail, "documentation": docs, "textEdit": edit })
    };
    Some(items.into_iter().map(convert).collect())
}

/// The client does the filtering. Leaving out the names with the other case only saves describing them.
fn named(analysis: &Analysis, names: Names, prefix: &str) -> impl Iterator<Item = Item> {
    let mut seen = HashSet::new();
    let is_capital = |name: &str| name.starts_with(char::is_uppercase);
    let is_wanted = move |name: &str| prefix.is_empty() || is_capital(name) == is_capital(prefix);
    names.into_iter().filter(move |(name, _)| is_wanted(name) && seen.insert(name.clone())).map(|(name, target)| {
        let description = describe(analysis, target);
        let kind = match target {
            Target::Module(_) | Target::BuiltinModule(_) => Kind::Module,
            Target::Decl(_) => Kind::Type,
            _ if description.signature.contains("->") || description.signature.contains("=>") => Kind::Function,
            _ => Kind::Variable,
        };
        Item { name, kind, detail: description.signature, docs: description.docs }
    })
}

/// `record.` does not parse, so the document is checked once more with the dot and what follows it blanked out.
fn fields(
    workspace: &Workspace,
    analysis: &Analysis,
    params: &Params,
    access: std::ops::Range<usize>,
) -> Option<Vec<Item>> {
    let mut text = analysis.source().text().to_string();
    text.replace_range(access.clone(), &" ".repeat(access.len()));
    let repaired = workspace.analysis_with(&path_of(&params.text_document.uri), text)?;
    let (module, types) = (&repaired.root().module, &repaired.root().types);
    let ending_here = module.exprs.iter().filter(|(_, node)| node.span.end as usize == access.start);
    let innermost = ending_here.min_by_key(|(_, node)| node.span.range().len());
    let (graph, ty) = match innermost.filter(|(_, node)| !matches!(node.kind, Expr::Error)) {
        Some((expr, _)) => (&types.graph, types.exprs[expr]),
        None => match target::at(&repaired, access.start as u32)?.value {
            Target::Local(local) => (&types.graph, types.locals[local]),
            Target::Global(global) => {
                let types = &repaired.loaded.program.module(global.module).types;
                (&types.graph, types.defs[global.def])
            }
            _ => return None,
        },
    };
    Some(fields_of(analysis.root().module.dialect, graph, ty))
}

fn fields_of(dialect: roc_can::Dialect, graph: &TypeGraph, mut ty: roc_types::Ty) -> Vec<Item> {
    while let Type::Alias { actual, .. } = graph[ty] {
        ty = actual;
    }
    let item = |name: String, ty| Item {
        name,
        kind: Kind::Field,
        detail: print_type(dialect, graph, ty),
        docs: String::new(),
    };
    match &graph[ty] {
        Type::Record { fields, .. } => fields.iter().map(|field| item(field.name.as_str().into(), field.ty)).collect(),
        Type::Tuple { elements, .. } => elements.iter().map(|&(index, ty)| item(index.to_string(), ty)).collect(),
        _ => vec![],
    }
}
