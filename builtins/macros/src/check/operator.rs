//! What is checked of an operator's row.

use crate::cursor::{Result, fail};
use crate::roc_type::Dialect;
use crate::table::{Meaning, Operator, Table};

/// What the classic lexer takes as one operator: the longest run of these.
pub const OPERATOR_CHARS: &str = "+-/*=.<>:&|^?%!";

/// Runs of operator characters that the grammar uses for something else.
const PUNCTUATION: [&str; 11] = ["=", ":", ":=", "->", "=>", "<-", ".", "..", "|", "&", "!"];

/// The levels below that of a call.
const PRECEDENCES: std::ops::RangeInclusive<u8> = 1..=9;

pub fn check(operator: &Operator, earlier: &[Operator], table: &Table) -> Result<()> {
    let (span, token) = (operator.span, operator.token.as_str());
    let mut earlier = earlier.iter().filter(|other| other.dialect == operator.dialect);
    let is_binary = operator.binding.is_some();
    if earlier.clone().any(|other| other.token == token && other.binding.is_some() == is_binary) {
        return fail(span, "this operator already has a row");
    }
    if let Some((side, level)) = operator.binding {
        if !PRECEDENCES.contains(&level) {
            return fail(span, format!("a precedence is from {} to {}", PRECEDENCES.start(), PRECEDENCES.end()));
        }
        let clashes = |(other_side, other_level)| other_level == level && other_side != side;
        if let Some(other) = earlier.find(|other| other.binding.is_some_and(clashes)) {
            return fail(span, format!("`{}` has the same precedence and another associativity", other.token));
        }
    }
    match &operator.meaning {
        Meaning::Syntax(_) if is_binary => return Ok(()),
        Meaning::Syntax(_) => return fail(span, "a prefix operator means a call"),
        Meaning::Method(..) if operator.dialect == Dialect::Classic => return fail(span, "only 0.1 has methods"),
        Meaning::Method(..) => {}
        Meaning::Call(module, name) => {
            let Some(builtin) = table.find(module, name) else {
                return fail(span, format!("`{module}.{name}` has no row"));
            };
            let operands = if is_binary { 2 } else { 1 };
            if builtin.standard_type.arity() != operands {
                return fail(span, format!("`{module}.{name}` does not take {operands} arguments"));
            }
        }
    }
    if token.is_empty() || !token.chars().all(|letter| OPERATOR_CHARS.contains(letter)) {
        return fail(span, format!("an operator is made of the characters `{OPERATOR_CHARS}`"));
    }
    if is_binary && PUNCTUATION.contains(&token) {
        return fail(span, "the grammar uses this token for something else");
    }
    Ok(())
}
