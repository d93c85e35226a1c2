//! Number literals.

use super::{Kind, Lexer};
use crate::ast::{Number, NumberValue};
use bumpalo::Bump;
use roc_registry::NumberType;
use roc_report::Diagnostic;

enum Fault {
    TooLarge,
    /// With the hint.
    Malformed(&'static str),
}

impl Lexer<'_> {
    /// Takes everything that could be meant as part of the number, so that a slip in it is one error.
    pub(super) fn number(&mut self) -> Kind {
        let start = self.scan.at;
        let decimal = !matches!(self.scan.byte(1), Some(b'x' | b'o' | b'b'));
        loop {
            self.skip_name();
            let in_exponent = decimal && self.scan.source[..self.scan.at].ends_with(['e', 'E']);
            match (self.scan.byte(0), self.scan.byte(1)) {
                (Some(b'-' | b'+'), Some(b'0'..=b'9')) if in_exponent => self.scan.at += 1,
                (Some(b'.'), next) if next != Some(b'.') => self.scan.at += 1,
                _ => break,
            }
        }
        match read_number(self.arena, &self.scan.source[start..self.scan.at]) {
            Ok(number) => {
                self.out.numbers.push(self.arena.alloc(number));
                Kind::Number(self.out.numbers.len() as u32 - 1)
            }
            Err(Fault::TooLarge) => self.scan.invalid(
                Diagnostic::error("This number is too large", self.scan.span_from(start))
                    .note(format!("The widest integer type, U128, goes up to {}.", u128::MAX)),
            ),
            Err(Fault::Malformed(hint)) => self
                .scan
                .invalid(Diagnostic::error("This is not a valid number", self.scan.span_from(start)).hint(hint)),
        }
    }
}

fn read_number<'a>(arena: &'a Bump, text: &'a str) -> Result<Number<'a>, Fault> {
    let (radix, text) = match text.as_bytes() {
        [b'0', b'x', ..] => (16, &text[2..]),
        [b'0', b'o', ..] => (8, &text[2..]),
        [b'0', b'b', ..] => (2, &text[2..]),
        _ => (10, text),
    };
    let text = if text.contains('_') { arena.alloc_str(&text.replace('_', "")) } else { text };
    let (digits, suffix) = split_suffix(text, radix);
    let value = if !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix)) {
        match u128::from_str_radix(digits, radix) {
            Ok(value) if radix == 10 => NumberValue::Decimal(value),
            Ok(value) => NumberValue::Radix(value),
            Err(_) if suffix.is_some_and(|number| !number.is_integer()) => NumberValue::Fraction(digits),
            Err(_) => return Err(Fault::TooLarge),
        }
    } else if radix != 10 || digits.contains(['E', '+']) || digits.parse::<f64>().is_err() {
        return Err(Fault::Malformed(malformed_hint(digits, radix)));
    } else if suffix.is_some_and(NumberType::is_integer) {
        return Err(Fault::Malformed("A number with a point or an exponent can end in `dec`, `f32` or `f64`."));
    } else {
        NumberValue::Fraction(digits)
    };
    Ok(Number { negative: false, value, suffix })
}

/// Only decimal numbers take a fraction's suffix: `0xdec` and `0x1f32` are all digits.
fn split_suffix(text: &str, radix: u32) -> (&str, Option<NumberType>) {
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return (text, None);
    }
    (NumberType::ALL.into_iter())
        .filter(|number| radix == 10 || number.is_integer())
        .find_map(|number| Some((text.strip_suffix(number.suffix())?, Some(number))))
        .unwrap_or((text, None))
}

fn malformed_hint(digits: &str, radix: u32) -> &'static str {
    match radix {
        16 => "After `0x` come the digits 0 to 9 and A to F.",
        8 => "After `0o` come the digits 0 to 7.",
        2 => "After `0b` come the digits 0 and 1.",
        _ if digits.parse::<f64>().is_ok() => "An exponent has a lowercase `e` and no plus, as in `1e3` or `2.5e-1`.",
        _ if digits.ends_with("nat") => "There is no `Nat` type. Lengths and indexes are `U64`.",
        _ => "A number looks like `1_000`, `2.5` or `0xFF`, and may end in its type, as in `1u8`, `1f64` or `1dec`.",
    }
}
