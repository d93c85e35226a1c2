//! Building, searching and cutting strings. Positions are in bytes, and callers give only those between characters.

#[cfg(target_arch = "aarch64")]
use memchr::arch::aarch64::neon::packedpair::Finder;
use memchr::arch::all::packedpair::Pair;
#[cfg(target_arch = "x86_64")]
use memchr::arch::x86_64::sse2::packedpair::Finder;
use memchr::memmem;

use crate::abi::Site;
use crate::value::{Pieces, RocList, RocStr, Unique, load_word, short};

#[inline(always)]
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
    let len = parts.iter().fold(separators, |len, part| len.saturating_add(part.len()));
    Unique::new(RocStr::from_pieces(len, |joined| {
        let Some((first, others)) = parts.split_first() else { return };
        joined.push(first);
        for part in others {
            joined.push(separator);
            joined.push(part);
        }
    }))
}

pub(crate) fn str_repeat(text: &RocStr, times: u64) -> Unique<RocStr> {
    let len = text.len().saturating_mul(times as usize);
    Unique::new(RocStr::from_pieces(len, |repeated| {
        if len > 0 {
            repeated.push(text);
            repeated.repeat_until_full();
        }
    }))
}

pub(crate) fn str_with_ascii_lowercased(mut text: RocStr, site: Site) -> Unique<RocStr> {
    text.flip_ascii_case(b'A', site);
    Unique::new(text)
}

pub(crate) fn str_with_ascii_uppercased(mut text: RocStr, site: Site) -> Unique<RocStr> {
    text.flip_ascii_case(b'a', site);
    Unique::new(text)
}

pub(crate) fn str_caseless_ascii_equals(first: &RocStr, second: &RocStr) -> bool {
    match (first.as_short_words(), second.as_short_words()) {
        (Some(first), Some(second)) => short::flip_case(first, b'A') == short::flip_case(second, b'A'),
        _ => first.eq_ignore_ascii_case(second),
    }
}

pub(crate) fn str_split_on(text: &RocStr, separator: &RocStr) -> Unique<RocList<RocStr>> {
    let bytes = text.as_bytes();
    Unique::new(match *separator.as_bytes() {
        [] => split_at(text, 0, std::iter::empty(), 0),
        [byte] if bytes.len() <= FEW_BYTES => {
            let found = positions_as_bits(byte, bytes);
            split_at(text, 1, set_bits(found), found.count_ones() as usize)
        }
        [byte] => split_at(text, 1, memchr::memchr_iter(byte, bytes), memchr::memchr_iter(byte, bytes).count()),
        ref pattern => split_at(text, pattern.len(), memmem::find_iter(bytes, pattern), 0),
    })
}

/// For so few bytes, a call of `memchr` or the setting up of `memmem` costs more than the search.
const FEW_BYTES: usize = u64::BITS as usize;

/// Where a byte is among the eight of a word.
#[inline]
fn bits_in_word(wanted: u8, word: u64) -> u64 {
    const LOW_BITS: u64 = u64::from_le_bytes([0x7F; 8]);
    let differences = word ^ u64::from_le_bytes([wanted; 8]);
    // The top bit of each byte that is zero. The product brings those bits together in the highest byte.
    let matches = !(((differences & LOW_BITS) + LOW_BITS) | differences | LOW_BITS);
    (matches >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

/// Where a byte is among a few.
#[inline]
fn positions_as_bits(wanted: u8, bytes: &[u8]) -> u64 {
    let mut found = 0;
    for start in (0..bytes.len()).step_by(8) {
        found |= bits_in_word(wanted, load_word(&bytes[start..])) << start;
    }
    // The last word is padded with zeros, which may be what is wanted.
    found & u64::MAX.checked_shr(u64::BITS - bytes.len() as u32).unwrap_or(0)
}

#[inline]
fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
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

pub(crate) fn str_find_in_bytes(text: &RocStr, pattern: &RocStr) -> (u64, bool) {
    let (bytes, pattern) = (text.as_bytes(), pattern.as_bytes());
    with_flag(match *pattern {
        [byte] => memchr::memchr(byte, bytes),
        [first, ref middle @ .., last] if (pattern.len()..=FEW_BYTES).contains(&bytes.len()) => {
            let positions = |byte| match text.as_short_words() {
                Some([a, b, c]) => bits_in_word(byte, a) | bits_in_word(byte, b) << 8 | bits_in_word(byte, c) << 16,
                None => positions_as_bits(byte, bytes),
            };
            let starts = u64::MAX >> (FEW_BYTES - 1 - (bytes.len() - pattern.len()));
            set_bits(starts & positions(first) & positions(last) >> (pattern.len() - 1))
                .find(|&start| middle.iter().zip(&bytes[start + 1..]).all(|(wanted, byte)| wanted == byte))
        }
        _ => match finder_of_ends(pattern) {
            Some(finder) if (finder.min_haystack_len()..=SOME_BYTES).contains(&bytes.len()) => {
                finder.find(bytes, pattern)
            }
            _ => memmem::find(bytes, pattern),
        },
    })
}

/// Up to here, `memmem` takes longer to study a pattern than [`finder_of_ends`] takes to search.
const SOME_BYTES: usize = 512;

/// Tests many starts at once for the pattern's first and last bytes.
#[inline]
fn finder_of_ends(pattern: &[u8]) -> Option<Finder> {
    let last = pattern.len().checked_sub(1)?.try_into().ok()?;
    Finder::with_pair(pattern, Pair::with_indices(pattern, 0, last)?)
}

pub(crate) fn str_find_last(text: &RocStr, pattern: &RocStr) -> (u64, bool) {
    with_flag(match *pattern.as_bytes() {
        [byte] => memchr::memrchr(byte, text.as_bytes()),
        ref pattern => memmem::rfind(text.as_bytes(), pattern),
    })
}

pub(crate) fn str_same_bytes(first: &RocStr, second: &RocStr) -> bool {
    first == second
}

pub(crate) fn str_order_of_bytes(first: &RocStr, second: &RocStr) -> i8 {
    str::cmp(first, second) as i8
}

#[inline]
pub(crate) fn str_slice_of_buffer(text: RocStr, start: u64, len: u64) -> RocStr {
    text.into_substring(start as usize..(start + len) as usize)
}

/// Not quite Unicode's white space: the two marks of direction count too.
fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200E}' | '\u{200F}')
}

pub(crate) fn str_space_at_start(text: &RocStr) -> u64 {
    let rest = text.trim_ascii_start();
    let is_done = rest.as_bytes().first().is_none_or(u8::is_ascii_graphic);
    (text.len() - if is_done { rest } else { rest.trim_start_matches(is_space) }.len()) as u64
}

pub(crate) fn str_space_at_end(text: &RocStr) -> u64 {
    let rest = text.trim_ascii_end();
    let is_done = rest.as_bytes().last().is_none_or(u8::is_ascii_graphic);
    (text.len() - if is_done { rest } else { rest.trim_end_matches(is_space) }.len()) as u64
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
