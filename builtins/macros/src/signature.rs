//! The types of op and runtime rows, with or without modes and attributes.
//!
//! One grammar reads a row's standard type and its uniqueness signature, so that the two can be compared. It has no
//! records and no tags: an op or a runtime function never builds one.

use std::fmt;

use proc_macro2::{Delimiter, TokenTree};

use crate::cursor::{Cursor, Result, fail};
use crate::numbers::Numbers;

const ATTRIBUTE_VARIABLES: [&str; 3] = ["u", "v", "w"];

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Mode {
    Borrow,
    Own,
    Update,
    View,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Attr {
    Unique,
    Shared,
    Var(u8),
}

pub enum Type {
    /// `Bool` or a number type.
    Scalar(String),
    /// `Num a`, `Int a` or `Frac a`: the family, and the variable.
    Number(String, String),
    Str(Attr),
    /// A type variable, or `*`.
    Var(Attr, String),
    List(Attr, Box<Type>),
    Box(Attr, Box<Type>),
    Tuple(Vec<Type>),
    Function(Box<Signature>),
}

/// A parameter or a result.
pub struct Position {
    pub mode: Option<Mode>,
    pub ty: Type,
}

/// A function's type; with no parameters, a value's.
pub struct Signature {
    pub params: Vec<Position>,
    pub result: Position,
}

impl Type {
    /// Calls `visit` on this type and on each one inside it, left to right.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Type)) {
        visit(self);
        match self {
            Type::Scalar(_) | Type::Number(..) | Type::Str(_) | Type::Var(..) => {}
            Type::List(_, inner) | Type::Box(_, inner) => inner.walk(visit),
            Type::Tuple(parts) => parts.iter().for_each(|part| part.walk(visit)),
            Type::Function(signature) => signature.positions().for_each(|position| position.ty.walk(visit)),
        }
    }

    pub fn parts(&self) -> Vec<&Type> {
        let mut parts = Vec::new();
        self.walk(&mut |part| parts.push(part));
        parts
    }

    pub fn attr(&self) -> Option<Attr> {
        match self {
            Type::Str(attr) | Type::Var(attr, _) | Type::List(attr, _) | Type::Box(attr, _) => Some(*attr),
            Type::Scalar(_) | Type::Number(..) | Type::Tuple(_) | Type::Function(_) => None,
        }
    }

    /// Whether a value of this type may hold a reference count.
    pub fn is_counted(&self) -> bool {
        self.parts().iter().any(|part| part.attr().is_some() || matches!(part, Type::Function(_)))
    }
}

impl Signature {
    pub fn positions(&self) -> impl Iterator<Item = &Position> {
        self.params.iter().chain([&self.result])
    }

    pub fn parse(mut cursor: Cursor, numbers: &Numbers) -> Result<Signature> {
        let mut positions = comma_separated(&mut cursor, numbers)?;
        let result = if positions.len() == 1 && cursor.is_done() {
            positions.remove(0)
        } else {
            cursor.punct("->")?;
            position(&mut cursor, numbers)?
        };
        cursor.end()?;
        Ok(Signature { params: positions, result })
    }
}

fn comma_separated(cursor: &mut Cursor, numbers: &Numbers) -> Result<Vec<Position>> {
    let mut positions = vec![position(cursor, numbers)?];
    while cursor.eat_punct(",") {
        positions.push(position(cursor, numbers)?);
    }
    Ok(positions)
}

fn position(cursor: &mut Cursor, numbers: &Numbers) -> Result<Position> {
    let modes = [("borrow", Mode::Borrow), ("own", Mode::Own), ("update", Mode::Update), ("view", Mode::View)];
    Ok(Position { mode: cursor.eat_one_of(&modes), ty: parse_type(cursor, numbers)? })
}

fn parse_type(cursor: &mut Cursor, numbers: &Numbers) -> Result<Type> {
    if let Some(inside) = cursor.eat_group(Delimiter::Parenthesis) {
        return parenthesized(inside, numbers);
    }
    let span = cursor.span();
    let written = attribute(cursor)?;
    let attr = written.unwrap_or(Attr::Shared);
    let name = type_name(cursor)?;
    let ty = match name.as_str() {
        "Str" => Type::Str(attr),
        "List" => Type::List(attr, Box::new(parse_type(cursor, numbers)?)),
        "Box" => Type::Box(attr, Box::new(parse_type(cursor, numbers)?)),
        "Num" | "Int" | "Frac" => Type::Number(name, type_name(cursor)?),
        _ if name == "Bool" || numbers.find(&name).is_some() => Type::Scalar(name),
        _ if !name.starts_with(char::is_uppercase) => Type::Var(attr, name),
        _ => return fail(span, format!("only a definition in stdlib/ can take or return a `{name}`")),
    };
    if written.is_some() && ty.attr().is_none() {
        return fail(span, format!("a `{ty}` has no count, so it takes no attribute"));
    }
    Ok(ty)
}

fn type_name(cursor: &mut Cursor) -> Result<String> {
    if cursor.eat_punct("*") {
        return Ok("*".to_owned());
    }
    cursor.word("a number, Bool, Str, List, Box, tuple, function or type variable")
}

fn parenthesized(inside: Cursor, numbers: &Numbers) -> Result<Type> {
    let mut parts_cursor = inside.clone();
    let mut parts = comma_separated(&mut parts_cursor, numbers)?;
    if !parts_cursor.is_done() {
        return Ok(Type::Function(Box::new(Signature::parse(inside, numbers)?)));
    }
    if parts.iter().any(|part| part.mode.is_some()) {
        return fail(inside.span(), "a mode goes in front of a whole parameter or result");
    }
    Ok(if parts.len() == 1 { parts.remove(0).ty } else { Type::Tuple(parts.into_iter().map(|part| part.ty).collect()) })
}

fn attribute(cursor: &mut Cursor) -> Result<Option<Attr>> {
    let span = cursor.span();
    let attr = if cursor.eat_word("unique") {
        Attr::Unique
    } else if cursor.eat_word("shared") {
        Attr::Shared
    } else if matches!(cursor.peek(0), Some(TokenTree::Ident(_))) && cursor.is_punct(1, ':') {
        let name = cursor.word("an attribute")?;
        match (0..).zip(ATTRIBUTE_VARIABLES).find(|(_, variable)| *variable == name) {
            Some((index, _)) => Attr::Var(index),
            None => return fail(span, "an attribute is `unique`, `shared`, or one of the variables `u`, `v` and `w`"),
        }
    } else {
        return Ok(None);
    };
    cursor.eat_punct(":");
    Ok(Some(attr))
}

/// Prints the standard type: modes and attributes are left out.
impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let argument = |ty: &Type| match ty {
            Type::List(..) | Type::Box(..) | Type::Number(..) => format!("({ty})"),
            _ => ty.to_string(),
        };
        match self {
            Type::Scalar(name) | Type::Var(_, name) => write!(out, "{name}"),
            Type::Number(family, variable) => write!(out, "{family} {variable}"),
            Type::Str(_) => write!(out, "Str"),
            Type::List(_, element) => write!(out, "List {}", argument(element)),
            Type::Box(_, content) => write!(out, "Box {}", argument(content)),
            Type::Tuple(parts) => write!(out, "({})", parts.iter().map(Type::to_string).collect::<Vec<_>>().join(", ")),
            Type::Function(signature) => write!(out, "({signature})"),
        }
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let params: Vec<String> = self.params.iter().map(|param| param.ty.to_string()).collect();
        write!(out, "{}{}{}", params.join(", "), if params.is_empty() { "" } else { " -> " }, self.result.ty)
    }
}
