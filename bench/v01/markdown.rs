// Renders Markdown as HTML, with patterns over strings.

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

enum Block<'a> {
    Heading(u8, &'a str),
    Bullets(Vec<&'a str>),
    Quote(&'a str),
    Paragraph(Vec<&'a str>),
}

fn parse_block(text: &str) -> Block<'_> {
    if let Some(title) = text.strip_prefix("# ") {
        Block::Heading(1, title)
    } else if let Some(title) = text.strip_prefix("## ") {
        Block::Heading(2, title)
    } else if let Some(quoted) = text.strip_prefix("> ") {
        Block::Quote(quoted)
    } else if text.starts_with("- ") {
        Block::Bullets(text.split('\n').map(|line| line.strip_prefix("- ").unwrap_or(line)).collect())
    } else {
        Block::Paragraph(text.split('\n').map(str::trim).collect())
    }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Puts a tag around every second piece between the markers.
fn wrap_spans(text: &str, marker: &str, tag: &str) -> String {
    let mut html = String::new();
    for (index, piece) in text.split(marker).enumerate() {
        if index % 2 == 1 {
            write!(html, "<{tag}>{piece}</{tag}>").unwrap();
        } else {
            html.push_str(piece);
        }
    }
    html
}

fn split_link(text: &str) -> Option<(&str, &str, &str, &str)> {
    let (before, rest) = text.split_once('[')?;
    let (label, rest) = rest.split_once("](")?;
    let (url, after) = rest.split_once(')')?;
    Some((before, label, url, after))
}

fn render_links(mut rest: &str) -> String {
    let mut html = String::new();
    while let Some((before, label, url, after)) = split_link(rest) {
        write!(html, "{before}<a href=\"{url}\">{label}</a>").unwrap();
        rest = after;
    }
    html + rest
}

fn render_inline(text: &str) -> String {
    let html = wrap_spans(&escape(text), "`", "code");
    let html = wrap_spans(&html, "**", "strong");
    render_links(&wrap_spans(&html, "_", "em"))
}

fn render_block(block: Block) -> String {
    match block {
        Block::Heading(level, title) => {
            let anchor = title.to_ascii_lowercase().replace(' ', "-");
            format!("<h{level} id=\"{anchor}\">{}</h{level}>", render_inline(title))
        }
        Block::Bullets(items) => {
            let items: Vec<_> = items.iter().map(|item| format!("<li>{}</li>", render_inline(item))).collect();
            format!("<ul>\n{}\n</ul>", items.join("\n"))
        }
        Block::Quote(text) => format!("<blockquote>{}</blockquote>", render_inline(text)),
        Block::Paragraph(lines) => format!("<p>{}</p>", render_inline(&lines.join(" "))),
    }
}

fn to_html(source: &str) -> String {
    source.split("\n\n").map(parse_block).map(render_block).collect::<Vec<_>>().join("\n")
}

fn random_word(roll: u64) -> String {
    match roll % 30 {
        0 => "**very important**".to_owned(),
        1 => "_perhaps_".to_owned(),
        2 => "`a < b && c`".to_owned(),
        3 => format!("[page {}](https://example.com/docs)", roll % 97),
        _ => String::from_utf8(generate(2 + roll % 7, roll + 1, |r| b'a' + (r % 26) as u8)).unwrap(),
    }
}

fn random_block(roll: u64) -> String {
    let line = |seed: u64| generate(10, seed + 1, random_word).join(" ");
    match roll % 8 {
        0 => format!("# Chapter {}", roll % 100),
        1 => format!("## Notes On Part {}", roll % 100),
        2 => format!("> {}", line(roll)),
        3 | 4 => generate(4, roll + 1, |r| format!("- {}", line(r))).join("\n"),
        _ => generate(5, roll + 1, line).join("\n"),
    }
}

fn main() {
    let rounds: u64 = std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument");
    let body = generate(1000, 42, random_block).join("\n\n");
    let mut hash = 0;
    for round in 0..rounds {
        let html = to_html(&format!("# Edition {round}\n\n{body}"));
        hash = html.bytes().fold(hash, |acc, byte| mix(acc, u64::from(byte)));
    }
    println!("checksum {hash}");
}
