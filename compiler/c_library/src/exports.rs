//! Which definitions a library exports, and why one cannot be.

use roc_can::{DeclKind, DeclRef, Def, Exposed, Module, builtin_types};
use roc_ir::{DataKind, Program, Type, TypeId, Types};
use roc_mono::{Entry, Root};
use roc_pipeline::{Checked, Error};
use roc_report::Diagnostic;
use std::collections::HashSet;

pub(super) struct Export<'a> {
    pub def: &'a Def,
    pub annotation: roc_can::TypeId,
    pub root: Root,
}

pub(super) fn module(checked: &Checked) -> &Module {
    &checked.root_module().module
}

/// The exposed definitions, each of which must have one stated type.
pub(super) fn of(checked: &Checked) -> Result<Vec<Export<'_>>, Error> {
    let module = module(checked);
    let (mut exports, mut problems) = (Vec::new(), Vec::new());
    for (index, &exposed) in module.exposed.iter().enumerate() {
        let Exposed::Value(id) = exposed else { continue };
        let def = &module.defs[id];
        let Some(annotation) = &def.annotation else {
            problems.push(
                refusal(def)
                    .label("it has no type annotation")
                    .hint("The C signature comes from the annotation, so add one."),
            );
            continue;
        };
        if let Some(variable) = first_variable(module, annotation.ty) {
            let problem = refusal(def).also(module.types[variable].span, "this could be any type");
            problems.push(
                problem
                    .label("it is generic")
                    .hint("Spell out one type, or expose a function that calls it at one type."),
            );
        } else if holds_table(checked, module, annotation.ty, &mut HashSet::new()) {
            let problem = refusal(def).also(module.types[annotation.ty].span, "this type holds a Dict or a Set");
            problems.push(problem.hint("Expose a function that converts it with `to_list` or `from_list`."));
        }
        let root = Root { name: format!("roc_export_{index}"), entry: Entry::Definition(module.global(id)) };
        exports.push(Export { def, annotation: annotation.ty, root });
    }
    if !problems.is_empty() {
        return Err(checked.error(problems));
    }
    if exports.is_empty() {
        return Err(Error::Refused("a library needs a module whose header exposes at least one function".to_owned()));
    }
    Ok(exports)
}

fn refusal(def: &Def) -> Diagnostic {
    Diagnostic::error(format!("`{}` cannot be exported to C", def.name.as_str()), def.span)
}

fn parts(module: &Module, ty: roc_can::TypeId) -> Vec<roc_can::TypeId> {
    use roc_can::Type;
    match &module.types[ty].kind {
        Type::Apply { args, .. } => args.clone(),
        Type::Function { params, result, .. } => params.iter().chain([result]).copied().collect(),
        Type::Record { fields, extension } => fields.iter().map(|field| field.ty).chain(*extension).collect(),
        Type::Tuple { elements, extension } => elements.iter().chain(extension).copied().collect(),
        // A union is refused later, for the better reason.
        Type::Union { .. } | Type::Var(_) | Type::Wildcard | Type::Infer | Type::Error => Vec::new(),
    }
}

fn first_variable(module: &Module, ty: roc_can::TypeId) -> Option<roc_can::TypeId> {
    match module.types[ty].kind {
        roc_can::Type::Var(_) | roc_can::Type::Wildcard | roc_can::Type::Infer => Some(ty),
        _ => parts(module, ty).into_iter().find_map(|part| first_variable(module, part)),
    }
}

/// A hash table's parts must agree, or its code reads out of bounds. So C never gets to see or make them.
fn holds_table(checked: &Checked, module: &Module, ty: roc_can::TypeId, seen: &mut HashSet<DeclRef>) -> bool {
    if let roc_can::Type::Apply { decl, .. } = module.types[ty].kind
        && seen.insert(decl)
    {
        let home = &checked.program.module(decl.module).module;
        if [builtin_types::DICT, builtin_types::SET].contains(&decl)
            || matches!(home.decls[decl.decl].kind, DeclKind::Alias(body) | DeclKind::Opaque { payload: body, .. }
                if holds_table(checked, home, body, seen))
        {
            return true;
        }
    }
    parts(module, ty).into_iter().any(|part| holds_table(checked, module, part, seen))
}

/// Refuses the exports whose types hold anything that has no C form. The program's roots are the exports', in order.
pub(super) fn check_types(checked: &Checked, exports: &[Export], program: &Program) -> Result<(), Error> {
    let problem = |(export, root): (&Export, &roc_ir::Root)| {
        let mut seen = HashSet::new();
        let what = [root.arguments, root.result].into_iter().find_map(|ty| obstacle(&program.types, ty, &mut seen))?;
        let problem =
            refusal(export.def).also(module(checked).types[export.annotation].span, format!("this type holds {what}"));
        Some(problem.note("Numbers, Bool, Str, and lists, records and tuples of them can cross to C.").hint(
            "Expose a function that converts to those: a `Result` can become a record with an `ok : Bool` field.",
        ))
    };
    let problems: Vec<Diagnostic> = exports.iter().zip(&program.roots).filter_map(problem).collect();
    if problems.is_empty() { Ok(()) } else { Err(checked.error(problems)) }
}

fn obstacle(types: &Types, ty: TypeId, seen: &mut HashSet<TypeId>) -> Option<&'static str> {
    if !seen.insert(ty) {
        return None;
    }
    match &types[ty] {
        Type::Function { .. } => Some("a function"),
        Type::Data(data) if data.kind == DataKind::Union => Some("a tag union"),
        Type::Data(data) if data.kind == DataKind::Box => Some("a Box"),
        &Type::List(element) => {
            obstacle(types, element, seen).or((types.layout(element).size == 0).then_some("a list of empty records"))
        }
        _ => types.children(ty).find_map(|part| obstacle(types, part, seen)),
    }
}
