//! Sorting, against Rust's stable sort.

use super::{agrees, pick, some};
use fastrand::Rng;
use test_gen::stats_of;

/// Stretches that rise, fall or do neither, of lengths around those at which the method changes.
fn keys(rng: &mut Rng) -> Vec<u16> {
    let distinct = pick(rng, &[1, 2, 10, 5000]);
    let stretch = |rng: &mut Rng| {
        let len = pick(rng, &[1, 2, 15, 16, 17, 31, 32, 33, 70]);
        let mut keys: Vec<u16> = (0..len).map(|_| rng.u16(..distinct)).collect();
        match rng.u8(..4) {
            0 => keys.sort(),
            1 => keys.sort_by(|a, b| b.cmp(a)),
            _ => {}
        }
        keys
    };
    some(rng, 9, stretch).concat()
}

#[test]
fn cheap_elements_keep_their_order() {
    agrees(
        "|keys| (List.sort_by(List.map_with_index(keys, |key, index| (key, index)), .0), List.sort_desc(keys))",
        |rng| (keys(rng),),
        |(keys,)| {
            let mut pairs: Vec<(u16, u64)> = keys.into_iter().zip(0..).collect();
            pairs.sort_by_key(|pair| pair.0);
            let falling: Vec<u16> = pairs.iter().rev().map(|pair| pair.0).collect();
            (pairs, falling)
        },
    );
}

#[test]
fn counted_elements_keep_their_order_and_a_shared_list_stays() {
    agrees(
        "|pairs| (List.sort_by(pairs, .0), pairs)",
        |rng| (keys(rng).into_iter().zip(0..).map(|(key, index)| (key, format!("{index:24}"))).collect::<Vec<_>>(),),
        |(pairs,)| {
            let mut sorted = pairs.clone();
            sorted.sort_by_key(|pair| pair.0);
            (sorted, pairs)
        },
    );
}

/// The first order never says `EQ`, and must still sort. The others are no orders, and must lose no element.
#[test]
fn careless_orders() {
    agrees(
        "order = |kind, a, b|
    when kind is
        0 -> if a < b then LT else GT
        1 -> GT
        _ -> if Num.is_odd((Num.to_u64(a) * 31 + Num.to_u64(b) * kind) // 7) then GT else LT
|keys, kind|
    sorted = List.sort_with(keys, |a, b| order(kind, a, b))
    if kind == 0 then sorted else List.sort_asc(sorted)",
        |rng| (keys(rng), rng.u64(..5)),
        |(mut keys, _)| {
            keys.sort();
            keys
        },
    );
}

#[test]
fn elements_of_no_size() {
    stats_of("List.len(List.sort_with(List.repeat({}, 100), |_, _| GT))", 100u64);
}

/// Each comparison allocates once, so the allocations count them.
#[test]
fn comparisons_are_few_where_the_input_is_in_order_or_repeats() {
    let shapes = [("n", 1), ("9999 - n", 1), ("n % 2000", 4), ("n * 7919 % 3", 5), ("n * n * n % 10_007", 18)];
    let source = |key| {
        format!(
            "order = |a, b| if Str.is_empty(Str.repeat(\"x\", 30 + (a + b) % 2)) then EQ else Num.compare(a, b)
List.len(List.sort_with(List.map(List.range({{ start: At(0u64), end: Before(10_000) }}), |n| {key}), order))"
        )
    };
    for (key, most_for_each) in shapes {
        let stats = stats_of(&source(key), 10_000u64);
        assert!((9999..most_for_each * 10_100).contains(&stats.allocations), "{key}: {stats}");
    }
}
