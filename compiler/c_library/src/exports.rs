//! Which definitions a library exports, and why one cannot be.

use roc_can::{Decl, DeclKind, DeclRef, Def, Dialect, Exposed, Module, Name, PROTOCOL, builtin_types};
use roc_ir::{DataKind, Program, Type, TypeId, Types};
use roc_mono::{Entry, Root};
use roc_pipeline::{Checked, Error};
use roc_report::Diagnostic;
use std::collections::{HashMap, HashSet};

pub(super) struct Export<'a> {
    pub def: &'a Def,
    /// Without the type that it is an item of.
    pub name: &'a str,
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
        let Some(name) = exported_name(module, def) else { continue };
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
        } else if let Some(sealed) = sealed_part(checked, module, annotation.ty, &mut HashSet::new()) {
            let problem = refusal(def).also(module.types[annotation.ty].span, format!("this type holds a `{sealed}`"));
            problems.push(problem.hint("Expose a function that converts it, as `to_list` and `from_list` do."));
        }
        let root = Root { name: format!("roc_export_{index}"), entry: Entry::Definition(module.global(id)) };
        exports.push(Export { def, name, annotation: annotation.ty, root });
    }
    if !problems.is_empty() {
        return Err(checked.error(problems));
    }
    if exports.is_empty() {
        return Err(Error::Refused(match module.dialect {
            Dialect::Classic => "a library needs a module whose header exposes at least one function".to_owned(),
            Dialect::V01 => format!("a library needs a function among the items of `{}`", own_name(module)),
        }));
    }
    Ok(exports)
}

fn own_name(module: &Module) -> &str {
    module.name.as_str().rsplit('.').next().unwrap_or_default()
}

/// `None` for an item of a nested type, and for a method that is only there for the language to call.
fn exported_name<'a>(module: &Module, def: &'a Def) -> Option<&'a str> {
    let Some((owner, item)) = def.name.as_str().rsplit_once('.') else { return Some(def.name.as_str()) };
    let method = Name::new(item);
    let is_for_the_language = PROTOCOL.is_for_literal(method)
        || [PROTOCOL.to_hash, PROTOCOL.parser_for, PROTOCOL.encoder_for].contains(&method);
    (owner == own_name(module) && !is_for_the_language).then_some(item)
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

/// The parts of a hash table, or of another opaque type of the library, must agree, or its code reads out of bounds. So
/// C never gets to see or make them.
fn sealed_part(checked: &Checked, module: &Module, ty: roc_can::TypeId, seen: &mut HashSet<DeclRef>) -> Option<Name> {
    if let roc_can::Type::Apply { decl, .. } = module.types[ty].kind
        && seen.insert(decl)
    {
        let home = &checked.program.module(decl.module).module;
        let Decl { name, kind, span, .. } = &home.decls[decl.decl];
        let is_sealed = matches!(kind, DeclKind::Nominal { opaque: true, .. }) && roc_load::is_builtin_file(span.file);
        if is_sealed || [builtin_types::DICT, builtin_types::SET].contains(&decl) {
            return Some(*name);
        } else if let Some(sealed) = body_of(kind).and_then(|body| sealed_part(checked, home, body, seen)) {
            return Some(sealed);
        }
    }
    parts(module, ty).into_iter().find_map(|part| sealed_part(checked, module, part, seen))
}

/// What a declared type stands for or wraps.
pub(super) fn body_of(kind: &DeclKind) -> Option<roc_can::TypeId> {
    match *kind {
        DeclKind::Alias(body) | DeclKind::Opaque { payload: body, .. } | DeclKind::Nominal { backing: body, .. } => {
            Some(body)
        }
        DeclKind::Primitive | DeclKind::Ability { .. } => None,
    }
}

/// Refuses the exports whose types hold anything that has no C form. The program's roots are the exports', in order.
pub(super) fn check_types(checked: &Checked, exports: &[Export], program: &Program) -> Result<(), Error> {
    let problem = |(export, root): (&Export, &roc_ir::Root)| {
        let mut seen = HashMap::new();
        let what = [root.arguments, root.result].into_iter().find_map(|ty| obstacle(&program.types, ty, &mut seen))?;
        let problem =
            refusal(export.def).also(module(checked).types[export.annotation].span, format!("this type holds {what}"));
        Some(problem.note("Numbers, Bool, Str, and lists, records and tuples of them can cross to C.").hint(
            "Expose a function that converts to those: a success or an error can become a record with an `ok : Bool` field.",
        ))
    };
    let problems: Vec<Diagnostic> = exports.iter().zip(&program.roots).filter_map(problem).collect();
    if problems.is_empty() { Ok(()) } else { Err(checked.error(problems)) }
}

/// `seen` says of each type whether its parts are still being looked at.
fn obstacle(types: &Types, ty: TypeId, seen: &mut HashMap<TypeId, bool>) -> Option<&'static str> {
    if let Some(&is_inside) = seen.get(&ty) {
        return is_inside.then_some("a type that holds itself");
    }
    seen.insert(ty, true);
    let found = match &types[ty] {
        Type::Function { .. } => Some("a function"),
        Type::Data(data) if data.kind == DataKind::Union => Some("a tag union"),
        Type::Data(data) if data.kind == DataKind::Box => Some("a Box"),
        &Type::List(element) => {
            obstacle(types, element, seen).or((types.layout(element).size == 0).then_some("a list of empty records"))
        }
        _ => types.children(ty).find_map(|part| obstacle(types, part, seen)),
    };
    seen.insert(ty, false);
    found
}
