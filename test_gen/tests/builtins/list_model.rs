//! `List`, against Rust's vectors. The elements are on the heap, so that a wrong count is a leak or a double free.

use super::{agrees, pick, some};
use fastrand::Rng;
use test_gen::assert_evals_to;

fn element(rng: &mut Rng) -> String {
    format!("{} is an element too long to be inline", rng.u8(..4))
}

fn list(rng: &mut Rng) -> Vec<String> {
    some(rng, 30, element)
}

/// A change in Roc to the list `l`, with the index `i` and the element `x`, and the same change in Rust.
type Change = (&'static str, fn(&mut Vec<String>, usize, String));

const CHANGES: &[Change] = &[
    ("List.append(l, x)", |l, _, x| l.push(x)),
    ("List.prepend(l, x)", |l, _, x| l.insert(0, x)),
    ("List.concat(l, List.repeat(x, i))", |l, i, x| l.extend(vec![x; i])),
    ("List.concat(List.repeat(x, i), l)", |l, i, x| drop(l.splice(..0, vec![x; i]))),
    ("List.concat(List.take_last(l, i), l)", |l, i, _| *l = [&l[l.len().saturating_sub(i)..], l].concat()),
    ("List.concat(l, List.take_first(l, i))", |l, i, _| l.extend_from_within(..i.min(l.len()))),
    ("List.set(l, i, x)", |l, i, x| l.get_mut(i).into_iter().for_each(|old| old.clone_from(&x))),
    ("List.update(l, i, |old| Str.concat(old, x))", |l, i, x| l.get_mut(i).into_iter().for_each(|old| *old += &x)),
    ("(|{ list, value }| List.append(list, value))(List.replace(l, i, x))", |l, i, x| {
        l.push(x);
        let last = l.len() - 1;
        l.swap(i.min(last), last);
    }),
    ("List.swap(l, i, 1)", |l, i, _| {
        if i.max(1) < l.len() {
            l.swap(i, 1);
        }
    }),
    ("List.drop_at(l, i)", |l, i, _| drop((i < l.len()).then(|| l.remove(i)))),
    ("List.take_first(l, i + 4)", |l, i, _| l.truncate(i + 4)),
    ("List.take_last(l, i + 4)", |l, i, _| drop(l.drain(..l.len().saturating_sub(i + 4)))),
    ("List.drop_first(l, i)", |l, i, _| drop(l.drain(..i.min(l.len())))),
    ("List.drop_last(l, i)", |l, i, _| l.truncate(l.len().saturating_sub(i))),
    ("List.sublist(l, { start: 1, len: i })", |l, i, _| *l = l.iter().skip(1).take(i).cloned().collect()),
    ("List.take_while(l, |e| e != x)", |l, _, x| *l = l.iter().take_while(|e| **e != x).cloned().collect()),
    ("List.drop_while(l, |e| e != x)", |l, _, x| *l = l.iter().skip_while(|e| **e != x).cloned().collect()),
    ("List.drop_if(l, |e| e == x)", |l, _, x| l.retain(|e| *e != x)),
    ("List.map(l, |e| Str.concat(e, \"!\"))", |l, _, _| l.iter_mut().for_each(|e| e.push('!'))),
    ("List.reverse(l)", |l, _, _| l.reverse()),
    ("List.walk_right(l, |e, done| List.append(done, e), [])", |l, _, _| l.reverse()),
    ("List.sort_with(l, Str.compare)", |l, _, _| l.sort()),
    ("List.intersperse(List.take_first(l, 9), x)", |l, _, x| {
        *l = l.iter().take(9).flat_map(|e| [x.clone(), e.clone()]).skip(1).collect();
    }),
    ("List.reserve(l, i)", |_, _, _| ()),
    ("List.release_excess_capacity(l)", |_, _, _| ()),
];

/// Now and then the list is kept, so that the next change meets a shared list, and must leave it alone.
#[test]
fn changes_in_sequence() {
    let arms: String =
        CHANGES.iter().enumerate().map(|(index, (call, _))| format!("        {index} -> {call}\n")).collect();
    let source = format!(
        "change : List Str, U64, U64, Str -> List Str
change = |l, which, i, x|
    when which is
{arms}        _ -> crash(\"no such change\")

step = |(l, kept), (which, i, x, keep)|
    history = if keep then List.append(kept, l) else kept
    (change(l, which, i, x), history)

|start, steps| List.walk(steps, (start, []), step)"
    );
    let step = |rng: &mut Rng| (rng.u64(..CHANGES.len() as u64), rng.u64(..8), element(rng), rng.u8(..4) == 0);
    agrees(
        &source,
        |rng| (list(rng), some(rng, 40, step)),
        |(mut list, steps)| {
            let mut kept = Vec::new();
            for (which, index, element, keep) in steps {
                kept.extend(keep.then(|| list.clone()));
                CHANGES[which as usize].1(&mut list, index as usize, element);
            }
            (list, kept)
        },
    );
}

#[test]
fn splits_and_searches() {
    agrees(
        "|l, x, part| (
    [List.split_on(l, x), List.split_on_list(l, part), List.chunks_of(l, List.len(part))],
    [List.find_first_index(l, |e| e == x) ?? 99, List.find_last_index(l, |e| e == x) ?? 99, List.count_if(l, |e| e == x)],
    [List.starts_with(l, part), List.ends_with(l, part), l == part, List.contains(l, x)],
)",
        |rng| (list(rng), element(rng), some(rng, 2, element)),
        |(l, x, part)| {
            let owned = |pieces: Vec<&[String]>| pieces.into_iter().map(<[_]>::to_vec).collect::<Vec<_>>();
            let chunks = if part.is_empty() { Vec::new() } else { l.chunks(part.len()).collect() };
            let found = || (0..).zip(&l).filter(|(_, e)| **e == x).map(|(index, _)| index);
            (
                vec![owned(l.split(|e| *e == x).collect()), owned(split_on_list(&l, &part)), owned(chunks)],
                vec![found().min().unwrap_or(99), found().max().unwrap_or(99), found().count() as u64],
                vec![l.starts_with(&part), l.ends_with(&part), l == part, l.contains(&x)],
            )
        },
    );
}

fn split_on_list<'a>(list: &'a [String], separator: &[String]) -> Vec<&'a [String]> {
    match (0..list.len()).find(|&start| !separator.is_empty() && list[start..].starts_with(separator)) {
        Some(start) => [vec![&list[..start]], split_on_list(&list[start + separator.len()..], separator)].concat(),
        None => vec![list],
    }
}

/// Integers are compared by their bits, in blocks. A slice starts anywhere in its buffer, and has more elements after it.
#[test]
fn searches_of_integers() {
    agrees(
        "answers = |whole, x, part|
    l = List.sublist(whole, { start: 1, len: Num.sub_saturated(List.len(whole), 2) })
    flags = [List.contains(l, x), List.starts_with(l, part), List.ends_with(l, part), l == part]
    List.concat(List.map(flags, Num.from_bool), List.map(List.split_on(l, x), List.len))
converted = |l, x, part, convert| answers(List.map(l, convert), convert(x), List.map(part, convert))
|l, x, part| [
    answers(l, x, part),
    converted(l, x, part, |n| Num.to_i16(n) * -256),
    converted(l, x, part, |n| Num.shift_left_by(Num.to_u64(n), 56)),
    converted(l, x, part, |n| Num.to_frac(n) * 1000dec),
]",
        |rng| {
            let rarity = pick(rng, &[2, 40]);
            let list = some(rng, 70, |rng| rng.u8(..rarity));
            let inner = list.get(1..list.len().max(1) - 1).unwrap_or_default();
            let (front, back) = inner.split_at(rng.usize(..=inner.len()));
            let mut part = pick(rng, &[front, back, inner]).to_vec();
            part.last_mut().into_iter().for_each(|last| *last += rng.u8(..2));
            (list, rng.u8(..rarity), part)
        },
        |(whole, x, part)| {
            let l = whole.get(1..whole.len().max(1) - 1).unwrap_or_default();
            let flags = [l.contains(&x), l.starts_with(&part), l.ends_with(&part), l == part].map(u64::from);
            vec![flags.into_iter().chain(l.split(|&e| e == x).map(|piece| piece.len() as u64)).collect::<Vec<_>>(); 4]
        },
    );
}

#[test]
fn reversing_elements_of_each_small_size() {
    agrees(
        "|l| (List.reverse(l), List.reverse(List.map(l, Num.to_u16)), List.reverse(List.map(l, Num.to_u32)), List.reverse(List.map(l, Num.to_u64)))",
        |rng| (some(rng, 100, |rng| rng.u8(..)),),
        |(l,)| {
            fn reversed<T: From<u8>>(list: &[u8]) -> Vec<T> {
                list.iter().rev().map(|&byte| byte.into()).collect()
            }
            (reversed::<u8>(&l), reversed::<u16>(&l), reversed::<u32>(&l), reversed::<u64>(&l))
        },
    );
}

#[test]
fn an_own_equality_is_not_one_of_bits() {
    assert_evals_to(
        "Digit := U8 implements [Eq { is_eq: same_digit }]
same_digit = |@Digit(a), @Digit(b)| a % 10 == b % 10
digits = |from| List.map(List.range({ start: At(from), end: Length(20) }), @Digit)
[List.contains(digits(0), @Digit(99)), digits(0) == digits(10), List.starts_with(digits(0), digits(20))]",
        vec![true; 3],
    );
}

#[test]
fn ranges_stop_at_the_limits_of_their_type() {
    let number = |rng: &mut Rng| if rng.bool() { pick(rng, &[-128, -127, -1, 0, 1, 126, 127]) } else { rng.i8(..) };
    agrees(
        "|a, b, step| [
    List.range({ start: At(a), end: At(b), step }),
    List.range({ start: At(a), end: Before(b), step }),
    List.range({ start: After(a), end: At(b), step }),
    List.range({ start: After(a), end: Before(b), step }),
]",
        |rng| (number(rng), number(rng), number(rng)),
        |(a, b, step)| {
            let step = if step != 0 { step } else { pick_direction(a, b) };
            let range = |skipped, inclusive| {
                let within = |&n: &i8| if n == b { inclusive } else { (n < b) == (step > 0) };
                std::iter::successors(Some(a), |n| n.checked_add(step)).skip(skipped).take_while(within).collect()
            };
            Vec::<Vec<i8>>::from([range(0, true), range(0, false), range(1, true), range(1, false)])
        },
    );
}

fn pick_direction(start: i8, end: i8) -> i8 {
    if start < end { 1 } else { -1 }
}

/// Lists this long leave their buffers when they are cut short, and are split through copies of their parts.
#[test]
fn parts_of_long_lists() {
    agrees(
        "|count, period, start, len|
    list = List.map(List.range({ start: At(0u64), end: Before(count) }), |n| Str.repeat(Num.to_str(n * n % period), 24))
    parts = List.map(List.range({ start: At(start), end: Length(20) }), |at| List.sublist(list, { start: at, len }))
    pieces = List.split_on(list, Str.repeat(\"0\", 24))
    all = List.concat(parts, pieces) |> List.append(List.prepend(List.sublist(list, { start, len }), \"\"))
    List.map(all, |part| List.walk(part, List.len(part), |sum, text| (sum * 31 + Str.count_utf8_bytes(text)) % 1009))",
        |rng| (pick(rng, &[700, 700, 700, 4200]), rng.u64(20..900), rng.u64(..700), pick(rng, &[0, 1, 5, 300u64])),
        |(count, period, start, len): (u64, u64, u64, u64)| {
            let list: Vec<u64> = (0..count).map(|n| n * n % period).collect();
            let size = |n: &u64| 24 * n.to_string().len() as u64;
            let part = |at: u64| list.iter().skip(at as usize).take(len as usize).map(size).collect::<Vec<_>>();
            let pieces = list.split(|&n| n == 0).map(|piece| piece.iter().map(size).collect());
            let all = (start..start + 20).map(part).chain(pieces).chain([[vec![0], part(start)].concat()]);
            all.map(|part| part.iter().fold(part.len() as u64, |sum, size| (sum * 31 + size) % 1009))
                .collect::<Vec<_>>()
        },
    );
}
