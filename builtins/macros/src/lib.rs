//! The macros behind the builtin table. Only `roc_registry` uses them.
//!
//! `define_builtins!` reads the rows (`parse`), refuses a row that contradicts itself or another row (`check`), and
//! writes everything that is derived from them (`generate`). A refusal is a compile error at the row.

mod check;
mod cursor;
mod generate;
mod names;
mod numbers;
mod parse;
mod roc_type;
mod role;
mod signature;
mod table;
mod v01;

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

/// Derives the registry from groups of rows. `roc_registry::table` describes their syntax.
///
/// A leading `include first, second;` stands for the rows of those [`rows!`] sections, in that order.
#[proc_macro]
pub fn define_builtins(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let input = TokenStream::from(input);
    include_next_section(&input).unwrap_or_else(|| expand(input).unwrap_or_else(syn::Error::into_compile_error)).into()
}

fn expand(input: TokenStream) -> syn::Result<TokenStream> {
    let mut table = parse::table(input)?;
    let Err(error) = check::check(&table) else { return Ok(generate::generate(&table)) };
    // With the modules still defined, the row's error is not buried under one for each missing name.
    table.keep_only_modules();
    Ok(TokenStream::from_iter([error.into_compile_error(), generate::generate(&table)]))
}

/// `rows! { section: ... }` holds rows for `define_builtins!` to include, so that the table can span several files.
#[proc_macro]
pub fn rows(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let mut tokens = TokenStream::from(input).into_iter();
    let (section, rows) = (tokens.next(), tokens.skip(1));
    let definition = quote! {
        macro_rules! #section {
            ($($earlier:tt)*) => { ::roc_registry_macros::define_builtins! { $($earlier)* #(#rows)* } }
        }
    };
    definition.into()
}

/// Hands the input to the first included section, which appends its rows and calls `define_builtins!` again.
fn include_next_section(input: &TokenStream) -> Option<TokenStream> {
    let mut tokens = input.clone().into_iter();
    let keyword = tokens.next().filter(|token| matches!(token, TokenTree::Ident(word) if word == "include"))?;
    let section = tokens.next()?;
    let keyword = (tokens.next()?.to_string() == ",").then_some(keyword);
    Some(quote!(#section! { #keyword #(#tokens)* }))
}
