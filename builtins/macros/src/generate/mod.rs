//! Writes the Rust that is derived from a checked table.

mod data;
mod emitters;
mod runtime;

use proc_macro::{Group, Span, TokenStream, TokenTree};

use crate::table::Table;

pub fn generate(table: &Table) -> TokenStream {
    TokenStream::from_iter([data::generate(table), emitters::generate(table), runtime::generate(table)])
}

pub fn code(source: &str) -> TokenStream {
    source.parse().expect("generated code is made of Rust tokens")
}

/// Code that `rustc` shows as if it were written at `span`, so that its errors lead to a row.
pub fn code_at(source: &str, span: Span) -> TokenStream {
    respan(code(source), span)
}

fn respan(tokens: TokenStream, span: Span) -> TokenStream {
    let moved = |mut token: TokenTree| {
        if let TokenTree::Group(group) = &token {
            token = Group::new(group.delimiter(), respan(group.stream(), span)).into();
        }
        token.set_span(span);
        token
    };
    tokens.into_iter().map(moved).collect()
}

/// `header { items }`.
fn block(header: &str, items: impl IntoIterator<Item = TokenStream>) -> TokenStream {
    TokenStream::from_iter([code(header), crate::braces(items.into_iter().collect()).into()])
}

fn join<T>(items: impl IntoIterator<Item = T>, separator: &str, write: impl FnMut(T) -> String) -> String {
    items.into_iter().map(write).collect::<Vec<_>>().join(separator)
}
