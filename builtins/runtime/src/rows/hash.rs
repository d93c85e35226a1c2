//! Hashing bytes for `Dict`, by folded multiplication. It is quick and seeded, but it is not cryptographic.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::abi::SHORT_STR_CAPACITY;
use crate::value::{RocList, RocStr, load_word, short_words};

/// Digits of pi. No short string's last word equals the last of them, so that factor is never zero.
const KEYS: [u64; 4] = [0x243F_6A88_85A3_08D3, 0x1319_8A2E_0370_7344, 0xA409_3822_299F_31D0, 0x4528_21E6_38D0_1377];

#[inline]
fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

#[inline]
fn absorb(state: u64, first: u64, second: u64) -> u64 {
    fold(first ^ state ^ KEYS[0], second ^ state.rotate_left(29) ^ KEYS[1])
}

pub(crate) fn hash_seed() -> u64 {
    static SEED: AtomicU64 = AtomicU64::new(0);
    let mut seed = SEED.load(Ordering::Relaxed);
    if seed == 0 {
        let [first, second] = crate::entry::random_words();
        let new = fold(first ^ KEYS[0], second ^ KEYS[1]) | 1;
        // Of threads that race, the first decides.
        seed = SEED.compare_exchange(0, new, Ordering::Relaxed, Ordering::Relaxed).err().unwrap_or(new);
    }
    seed
}

pub(crate) fn hash_bytes(state: u64, bytes: &RocList<u8>) -> u64 {
    of_slice(state, bytes)
}

/// The same for either form of one text.
#[inline]
pub(crate) fn hash_text(state: u64, text: &RocStr) -> u64 {
    text.as_short_words().map_or_else(|| of_slice(state, text.as_bytes()), |words| of_words(state, words))
}

#[inline]
fn of_words(state: u64, [first, second, last]: [u64; 3]) -> u64 {
    fold(absorb(state, first, second) ^ KEYS[2], last ^ KEYS[3])
}

#[inline(never)]
fn of_slice(state: u64, bytes: &[u8]) -> u64 {
    if bytes.len() <= SHORT_STR_CAPACITY {
        return of_words(state, short_words(bytes));
    }
    let absorb_pair = |lane, pair: &[u8]| absorb(lane, load_word(pair), load_word(&pair[8..]));
    // Two lanes, so that one's multiplication runs while the other's is waited for.
    let mut lanes = (state, state.rotate_left(17) ^ KEYS[2]);
    for chunk in bytes[..bytes.len() - 1].chunks_exact(32) {
        lanes = (absorb_pair(lanes.0, chunk), absorb_pair(lanes.1, &chunk[16..]));
    }
    let last = &bytes[bytes.len().saturating_sub(32)..];
    let lanes = (absorb_pair(lanes.0, last), absorb_pair(lanes.1, &last[last.len() - 16..]));
    of_words(state, [lanes.0, lanes.1, bytes.len() as u64])
}
