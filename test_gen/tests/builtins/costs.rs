//! What the library's functions cost, by the counters of the checked heap.

use test_gen::{Stats, WAYS, stats_of, succeed};

/// `salt` keeps each call from being shared with the others. Each big value takes about 240 kB.
const PRELUDE: &str = r#"
upto = |count| List.range({ start: At(0u64), end: Before(count) })
numbers = |salt| List.map(upto(30_000), |n| n + salt)
names = |salt| List.map(upto(10_000), |n| Num.to_str(n + salt))
line = |salt| Str.pad_start(Num.to_str(salt), 39, "x")
lines = |salt| Str.repeat("${line(salt)}\n", 6000)
padded = |salt| Str.join_with([Str.repeat(" ", 120_000), line(salt), Str.repeat(" ", 120_000)], "")
table = |salt| Set.from_list(List.map(upto(8000), |n| n + salt))
skip_to_last = |list| if List.len(list) > 100 then skip_to_last(List.drop_first(list, 100)) else list
"#;

/// Each expression must be true, and its counters must hold wherever they are kept.
fn check(expressions: impl IntoIterator<Item = impl AsRef<str>>, holds: impl Fn(&Stats) -> bool) {
    for expression in expressions {
        let expression = expression.as_ref();
        for way in WAYS {
            let mut engine = way.engine();
            let is_true = succeed(engine.eval::<bool>(&format!("{PRELUDE}\n{expression}")), expression);
            let stats = engine.stats();
            assert!(is_true && stats.is_none_or(&holds), "{way:?}: {expression}\nis {is_true}, with {stats:?}");
        }
    }
}

/// Keeps twenty results, each cut from a big value of its own. If they held on to those, they would take 4.8 MB.
fn check_small_results(results: &[(&str, &str)]) {
    let kept = |(result, test): &(&str, &str)| {
        format!("kept = List.map(upto(20), |i| {result})\nList.all(kept, |it| {test}) and List.len(kept) == 20")
    };
    check(results.iter().map(kept), |stats| stats.peak_bytes < 1_200_000 && stats.copies == 0);
}

#[test]
fn a_small_list_does_not_keep_a_big_one() {
    let one = "List.len(it) == 1";
    check_small_results(&[
        ("List.keep_if(numbers(i), |n| n == 100)", one),
        ("List.drop_if(names(i), |_| Bool.true)", "it == []"),
        ("List.take_first(numbers(i), 1)", one),
        ("List.take_last(names(i), 1)", one),
        ("List.sublist(numbers(i), { start: 500, len: 1 })", one),
        ("List.drop_last(numbers(i), 29_999)", one),
        ("List.split_at(names(i), 1).before", one),
        ("Result.map_ok(List.split_first(numbers(i), i + 1), .before) ?? []", one),
        ("List.get(List.split_on(Str.to_utf8(lines(i)), 10), 3000) ?? []", "List.len(it) == 39"),
        ("List.first(List.chunks_of(numbers(i), 100)) ?? []", "List.len(it) == 100"),
        ("skip_to_last(numbers(i))", "List.len(it) == 100"),
    ]);
}

#[test]
fn a_short_text_does_not_keep_a_long_one() {
    let a_line = "Str.count_utf8_bytes(it) == 39";
    check_small_results(&[
        (r#"Result.map_ok(Str.split_first(lines(i), "\n"), .before) ?? """#, a_line),
        (r#"Result.map_ok(Str.split_last(Str.trim(lines(i)), "\n"), .after) ?? """#, a_line),
        (r#"List.get(Str.split_on(lines(i), "\n"), 3000) ?? """#, a_line),
        ("Str.trim(padded(i))", a_line),
        (r#"Str.drop_prefix(Str.concat(lines(i), line(i)), lines(i))"#, a_line),
        (r#"Str.from_utf8_lossy(List.take_first(Str.to_utf8(lines(i)), 39))"#, a_line),
    ]);
}

#[test]
fn a_small_set_does_not_keep_a_big_table() {
    check_small_results(&[
        ("Set.keep_if(table(i), |n| n == 100)", "Set.len(it) == 1"),
        ("Set.difference(table(i), table(i + 1))", "Set.len(it) == 1"),
    ]);
}

#[test]
fn loops_over_parts_allocate_next_to_nothing() {
    check(
        [
            "big = numbers(0)
List.walk(upto(29_000), 0, |sum, start| sum + List.sum(List.sublist(big, { start, len: 3 }))) == 1_261_543_500",
            "big = numbers(0)
List.walk(upto(30_000), 0, |sum, count| sum + List.len(List.drop_first(big, count))) == 450_015_000",
            r#"total = |text, seen| when Str.split_first(text, "\n") is
    Ok({ before, after }) -> total(after, seen + Str.count_utf8_bytes(before))
    Err(NotFound) -> seen
total(lines(0), 0) == 234_000"#,
            "drain = |stack| if List.is_empty(stack) then stack else drain(List.drop_last(stack, 1))
refill = |stack, _| List.walk(upto(30_000), drain(stack), List.append)
List.len(List.walk(upto(3), numbers(0), refill)) == 30_000",
        ],
        |stats| stats.allocations < 60 && stats.allocated_bytes < 1_300_000 && stats.copies == 0,
    );
}

/// Each key allocates when it is hashed or compared, so the allocations count that work.
const COSTLY_KEYS: &str = r#"
Key := U64 implements [Eq { is_eq: same }, Hash { hash: hash_key }]
spell = |n| Str.repeat(Num.to_str(n), 30)
same = |@Key(a), @Key(b)| spell(a) == spell(b)
hash_key = |hasher, @Key(n)| Hash.hash(hasher, spell(n))
big = Set.from_list(List.map(upto(1000), |n| @Key(n)))
small = |n| Set.from_list([@Key(n), @Key(n + 1000)])
"#;

#[test]
fn set_operations_cost_what_the_smaller_set_does() {
    let uses = [
        "List.all(upto(1000), |n| Set.len(Set.difference(small(n), big)) == 1)",
        "List.all(upto(1000), |n| Set.len(Set.intersection(small(n), big)) == 1)",
        "List.all(upto(1000), |n| Set.len(Set.intersection(big, small(n))) == 1)",
        "Set.len(List.walk(upto(1000), big, |set, n| Set.union(small(n), set))) == 2000",
        "Set.len(List.walk(upto(1000), big, |set, n| Set.difference(set, small(n)))) == 0",
    ];
    check(uses.map(|it| format!("{COSTLY_KEYS}\n{it}")), |stats| stats.allocations < 30_000);
}

/// Keys whose hashes agree are compared, and the `Key` in front makes each comparison allocate.
#[test]
fn keys_that_differ_only_in_where_their_parts_end_hash_apart() {
    let uses = [
        "|n| [List.repeat(0u8, n), List.repeat(0, 500 - n)]",
        "|n| (List.repeat({}, n), 0u8)",
        "|n| List.repeat([], n) |> List.append([0u8])",
        r#"|n| (Str.repeat("a", n), Str.repeat("a", 500 - n))"#,
        r#"|n| List.repeat("", n)"#,
        "|n| List.repeat(Set.empty({}), n) |> List.append(Set.single(0u8))",
    ];
    let distinct =
        |make| format!("{COSTLY_KEYS}\nSet.len(Set.from_list(List.map(upto(500), |i| (@Key(0), ({make})(i))))) == 500");
    for source in uses.map(distinct) {
        let stats = stats_of(&format!("{PRELUDE}\n{source}"), true);
        assert!(stats.allocations < 10_000, "{source}\n{stats}");
    }
}
