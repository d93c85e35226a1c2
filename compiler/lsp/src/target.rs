//! What is under the cursor, and what a name means there.

use crate::analysis::Analysis;
use roc_can::{DeclRef, Exposed, Expr, Global, LocalId, ModuleId, Pattern, Type, builtin_types};
use roc_classic_syntax::{Bump, ast};
use roc_report::{Loc, Span};
use roc_types::Ty;

#[derive(Clone, Copy)]
pub(crate) enum Target {
    Local(LocalId),
    Global(Global),
    Decl(DeclRef),
    Module(ModuleId),
    BuiltinModule(roc_registry::Module),
    /// An expression or a pattern that is not a name, with its type.
    Typed(Ty),
}

pub(crate) fn at(analysis: &Analysis, offset: u32) -> Option<Loc<Target>> {
    let arena = Bump::new();
    let syntax = analysis.syntax(&arena);
    if syntax.comments.iter().any(|comment| comment.span.touches(offset)) {
        return None;
    }
    if let Some(import) = syntax.imports.iter().find(|import| import.module.span.touches(offset)) {
        return Some(Loc::new(import.module.span, Target::Module(analysis.imported(import)?.id)));
    }
    let word = word_at(analysis, offset);
    let node = innermost_node(analysis, offset);
    // Where the tree has nothing as small as the word, it is in an annotation, a header or code that did not parse.
    let is_exact = |node: &Loc<Target>| {
        node.span.range().len() <= word.range().len() || analysis.loaded.sources.snippet(node.span).starts_with('"')
    };
    let by_text = || {
        let name = analysis.loaded.sources.snippet(word);
        let (qualifier, name) = name.rsplit_once('.').map_or((None, name), |(module, name)| (Some(module), name));
        let names = match qualifier {
            Some(qualifier) => in_module(analysis, &syntax, qualifier)?,
            None => in_scope(analysis, &syntax, offset),
        };
        names.into_iter().find(|(known, _)| known == name).map(|(_, target)| Loc::new(word, target))
    };
    node.filter(is_exact).or_else(by_text).or(node)
}

/// Desugaring gives several nodes one span. A name is then preferred, and otherwise the outermost, which comes last.
fn innermost_node(analysis: &Analysis, offset: u32) -> Option<Loc<Target>> {
    let (module, types) = (&analysis.root().module, &analysis.root().types);
    let is_written = |local: LocalId| !module.locals[local].name.as_str().starts_with('#');
    let exprs = module.exprs.iter().filter_map(|(id, node)| match node.kind {
        Expr::Local(local) => is_written(local).then_some((node.span, Target::Local(local))),
        Expr::Global(global) => Some((node.span, Target::Global(global))),
        Expr::Error | Expr::Block { .. } | Expr::Return { .. } => None,
        _ => Some((node.span, Target::Typed(types.exprs[id]))),
    });
    let patterns = module.patterns.iter().filter(|(_, node)| !matches!(node.kind, Pattern::Error(_)));
    let patterns = patterns.map(|(id, node)| (node.span, Target::Typed(types.patterns[id])));
    let written_types = module.types.values().filter_map(|node| match node.kind {
        Type::Apply { decl, .. } => Some((word_at(analysis, node.span.start), Target::Decl(decl))),
        _ => None,
    });
    let locals = module.locals.iter().filter(|&(id, _)| is_written(id)).map(|(id, it)| (it.span, Target::Local(id)));
    let defs = module.defs.iter().map(|(id, def)| (def.span, Target::Global(module.global(id))));
    let decls = module.decls.iter().map(|(id, decl)| (decl.span, Target::Decl(module.decl_ref(id))));
    (patterns.chain(exprs).chain(written_types).chain(locals).chain(defs).chain(decls))
        .filter(|(span, _)| span.file == analysis.file && span.touches(offset))
        .max_by_key(|&(span, target)| {
            (offset < span.end, std::cmp::Reverse(span.range().len()), !matches!(target, Target::Typed(_)))
        })
        .map(|(span, target)| Loc::new(span, target))
}

pub(crate) fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The name at the offset, with whatever is joined to its front by dots.
pub(crate) fn word_at(analysis: &Analysis, offset: u32) -> Span {
    let Some((before, after)) = analysis.source().text().split_at_checked(offset as usize) else {
        return Span::new(analysis.file, offset, offset);
    };
    let start = before.trim_end_matches(|letter| is_name_letter(letter) || letter == '.').len();
    let rest = after.trim_start_matches(is_name_letter);
    let rest = rest.strip_prefix('!').filter(|_| rest.len() < after.len() || start < before.len()).unwrap_or(rest);
    Span::new(analysis.file, start as u32, offset + (after.len() - rest.len()) as u32)
}

pub(crate) type Names = Vec<(String, Target)>;

/// What may follow `qualifier.`, if that is a module.
pub(crate) fn in_module(analysis: &Analysis, syntax: &ast::Module, qualifier: &str) -> Option<Names> {
    if let Some(import) = syntax.imports.iter().find(|import| import.alias.unwrap_or(import.module).value == qualifier)
    {
        return Some(exposed_by(analysis, analysis.imported(import)?.id));
    }
    let public = roc_registry::Module::lookup(qualifier)?.symbols().filter(|symbol| !symbol.row().is_hidden());
    Some(public.map(|symbol| (symbol.row().name.to_string(), Target::Global(Global::builtin(symbol)))).collect())
}

fn exposed_by(analysis: &Analysis, id: ModuleId) -> Names {
    let Some(module) = analysis.loaded.program.get(id).map(|checked| &checked.module) else { return vec![] };
    let named = |exposed: &Exposed| match *exposed {
        Exposed::Value(def) => (module.defs[def].name.as_str().to_string(), Target::Global(module.global(def))),
        Exposed::Decl(decl) => (module.decls[decl].name.as_str().to_string(), Target::Decl(module.decl_ref(decl))),
    };
    module.exposed.iter().map(named).collect()
}

/// The unqualified names at an offset, nearest first. The locals are those bound earlier in the top-level statement.
pub(crate) fn in_scope(analysis: &Analysis, syntax: &ast::Module, offset: u32) -> Names {
    let module = &analysis.root().module;
    let statement = syntax.stmts.iter().map(|stmt| stmt.span.start).take_while(|&start| start <= offset).last();
    let mut locals: Vec<_> = (module.locals.iter())
        .filter(|(_, local)| (statement.unwrap_or(0)..offset).contains(&local.span.start))
        .collect();
    locals.sort_by_key(|(_, local)| std::cmp::Reverse(local.span.start));

    let locals = locals.into_iter().map(|(id, local)| (local.name.as_str(), Target::Local(id)));
    let defs = module.defs.iter().map(|(id, def)| (def.name.as_str(), Target::Global(module.global(id))));
    let decls = module.decls.iter().map(|(id, decl)| (decl.name.as_str(), Target::Decl(module.decl_ref(id))));
    let own = locals.chain(defs).chain(decls).filter(|(name, _)| !name.starts_with('#'));
    let mut names: Names = own.map(|(name, target)| (name.to_string(), target)).collect();
    for import in syntax.imports {
        let Some(imported) = analysis.imported(import) else { continue };
        names.push((import.alias.unwrap_or(import.module).value.to_string(), Target::Module(imported.id)));
        let exposing = import.exposing.map_or(&[][..], |exposing| exposing.value);
        let is_listed = |name: &str| exposing.iter().any(|listed| listed.value == name);
        names.extend(exposed_by(analysis, imported.id).into_iter().filter(|(name, _)| is_listed(name)));
    }
    names.extend(roc_registry::Module::ALL.iter().map(|&it| (it.name().to_string(), Target::BuiltinModule(it))));
    let is_marker =
        |builtin: &builtin_types::BuiltinType| matches!(builtin.definition, builtin_types::Definition::Primitive(_));
    let builtin_types = (0..).zip(builtin_types::ALL).filter(|(_, builtin)| !is_marker(builtin));
    names.extend(builtin_types.map(|(index, builtin)| {
        (builtin.name.to_string(), Target::Decl(DeclRef { module: ModuleId::STDLIB, decl: roc_can::DeclId(index) }))
    }));
    names
}
