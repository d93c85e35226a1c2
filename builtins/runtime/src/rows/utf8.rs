//! Between strings and their bytes.

use crate::abi::{SHORT_STR_CAPACITY, Site};
use crate::value::{RocList, RocStr, Unique};

/// The codes that `Str.from_utf8` turns into a `Utf8Problem`, in the order in which they are looked for.
#[derive(Clone, Copy)]
enum Problem {
    InvalidStartByte = 1,
    UnexpectedEndOfSequence,
    ExpectedContinuation,
    OverlongEncoding,
    EncodesSurrogateHalf,
    CodepointTooLarge,
}

pub(crate) fn str_to_utf8(text: RocStr) -> RocList<u8> {
    text.into_bytes()
}

#[inline(always)]
pub(crate) fn list_concat_utf8(mut bytes: RocList<u8>, text: &RocStr, site: Site) -> Unique<RocList<u8>> {
    if !text.as_short_words().is_some_and(|words| bytes.try_extend_padded(words, text.len())) {
        bytes.extend_from_slice(text.as_bytes(), site);
    }
    Unique::new(bytes)
}

/// The row is hidden, and the standard library calls it only on bytes that it knows to be UTF-8.
#[inline(always)]
pub(crate) fn str_from_utf8_unchecked(bytes: RocList<u8>) -> RocStr {
    let len = bytes.len();
    // SAFETY: the row's precondition.
    let text = unsafe { RocStr::from_utf8_unchecked(bytes) };
    if len <= SHORT_STR_CAPACITY { text.substring(0..len) } else { text }
}

/// Where the first bad sequence starts and the code of its problem, or a code of zero.
pub(crate) fn str_utf8_problem(bytes: &RocList<u8>) -> (u64, u8) {
    // Short texts are the commonest, and this test is much the quicker for them.
    if bytes.is_ascii() {
        return (0, 0);
    }
    match str::from_utf8(bytes) {
        Ok(_) => (0, 0),
        Err(error) => (error.valid_up_to() as u64, bad_sequence(&bytes[error.valid_up_to()..]).0 as u8),
    }
}

pub(crate) fn str_from_utf8_lossy(bytes: RocList<u8>) -> RocStr {
    if str::from_utf8(&bytes).is_ok() {
        return str_from_utf8_unchecked(bytes);
    }
    let mut text = RocStr::with_capacity(bytes.len());
    let mut rest = &bytes[..];
    while let Some(chunk) = rest.utf8_chunks().next() {
        text.push_str(chunk.valid(), Site::NONE);
        rest = &rest[chunk.valid().len()..];
        if !rest.is_empty() {
            text.push_str("\u{FFFD}", Site::NONE);
            rest = &rest[bad_sequence(rest).1..];
        }
    }
    text
}

/// What is wrong with the sequence that `bytes` starts with, and how long it is. It must not be UTF-8.
fn bad_sequence(bytes: &[u8]) -> (Problem, usize) {
    let stated_len = bytes[0].leading_ones() as usize;
    if !(2..=4).contains(&stated_len) {
        return (Problem::InvalidStartByte, 1);
    }
    let len = 1 + bytes[1..].iter().take(stated_len - 1).take_while(|byte| byte.leading_ones() == 1).count();
    let problem = match bytes {
        _ if bytes.len() < stated_len => Problem::UnexpectedEndOfSequence,
        _ if len < stated_len => Problem::ExpectedContinuation,
        [0xC0 | 0xC1 | 0xE0 | 0xF0, ..] => Problem::OverlongEncoding,
        [0xED, ..] => Problem::EncodesSurrogateHalf,
        _ => Problem::CodepointTooLarge,
    };
    (problem, len)
}
