//! Short strings as three words. Working on them in registers avoids calls to `memcpy`, and loads that would have to
//! wait for narrower stores.

use crate::abi::{SHORT_STR_CAPACITY, SHORT_STR_FLAG};

type Words = [u64; 3];

const LEN_SHIFT: u32 = 56;

/// For each length, the bits that hold text.
const TEXT_MASKS: [Words; SHORT_STR_CAPACITY + 1] = {
    let mut masks = [[0; 3]; SHORT_STR_CAPACITY + 1];
    let mut len = 1;
    while len <= SHORT_STR_CAPACITY {
        masks[len] = masks[len - 1];
        masks[len][(len - 1) / 8] |= 0xFF << (8 * ((len - 1) % 8));
        len += 1;
    }
    masks
};

/// The first eight bytes, or as many as there are, as a little-endian word.
#[inline]
pub(crate) fn load_word(bytes: &[u8]) -> u64 {
    let len = bytes.len();
    if let Some(&word) = bytes.first_chunk() {
        u64::from_le_bytes(word)
    } else if let (Some(&low), Some(&high)) = (bytes.first_chunk(), bytes.last_chunk()) {
        u64::from(u32::from_le_bytes(low)) | u64::from(u32::from_le_bytes(high)) << (8 * (len - 4))
    } else if len > 0 {
        let byte = |index: usize| u64::from(bytes[index]) << (8 * index);
        byte(0) | byte(len / 2) | byte(len - 1)
    } else {
        0
    }
}

/// `array::from_fn` and `map` stay calls here, and pass the words through memory.
#[inline(always)]
fn each_word(word: impl Fn(usize) -> u64) -> Words {
    [word(0), word(1), word(2)]
}

#[inline]
pub(super) const fn with_len([first, second, third]: Words, len: usize) -> Words {
    [first, second, third & (u64::MAX >> 8) | (SHORT_STR_FLAG as u64 | len as u64) << LEN_SHIFT]
}

#[inline]
pub(super) fn len(words: Words) -> usize {
    usize::from((words[2] >> LEN_SHIFT) as u8 & !SHORT_STR_FLAG)
}

/// The short string of `bytes`, which must fit.
#[inline(always)]
pub(crate) fn short_words(bytes: &[u8]) -> Words {
    with_len(each_word(|word| bytes.get(8 * word..).map_or(0, load_word)), bytes.len())
}

/// The short string of the first `len` bytes. With enough bytes after them, it needs no branch on the length.
#[inline(always)]
pub(super) fn prefix(bytes: &[u8], len: usize) -> Words {
    match bytes.first_chunk::<{ size_of::<Words>() }>() {
        Some(chunk) => with_len(each_word(|word| load_word(&chunk[8 * word..]) & TEXT_MASKS[len][word]), len),
        None => short_words(&bytes[..len]),
    }
}

/// Two short strings in a row, which must fit.
#[inline(always)]
pub(super) fn join(head: Words, tail: Words) -> Words {
    let bits = 8 * (len(head) % 8);
    let carry = |word: u64| word >> 1 >> (63 - bits);
    let shifted = [tail[0] << bits, tail[1] << bits | carry(tail[0]), tail[2] << bits | carry(tail[1])];
    let moved = match len(head) / 8 {
        0 => shifted,
        1 => [0, shifted[0], shifted[1]],
        _ => [0, 0, shifted[0]],
    };
    with_len(each_word(|word| head[word] | moved[word]), len(head) + len(tail))
}

/// Changes the case of the 26 letters from `letter_a` on. The length's byte is not ASCII, so it stays.
#[inline]
pub(crate) fn flip_case(words: Words, letter_a: u8) -> Words {
    let each_byte = |byte: u8| u64::from_le_bytes([byte; 8]);
    each_word(|index| {
        // The top bit of each byte tells whether its other bits come to `least`.
        let at_least = |least: u8| (words[index] & each_byte(0x7F)) + each_byte(0x80 - least);
        let is_letter = at_least(letter_a) & !at_least(letter_a + 26) & !words[index] & each_byte(0x80);
        words[index] ^ is_letter >> 2
    })
}
