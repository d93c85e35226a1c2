//! Escapes and character literals. Each reader takes the rest of the file, and the empty span where that starts.

use roc_report::{Diagnostic, Span};

pub struct Quoted {
    /// In bytes. It never takes in the end of a line.
    pub length: usize,
    pub value: Result<char, Box<Diagnostic>>,
    /// If not, it has taken the rest of the line.
    pub is_closed: bool,
}

impl Quoted {
    fn good(length: usize, value: char) -> Quoted {
        Quoted { length, value: Ok(value), is_closed: true }
    }

    fn bad(length: usize, at: Span, problem: impl FnOnce(Span) -> Diagnostic) -> Quoted {
        let span = Span { end: at.start + length as u32, ..at };
        Quoted { length, value: Err(Box::new(problem(span))), is_closed: true }
    }
}

fn next_on_line(text: &str) -> Option<char> {
    text.chars().next().filter(|&next| next != '\n' && !text.starts_with("\r\n"))
}

/// From the backslash on.
pub fn escape(text: &str, at: Span) -> Quoted {
    let letter = next_on_line(&text[1..]);
    let length = 1 + letter.map_or(0, char::len_utf8);
    let hint = match letter {
        Some('n') => return Quoted::good(length, '\n'),
        Some('r') => return Quoted::good(length, '\r'),
        Some('t') => return Quoted::good(length, '\t'),
        Some(same @ ('\\' | '"' | '\'' | '$')) => return Quoted::good(length, same),
        Some('u') => return unicode_escape(text, at),
        Some('(') => r"To put a value in a string, write `${value}`.",
        _ => r"For a backslash itself, write `\\`.",
    };
    let note = r#"The escapes are `\n`, `\r`, `\t`, `\\`, `\"`, `\'`, `\$` and `\u(HEX)`."#;
    Quoted::bad(length, at, |span| Diagnostic::error("Unknown escape", span).note(note).hint(hint))
}

fn unicode_escape(text: &str, at: Span) -> Quoted {
    let inside = text.strip_prefix(r"\u(").unwrap_or_default();
    let (digits, after) = inside.split_at(inside.bytes().take_while(u8::is_ascii_hexdigit).count());
    let well_formed = !digits.is_empty() && after.starts_with(')');
    let length = if well_formed { digits.len() + r"\u()".len() } else { r"\u".len() };
    let hint = match u32::from_str_radix(digits, 16).ok().and_then(char::from_u32) {
        _ if !well_formed => r"Write the code point in hexadecimal, in parentheses: `\u(e9)`.",
        Some(value) => return Quoted::good(length, value),
        None => "A code point goes up to 10FFFF, and leaves out the surrogates D800 to DFFF.",
    };
    Quoted::bad(length, at, |span| Diagnostic::error("This Unicode escape is not valid", span).hint(hint))
}

/// From the opening quote on.
pub fn character(text: &str, at: Span) -> Quoted {
    let (mut length, mut contents, mut bad_escape) = (1, Vec::new(), None);
    while let Some(next) = next_on_line(&text[length..]).filter(|&next| next != '\'') {
        let piece = match next {
            '\\' => escape(&text[length..], Span { start: at.start + length as u32, ..at }),
            _ => Quoted::good(next.len_utf8(), next),
        };
        length += piece.length;
        match piece.value {
            Ok(value) => contents.push(value),
            Err(problem) => bad_escape = bad_escape.or(Some(problem)),
        }
    }
    let is_closed = text[length..].starts_with('\'');
    length += usize::from(is_closed);
    let title = match (bad_escape, is_closed, &contents[..]) {
        (Some(problem), ..) => return Quoted { length, value: Err(problem), is_closed },
        (None, true, &[only]) => return Quoted::good(length, only),
        (None, true, []) => "There is no character between these quotes",
        (None, true, _) => "There is more than one character between these quotes",
        (None, false, _) => "This character is never closed",
    };
    let hint = "Single quotes hold one code point, as in `'a'`. Text goes in double quotes.";
    Quoted { is_closed, ..Quoted::bad(length, at, |span| Diagnostic::error(title, span).hint(hint)) }
}
