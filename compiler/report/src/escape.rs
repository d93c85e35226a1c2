//! Writing text as a Roc string would have it.

/// The text with the chosen characters written as a Roc string would escape them.
pub fn escape(text: &str, is_chosen: impl Fn(char) -> bool) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            _ if !is_chosen(letter) => escaped.push(letter),
            '\n' | '\r' | '\t' => escaped.extend(letter.escape_default()),
            _ => escaped += &format!("\\u({:x})", letter as u32),
        }
    }
    escaped
}

/// Makes each string in an inspected value a literal for itself, on one line. Its `"` and `\` must be escaped already.
pub fn escape_strings(text: &str) -> String {
    let is_unseen = |letter: char| {
        letter.is_control()
            || matches!(letter, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
    };
    let (mut escaped, mut letters, mut is_inside) = (String::with_capacity(text.len()), text.chars(), false);
    while let Some(letter) = letters.next() {
        is_inside ^= letter == '"';
        match letter {
            _ if !is_inside => escaped.push(letter),
            '\\' => escaped.extend([letter].into_iter().chain(letters.next())),
            '\n' => escaped.push_str(r"\n"),
            '\r' => escaped.push_str(r"\r"),
            '\t' => escaped.push_str(r"\t"),
            '$' if letters.as_str().starts_with('{') => escaped.push_str(r"\$"),
            _ if is_unseen(letter) => escaped.push_str(&format!(r"\u({:x})", u32::from(letter))),
            _ => escaped.push(letter),
        }
    }
    escaped
}
