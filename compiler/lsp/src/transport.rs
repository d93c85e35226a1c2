//! Reading messages. `lsp_server`'s own reader gives up for good on text that Rust's strings cannot hold, which an
//! editor sends while half of an emoji is deleted.

use lsp_server::Message;
use std::io::{self, BufRead, Read};

/// `None` at the end of the input. The inner error is a message that is not JSON-RPC, after which the next can be read.
pub(crate) fn read(input: &mut impl BufRead) -> io::Result<Option<serde_json::Result<Message>>> {
    let mut length = None;
    for line in input.lines() {
        match line?.split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("Content-Length") => length = value.trim().parse().ok(),
            Some(_) => {}
            None => {
                let mut body = Vec::new();
                input
                    .take(length.ok_or(io::Error::other("a message has no Content-Length"))?)
                    .read_to_end(&mut body)?;
                replace_lone_surrogates(&mut body);
                return Ok(Some(serde_json::from_str(&String::from_utf8_lossy(&body))));
            }
        }
    }
    Ok(None)
}

/// Each becomes U+FFFD, which is also one UTF-16 code unit, so positions stay right.
fn replace_lone_surrogates(json: &mut [u8]) {
    const ESCAPE: usize = r"\uD800".len();
    let unit_at = |json: &[u8], at: usize| {
        let digits = json.get(at..at + ESCAPE)?.strip_prefix(br"\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    let mut at = 0;
    while let Some(skipped) = json.iter().skip(at).position(|&byte| byte == b'\\') {
        at += skipped;
        match (unit_at(json, at), unit_at(json, at + ESCAPE)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => at += ESCAPE,
            (Some(0xD800..=0xDFFF), _) => json[at..at + ESCAPE].copy_from_slice(br"\uFFFD"),
            _ => {}
        }
        at += r"\\".len();
    }
}
