//! What a method means at a type, and the abilities that a nominal type has by way of its methods.

use crate::derive::Helper;
use crate::emit::{Emitter, Value, types_of};
use crate::resolve::{Callable, Resolved};
use crate::types::{Head, Ty};
use crate::worklist::Specializer;
use roc_can::builtin_types::v01::{DERIVED, TRY};
use roc_can::{DeclRef, DefBody, Global, Item, Name, PROTOCOL, Reflection};
use roc_registry::Symbol;

impl Specializer<'_> {
    pub fn method(&mut self, receiver: Ty, name: Name, wanted: Ty) -> Resolved {
        if let Head::Abstract(_) = self.typing.table.head(receiver) {
            return self.primitive(Callable::Hosted(name), wanted);
        }
        let derived = || self.item(DERIVED, name).filter(|_| PROTOCOL.is_derivable(name));
        let is_map = name == PROTOCOL.map || name == PROTOCOL.map_effectful;
        match (self.own_method(receiver, name).or_else(derived), Reflection::named(name)) {
            (Some(item), _) => self.resolve(item, wanted),
            (None, Some(reflection)) => self.reflect(receiver, reflection, wanted),
            _ if is_map && receiver != Ty::UNIT => self.derived(Helper::Map, wanted),
            _ => self.crash(&format!("Nothing in the program says which type's `{name}` to use here"), wanted),
        }
    }

    /// The definition of a method that the type does not derive.
    pub fn own_method(&self, receiver: Ty, name: Name) -> Option<Global> {
        self.item(self.typing.table.head(receiver).declaration()?, name)
    }

    fn item(&self, owner: DeclRef, name: Name) -> Option<Global> {
        match self.checked.item(owner, name)? {
            Item::Defined { def, .. } => Some(Global { module: owner.home_of_items(), def: *def }),
            Item::Derived => None,
        }
    }

    /// One of the library's functions for generated code.
    pub fn derived_item(&mut self, name: &str, wanted: Ty) -> Resolved {
        let item = self.item(DERIVED, Name::new(name)).unwrap_or_else(|| panic!("the library has `Derived.{name}`"));
        self.resolve(item, wanted)
    }

    /// A row under its name in Roc 0.1, where a function with no parameters stands for one that takes `{}`.
    pub fn row(&mut self, symbol: Symbol, wanted: Ty) -> Resolved {
        let row = Global::builtin(symbol);
        let types = &self.checked.module(row.module).types;
        let has_params =
            matches!(&types.graph[types.defs[row.def]], roc_types::Type::Function { params, .. } if !params.is_empty());
        if has_params && self.typing.table.parts(wanted).len() == 1 {
            return self.derived(Helper::WithUnit(symbol), wanted);
        }
        self.resolve(row, wanted)
    }

    /// `Eq` or `Hash` of a nominal type that has a method of its own for it.
    pub fn member_by_method(&mut self, member: Global, subject: Ty, wanted: Ty) -> Option<Resolved> {
        // `Try` has the methods of its backing, and may spell them with these very members.
        self.typing.nominal(subject).filter(|&(decl, ..)| decl != TRY)?;
        let symbol = member.symbol()?;
        let item =
            self.own_method(subject, if symbol == Symbol::BOOL_IS_EQ { PROTOCOL.is_eq } else { PROTOCOL.to_hash })?;
        match symbol {
            _ if self.checked.module(item.module).module.defs[item.def].body == DefBody::Row(symbol) => None,
            Symbol::BOOL_IS_EQ => Some(self.resolve(item, wanted)),
            Symbol::HASH_HASH => Some(self.derived(Helper::HashByMethod, wanted)),
            _ => None,
        }
    }
}

impl Emitter<'_, '_> {
    pub fn call_method(&mut self, receiver: Ty, name: Name, args: &[Value], result: Ty) -> Value {
        let ty = self.cx.typing.table.function(&types_of(args), result);
        let resolved = self.cx.method(receiver, name, ty);
        self.call(resolved, &[], args, result)
    }
}
