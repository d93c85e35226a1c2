//! Edits that the client may offer: the fixes of diagnostics, an annotation, and formatting.

use crate::analysis::View;
use crate::members::members;
use crate::workspace::Query;
use crate::{diagnostics, repair};
use roc_can::{DeclRef, DefOrigin, Expr, Named, Stmt};
use roc_fmt::FormatError;
use roc_report::{Edit, Loc, Span, is_name_letter};
use roc_types::{Ty, Type};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};

/// Those for any place on the lines of the range.
pub(crate) fn code_actions(query: &Query) -> Option<Value> {
    let Query { workspace, view, params, path, .. } = *query;
    let lines = params.range.map(|range| range.start.line..=range.end.line)?;
    let is_near = |span: Span| {
        let range = view.analysis.range(span);
        span.file == view.file && range.start.line <= *lines.end() && *lines.start() <= range.end.line
    };
    let action = |title: &str, kind: &str, edit: Loc<String>| {
        let changes = json!({ workspace.uri_at(path): view.text_edits(&[edit]) });
        json!({ "title": title, "kind": kind, "edit": { "changes": changes } })
    };
    let mut actions = Vec::new();
    for problem in view.analysis.loaded.diagnostics.iter().filter(|problem| is_near(problem.span())) {
        for fix in &problem.fixes {
            let Some(edit) = fix.edit.resolve(&view.analysis.loaded.sources) else { continue };
            let mut action = action(&fix.title, "quickfix", edit);
            action["diagnostics"] =
                json!([diagnostics::convert(workspace, view.analysis, problem, view.analysis.range(problem.span()))]);
            actions.push(action);
        }
    }
    let first = unannotated(view).find(|(name, _)| is_near(*name));
    actions.extend(
        first
            .and_then(|(name, ty)| annotate(query, name, ty))
            .map(|edit| action("Add the annotation", "refactor.rewrite", edit)),
    );
    let is_of_kind = |action: &Value, kind: &Value| {
        action["kind"].as_str().zip(kind.as_str()).is_some_and(|(own, it)| own.starts_with(it))
    };
    actions.retain(|action| {
        params.context["only"].as_array().is_none_or(|only| only.iter().any(|kind| is_of_kind(action, kind)))
    });
    Some(actions.into())
}

/// The name and the type of each definition that starts a line and has no annotation.
fn unannotated(view: View<'_>) -> impl Iterator<Item = (Span, Ty)> {
    let View { module, types, .. } = view;
    let defs = module.defs.iter().filter(|(_, def)| def.annotation.is_none() && def.origin == DefOrigin::Source);
    let blocks = module
        .exprs
        .values()
        .flat_map(|it| if let Expr::Block { statements, .. } = &it.kind { &statements[..] } else { &[] });
    let locals = blocks.flat_map(|statement| match statement {
        Stmt::Define(def) => std::slice::from_ref(def),
        Stmt::Recursive(defs) => defs,
        _ => &[],
    });
    let locals = locals.filter(move |def| {
        def.annotation.is_none() && view.text(module.locals[def.local].span) == module.locals[def.local].name.as_str()
    });
    (defs.map(|(id, def)| (def.span, types.defs[id])))
        .chain(locals.map(|def| (module.locals[def.local].span, types.locals[def.local])))
        .filter(move |(name, _)| repair::line_before(view, name.start).trim().is_empty())
}

/// `None` if the type cannot be written here, as when it is private to another module.
fn annotate(query: &Query, name: Span, ty: Ty) -> Option<Loc<String>> {
    let (view, qualified) = (query.view, qualified_names(query.view, ty));
    let printed = roc_types::print_type(view.module.dialect, &view.types.graph, ty);
    let qualify = |piece: &str| {
        let (word, after) = piece.split_at(piece.trim_end_matches(|it| !is_name_letter(it)).len());
        format!("{}{after}", qualified.get(word).map_or(word, String::as_str))
    };
    let written: String = printed.split_inclusive(|it| !is_name_letter(it)).map(qualify).collect();
    let edit =
        Edit::LinesAbove(name, format!("{} : {written}", view.text(name))).resolve(&view.analysis.loaded.sources)?;
    let after = query.analysis_with(view.edited(std::slice::from_ref(&edit)))?;
    (after.errors().count() <= view.analysis.errors().count()).then_some(edit)
}

/// How this module can name the types in a type that it does not have in scope: `Shape.Size` for `Size`.
fn qualified_names(view: View, ty: Ty) -> FxHashMap<&'static str, String> {
    let (graph, scope) = (&view.types.graph, &view.module.index.scope);
    let path_to = |decl: DeclRef| {
        let own_name = scope.iter().find(|(_, named)| *named == Named::Type(decl)).map(|(name, _)| name.to_string());
        own_name.or_else(|| {
            scope.iter().find_map(|&(outer, named)| {
                let (name, _) = members(view, named).into_iter().find(|(_, member)| *member == Named::Type(decl))?;
                Some(format!("{outer}.{name}"))
            })
        })
    };
    let (mut pending, mut seen, mut found) = (vec![ty], FxHashSet::default(), FxHashMap::default());
    while let Some(ty) = pending.pop() {
        if let Type::Named { decl, name, .. } | Type::Alias { decl, name, .. } = graph[ty]
            && !decl.module.is_stdlib()
        {
            found.extend(path_to(decl).map(|path| (name.as_str(), path)));
        }
        graph[ty].for_each_child(|child| pending.extend(seen.insert(child).then_some(child)));
    }
    found
}

pub(crate) fn formatting(&Query { view, .. }: &Query) -> Option<Value> {
    let text = view.source().text();
    match roc_fmt::format(view.analysis.loaded.dialect(), &view.analysis.loaded.sources, view.file) {
        Ok(formatted) if formatted == text => Some(json!([])),
        Ok(formatted) => Some(view.text_edits(&[Loc::new(Span::new(view.file, 0, text.len() as u32), formatted)])),
        Err(FormatError::Syntax(_)) => None,
        Err(FormatError::Bug(fault)) => panic!("the formatter keeps a program's meaning, but {fault}"),
    }
}
