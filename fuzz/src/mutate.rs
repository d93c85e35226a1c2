//! Mutations that mostly keep a program's syntax, so that they get past the parser.

use std::ops::Range;

use fastrand::Rng;

/// Names and small terms that bring in types which the program may not have had.
const LOWERCASE: &[&str] = &[
    "_",
    "*",
    "a",
    "1",
    "300",
    "-1",
    "1.5",
    "1u8",
    "2f64",
    "'c'",
    "\"s\"",
    "[]",
    "{}",
    "[1]",
    "(1, 2)",
    "{ a: 1 }",
    ".a",
    ".0",
    "Ok",
    "Ok(1)",
    "Err(E)",
    "(|q| q)",
    "(crash \"c\")",
    "Bool.true",
    "Inspect.to_str",
    "Dict.empty({})",
    "Box.box",
    "List.first([])",
];
const UPPERCASE: &[&str] = &[
    "Str",
    "U8",
    "F64",
    "Dec",
    "Bool",
    "Ok",
    "Err",
    "A",
    "[]",
    "[A, B]",
    "[A]*",
    "{}",
    "{ a ?? U8 }",
    "(List _)",
    "(Num *)",
    "(Box Str)",
    "(Result U8 [])",
    "(U8 -> [A])",
    "Eq",
    "Hash",
    "Inspect",
    "Encoding",
    "Decoding",
];
/// What goes before and after a word.
const WRAPPERS: &[(&str, &str)] = &[
    ("[", "]"),
    ("Ok(", ")?"),
    ("(", ", 1).0"),
    ("{ a: ", " }.a"),
    ("(|w| w)(", ")"),
    ("dbg(", ")"),
    ("(if Bool.true then A else ", ")"),
    ("", "?"),
];

/// `None` leaves this round to the mutations of bytes.
pub fn by_tokens(data: &[u8], seed: u32) -> Option<String> {
    let rng = &mut Rng::with_seed(seed.into());
    let mut text = std::str::from_utf8(data).ok()?.to_owned();
    let choice = rng.u8(0..10);
    let pieces = if choice < 7 { words(&text) } else { lines(&text) };
    let target = rng.choice(&pieces)?.clone();
    let is_upper = |piece: &Range<usize>| text[piece.clone()].starts_with(char::is_uppercase);
    let alike: Vec<_> = pieces.iter().filter(|piece| is_upper(piece) == is_upper(&target)).collect();
    let (old, other) = (&text[target.clone()], &text[(*rng.choice(alike)?).clone()]);
    let new = match choice {
        0..3 => other.to_owned(),
        3 | 4 => (*rng.choice(if is_upper(&target) { UPPERCASE } else { LOWERCASE })?).to_owned(),
        5 => rng.choice(WRAPPERS).map(|(before, after)| format!("{before}{old}{after}"))?,
        7 => String::new(),
        8 => format!("{other}{old}"),
        _ => return None,
    };
    text.replace_range(target, &new);
    Some(text)
}

fn words(text: &str) -> Vec<Range<usize>> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.filter(|word| !word.is_empty()).map(|word| range_in(text, word)).collect()
}

fn lines(text: &str) -> Vec<Range<usize>> {
    text.split_inclusive('\n').map(|line| range_in(text, line)).collect()
}

fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}
