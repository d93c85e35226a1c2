//! What there is to say about a name, and hover.

use crate::analysis::View;
use crate::protocol::markdown;
use crate::workspace::Query;
use crate::{names, repair};
use roc_can::{DeclKind, DeclRef, Expr, Global, ModuleId, Name, Named, NumberDecls, NumberType, Pattern};
use roc_registry::{V01_NAMES, V01Name};
use roc_report::{Loc, Span};
use roc_types::{Ty, print_type};
use serde_json::{Value, json};

#[derive(Default)]
pub(crate) struct Description {
    /// Roc source.
    pub signature: String,
    /// Markdown.
    pub docs: String,
}

pub(crate) fn hover(&Query { view, offset, .. }: &Query) -> Option<Value> {
    let described = named_at(view, offset).and_then(|it| Some((it.span, describe(view, it.value)?)));
    let (span, Description { signature, docs }) = described.or_else(|| {
        let Loc { span, value: ty } = innermost_node(view, offset).filter(|_| !repair::is_in_comment(view, offset))?;
        let signature = print_type(view.module.dialect, &view.types.graph, ty);
        Some((span, Description { signature, docs: String::new() }))
    })?;
    let text = format!("```roc\n{signature}\n```\n\n{docs}");
    Some(json!({ "contents": markdown(text.trim_end()), "range": view.analysis.range(span) }))
}

/// As [`names::at`], but where the tree has nothing as small as the word, that may be in code that did not parse.
pub(crate) fn named_at(view: View, offset: u32) -> Option<Loc<Named>> {
    names::at(view, offset).or_else(|| {
        let word = names::word_at(view, offset);
        let is_lost = view.has_errors() && repair::is_in_code(view, offset) && !names::labels(view).contains(&word);
        is_lost.then(|| names::by_text(view, word))?.map(|named| Loc::new(word, named))
    })
}

/// Desugaring gives several nodes one span. The outermost comes last.
fn innermost_node(view: View, offset: u32) -> Option<Loc<Ty>> {
    let View { module, types, .. } = view;
    let exprs = module
        .exprs
        .iter()
        .filter(|(_, it)| !matches!(it.kind, Expr::Error | Expr::Block { .. } | Expr::Return { .. }));
    let patterns = module.patterns.iter().filter(|(_, node)| !matches!(node.kind, Pattern::Error(_)));
    (patterns.map(|(id, node)| Loc::new(node.span, types.patterns[id])))
        .chain(exprs.map(|(id, node)| Loc::new(node.span, types.exprs[id])))
        .filter(|it| it.span.file == view.file && it.span.touches(offset))
        .max_by_key(|it| (offset < it.span.end, std::cmp::Reverse(it.span.range().len())))
}

/// `None` for a method whose type depends on where it is used.
pub(crate) fn describe(view: View, named: Named) -> Option<Description> {
    let (signature, docs) = match named {
        Named::Local(local) => {
            let ty = print_type(view.module.dialect, &view.types.graph, view.types.locals[local]);
            (format!("{} : {ty}", view.module.locals[local].name), None)
        }
        Named::Value(global) => value(view, global),
        Named::Method(owner, name) => of_table(builtin_item(view, owner?, name)?),
        Named::Type(decl) => declaration(view, decl),
        Named::BuiltinModule(builtin) => (format!("module {}", builtin.name()), None),
        Named::Module(id) => {
            let module = &view.checked(id).module;
            (format!("module {}", module.name), module.doc.clone())
        }
    };
    Some(Description { signature, docs: docs.unwrap_or_default() })
}

/// What the table of builtins says of an item.
pub(crate) fn builtin_item(view: View, owner: DeclRef, name: Name) -> Option<&'static V01Name> {
    let declared = || view.checked(owner.module).module.decls[owner.decl].name.as_str();
    let own_name = NumberType::from_marker(owner).map_or_else(declared, |number| number.name());
    in_table(own_name, &name).filter(|_| owner.module.is_stdlib())
}

fn in_table(owner: &str, name: &str) -> Option<&'static V01Name> {
    V01_NAMES.iter().find(|it| it.name == name && names::bare(it.owner) == names::bare(owner))
}

fn of_table(name: &V01Name) -> (String, Option<String>) {
    (format!("{name} : {}", name.signature), Some(roc_docs::name_docs(name)))
}

fn value(view: View, global: Global) -> (String, Option<String>) {
    let def = &view.checked(global.module).module.defs[global.def];
    let item = def.name.rsplit_once('.').filter(|_| global.module == ModuleId::STDLIB_V01);
    match (item.and_then(|(owner, name)| in_table(owner, name)), global.symbol()) {
        (Some(name), _) => of_table(name),
        (_, Some(symbol)) => (format!("{symbol} : {}", symbol.row().signature), Some(roc_docs::row_docs(symbol.row()))),
        _ => (format!("{} : {}", def.name, view.analysis.loaded.type_of(global)), def.doc.clone()),
    }
}

/// As it is written, but without what this module cannot see.
fn declaration(view: View, reference: DeclRef) -> (String, Option<String>) {
    let module = &view.checked(reference.module).module;
    let (decl, is_own) = (&module.decls[reference.decl], reference.module == view.module.id);
    let is_written = view.text(decl.span) == decl.name.as_str();
    let through = |last: Span| view.text(decl.span.to(last)).replace("\r\n", "\n");
    let body = match decl.kind {
        DeclKind::Alias(body) | DeclKind::Nominal { backing: body, opaque: false, .. } => Some(module.types[body].span),
        DeclKind::Nominal { backing: body, .. } | DeclKind::Opaque { payload: body, .. } => {
            is_own.then(|| module.types[body].span)
        }
        DeclKind::Ability { ref members } => {
            let last = members.last().and_then(|&last| module.defs[last].annotation.as_ref());
            last.and_then(|it| it.constraints.last()).map(|constraint| constraint.span)
        }
        DeclKind::Primitive => None,
    };
    let signature = match body.filter(|body| is_written && body.file == decl.span.file) {
        Some(body) => through(body),
        None => {
            let params: Vec<&str> = decl.params.iter().map(|&param| module.type_vars[param].kind.as_str()).collect();
            roc_types::print_application(view.module.dialect, &decl.name, &params)
        }
    };
    (
        signature,
        decl.doc.clone().or_else(|| module.doc.clone().filter(|_| names::bare(&module.name) == decl.name.as_str())),
    )
}
