//! Writes a model as the source of an app. Each dialect has a printer, and this is what they share.

mod classic;
mod v01;

use crate::Dialect;
use crate::library::Row;
use crate::model::{Expr, Head, Kind, Literal, Num, Pattern, Program, Type};

pub fn source(program: &Program, dialect: Dialect) -> String {
    match dialect {
        Dialect::Classic => classic::source(program),
        Dialect::V01 => v01::source(program),
    }
}

fn commas<T>(items: impl IntoIterator<Item = T>, print: impl FnMut(T) -> String) -> String {
    items.into_iter().map(print).collect::<Vec<_>>().join(", ")
}

/// `name(a, b)`, or the bare name if there are no parts.
fn applied<T>(name: &str, parts: &[T], print: impl FnMut(&T) -> String) -> String {
    if parts.is_empty() { name.to_owned() } else { format!("{name}({})", commas(parts, print)) }
}

/// Starts a new line, one level deeper.
fn indented(text: &str) -> String {
    format!("\n{text}").replace('\n', "\n    ")
}

fn escaped(text: &str) -> String {
    text.replace('"', "\\\"")
}

/// A float has a point, so that it is never an integer that is too big.
fn number(literal: &Literal) -> String {
    let digits = literal.digits();
    if matches!(literal, Literal::Float(..)) && !digits.contains('.') { digits + ".0" } else { digits }
}

fn interpolation(parts: &[Expr], mut print: impl FnMut(&Expr) -> String) -> String {
    let piece = |part: &Expr| match &part.kind {
        Kind::Literal(Literal::Str(text)) => escaped(text),
        _ => format!("${{{}}}", print(part)),
    };
    format!("\"{}\"", parts.iter().map(piece).collect::<String>())
}

/// Two `?` in a row would be `??`.
fn propagated(operand: &str) -> String {
    if operand.ends_with('?') { format!("({operand})?") } else { format!("{operand}?") }
}

fn is_operator(name: &str) -> bool {
    !name.starts_with(char::is_alphabetic)
}

/// Fills in the types that a row's name stands for.
fn builtin_name(row: &Row, dialect: Dialect, call: &Expr) -> String {
    let spelled = |ty: &Type| ty.as_num().as_ref().map_or(String::new(), Num::to_string);
    let result = if call.ty.head == Head::Try { &call.ty.parts[0] } else { &call.ty };
    let name = row.name(dialect).replace("{t}", &spelled(result).to_lowercase());
    name.strip_prefix("N.").map_or(name.clone(), |method| format!("{}.{method}", spelled(&call.parts[0].ty)))
}

/// The statements of a block and of the blocks that end it, without those that do nothing, and then its value.
fn flattened(mut expr: &Expr) -> (Vec<&Expr>, &Expr) {
    let mut statements = Vec::new();
    while let (Kind::Block, [first @ .., last]) = (&expr.kind, &expr.parts[..]) {
        statements.extend(first.iter().filter(|statement| !statement.is_unit()));
        expr = last;
    }
    (statements, expr)
}

/// A tuple's fields are named by their places.
fn field_name(ty: &Type, index: usize) -> String {
    if let Head::Record(names) = &ty.head { names[index].to_string() } else { index.to_string() }
}

fn list_pattern(rest: Option<usize>, items: &[Pattern], print: fn(&Pattern) -> String) -> String {
    let item = |(index, item): (usize, &Pattern)| match item {
        Pattern::Any if rest == Some(index) => "..".to_owned(),
        _ if rest == Some(index) => format!(".. as {}", print(item)),
        _ => print(item),
    };
    format!("[{}]", commas(items.iter().enumerate(), item))
}
