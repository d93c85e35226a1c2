//! Number literals.

use super::{Kind, Lexer};
use crate::ast::Number;
use bumpalo::Bump;
use roc_registry::NumberType;
use roc_report::Diagnostic;

/// A user's type is given every digit of a literal, with its exponent applied, so their number has a limit.
const MOST_DIGITS: usize = 5_000;

impl Lexer<'_> {
    /// Takes everything that could be meant as part of the number, so that a slip in it is one error.
    pub(super) fn number(&mut self) {
        let start = self.scan.at;
        let is_decimal = !matches!(self.scan.byte(1), Some(b'x' | b'o' | b'b'));
        loop {
            self.scan.at +=
                self.scan.rest().bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
            let in_exponent = is_decimal && self.scan.source[..self.scan.at].ends_with(['e', 'E']);
            match self.scan.rest().as_bytes() {
                [b'-' | b'+', b'0'..=b'9', ..] if in_exponent => self.scan.at += 1,
                [b'.', b'0'..=b'9', ..] => self.scan.at += 1,
                [b'.', b'e' | b'E', b'0'..=b'9', ..] | [b'.', b'e' | b'E', b'-' | b'+', b'0'..=b'9', ..] => {
                    self.scan.at += 1
                }
                _ => break,
            }
        }
        let (text, span) = (&self.scan.source[start..self.scan.at], self.scan.span_from(start));
        let kind = match read_number(self.arena, text) {
            Some(number) if digit_count(&number) > MOST_DIGITS => {
                self.scan.invalid(Diagnostic::error("This number is too long", span).note(format!(
                    "The limit is {MOST_DIGITS} digits, counting the zeros that an exponent stands for."
                )))
            }
            Some(number) => {
                self.out.numbers.push(self.arena.alloc(number));
                return self.push(Kind::Number, start, self.out.numbers.len() as u32 - 1);
            }
            None => {
                self.scan.invalid(Diagnostic::error("This is not a valid number", span).hint(advice(self.arena, text)))
            }
        };
        self.push(kind, start, 0);
    }
}

fn digit_count(number: &Number) -> usize {
    number.whole.len() + number.fraction.map_or(0, str::len) + number.exponent.unsigned_abs() as usize
}

fn read_number<'a>(arena: &'a Bump, text: &'a str) -> Option<Number<'a>> {
    let (radix, text) = match text.as_bytes() {
        [b'0', b'x', ..] => (16, &text[2..]),
        [b'0', b'o', ..] => (8, &text[2..]),
        [b'0', b'b', ..] => (2, &text[2..]),
        _ => (10, text),
    };
    let text = if text.contains('_') { arena.alloc_str(&text.replace('_', "")) } else { text };
    let are_digits = |digits: &str| digits.chars().all(|digit| digit.is_digit(radix));
    let number = Number { negative: false, radix, whole: text, fraction: None, exponent: 0 };
    if radix != 10 {
        return (!text.is_empty() && are_digits(text)).then_some(number);
    }
    let (digits, power) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').map_or((digits, None), |(whole, rest)| (whole, Some(rest)));
    let size = power.strip_prefix(['-', '+']).unwrap_or(power);
    let is_valid = are_digits(whole) && fraction.is_none_or(are_digits) && are_digits(size) && !size.is_empty();
    let has_leading_zero = whole.len() > 1 && whole.starts_with('0');
    let exponent = power.parse().unwrap_or(i32::MAX);
    (is_valid && !has_leading_zero).then_some(Number { whole, fraction, exponent, ..number })
}

fn advice(arena: &Bump, text: &str) -> String {
    let suffixed = NumberType::ALL.into_iter().map(NumberType::name).find_map(|name| {
        let digits = text.strip_suffix(name).or_else(|| text.strip_suffix(&name.to_lowercase()))?;
        read_number(arena, digits).map(|_| (digits.trim_end_matches('_'), name))
    });
    if let Some((digits, name)) = suffixed {
        return format!("A number's type follows a dot: `{digits}.{name}`.");
    }
    match text.as_bytes() {
        [b'0', b'x', ..] => "After `0x` come the digits 0 to 9 and A to F.",
        [b'0', b'o', ..] => "After `0o` come the digits 0 to 7.",
        [b'0', b'b', ..] => "After `0b` come the digits 0 and 1.",
        [b'0', b'X' | b'O' | b'B', ..] => "The prefixes are lowercase: `0x`, `0o` and `0b`.",
        [b'0', b'0'..=b'9' | b'_', ..] => "Leave out the zeros in front. An octal number starts with `0o`.",
        _ => "A number looks like `1_000`, `2.5`, `1e3` or `0xFF`, and may end in its type, as in `1.U8`.",
    }
    .to_owned()
}
