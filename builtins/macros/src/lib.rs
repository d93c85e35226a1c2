//! The macros behind the builtin table. Only `roc_registry` uses them.
//!
//! `define_builtins!` reads the rows (`table`, `signature`), refuses a row that contradicts itself or another row
//! (`check`), and writes everything that is derived from them (`generate`). A refusal is a compile error at the row.

mod check;
mod cursor;
mod generate;
mod names;
mod signature;
mod table;

use proc_macro::{Delimiter, Group, TokenStream, TokenTree};
use std::collections::HashSet;
use table::Implementation::{Member, Stdlib};

/// Derives the registry from groups of rows. `roc_registry::table` describes their syntax.
///
/// A leading `include first, second;` stands for the rows of those [`rows!`] sections, in that order.
#[proc_macro]
pub fn define_builtins(input: TokenStream) -> TokenStream {
    if let Some(expansion) = include_next_section(&input) {
        return expansion;
    }
    let mut table = match table::parse(input) {
        Ok(table) => table,
        Err(error) => return error.into_compile_error(),
    };
    let Err(error) = check::check(&table) else { return generate::generate(&table) };
    // With the modules still defined, the row's error is not buried under one for each missing name.
    table.operators.clear();
    let mut modules = HashSet::new();
    table.rows.retain(|row| matches!(row.implementation, Stdlib | Member(_)) && modules.insert(row.module.clone()));
    TokenStream::from_iter([error.into_compile_error(), generate::generate(&table)])
}

/// `rows! { section: ... }` holds rows for `define_builtins!` to include, so that the table can span several files.
#[proc_macro]
pub fn rows(input: TokenStream) -> TokenStream {
    let mut tokens = input.into_iter();
    let section = tokens.next().map(|name| name.to_string()).unwrap_or_default();
    let mut call = generate::code("$($earlier)*");
    call.extend(tokens.skip(1));
    let mut body = generate::code("::roc_registry_macros::define_builtins!");
    body.extend([braces(call)]);
    let mut rule = generate::code("($($earlier:tt)*) =>");
    rule.extend([braces(body)]);
    let mut definition = generate::code(&format!("macro_rules! {section}"));
    definition.extend([braces(rule)]);
    definition
}

/// Hands the input to the first included section, which appends its rows and calls `define_builtins!` again.
fn include_next_section(input: &TokenStream) -> Option<TokenStream> {
    let mut tokens = input.clone().into_iter();
    let keyword =
        tokens.next().filter(|token| matches!(token, TokenTree::Ident(word) if word.to_string() == "include"))?;
    let section = tokens.next()?;
    let more_sections = tokens.next()?.to_string() == ",";
    let rest = more_sections.then_some(keyword).into_iter().chain(tokens).collect();
    Some(TokenStream::from_iter([section.into(), generate::code("!"), braces(rest).into()] as [TokenStream; 3]))
}

fn braces(contents: TokenStream) -> TokenTree {
    Group::new(Delimiter::Brace, contents).into()
}
