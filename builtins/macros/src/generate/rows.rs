//! The rows as data, with their modules, symbols and ops.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::{constant, ident, option, symbol, variant};
use crate::cursor::location;
use crate::names::camel_case;
use crate::roc_type::Dialect;
use crate::role::Role;
use crate::signature::{Attr, Mode, Position, Type};
use crate::table::{Implementation, Primitive, Row, Table};

pub fn generate(table: &Table) -> TokenStream {
    let (count, rows) = (table.rows.len(), table.rows.iter().map(|it| row(it, table)));
    let rows = quote!(pub(crate) static ROWS: [Row; #count] = [#(#rows),*];);
    TokenStream::from_iter([modules(table), symbols(table), ops(table), rows])
}

fn module(name: &str) -> Ident {
    ident(&name.replace('.', ""))
}

fn modules(table: &Table) -> TokenStream {
    let (mut names, mut classic) = (Vec::new(), Vec::new());
    for row in &table.rows {
        if !names.contains(&&row.module) {
            names.push(&row.module);
            classic.extend((row.dialect() == Dialect::Classic).then(|| module(&row.module)));
        }
    }
    let variants = names.iter().map(|name| module(name));
    quote! {
        /// A module of the standard library, or a type of `stdlib/v01` that has definitions.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
        pub enum Module { #(#variants),* }
        impl Module {
            /// Those that classic programs have.
            pub const ALL: &[Module] = &[#(Module::#classic),*];
            pub fn name(self) -> &'static str { [#(#names),*][self as usize] }
        }
    }
}

fn symbols(table: &Table) -> TokenStream {
    let constants = (0u16..).zip(&table.rows).map(|(index, row)| {
        let (doc, constant) = (format!("`{}`", row.qualified_name()), constant(row));
        quote!(#[doc = #doc] pub const #constant: Symbol = Symbol(#index);)
    });
    let classic = table.rows.iter().filter(|row| row.dialect() == Dialect::Classic);
    let classic_count = classic.clone().count();
    let arms = classic.map(|row| {
        let mut spellings = vec![row.name.clone(), camel_case(&row.name)];
        spellings.dedup();
        let (module, constant) = (module(&row.module), constant(row));
        quote!((Module::#module, #(#spellings)|*) => Some(Symbol::#constant),)
    });
    quote! {
        impl Symbol {
            #(#constants)*
            /// How many symbols come before those that `stdlib/v01` defines.
            pub const CLASSIC_COUNT: usize = #classic_count;
            /// The builtin with this classic name, in snake case or in camel case. A hidden name starts with its `#`.
            pub fn lookup(module: Module, name: &str) -> Option<Symbol> {
                match (module, name) { #(#arms)* _ => None }
            }
        }
    }
}

fn ops(table: &Table) -> TokenStream {
    let ops = table.rows.iter().filter(|row| matches!(row.implementation, Implementation::Op(_)));
    let (variants, constants) = (ops.clone().map(|row| ident(&row.op_name())), ops.map(constant));
    quote! {
        /// An operation that code generation emits inline.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
        pub enum LowLevel { #(#variants),* }
        impl LowLevel {
            /// The builtin that this op implements.
            pub const fn symbol(self) -> Symbol { [#(Symbol::#constants),*][self as usize] }
        }
    }
}

fn row(row: &Row, table: &Table) -> TokenStream {
    let Row { name, signature, doc, .. } = row;
    let (module, location, example) = (module(&row.module), location(row.span), option(row.example.as_ref()));
    let role = option(row.role.as_ref().map(|(it, _)| role(it, table)));
    let facts = row.primitive().map(primitive);
    let implementation = match &row.implementation {
        Implementation::Op(op) => {
            let op = ident(&op.name);
            quote!(Op(LowLevel::#op, #facts))
        }
        Implementation::Runtime(Primitive { name, .. }) => quote!(Runtime(#name, #facts)),
        Implementation::Stdlib => quote!(Stdlib),
        Implementation::Member(ability) => quote!(Member(#ability)),
        Implementation::V01Stdlib => quote!(V01Stdlib),
    };
    quote! {
        Row {
            module: Module::#module, name: #name, signature: #signature, doc: #doc, example: #example,
            location: #location, implementation: Implementation::#implementation, role: #role,
        }
    }
}

fn role(role: &Role, table: &Table) -> TokenStream {
    let role = match role {
        Role::Fold(fold) => {
            let (direction, stop, is_effectful) = (variant(fold.direction), variant(fold.stop), fold.is_effectful);
            quote!(Fold(Fold { direction: Direction::#direction, stop: Stop::#stop, is_effectful: #is_effectful }))
        }
        Role::Map { with_index } => quote!(Map { with_index: #with_index }),
        Role::Constant(value) => quote!(Constant(#value)),
        Role::Checked { wrapping: (module, name) } => {
            let wrapping = symbol(table, module, name);
            quote!(Checked { wrapping: #wrapping })
        }
        plain => variant(plain).into_token_stream(),
    };
    quote!(Role::#role)
}

fn primitive(Primitive { signature, failure, source, .. }: &Primitive) -> TokenStream {
    let result_mode = if signature.result.mode == Some(Mode::View) { quote!(View) } else { quote!(Owned) };
    let (uniqueness, failure) = (source.text(), variant(failure));
    let (params, result) = (params(&signature.params), uniq_type(&signature.result.ty));
    quote! {
        &Primitive {
            uniqueness: #uniqueness, params: #params, result: #result, result_mode: ResultMode::#result_mode,
            failure: Failure::#failure,
        }
    }
}

fn params(params: &[Position]) -> TokenStream {
    let modes = params.iter().map(|param| variant(param.mode.unwrap_or(Mode::Borrow)));
    let types = params.iter().map(|param| uniq_type(&param.ty));
    quote!(&[#(Param { mode: Mode::#modes, ty: #types }),*])
}

fn uniq_type(ty: &Type) -> TokenStream {
    let attr = ty.attr().map(|attr| match attr {
        Attr::Unique => quote!(Attr::Unique),
        Attr::Shared => quote!(Attr::Shared),
        Attr::Var(index) => quote!(Attr::Var(#index)),
    });
    let (name, parts) = match ty {
        Type::Scalar(name) if name == "Bool" => ("Scalar", vec![quote!(Scalar::Bool)]),
        Type::Scalar(name) => {
            let number = ident(name);
            ("Scalar", vec![quote!(Scalar::Number(NumberType::#number))])
        }
        Type::Number(..) => ("Scalar", vec![quote!(Scalar::Generic)]),
        Type::Str(_) => ("Str", vec![]),
        Type::Var(..) => ("Var", vec![]),
        Type::List(_, element) => ("List", vec![borrowed(element)]),
        Type::Box(_, content) => ("Box", vec![borrowed(content)]),
        Type::Tuple(parts) => {
            let parts = parts.iter().map(uniq_type);
            ("Tuple", vec![quote!(&[#(#parts),*])])
        }
        Type::Function(callback) => ("Function", vec![params(&callback.params), borrowed(&callback.result.ty)]),
    };
    let (name, fields) = (ident(name), attr.into_iter().chain(parts));
    quote!(UniqType::#name(#(#fields),*))
}

fn borrowed(ty: &Type) -> TokenStream {
    let ty = uniq_type(ty);
    quote!(&#ty)
}
