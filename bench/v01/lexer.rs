// Cuts source text into tokens, with patterns over a list of bytes.

fn next_seed(seed: u64) -> u64 { seed * 48_271 % 2_147_483_647 }

fn mix(hash: u64, value: u64) -> u64 { hash.wrapping_mul(1_000_003).wrapping_add(value) }

fn generate<T>(count: u64, mut seed: u64, mut make: impl FnMut(u64) -> T) -> Vec<T> {
    (0..count).map(|_| { seed = next_seed(seed); make(seed) }).collect()
}

fn read_size() -> u64 { std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument") }

enum Token<'a> { Number(u64), Name(&'a [u8]), Symbol(u8), Arrow }

fn span(bytes: &[u8], test: impl Fn(&u8) -> bool) -> (&[u8], &[u8]) {
    bytes.split_at(bytes.iter().position(|byte| !test(byte)).unwrap_or(bytes.len()))
}

fn next_token(bytes: &[u8]) -> Option<(Token<'_>, &[u8])> {
    match bytes {
        [] => None,
        [b' ', rest @ ..] => next_token(rest),
        [b'-', b'>', rest @ ..] => Some((Token::Arrow, rest)),
        [first, ..] if first.is_ascii_digit() => {
            let (digits, rest) = span(bytes, u8::is_ascii_digit);
            Some((Token::Number(digits.iter().fold(0, |number, digit| number * 10 + u64::from(digit - b'0'))), rest))
        }
        [first, ..] if first.is_ascii_lowercase() => {
            let (letters, rest) = span(bytes, u8::is_ascii_lowercase);
            Some((Token::Name(letters), rest))
        }
        [first, rest @ ..] => Some((Token::Symbol(*first), rest)),
    }
}

fn tokens_of(mut bytes: &[u8]) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    while let Some((token, rest)) = next_token(bytes) {
        tokens.push(token);
        bytes = rest;
    }
    tokens
}

fn weight(token: &Token) -> u64 {
    match token {
        Token::Number(number) => *number,
        Token::Name(letters) => letters.len() as u64,
        Token::Symbol(byte) => u64::from(*byte),
        Token::Arrow => 7,
    }
}

fn random_word(roll: u64) -> String {
    match roll % 6 {
        0 => (roll % 100_000).to_string(),
        other => ["total", "index ", " -> ", "(x + 1)", ", "][other as usize - 1].to_owned(),
    }
}

fn main() {
    let lines = generate(2000, 42, |roll| generate(30, roll + 1, random_word).join(" ").into_bytes());
    let mut hash = 0;
    for round in 0..read_size() as usize {
        for line in lines.iter().skip(round) {
            hash = mix(hash, tokens_of(line).iter().map(weight).sum());
        }
    }
    println!("checksum {hash}");
}
