//! Building, searching and cutting strings. Positions are in bytes, and callers give only those between characters.

use memchr::memmem;

use crate::abi::Site;
use crate::value::{Pieces, RocList, RocStr, Unique, load_word};

#[inline]
pub(crate) fn str_concat(mut front: RocStr, back: RocStr, site: Site) -> Unique<RocStr> {
    front.concat(back, site);
    Unique::new(front)
}

pub(crate) fn str_reserve(mut text: RocStr, extra: u64, site: Site) -> Unique<RocStr> {
    text.reserve(extra as usize, site);
    Unique::new(text)
}

pub(crate) fn str_release_excess_capacity(mut text: RocStr, site: Site) -> Unique<RocStr> {
    text.shrink(site);
    Unique::new(text)
}

pub(crate) fn str_join_with(parts: &RocList<RocStr>, separator: &RocStr) -> Unique<RocStr> {
    let separators = separator.len().saturating_mul(parts.len().saturating_sub(1));
    let mut joined = RocStr::with_capacity(parts.iter().fold(separators, |len, part| len.saturating_add(part.len())));
    for (index, part) in parts.iter().enumerate() {
        if index > 0 {
            joined.append(separator, Site::NONE);
        }
        joined.append(part, Site::NONE);
    }
    Unique::new(joined)
}

pub(crate) fn str_repeat(text: &RocStr, times: u64) -> Unique<RocStr> {
    /// Many copies are made a block at a time, from a block that stays in the cache.
    const BLOCK_SIZE: usize = 4096;
    let len = text.len().saturating_mul(times as usize);
    let mut repeated = RocStr::with_capacity(len);
    if len > 4 * BLOCK_SIZE && text.len() < BLOCK_SIZE / 2 {
        let block = str_repeat(text, (BLOCK_SIZE / text.len()) as u64);
        (0..len / block.len()).for_each(|_| repeated.append(&block, Site::NONE));
    }
    while repeated.len() < len {
        repeated.append(text, Site::NONE);
    }
    Unique::new(repeated)
}

pub(crate) fn str_split_on(text: &RocStr, separator: &RocStr) -> Unique<RocList<RocStr>> {
    let bytes = text.as_bytes();
    Unique::new(match *separator.as_bytes() {
        [] => split_at(text, 0, std::iter::empty(), 0),
        [byte] if bytes.len() <= u64::BITS as usize => {
            let mut found = positions_as_bits(byte, bytes);
            let count = found.count_ones() as usize;
            let positions = (0..count).map(|_| {
                let position = found.trailing_zeros() as usize;
                found &= found - 1;
                position
            });
            split_at(text, 1, positions, count)
        }
        [byte] => split_at(text, 1, memchr::memchr_iter(byte, bytes), memchr::memchr_iter(byte, bytes).count()),
        ref pattern => split_at(text, pattern.len(), memmem::find_iter(bytes, pattern), 0),
    })
}

/// Where a byte is among at most 64, a word at a time. For so few, each call of `memchr` costs more than its search.
#[inline]
fn positions_as_bits(wanted: u8, bytes: &[u8]) -> u64 {
    const LOW_BITS: u64 = u64::from_le_bytes([0x7F; 8]);
    let mut found = 0;
    for start in (0..bytes.len()).step_by(8) {
        let differences = load_word(&bytes[start..]) ^ u64::from_le_bytes([wanted; 8]);
        // The top bit of each byte that is zero. The product brings those bits together in the highest byte.
        let matches = !(((differences & LOW_BITS) + LOW_BITS) | differences | LOW_BITS);
        found |= ((matches >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56) << start;
    }
    // The last word is padded with zeros, which may be what is wanted.
    found & u64::MAX.checked_shr(u64::BITS - bytes.len() as u32).unwrap_or(0)
}

#[inline]
fn split_at(text: &RocStr, gap: usize, positions: impl Iterator<Item = usize>, expected: usize) -> RocList<RocStr> {
    let mut pieces = RocList::with_capacity(expected + 1);
    let (mut cutter, mut start) = (Pieces::of(text), 0);
    for position in positions {
        pieces.push(cutter.cut(start..position));
        start = position + gap;
    }
    pieces.push(cutter.cut(start..text.len()));
    pieces
}

fn with_flag(position: Option<usize>) -> (u64, bool) {
    (position.unwrap_or(0) as u64, position.is_some())
}

pub(crate) fn str_find(text: &RocStr, pattern: &RocStr) -> (u64, bool) {
    with_flag(match *pattern.as_bytes() {
        [byte] => memchr::memchr(byte, text.as_bytes()),
        ref pattern => memmem::find(text.as_bytes(), pattern),
    })
}

pub(crate) fn str_find_last(text: &RocStr, pattern: &RocStr) -> (u64, bool) {
    with_flag(match *pattern.as_bytes() {
        [byte] => memchr::memrchr(byte, text.as_bytes()),
        ref pattern => memmem::rfind(text.as_bytes(), pattern),
    })
}

pub(crate) fn str_starts_with(text: &RocStr, prefix: &RocStr) -> bool {
    text.starts_with(&**prefix)
}

pub(crate) fn str_ends_with(text: &RocStr, suffix: &RocStr) -> bool {
    text.ends_with(&**suffix)
}

pub(crate) fn str_same_bytes(first: &RocStr, second: &RocStr) -> bool {
    first == second
}

/// -1, 0 or 1, by bytes.
pub(crate) fn str_order(first: &RocStr, second: &RocStr) -> i8 {
    match (first.as_short_words(), second.as_short_words()) {
        // Unused bytes are zero and the length comes last, so a prefix sorts first.
        (Some(first), Some(second)) => first.map(u64::swap_bytes).cmp(&second.map(u64::swap_bytes)) as i8,
        _ => str::cmp(first, second) as i8,
    }
}

pub(crate) fn str_slice(text: RocStr, start: u64, len: u64) -> RocStr {
    text.into_substring(start as usize..(start + len) as usize)
}

/// Not quite Unicode's white space: the two marks of direction count too.
fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200E}' | '\u{200F}')
}

pub(crate) fn str_trim_start(text: RocStr) -> RocStr {
    if text.as_bytes().first().is_none_or(u8::is_ascii_graphic) {
        return text;
    }
    let range = text.len() - text.trim_start_matches(is_space).len()..text.len();
    text.into_substring(range)
}

pub(crate) fn str_trim_end(text: RocStr) -> RocStr {
    if text.as_bytes().last().is_none_or(u8::is_ascii_graphic) {
        return text;
    }
    let end = text.trim_end_matches(is_space).len();
    text.into_substring(0..end)
}

#[cfg(test)]
mod tests {
    use super::positions_as_bits;

    #[test]
    fn a_byte_is_found_at_every_position_and_length() {
        let bytes: Vec<u8> = [0, 1, 0x7F, 0x80, 0x81, 0xFF, 0, 0, b','].into_iter().cycle().take(64).collect();
        for (len, wanted) in (0..=64).flat_map(|len| (0..=u8::MAX).map(move |wanted| (len, wanted))) {
            let expected: u64 = (0..len).filter(|&index| bytes[index] == wanted).map(|index| 1 << index).sum();
            assert_eq!(positions_as_bits(wanted, &bytes[..len]), expected, "{wanted} among {len}");
        }
    }
}
