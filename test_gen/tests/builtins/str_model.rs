//! `Str`, against Rust's strings.

use super::{agrees, pick, some};
use fastrand::Rng;

/// Few letters, so that patterns occur, of every width in UTF-8. Long ones are on the heap.
fn text(rng: &mut Rng, longest: usize) -> String {
    let letters = ['a', 'a', 'a', 'b', 'Z', ' ', '\n', '\u{B}', '\0', 'é', '\u{2003}', '\u{1F426}'];
    some(rng, longest, |rng| pick(rng, &letters)).into_iter().collect()
}

fn text_and_pattern(rng: &mut Rng) -> (String, String) {
    (text(rng, 60), text(rng, 2))
}

fn owned<'a>(parts: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    parts.into_iter().map(str::to_owned).collect()
}

#[test]
fn searches() {
    agrees(
        "|t, p| [Str.contains(t, p), Str.starts_with(t, p), Str.ends_with(t, p), t == p, Str.compare(t, p) == LT]",
        text_and_pattern,
        |(t, p)| vec![t.contains(&p), t.starts_with(&p), t.ends_with(&p), t == p, t < p],
    );
}

/// Parts of a text, so that prefixes and suffixes of every length occur, on both sides of what fits inline.
#[test]
fn ends_and_order_in_every_form() {
    let arguments = |rng: &mut Rng| {
        let whole: Vec<char> = (0..rng.usize(..30)).map(|_| pick(rng, &['a', 'a', 'a', 'A', '\0', 'é'])).collect();
        let (front, back) = whole.split_at(rng.usize(..=whole.len()));
        let mut part = pick(rng, &[front, back, &whole]).to_vec();
        if !part.is_empty() && rng.u8(..3) == 0 {
            let index = rng.usize(..part.len());
            part[index] = pick(rng, &['a', 'A', '\0']);
        }
        (String::from_iter(whole), String::from_iter(part), rng.u64(..2) * 40, rng.u64(..2) * 40)
    };
    agrees(
        "|whole, part, whole_room, part_room|
    (t, p) = (Str.reserve(whole, whole_room), Str.reserve(part, part_room))
    order = Str.compare(t, p)
    (
        [Str.starts_with(t, p), Str.ends_with(t, p), Str.starts_with(t, \"aa\"), Str.ends_with(t, \"aaaaaaaaa\")],
        [Str.contains(t, p), Str.caseless_ascii_equals(t, p), order == LT, order == GT, Str.compare(p, t) == LT],
        List.map([Str.drop_prefix(t, p), Str.drop_suffix(t, p)], |rest| (rest, rest == Str.repeat(rest, 1))),
    )",
        arguments,
        |(t, p, _, _)| {
            let rests = [t.strip_prefix(&p), t.strip_suffix(&p)].map(|rest| (rest.unwrap_or(&t).to_owned(), true));
            (
                vec![t.starts_with(&p), t.ends_with(&p), t.starts_with("aa"), t.ends_with("aaaaaaaaa")],
                vec![t.contains(&p), t.eq_ignore_ascii_case(&p), t < p, t > p, p < t],
                rests.to_vec(),
            )
        },
    );
}

#[test]
fn cuts() {
    agrees(
        "halves = |found| Result.map_ok(found, |{ before, after }| [before, after]) ?? []
|t, p| [
    Str.split_on(t, p),
    halves(Str.split_first(t, p)),
    halves(Str.split_last(t, p)),
    [Str.drop_prefix(t, p), Str.drop_suffix(t, p), Str.trim(t), Str.trim_start(t), Str.trim_end(t)],
]",
        text_and_pattern,
        |(t, p)| {
            let halves = |found: Option<(&str, &str)>| owned(found.into_iter().flat_map(<[&str; 2]>::from));
            let (unprefixed, unsuffixed) = (t.strip_prefix(&p).unwrap_or(&t), t.strip_suffix(&p).unwrap_or(&t));
            vec![
                if p.is_empty() { vec![t.clone()] } else { owned(t.split(&p)) },
                halves(t.split_once(&p)),
                halves(t.rsplit_once(&p)),
                owned([unprefixed, unsuffixed, t.trim(), t.trim_start(), t.trim_end()]),
            ]
        },
    );
}

#[test]
fn edits() {
    agrees(
        "|t, p, r| [
    Str.replace_each(t, p, r),
    Str.replace_first(t, p, r),
    Str.replace_last(t, p, r),
    Str.join_with([t, p, t], r),
    Str.concat(Str.reserve(t, 5), r) |> Str.with_prefix(p) |> Str.release_excess_capacity,
    Str.repeat(r, 3),
    Str.with_ascii_lowercased(t),
    Str.with_ascii_uppercased(t),
]",
        |rng| (text(rng, 60), text(rng, 2), text(rng, 30)),
        |(t, p, r)| {
            vec![
                if p.is_empty() { t.clone() } else { t.replace(&p, &r) },
                t.replacen(&p, &r, 1),
                t.rsplit_once(&p).map_or(t.clone(), |(before, after)| format!("{before}{r}{after}")),
                format!("{t}{r}{p}{r}{t}"),
                format!("{p}{t}{r}"),
                r.repeat(3),
                t.to_ascii_lowercase(),
                t.to_ascii_uppercase(),
            ]
        },
    );
}

#[test]
fn padding() {
    agrees(
        "|t, width, fill| (Str.pad_start(t, width, fill), Str.pad_end(t, width, fill))",
        |rng| (text(rng, 20), rng.u64(..30), text(rng, 4)),
        |(t, width, fill)| {
            let padding: String =
                fill.chars().cycle().take((width as usize).saturating_sub(t.chars().count())).collect();
            (format!("{padding}{t}"), format!("{t}{padding}"))
        },
    );
}

#[test]
fn utf8() {
    agrees(
        "|bytes| Str.from_utf8(bytes) |> Result.map_both(|t| (Str.walk_utf8(t, [], List.append), Str.to_utf8(t)), |BadUtf8(bad)| bad.index)",
        |rng| {
            let mut bytes = text(rng, 40).into_bytes();
            if rng.bool() {
                bytes.insert(rng.usize(..=bytes.len()), rng.u8(0x70..));
            }
            (bytes,)
        },
        |(bytes,)| {
            str::from_utf8(&bytes).map(|_| (bytes.clone(), bytes.clone())).map_err(|bad| bad.valid_up_to() as u64)
        },
    );
}

#[test]
fn utf16() {
    let units = [0x41, 0x7F, 0x80, 0x7FF, 0x800, 0xD7FF, 0xD800, 0xDBFF, 0xDC00, 0xDFFF, 0xE000, 0xFFFF];
    agrees(
        "|units| (Str.from_utf16_lossy(units), Result.map_err(Str.from_utf16(units), |BadUtf16(bad)| bad.index))",
        |rng| (some(rng, 30, |rng| pick::<u16>(rng, &units)),),
        |(units,)| {
            let valid = char::decode_utf16(units.clone()).map_while(Result::ok).map(|letter| letter.len_utf16() as u64);
            (String::from_utf16_lossy(&units), String::from_utf16(&units).map_err(|_| valid.sum::<u64>()))
        },
    );
}

#[test]
fn utf32() {
    let units = [0x41, 0x80, 0x800, 0xD7FF, 0xD800, 0xDFFF, 0xE000, 0xFFFF, 0x1_0000, 0x10_FFFF, 0x11_0000, u32::MAX];
    agrees(
        "|units| (Str.from_utf32_lossy(units), Result.map_err(Str.from_utf32(units), |BadUtf32(bad)| bad.index))",
        |rng| (some(rng, 30, |rng| pick(rng, &units)),),
        |(units,)| {
            let letters = || units.iter().map(|&unit| char::from_u32(unit));
            let strict: Result<String, u64> = letters().zip(0..).map(|(letter, index)| letter.ok_or(index)).collect();
            (letters().map(|letter| letter.unwrap_or('\u{FFFD}')).collect::<String>(), strict)
        },
    );
}
