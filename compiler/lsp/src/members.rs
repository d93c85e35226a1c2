//! What may follow a dot: the names in a module, the items of a type, and the fields and tags of a value's type.

use crate::analysis::View;
use crate::describe::builtin_item;
use crate::names::{bare, resolved};
use roc_can::builtin_types::BOOL;
use roc_can::{DeclKind, DeclRef, Exposed, Global, Item, ModuleId, Name, Named, PROTOCOL};
use roc_types::{DeclarationKind, Lifting, Ty, Type, TypeGraph};

pub(crate) type Names = Vec<(Name, Named)>;

/// The declaration that the items of a type are listed under.
pub(crate) fn owner_of(graph: &TypeGraph, ty: Ty) -> Option<DeclRef> {
    if let Type::Named { decl, .. } = graph[graph.resolve(ty)] { Some(decl) } else { None }
}

/// Looks through aliases.
pub(crate) fn meant_by(view: View, decl: DeclRef) -> DeclRef {
    let types = &view.checked(decl.module).types;
    match types.decls[decl.decl].kind {
        DeclarationKind::Alias(ty) => owner_of(&types.graph, ty).unwrap_or(decl),
        _ => decl,
    }
}

pub(crate) fn members(view: View, named: Named) -> Names {
    match named {
        Named::Module(id) => exposed_by(view, id),
        Named::BuiltinModule(module) => {
            let public = module.symbols().filter(|symbol| !symbol.row().is_hidden());
            public.map(|symbol| (Name::new(symbol.row().name), Named::Value(Global::builtin(symbol)))).collect()
        }
        Named::Type(decl) if is_namespace(view, decl) => exposed_by(view, decl.module),
        Named::Type(decl) if has_methods(view) => {
            let owner = meant_by(view, decl);
            let home = &view.checked(owner.home_of_items()).module;
            // The library does not say which of its nested types are public.
            let nested =
                home.decls.iter().filter(|(_, it)| it.parent == Some(owner) && view.text(it.span) == it.name.as_str());
            let nested =
                nested.filter(|_| !home.id.is_stdlib()).map(|(id, it)| (it.name, Named::Type(home.decl_ref(id))));
            items(view, owner)
                .map(|(name, _)| (name, resolved(view, Named::Method(Some(owner), name))))
                .chain(nested)
                .collect()
        }
        Named::Type(_) | Named::Local(_) | Named::Value(_) | Named::Method(..) => Vec::new(),
    }
}

/// Whether it only stands for a module that lists its names in a header.
fn is_namespace(view: View, decl: DeclRef) -> bool {
    !decl.module.is_stdlib() && matches!(view.checked(decl.module).module.decls[decl.decl].kind, DeclKind::Primitive)
}

fn has_methods(view: View) -> bool {
    !view.module.dialect.rules().abilities
}

fn exposed_by(view: View, id: ModuleId) -> Names {
    let module = &view.checked(id).module;
    let named = |exposed: &Exposed| match *exposed {
        Exposed::Value(def) => (Name::new(bare(&module.defs[def].name)), Named::Value(module.global(def))),
        Exposed::Decl(decl) => (module.decls[decl].name, Named::Type(module.decl_ref(decl))),
    };
    module.exposed.iter().map(named).collect()
}

/// Those that a program can name.
fn items(view: View<'_>, owner: DeclRef) -> impl Iterator<Item = (Name, &Item)> {
    let own = view.checked(owner.home_of_items()).module.items.iter().filter(move |((of, _), _)| *of == owner);
    own.map(|(&(_, name), item)| (name, item)).filter(move |&(name, item)| {
        !owner.module.is_stdlib() || matches!(item, Item::Derived) || builtin_item(view, owner, name).is_some()
    })
}

/// The items that can be called on a value of this type, or for a variable, the methods that it is known to have.
pub(crate) fn methods(view: View, ty: Ty) -> Names {
    let graph = &view.types.graph;
    match (&graph[graph.resolve(ty)], has_methods(view)) {
        (&Type::Named { decl: owner, .. }, true) => {
            let types = &view.checked(owner.home_of_items()).types;
            let takes_one = |item: &Item| {
                let &Item::Defined { def, .. } = item else { return true };
                let Type::Function { params, .. } = &types.graph[types.graph.unalias(types.defs[def])] else {
                    return false;
                };
                params.first().is_some_and(|&first| match types.graph[types.graph.resolve(first)] {
                    Type::Named { decl, .. } => decl == owner,
                    ref other => matches!(other, Type::Var(_)),
                })
            };
            let callable = items(view, owner).filter(|(_, item)| takes_one(item));
            callable.map(|(name, _)| (name, resolved(view, Named::Method(Some(owner), name)))).collect()
        }
        (Type::Var(variable), true) => {
            let names =
                variable.methods.iter().map(|method| method.name).filter(|&name| !PROTOCOL.is_for_literal(name));
            names.map(|name| (name, Named::Method(None, name))).collect()
        }
        _ => Vec::new(),
    }
}

/// The backing of a nominal type, if this module can see it.
fn backing(view: View<'_>, decl: DeclRef) -> Option<(&TypeGraph, &Type)> {
    let types = &view.checked(decl.module).types;
    let DeclarationKind::Opaque { payload, lifting, .. } = types.decls[decl.decl].kind else { return None };
    let is_visible = lifting == Lifting::Everywhere || lifting == Lifting::InItsModule && decl.module == view.module.id;
    is_visible.then(|| (&*types.graph, &types.graph[types.graph.unalias(payload)]))
}

fn shape(view: View<'_>, ty: Ty) -> Option<(&TypeGraph, &Type)> {
    let graph = &*view.types.graph;
    match &graph[graph.unalias(ty)] {
        &Type::Named { decl, .. } => backing(view, decl),
        other => Some((graph, other)),
    }
}

/// Each field or element, with its type.
pub(crate) fn fields(view: View, ty: Ty) -> Vec<(String, String)> {
    let print = |graph, ty| roc_types::print_type(view.module.dialect, graph, ty);
    match shape(view, ty) {
        Some((graph, Type::Record { fields, .. })) => {
            fields.iter().map(|it| (it.name.to_string(), print(graph, it.ty))).collect()
        }
        Some((graph, Type::Tuple { elements, .. })) => {
            elements.iter().map(|&(at, ty)| (at.to_string(), print(graph, ty))).collect()
        }
        _ => Vec::new(),
    }
}

/// Each tag that a value of this type may be, with its payload.
pub(crate) fn tags(view: View, ty: Ty) -> Vec<(String, String)> {
    owner_of(&view.types.graph, ty).map_or_else(|| tags_in(view, shape(view, ty)), |decl| tags_of(view, decl))
}

pub(crate) fn tags_of(view: View, decl: DeclRef) -> Vec<(String, String)> {
    match decl {
        BOOL if view.module.dialect.rules().bool_is_a_union => {
            ["False", "True"].map(|it| (it.into(), it.into())).into()
        }
        _ => tags_in(view, backing(view, decl)),
    }
}

fn tags_in(view: View, shape: Option<(&TypeGraph, &Type)>) -> Vec<(String, String)> {
    let Some((graph, Type::Union { tags, .. })) = shape else { return Vec::new() };
    let describe =
        |tag: &roc_types::Tag| match roc_types::print_types(view.module.dialect, graph, &tag.payload).join(", ") {
            payload if payload.is_empty() => (tag.name.to_string(), tag.name.to_string()),
            payload => (tag.name.to_string(), format!("{}({payload})", tag.name)),
        };
    tags.iter().map(describe).collect()
}
