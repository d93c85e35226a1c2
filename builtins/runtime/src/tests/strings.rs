use std::collections::HashSet;

use super::check;
use crate::abi::short_str_bytes;
use crate::rows::functions::*;
use crate::{RocList, RocStr, Shareable, Site};

fn random_text(random: &mut fastrand::Rng, longest: usize) -> String {
    (0..random.usize(..=longest)).map(|_| ['a', 'a', 'b', ' ', '\0', 'é', '🦀'][random.usize(..7)]).collect()
}

/// The text in any of its forms: as it comes, in a buffer with room to spare, or as part of a bigger one.
fn any_form(random: &mut fastrand::Rng, text: &str) -> RocStr {
    let padded = RocList::from(format!("12{text}345").as_bytes());
    match random.u8(..3) {
        0 => text.into(),
        1 => str_reserve(text.into(), 40, Site::NONE).clone(),
        // SAFETY: the slice is exactly `text`.
        _ => unsafe { RocStr::from_utf8_unchecked(padded.slice(2..2 + text.len())) },
    }
}

#[test]
fn rows_agree_with_rust_on_every_form() {
    check(|| {
        let random = &mut fastrand::Rng::with_seed(3);
        for _ in 0..20_000 {
            let longest = [2, 20][random.usize(..2)];
            let (a, b) = (random_text(random, 30), random_text(random, longest));
            let (first, second) = (any_form(random, &a), any_form(random, &b));
            let position = |(index, is_found): (u64, bool)| is_found.then_some(index as usize);
            assert_eq!(position(str_find_in_bytes(&first, &second)), a.find(&b));
            assert_eq!(position(str_find_last(&first, &second)), a.rfind(&b));
            assert_eq!(str_order_of_bytes(&first, &second), a.cmp(&b) as i8);
            assert!(str_same_bytes(&first, &any_form(random, &a)));
            assert_eq!(hash_text(9, &first), hash_text(9, &any_form(random, &a)));
            assert_eq!(&a[str_space_at_start(&first) as usize..], a.trim_start());
            assert_eq!(&a[..a.len() - str_space_at_end(&first) as usize], a.trim_end());

            let pieces = str_split_on(&first, &second);
            let expected: Vec<&str> = if b.is_empty() { vec![&a] } else { a.split(&b).collect() };
            assert!(pieces.iter().map(|piece| &**piece).eq(expected));
            assert!(pieces.iter().all(|piece| *piece == RocStr::from(&**piece)));
            assert_eq!(*str_join_with(&pieces, &second), first);

            let held = random.bool().then(|| first.clone());
            let held_second = random.bool().then(|| second.clone());
            let joined = str_concat(first, second, Site::NONE);
            assert!(held_second.is_none_or(|held| *held == b));
            assert!(joined.is_unique() && *joined == format!("{a}{b}").as_str().into());
            assert!(held.is_none_or(|held| *held == a));
        }
    });
}

#[test]
fn a_short_string_is_what_the_code_generator_emits() {
    for len in 0..=23 {
        let text = &"abcdefghijklmnopqrstuvw"[..len];
        let bytes = RocStr::from(text).as_short_words().unwrap().map(u64::to_le_bytes).concat();
        assert_eq!(bytes, short_str_bytes(text.as_bytes()).unwrap());
    }
}

#[test]
fn the_pieces_of_a_long_text_do_not_hold_it() {
    check(|| {
        let random = &mut fastrand::Rng::with_seed(5);
        let lines: Vec<String> =
            (0..2000).map(|index| random_text(random, [40, 4000][usize::from(index % 99 == 0)])).collect();
        let text = RocStr::from(&*lines.join("\n"));
        let pieces = str_split_on(&text, &"\n".into());
        assert!(pieces.iter().map(|piece| &**piece).eq(&lines));
        let small = pieces.iter().filter(|piece| piece.len() < 1000).cloned().collect::<RocList<_>>();
        drop(pieces);
        assert!(text.is_unique() && small.len() > 1900);
    });
}

#[test]
fn repeating() {
    check(|| {
        for (text, times) in [("", 1 << 60), ("ab", 0), ("ab", 11), ("ab", 12), ("abc", 100_001)] {
            assert_eq!(**str_repeat(&text.into(), times as u64), text.repeat(times));
        }
    });
}

#[test]
fn only_ascii_letters_change_case() {
    check(|| {
        for (letter, len) in ('\0'..='\u{17F}').flat_map(|letter| [1, 11, 23, 24].map(|len| (letter, len))) {
            let text = letter.to_string().repeat(len);
            assert_eq!(**str_with_ascii_lowercased((*text).into(), Site::NONE), text.to_ascii_lowercase());
            assert_eq!(**str_with_ascii_uppercased((*text).into(), Site::NONE), text.to_ascii_uppercase());
        }
    });
}

#[test]
fn every_byte_and_the_length_reach_both_ends_of_the_hash() {
    check(|| {
        let mut hashes = Vec::new();
        for len in 0..100 {
            for changed in 0..=len {
                let bytes: RocList<u8> = (0..len).map(|index| u8::from(index == changed)).collect();
                hashes.push(hash_bytes(1, &bytes));
            }
        }
        for shift in [0, 32] {
            assert_eq!(hashes.iter().map(|hash| (hash >> shift) as u32).collect::<HashSet<_>>().len(), hashes.len());
        }
    });
}

#[test]
fn bad_utf8() {
    let cases: [(&[u8], (u64, u8), &str); 9] = [
        (b"a\xC3\xA9", (0, 0), "aé"),
        (b"a\x80\xF8b", (1, 1), "a??b"),
        (b"ab\xE2\x82", (2, 2), "ab?"),
        (b"\xE2x", (0, 2), "?x"),
        (b"\xE2\x82xy", (0, 3), "?xy"),
        (b"\xC0\x80\xE0\x80\x80", (0, 4), "??"),
        (b"\xED\xA0\x80!", (0, 5), "?!"),
        (b"\xF4\x90\x80\x80", (0, 6), "?"),
        (b"\xF7\x80\x80\x80\x80", (0, 6), "??"),
    ];
    check(|| {
        for (bytes, problem, lossy) in cases {
            assert_eq!(str_utf8_problem(&bytes.into()), problem, "{bytes:x?}");
            assert_eq!(*str_from_utf8_lossy(bytes.into()), lossy.replace('?', "\u{FFFD}"));
        }
    });
}
