//! Finding recursion at ever bigger types, which could never be specialised.
//!
//! `recursion` refuses it within a group. But a call of a method, or of a function whose annotation is whole, ties no
//! group together, so this looks at the solved types of the whole module. A use passes each variable of the user on to
//! those of the used definition whose types then mention it. A cycle on which a type wraps the variable is endless:
//!
//! ```text
//! deep : a, U64 -> U64
//! deep = |x, n| deep([x], n - 1)      `a` is passed on to `a`, as `List(a)`
//! ```
//!
//! A cycle through a `where` clause or a local function is left to the specialiser's limit.

use roc_can::order::{Dependencies, component_of_each_node};
use roc_can::{DefBody, DefId, Expr, ExprId, Item, Module};
use roc_report::{Diagnostic, Span};
use rustc_hash::FxHashSet;

use crate::{ModuleTypes, Ty, Type, TypeGraph, explain};

/// The module must have no errors.
pub(super) fn endless_recursion(module: &Module, types: &ModuleTypes) -> Option<Diagnostic> {
    let (graph, mut passes, mut growing) = (&*types.graph, Dependencies::default(), Vec::new());
    for (expr, used) in recursive_uses(module, types) {
        for (variable, given) in bindings(graph, types.defs[used], types.exprs[expr]) {
            let wrapped = wrapped_variables(graph, given);
            wrapped.iter().chain([&given]).for_each(|part| passes.add_edge(part.index(), variable.index()));
            growing.extend(wrapped.into_iter().map(|part| (part, variable, expr, used)));
        }
    }
    growing.first()?;
    let component_of = component_of_each_node(&passes.sort(graph.len(), &[]), graph.len());
    let (.., expr, used) =
        growing.into_iter().find(|(from, to, ..)| component_of[from.index()] == component_of[to.index()])?;
    Some(explain::polymorphic_recursion(module.defs[used].name, module.exprs[expr].span))
}

/// Each use of a generic definition that leads back to the generic definition that it is in.
fn recursive_uses(module: &Module, types: &ModuleTypes) -> Vec<(ExprId, DefId)> {
    let is_generic = |def: DefId| module.defs[def].generalized && types.graph.is_generic(types.defs[def]);
    let mut bodies: Vec<(Span, DefId)> = (module.defs.iter())
        .filter_map(
            |(id, def)| if let DefBody::Expr(body) = def.body { Some((module.exprs[body].span, id)) } else { None },
        )
        .collect();
    bodies.sort_unstable();
    let uses = module.exprs.iter().filter_map(|(id, node)| {
        let used = match node.kind {
            Expr::Global(global) if global.module == module.id => global.def,
            Expr::Method { name, .. } => {
                let Type::Named { decl, .. } = types.graph[types.graph.resolve(*types.receivers.get(&id)?)] else {
                    return None;
                };
                let &Item::Defined { def, .. } = module.items.get(&(decl, name))? else { return None };
                def
            }
            _ => return None,
        };
        let &(body, user) = bodies[..bodies.partition_point(|(body, _)| *body <= node.span.at_end())].last()?;
        (body.contains(node.span) && is_generic(user) && is_generic(used)).then_some((user, id, used))
    });
    let (uses, mut calls): (Vec<_>, _) = (uses.collect(), Dependencies::default());
    uses.iter().for_each(|(user, _, used)| calls.add_edge(user.index(), used.index()));
    let component_of = component_of_each_node(&calls.sort(module.defs.len(), &[]), module.defs.len());
    let on_a_cycle =
        uses.into_iter().filter(|(user, _, used)| component_of[user.index()] == component_of[used.index()]);
    on_a_cycle.map(|(_, expr, used)| (expr, used)).collect()
}

/// What the variables of a definition's type stand for at a use, apart from those that extend a row.
fn bindings(graph: &TypeGraph, general: Ty, instance: Ty) -> Vec<(Ty, Ty)> {
    let (mut pending, mut seen, mut found) = (vec![(general, instance)], FxHashSet::default(), Vec::new());
    while let Some((general, instance)) = pending.pop() {
        let (general, instance) = (graph.resolve(general), graph.resolve(instance));
        let mut pair = |ours: &[Ty], theirs: &[Ty]| pending.extend(ours.iter().copied().zip(theirs.iter().copied()));
        match (&graph[general], &graph[instance]) {
            _ if general == instance || !graph.is_generic(general) || !seen.insert((general, instance)) => {}
            (Type::Var(_), _) => found.push((general, instance)),
            (Type::Named { args, .. }, Type::Named { args: given, .. }) => pair(args, given),
            (Type::Function { params, result, .. }, Type::Function { params: given, result: taken, .. }) => {
                pair(params, given);
                pair(&[*result], &[*taken]);
            }
            (Type::Tuple { elements, .. }, Type::Tuple { elements: given, .. }) => {
                let same = elements.iter().zip(given).filter(|(ours, theirs)| ours.0 == theirs.0);
                same.for_each(|(ours, theirs)| pair(&[ours.1], &[theirs.1]));
            }
            (Type::Record { fields, .. }, Type::Record { fields: given, .. }) => {
                let namesake = |name| given.binary_search_by_key(&name, |it| it.name).map(|at| given[at].ty);
                fields.iter().for_each(|field| pair(&[field.ty], namesake(field.name).ok().as_slice()));
            }
            (Type::Union { tags, .. }, Type::Union { tags: given, .. }) => {
                let namesake =
                    |name| given.binary_search_by_key(&name, |it| it.name).map_or(&[][..], |at| &given[at].payload);
                tags.iter().for_each(|tag| pair(&tag.payload, namesake(tag.name)));
            }
            _ => {}
        }
    }
    found
}

/// Those that the type is built around. The rest of a row is not among them, since each label can be added only once.
fn wrapped_variables(graph: &TypeGraph, ty: Ty) -> Vec<Ty> {
    let (mut parts, mut seen, mut found) = (Vec::new(), FxHashSet::default(), Vec::new());
    graph[graph.resolve(ty)].for_each_child(|child| parts.push(child));
    while let Some(part) = parts.pop() {
        match &graph[part] {
            _ if !graph.is_generic(part) || !seen.insert(part) => {}
            Type::Var(variable) => found.extend((variable.kind == crate::Kind::Any).then_some(part)),
            other => other.for_each_child(|child| parts.push(child)),
        }
    }
    found
}
