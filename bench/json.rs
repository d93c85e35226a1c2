// Prints a JSON tree and parses it back, by recursive descent over a list of bytes.

use std::fmt::Write;

fn next_seed(seed: u64) -> u64 {
    seed * 48_271 % 2_147_483_647
}

fn mix(hash: u64, value: u64) -> u64 {
    hash.wrapping_mul(1_000_003).wrapping_add(value)
}

fn generate<T>(count: u64, mut seed: u64, make: impl Fn(u64) -> T) -> Vec<T> {
    (0..count)
        .map(|_| {
            seed = next_seed(seed);
            make(seed)
        })
        .collect()
}

enum Json {
    Null,
    Boolean(bool),
    Number(u64),
    Text(String),
    Array(Vec<Json>),
    Object(Vec<(String, Json)>),
}

/// The error is the number of bytes left.
type Parsed<'a, T> = Result<(T, &'a [u8]), usize>;

fn print(json: &Json, out: &mut String) {
    match json {
        Json::Null => out.push_str("null"),
        Json::Boolean(flag) => out.push_str(if *flag { "true" } else { "false" }),
        Json::Number(number) => write!(out, "{number}").unwrap(),
        Json::Text(text) => write!(out, "\"{text}\"").unwrap(),
        Json::Array(items) => {
            out.push('[');
            for (index, item) in items.iter().enumerate() {
                if index > 0 {
                    out.push_str(", ");
                }
                print(item, out);
            }
            out.push(']');
        }
        Json::Object(fields) => {
            out.push('{');
            for (index, (key, value)) in fields.iter().enumerate() {
                if index > 0 {
                    out.push_str(", ");
                }
                write!(out, "\"{key}\": ").unwrap();
                print(value, out);
            }
            out.push('}');
        }
    }
}

fn skip_spaces(mut bytes: &[u8]) -> &[u8] {
    while let [b' ' | b'\n', rest @ ..] = bytes {
        bytes = rest;
    }
    bytes
}

fn parse_value(input: &[u8]) -> Parsed<'_, Json> {
    let bytes = skip_spaces(input);
    match bytes {
        [b'n', b'u', b'l', b'l', rest @ ..] => Ok((Json::Null, rest)),
        [b't', b'r', b'u', b'e', rest @ ..] => Ok((Json::Boolean(true), rest)),
        [b'f', b'a', b'l', b's', b'e', rest @ ..] => Ok((Json::Boolean(false), rest)),
        [b'"', ..] => parse_text(bytes).map(|(text, rest)| (Json::Text(text), rest)),
        [b'[', b']', rest @ ..] => Ok((Json::Array(Vec::new()), rest)),
        [b'[', rest @ ..] => parse_items(rest),
        [b'{', b'}', rest @ ..] => Ok((Json::Object(Vec::new()), rest)),
        [b'{', rest @ ..] => parse_fields(rest),
        [b'0'..=b'9', ..] => Ok(parse_number(bytes)),
        _ => Err(bytes.len()),
    }
}

fn parse_number(mut bytes: &[u8]) -> (Json, &[u8]) {
    let mut number = 0;
    while let [digit @ b'0'..=b'9', rest @ ..] = bytes {
        number = number * 10 + u64::from(digit - b'0');
        bytes = rest;
    }
    (Json::Number(number), bytes)
}

fn consume(bytes: &[u8], wanted: u8) -> Result<&[u8], usize> {
    skip_spaces(bytes).strip_prefix(&[wanted]).ok_or(bytes.len())
}

fn parse_text(bytes: &[u8]) -> Parsed<'_, String> {
    let inside = consume(bytes, b'"')?;
    let end = inside.iter().position(|&byte| byte == b'"').ok_or(0usize)?;
    let text = std::str::from_utf8(&inside[..end]).map_err(|_| inside.len())?;
    Ok((text.to_owned(), &inside[end + 1..]))
}

fn parse_items(mut bytes: &[u8]) -> Parsed<'_, Json> {
    let mut items = Vec::new();
    loop {
        let (item, after) = parse_value(bytes)?;
        items.push(item);
        match skip_spaces(after) {
            [b',', rest @ ..] => bytes = rest,
            [b']', rest @ ..] => return Ok((Json::Array(items), rest)),
            _ => return Err(after.len()),
        }
    }
}

fn parse_fields(mut bytes: &[u8]) -> Parsed<'_, Json> {
    let mut fields = Vec::new();
    loop {
        let (key, after_key) = parse_text(bytes)?;
        let (value, after) = parse_value(consume(after_key, b':')?)?;
        fields.push((key, value));
        match skip_spaces(after) {
            [b',', rest @ ..] => bytes = rest,
            [b'}', rest @ ..] => return Ok((Json::Object(fields), rest)),
            _ => return Err(after.len()),
        }
    }
}

fn random_json(roll: u64, depth: u64) -> Json {
    match roll % if depth == 0 { 5 } else { 9 } {
        0 => Json::Null,
        1 => Json::Boolean(roll % 2 == 0),
        2 => Json::Number(roll % 100_000),
        3 => Json::Text(format!("user {}", roll % 1000)),
        4 => Json::Text(format!("https://example.com/items/{roll}")),
        5 | 6 => Json::Array(generate(roll % 7, roll + 1, |r| random_json(r, depth - 1))),
        _ => Json::Object(generate(roll % 8, roll + 1, |r| (format!("field_{}", r % 50), random_json(r, depth - 1)))),
    }
}

fn main() {
    let rounds: u64 = std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument");
    let mut document = Json::Array(generate(1000, 42, |roll| random_json(roll, 4)));
    let mut bytes = 0;
    for round in 0..rounds {
        let mut text = String::new();
        print(&Json::Array(vec![Json::Number(round), document]), &mut text);
        document = parse_value(text.as_bytes()).expect("valid JSON").0;
        bytes += text.len();
    }
    let mut text = String::new();
    print(&document, &mut text);
    println!("bytes {bytes} checksum {}", text.bytes().fold(0, |hash, byte| mix(hash, u64::from(byte))));
}
