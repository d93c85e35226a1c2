//! The table's other lists as data: number types, 0.1 names and operators.

use proc_macro2::TokenStream;
use quote::quote;

use super::{ident, symbol, variant};
use crate::check::OPERATOR_CHARS;
use crate::cursor::location;
use crate::roc_type::Dialect;
use crate::table::{Meaning, Table};

pub fn generate(table: &Table) -> TokenStream {
    TokenStream::from_iter([numbers(table), v01_names(table), operators(table)])
}

fn numbers(table: &Table) -> TokenStream {
    let numbers = &table.numbers.all;
    let variants: Vec<_> = numbers.iter().map(|number| ident(&number.name)).collect();
    let names = numbers.iter().map(|number| &number.name);
    let suffixes = numbers.iter().map(|number| number.name.to_lowercase());
    let kinds = numbers.iter().map(|number| variant(number.kind));
    let (count, widths) = (numbers.len(), numbers.iter().map(|number| number.bits));
    quote! {
        /// A number type of either dialect.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub enum NumberType { #(#variants),* }
        impl NumberType {
            pub const ALL: [NumberType; #count] = [#(NumberType::#variants),*];
            pub const fn name(self) -> &'static str { [#(#names),*][self as usize] }
            /// The name in lower case, as in `1u8` and `to_u8`.
            pub const fn suffix(self) -> &'static str { [#(#suffixes),*][self as usize] }
            pub const fn kind(self) -> NumberKind { [#(NumberKind::#kinds),*][self as usize] }
            pub const fn bits(self) -> u8 { [#(#widths),*][self as usize] }
        }
        macro_rules! with_number_types {
            ($each:ident) => { $each! { #(#variants;)* } };
        }
        pub(crate) use with_number_types;
    }
}

fn v01_names(table: &Table) -> TokenStream {
    let mut entries = Vec::new();
    for (index, row) in (0u16..).zip(&table.rows) {
        for spelling in &row.v01 {
            let (written, location) = (spelling.signature.text(), location(spelling.span));
            for it in &spelling.names {
                let (owner, name, signature) = (&it.owner, &it.name, it.fill_in(&written));
                let doc = it.fill_in(spelling.doc.as_ref().unwrap_or(&row.doc));
                let example =
                    it.fill_in(spelling.example.as_ref().or(row.example.as_ref()).expect("the check found one"));
                let placeholders = it.placeholders.iter().map(|(letter, ty)| quote!((#letter, #ty)));
                let entry = quote! {
                    V01Name {
                        owner: #owner, name: #name, symbol: Symbol(#index), signature: #signature, written: #written,
                        placeholders: &[#(#placeholders),*], doc: #doc, example: #example, location: #location,
                    }
                };
                entries.push(((owner, name), entry));
            }
        }
    }
    entries.sort_by_key(|&(key, _)| key);
    let entries = entries.into_iter().map(|(_, entry)| entry);
    quote! {
        /// Every name of Roc 0.1's library, in the order of owners and then of names.
        pub static V01_NAMES: &[V01Name] = &[#(#entries),*];
    }
}

fn operators(table: &Table) -> TokenStream {
    let (mut binary, mut prefix, mut v01_binary, mut v01_prefix) = (vec![], vec![], vec![], vec![]);
    for operator in &table.operators {
        let (token, meaning) = (&operator.token, meaning(&operator.meaning, table));
        let binding = operator.binding.map(|(side, precedence)| {
            let side = variant(side);
            quote!(token: #token, precedence: #precedence, associativity: Associativity::#side)
        });
        match (operator.dialect, binding, &operator.meaning) {
            (Dialect::Classic, Some(binding), _) => {
                binary.push(quote!(Operator { #binding, meaning: Meaning::#meaning }))
            }
            (Dialect::Classic, None, Meaning::Call(module, name)) => {
                let symbol = symbol(table, module, name);
                prefix.push(quote!(PrefixOperator { token: #token, symbol: #symbol }));
            }
            (Dialect::Classic, None, _) => unreachable!("the check refuses a prefix operator that is no call"),
            (Dialect::V01, Some(binding), _) => {
                v01_binary.push(quote!(Operator { #binding, meaning: V01Meaning::#meaning }))
            }
            (Dialect::V01, None, _) => {
                v01_prefix.push(quote!(V01PrefixOperator { token: #token, meaning: V01Meaning::#meaning }));
            }
        }
    }
    quote! {
        /// The binary operators of classic Roc.
        pub static OPERATORS: &[Operator] = &[#(#binary),*];
        /// The classic operators that go in front of their one operand.
        pub static PREFIX_OPERATORS: &[PrefixOperator] = &[#(#prefix),*];
        /// The binary operators of Roc 0.1.
        pub static V01_OPERATORS: &[Operator<V01Meaning>] = &[#(#v01_binary),*];
        /// The operators of Roc 0.1 that go in front of their one operand.
        pub static V01_PREFIX_OPERATORS: &[V01PrefixOperator] = &[#(#v01_prefix),*];
        /// An operator is a keyword, or is made of these characters.
        pub const OPERATOR_CHARS: &str = #OPERATOR_CHARS;
    }
}

fn meaning(meaning: &Meaning, table: &Table) -> TokenStream {
    match meaning {
        Meaning::Call(module, name) => {
            let symbol = symbol(table, module, name);
            quote!(Call(#symbol))
        }
        Meaning::Method(name, false) => quote!(Method(#name)),
        Meaning::Method(name, true) => quote!(NotMethod(#name)),
        Meaning::Syntax(form) => {
            let form = ident(form);
            quote!(#form)
        }
    }
}
