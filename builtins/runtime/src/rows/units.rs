//! Text from UTF-16 and UTF-32. Each row gives the text, with U+FFFD for each bad unit, and where the first of those is,
//! or else the end. Unless it is lossy, the text may stop anywhere after that unit.

use crate::abi::Site;
use crate::value::{RocList, RocStr, Unique};

/// What stands for a unit that the end of the bytes cuts off. It is no code point.
const CUT_OFF: u32 = u32::MAX;

/// How much UTF-8 is collected on the stack before it joins the text.
const BATCH_BYTES: usize = 256;

pub(crate) fn str_decode_utf16(units: &RocList<u16>, is_lossy: bool) -> (Unique<RocStr>, u64) {
    decode(units, None, true, is_lossy, u32::from)
}

pub(crate) fn str_decode_utf32(units: &RocList<u32>, is_lossy: bool) -> (Unique<RocStr>, u64) {
    decode(units, None, false, is_lossy, |unit| unit)
}

/// The units are `width` bytes each, from `start` on. The position is in bytes, and the unit there comes with it.
pub(crate) fn str_decode_unit_bytes(
    bytes: &RocList<u8>,
    start: u64,
    width: u64,
    is_big_endian: bool,
    is_lossy: bool,
) -> (Unique<RocStr>, u64, u32) {
    let encoded = &bytes[start as usize..];
    let (text, position, unit) = match (width, is_big_endian) {
        (2, false) => decode_bytes(encoded, is_lossy, |unit| u16::from_le_bytes(unit).into()),
        (2, true) => decode_bytes(encoded, is_lossy, |unit| u16::from_be_bytes(unit).into()),
        (_, false) => decode_bytes(encoded, is_lossy, u32::from_le_bytes),
        (_, true) => decode_bytes(encoded, is_lossy, u32::from_be_bytes),
    };
    (text, start + position.min(encoded.len()) as u64, unit)
}

fn decode_bytes<const WIDTH: usize>(
    bytes: &[u8],
    is_lossy: bool,
    value: impl Fn([u8; WIDTH]) -> u32,
) -> (Unique<RocStr>, usize, u32) {
    let (units, rest) = bytes.as_chunks();
    let last = (!rest.is_empty()).then_some(char::REPLACEMENT_CHARACTER);
    let (text, index) = decode(units, last, WIDTH == 2, is_lossy, &value);
    (text, index as usize * WIDTH, units.get(index as usize).map_or(CUT_OFF, |&unit| value(unit)))
}

/// `last` ends the text, if there is one.
fn decode<Unit: Copy>(
    units: &[Unit],
    last: Option<char>,
    has_pairs: bool,
    is_lossy: bool,
    value: impl Fn(Unit) -> u32,
) -> (Unique<RocStr>, u64) {
    let mut text = RocStr::with_capacity(units.len());
    let (mut index, mut first_bad) = (0, units.len());
    while index < units.len() && (is_lossy || first_bad == units.len()) {
        let (mut batch, mut len) = ([0; BATCH_BYTES], 0);
        while let (Some(&unit), Some(room)) = (units.get(index), batch[len..].first_chunk_mut::<4>()) {
            let unit = value(unit);
            let letter = char::from_u32(unit).unwrap_or_else(|| {
                let low = units.get(index + 1).filter(|_| has_pairs);
                let paired = low.and_then(|&low| char::decode_utf16([unit as u16, value(low) as u16]).next()?.ok());
                if paired.is_none() {
                    first_bad = first_bad.min(index);
                }
                index += usize::from(paired.is_some());
                paired.unwrap_or(char::REPLACEMENT_CHARACTER)
            });
            len += letter.encode_utf8(room).len();
            index += 1;
        }
        // SAFETY: the bytes are whole characters in UTF-8.
        text.push_str(unsafe { str::from_utf8_unchecked(&batch[..len]) }, Site::NONE);
    }
    if let Some(last) = last {
        text.push_str(last.encode_utf8(&mut [0; 4]), Site::NONE);
    }
    (Unique::new(text), first_bad as u64)
}
