//! Binds each op to its emitter.
//!
//! An op row becomes a function that takes the emitter as a pointer whose type is the row's uniqueness signature,
//! spelled in `roc_registry::handle`'s types. Code generation can reach an emitter only through that function.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::{ident, shown_at, variant};
use crate::signature::{Attr, Mode, Position, Signature, Type};
use crate::table::{Implementation, Row, Table};

pub fn generate(table: &Table) -> TokenStream {
    let ops = table.rows.iter().filter_map(|row| match &row.implementation {
        Implementation::Op(op) => Some((row, &op.signature)),
        _ => None,
    });
    let names = ops.clone().map(|(row, _)| ident(&row.op_name()));
    let bindings = ops.map(|(row, signature)| shown_at(row.span, binding(row, signature)));
    quote! {
        #[doc(hidden)]
        #[allow(clippy::type_complexity)]
        pub mod op_rows {
            use crate::handle::*;
            #(#bindings)*
        }
        #[doc(hidden)]
        #[macro_export]
        macro_rules! dispatch_over_all_ops {
            ($($arguments:tt)*) => { $crate::dispatch_op!(@ops [#(#names)*] $($arguments)*) };
        }
    }
}

fn binding(row: &Row, signature: &Signature) -> TokenStream {
    let mut speller = Speller { variables: Vec::new() };
    let params = speller.positions(&signature.params);
    let result = speller.position(&signature.result);
    let (name, indices) = (ident(&row.rust_name()), 0..params.len());
    quote! {
        pub fn #name<E>(emitter: fn(&mut E, #(#params),*) -> #result, context: &mut E, _slots: &[Slot]) -> alloc::vec::Vec<Slot> {
            Handles::slots(&emitter(context, #(Handle::from_slot(_slots[#indices])),*))
        }
    }
}

/// Spells types as handles, naming the type variables `A`, `B`, `C` in the order in which they appear.
struct Speller<'a> {
    variables: Vec<&'a str>,
}

impl<'a> Speller<'a> {
    fn positions(&mut self, positions: &'a [Position]) -> Vec<TokenStream> {
        positions.iter().map(|position| self.position(position)).collect()
    }

    fn position(&mut self, position: &'a Position) -> TokenStream {
        self.handle(position.mode.unwrap_or(Mode::Own), &position.ty)
    }

    fn handle(&mut self, mode: Mode, ty: &'a Type) -> TokenStream {
        match ty {
            Type::Tuple(parts) => {
                let parts = parts.iter().map(|part| self.handle(mode, part));
                quote!((#(#parts),*))
            }
            Type::Function(callback) => {
                let (params, result) = (self.positions(&callback.params), self.position(&callback.result));
                quote!(Callback<(#(#params,)*), #result>)
            }
            _ if ty.is_counted() => {
                let (mode, marker) = (variant(mode), self.marker(ty));
                quote!(#mode<#marker>)
            }
            _ => self.marker(ty),
        }
    }

    fn marker(&mut self, ty: &'a Type) -> TokenStream {
        let (name, inner) = match ty {
            Type::Scalar(name) => (ident(name), None),
            Type::Number(family, variable) => (ident(family), Some(self.variable(variable).into_token_stream())),
            Type::Str(_) => (ident("Str"), None),
            Type::Var(_, name) => (self.variable(name), None),
            Type::List(_, element) => (ident("List"), Some(self.marker(element))),
            Type::Box(_, content) => (ident("Boxed"), Some(self.marker(content))),
            Type::Tuple(parts) => {
                let parts = parts.iter().map(|part| self.marker(part));
                return quote!((#(#parts),*));
            }
            Type::Function(_) => return self.handle(Mode::Borrow, ty),
        };
        let arguments: Vec<_> =
            inner.into_iter().chain(ty.attr().map(|attr| attribute(attr).into_token_stream())).collect();
        if arguments.is_empty() { quote!(#name) } else { quote!(#name<#(#arguments),*>) }
    }

    fn variable(&mut self, name: &'a str) -> Ident {
        if name == "*" {
            return ident("Any");
        }
        if !self.variables.contains(&name) {
            self.variables.push(name);
        }
        let letter = ('A'..).zip(&self.variables).find(|(_, variable)| **variable == name);
        ident(&letter.expect("the variable was just recorded").0.to_string())
    }
}

fn attribute(attr: Attr) -> Ident {
    match attr {
        Attr::Unique | Attr::Shared => variant(attr),
        Attr::Var(index) => ident(&char::from(b'U' + index).to_string()),
    }
}
