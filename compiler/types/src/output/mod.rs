//! What inference hands on: the types of a module, its interface, and the checked program.
//!
//! # Specialising
//!
//! A specialisation binds variables of a module's [`TypeGraph`] to concrete types. A variable that it does not bind
//! takes the default of its [`Kind`].
//!
//! - **A use of a definition** (any top-level one, or a generalised local) has the instantiated type in
//!   [`ModuleTypes::exprs`]. Matching the definition's type against that binds its variables; a local also keeps the
//!   bindings around it. Top-level values may have variables too, which other modules choose.
//! - **Rows.** An extension is bound to the entries that its row does not list. A field's presence is bound to whether
//!   the concrete record has the field. A pattern's default is used when the concrete record lacks its field.
//! - **Widening.** The body of an annotated function builds exactly the unions of its annotation, but a use may have
//!   more tags in them: anywhere in the result, through records, tuples, tags, `List` and the results of functions, but
//!   never through opaque types, `Box` or parameters. So matching ignores extra tags at a closed union. Where the
//!   definition's specialised type then differs from the use's, the value has to be converted. Where that would not
//!   do, the definition's type has an extension variable instead, even if it is a top-level value.
//! - **A member of an ability** is dispatched on the type that matching gives its variable ([`DeclarationKind::Ability`]). For an
//!   opaque type with an implementation, it is then a use of that definition, at the member's instantiated type
//!   (matched and widened as above). Any other type has the ability by derivation, or is a default that no value has.
//! - **A method** is the item of that name of the type in [`ModuleTypes::receivers`], used at the method's own type.
//!   A structural type has the derived ones. Any other type is a default that no value has.
//! - **Variables that only methods mention** are not bound by matching. [`crate::Solver`] says what they are.
//! - **A structural type may stand for a nominal one** whose backing it is, and the reverse, at any depth. Both have
//!   one layout.
//! - **A closed union may be narrower than its place** where it is returned, is the payload of a tag, or is the value
//!   of a branch. It has to be converted there.
//! - **A literal** fits its type unless that is a variable of an annotation, or it is a fraction too big for `Dec`.
//! - **Patterns** are exhaustive, but may leave out tags with a payload that has no values.

mod graph;

use std::sync::Arc;

pub use graph::*;
use roc_can::{
    DeclId, DeclRef, DefId, DefOrigin, Dialect, ExprId, Global, IdVec, Item, Items, LocalId, Module, ModuleId, Name,
    PatternId,
};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::print_type;

/// The type of everything in a [`Module`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ModuleTypes {
    pub graph: Arc<TypeGraph>,
    pub exprs: IdVec<ExprId, Ty>,
    pub patterns: IdVec<PatternId, Ty>,
    pub locals: IdVec<LocalId, Ty>,
    pub defs: IdVec<DefId, Ty>,
    /// For each [`roc_can::Expr::Method`], the type whose item it is.
    pub receivers: FxHashMap<ExprId, Ty>,
    /// For each [`roc_can::Expr::Error`] of which something is expected, that type. An editor completes from it.
    pub holes: FxHashMap<ExprId, Ty>,
    /// By the body of a top-level definition: the unannotated functions that it used before they were generalised. It
    /// shares their variables, even those that its own type does not mention.
    pub companions: FxHashMap<ExprId, Vec<DefId>>,
    /// As in the module's [`Interface`], but in this graph.
    pub signatures: IdVec<DefId, Signature>,
    pub decls: IdVec<DeclId, Declaration>,
    /// For each formatter, the types of `Inspect.list`, `set` and `dict`, with the state that it chooses for the walker.
    pub walking_members: Vec<(DeclRef, Global, Ty)>,
}

/// All that checking another module needs of this one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Interface {
    /// The module's name.
    pub name: Name,
    pub graph: Arc<TypeGraph>,
    pub defs: IdVec<DefId, Signature>,
    pub decls: IdVec<DeclId, Declaration>,
    pub items: Arc<Items>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Signature {
    pub name: Name,
    /// [`Type::Error`] if no other module can reach the definition.
    pub ty: Ty,
    /// It is an annotated function, so its uses may widen the unions in its result.
    pub widens: bool,
    /// For a row's name: the variables of its annotation, of which [`roc_can::Item::Defined`] may fix the first.
    pub family: Vec<Ty>,
}

/// An alias, an opaque type, a primitive or an ability.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Declaration {
    pub name: Name,
    /// Variables, which the arguments of a [`Type::Named`] replace.
    pub params: Vec<Ty>,
    pub kind: DeclarationKind,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum DeclarationKind {
    Alias(Ty),
    /// The payload mentions no variable but the parameters.
    Opaque {
        payload: Ty,
        implements: Vec<Implementation>,
        lifting: Lifting,
        /// The fields that a construction may leave out, with the functions that give their values.
        defaults: Vec<(Name, DefId)>,
    },
    Primitive,
    /// Each member, with the variable of its type that it is dispatched on.
    Ability {
        members: Vec<(DefId, Ty)>,
    },
}

/// Where a record or a union may stand for a type that has it as its payload.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lifting {
    #[default]
    Nowhere,
    InItsModule,
    Everywhere,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Implementation {
    pub ability: DeclRef,
    /// Each member with its definition. `None` derives the ability from the payload.
    pub members: Option<Vec<(Global, Global)>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CheckedModule {
    pub module: Module,
    pub types: ModuleTypes,
}

impl CheckedModule {
    /// The type of a definition as its author sees it: without the argument that holds the module's parameters.
    pub fn print_def(&self, dialect: Dialect, id: DefId) -> String {
        let (def, graph, ty) = (&self.module.defs[id], &*self.types.graph, self.types.defs[id]);
        let (DefOrigin::Parameterized, Type::Function { params, result, effect }) = (def.origin, &graph[ty]) else {
            return print_type(dialect, graph, ty);
        };
        let written = &params[..params.len() - 1];
        if written.is_empty() {
            return print_type(dialect, graph, *result);
        }
        let function = Type::Function { params: written.to_vec(), result: *result, effect: *effect };
        let nodes = graph.ids().map(|ty| graph[ty].clone()).chain([function]);
        print_type(dialect, &TypeGraph::new(nodes.collect()), Ty(graph.len() as u32))
    }

    /// An interface over the module's whole graph.
    pub(crate) fn interface(&self) -> Interface {
        let (module, types) = (&self.module, &self.types);
        let (defs, decls) = (types.signatures.clone(), types.decls.clone());
        Interface { name: module.name, graph: Arc::clone(&types.graph), defs, decls, items: Arc::clone(&module.items) }
    }
}

/// The checked modules of a program, by id.
#[derive(Clone, Debug)]
pub struct Program {
    stdlib: fn(ModuleId) -> &'static CheckedModule,
    others: Vec<Option<Arc<CheckedModule>>>,
}

impl Program {
    /// `stdlib` is called whenever one of its modules is needed, and not before.
    pub fn new(stdlib: fn(ModuleId) -> &'static CheckedModule) -> Program {
        Program { stdlib, others: Vec::new() }
    }

    /// Adds a module, or replaces the one with its id.
    pub fn insert(&mut self, checked: Arc<CheckedModule>) {
        let index = checked.module.id.index();
        if self.others.len() <= index {
            self.others.resize(index + 1, None);
        }
        self.others[index] = Some(checked);
    }

    pub fn get(&self, id: ModuleId) -> Option<&CheckedModule> {
        if id.is_stdlib() { Some((self.stdlib)(id)) } else { self.others.get(id.index())?.as_deref() }
    }

    pub fn module(&self, id: ModuleId) -> &CheckedModule {
        self.get(id).expect("a program has every module that its modules refer to")
    }

    /// A program never mixes dialects.
    pub fn dialect(&self) -> Dialect {
        self.others.iter().flatten().next_back().map_or_else(Dialect::default, |checked| checked.module.dialect)
    }

    /// The item of this name of a nominal type, or of the number type whose marker `owner` is.
    pub fn item(&self, owner: DeclRef, name: Name) -> Option<&Item> {
        self.module(owner.home_of_items()).module.items.get(&(owner, name))
    }

    /// Every module but the standard library, in the order of their ids.
    pub fn modules(&self) -> impl Iterator<Item = &Arc<CheckedModule>> {
        self.others.iter().flatten()
    }
}
