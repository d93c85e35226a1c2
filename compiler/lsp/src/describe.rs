//! What there is to say about a target.

use crate::analysis::Analysis;
use crate::target::Target;
use roc_can::{DeclRef, Global};
use roc_classic_syntax::Mode;
use roc_report::Span;
use roc_types::print_type;

pub(crate) struct Description {
    /// Roc source.
    pub signature: String,
    /// Markdown.
    pub docs: String,
}

pub(crate) fn describe(analysis: &Analysis, target: Target) -> Description {
    let (module, types) = (&analysis.root().module, &analysis.root().types);
    let (signature, docs) = match target {
        Target::Typed(ty) => (print_type(module.dialect, &types.graph, ty), None),
        Target::Local(local) => (
            format!(
                "{} : {}",
                module.locals[local].name.as_str(),
                print_type(module.dialect, &types.graph, types.locals[local])
            ),
            None,
        ),
        Target::Global(global) => value(analysis, global),
        Target::Decl(decl) => declaration(analysis, decl),
        Target::BuiltinModule(builtin) => (format!("module {}", builtin.name()), None),
        Target::Module(id) => {
            let imported = analysis.loaded.program.get(id).map(|checked| &checked.module);
            (format!("module {}", imported.map_or("", |it| it.name.as_str())), imported.and_then(|it| it.doc.clone()))
        }
    };
    Description { signature, docs: docs.unwrap_or_default() }
}

fn value(analysis: &Analysis, global: Global) -> (String, Option<String>) {
    if let Some(symbol) = global.symbol() {
        return (format!("{symbol} : {}", symbol.row().signature), Some(roc_docs::row_docs(symbol.row())));
    }
    let def = &analysis.loaded.program.module(global.module).module.defs[global.def];
    (format!("{} : {}", def.name.as_str(), analysis.loaded.type_of(global)), def.doc.clone())
}

fn declaration(analysis: &Analysis, reference: DeclRef) -> (String, Option<String>) {
    let module = &analysis.loaded.program.module(reference.module).module;
    let decl = &module.decls[reference.decl];
    let mode = if reference.module == roc_can::ModuleId::STDLIB { Mode::Stdlib } else { Mode::User };
    let text = analysis.loaded.sources.file(decl.span.file).text();
    let is_written = analysis.loaded.sources.snippet(decl.span) == decl.name.as_str();
    let written = is_written.then(|| roc_docs::declaration_at(text, mode, decl.span.start)).flatten();
    let params = decl.params.iter().map(|&param| format!(" {}", module.type_vars[param].kind.as_str()));
    (written.unwrap_or_else(|| decl.name.as_str().to_string() + &params.collect::<String>()), decl.doc.clone())
}

pub(crate) fn definition(analysis: &Analysis, target: Target) -> Option<Span> {
    let module_of = |id| &analysis.loaded.program.module(id).module;
    match target {
        Target::Local(local) => Some(analysis.root().module.locals[local].span),
        Target::Global(global) => Some(module_of(global.module).defs[global.def].span),
        Target::Decl(decl) => Some(module_of(decl.module).decls[decl.decl].span),
        Target::Module(id) => analysis.loaded.modules.iter().find(|it| it.id == id).map(|it| Span::new(it.file, 0, 0)),
        Target::BuiltinModule(_) | Target::Typed(_) => None,
    }
}
