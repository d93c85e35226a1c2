//! Writes the Rust that is derived from a checked table.

mod emitters;
mod lists;
mod rows;
mod runtime;

use std::fmt::Debug;

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use crate::table::{Row, Table};

pub fn generate(table: &Table) -> TokenStream {
    [rows::generate, lists::generate, emitters::generate, runtime::generate].iter().map(|part| part(table)).collect()
}

fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// The name of a variant, which the registry's enum of the same name has too.
fn variant(value: impl Debug) -> Ident {
    ident(&format!("{value:?}"))
}

fn constant(row: &Row) -> Ident {
    ident(&row.rust_name().to_ascii_uppercase())
}

/// The symbol of the row with this classic name.
fn symbol(table: &Table, module: &str, name: &str) -> TokenStream {
    let constant = constant(table.find(module, name).expect("the check found the row"));
    quote!(Symbol::#constant)
}

fn option(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or_else(|| quote!(None), |value| quote!(Some(#value)))
}

/// Code that `rustc` shows as if all of it were written at `span`, so that its errors lead to a row.
fn shown_at(span: Span, tokens: TokenStream) -> TokenStream {
    let moved = |mut token: TokenTree| {
        if let TokenTree::Group(group) = &token {
            token = Group::new(group.delimiter(), shown_at(span, group.stream())).into();
        }
        token.set_span(span);
        token
    };
    tokens.into_iter().map(moved).collect()
}
