// Roc 0.1's iterators and streams.
rows! { v01_iter:

v01 Iter {
    /// The items that a function makes, each with the state for the next, until `NoMore`. With a hint of `Ok(n)`, item
    /// n + 1 crashes.
    custom: state, Try(U64, [Unknown]), (state -> Try((item, state), [NoMore])) -> Iter(item);
        example: "List.from_iter(Iter.custom(4.U8, Err(Unknown), |n| if n == 0 Err(NoMore) else Ok((n, n // 2)))) == [4, 2, 1]";

    /// One item.
    single: item -> Iter(item);
        example: "List.from_iter(Iter.single(7)) == [7]";

    /// The iterator itself, so that `for` takes it.
    iter: Iter(item) -> Iter(item);
        example: "List.from_iter(Iter.iter(Iter.single(7))) == [7]";

    /// One step. `Skip` has no item, but more may come. The iterator does not change, and can be stepped again.
    next: Iter(item) -> [One({ item : item, rest : Iter(item) }), Skip({ rest : Iter(item) }), Done];
        example: "match [1.U8, 2, 3].iter().next() { One({ item, rest }) => item == 1 and rest.sum() == 5, _ => False }";

    /// How many items remain, if that is known.
    size_hint: Iter(item) -> Try(U64, [Unknown]);
        example: "[1.U8, 2, 3].iter().size_hint() == Ok(3)";

    /// With an item before the others.
    prepended: Iter(item), item -> Iter(item);
        example: "List.from_iter([1.U8, 2, 3].iter().prepended(0)) == [0, 1, 2, 3]";

    /// With an item after the others.
    append: Iter(item), item -> Iter(item);
        example: "List.from_iter([1.U8, 2, 3].iter().append(0)) == [1, 2, 3, 0]";

    /// The first's items and then the second's.
    concat: Iter(item), Iter(item) -> Iter(item);
        example: "List.from_iter(Iter.single(9).concat([1.U8, 2, 3].iter())) == [9, 1, 2, 3]";

    /// What the function gives for each item, as it is stepped to.
    map: Iter(a), (a -> b) -> Iter(b);
        example: "List.from_iter([1.U8, 2, 3].iter().map(|n| n * 2)) == [2, 4, 6]";

    /// Each item behind its index.
    with_index: Iter(a) -> Iter((U64, a));
        example: r#"List.from_iter(["a", "b"].iter().with_index()) == [(0, "a"), (1, "b")]"#;

    /// The items that pass the test.
    keep_if: Iter(a), (a -> Bool) -> Iter(a);
        example: "List.from_iter([1.U8, 2, 3].iter().keep_if(|n| n != 2)) == [1, 3]";

    /// The items that fail the test.
    drop_if: Iter(a), (a -> Bool) -> Iter(a);
        example: "List.from_iter([1.U8, 2, 3].iter().drop_if(|n| n != 2)) == [2]";

    /// At most that many items. The source is not stepped after the last.
    take_first: Iter(item), U64 -> Iter(item);
        example: "List.from_iter([1.U8, 2, 3].iter().take_first(2)) == [1, 2]";

    /// Without that many items at the start.
    drop_first: Iter(item), U64 -> Iter(item);
        example: "List.from_iter([1.U8, 2, 3].iter().drop_first(2)) == [3]";

    /// The first item, and every nth after it. A step of 0 gives none.
    step_by: Iter(item), U64 -> Iter(item);
        example: "List.from_iter([1.U8, 2, 3].iter().step_by(2)) == [1, 3]";

    /// Passes a state through the function for each item.
    fold: Iter(a), acc, (acc, a -> acc) -> acc;
        example: "[1.U8, 2, 3].iter().fold(0, |sum, n| sum * 10 + n) == 123";

    /// The items added from left to right, or the default if there are none.
    sum: Iter(item) -> item where [item.plus : item, item -> item, item.default : () -> item];
        example: "[1.U8, 2, 3].iter().sum() == 6";

    /// The items multiplied from left to right.
    product: Iter(item) -> Try(item, [IterWasEmpty]) where [item.times : item, item -> item];
        example: "[1.U8, 2, 3].iter().product() == Ok(6)";

    /// The least item, by its `min`.
    min: Iter(item) -> Try(item, [IterWasEmpty]) where [item.min : item, item -> item];
        example: "[1.U8, 2, 3].iter().min() == Ok(1)";

    /// The greatest item, by its `max`.
    max: Iter(item) -> Try(item, [IterWasEmpty]) where [item.max : item, item -> item];
        example: "[1.U8, 2, 3].iter().max() == Ok(3)";

    /// The items in whatever type is expected, by that type's `from_iter`.
    collect: Iter(item) -> output where [output.from_iter : Iter(item) -> output];
        example: "List.len([1.U8, 2, 3].iter().collect()) == 3";

    /// The same items as a `Stream`, so that `for!` takes it.
    stream: Iter(item) -> Stream(item);
        example: "[1.U8, 2, 3].iter().stream().size_hint() == Ok(3)";
}

v01 Stream {
    /// `Iter.custom` with an effectful function. Past a known hint, the hint turns unknown.
    custom: state, Try(U64, [Unknown]), (state => Try((item, state), [NoMore])) -> Stream(item);
        example: "Stream.custom(2.U8, Err(Unknown), |n| if n == 0 Err(NoMore) else Ok((n, n - 1))).collect!() == [2, 1]";

    /// An iterator's items.
    from_iter: Iter(item) -> Stream(item);
        example: "Stream.from_iter([1.U8, 2, 3].iter()).collect!() == [1, 2, 3]";

    /// The stream itself, so that `for!` takes it.
    stream: Stream(item) -> Stream(item);
        example: "[1.U8, 2, 3].iter().stream().stream().collect!() == [1, 2, 3]";

    /// One step, with its effects. Stepping the same stream again runs them again.
    next!: Stream(item) => [One({ item : item, rest : Stream(item) }), Skip({ rest : Stream(item) }), Done];
        example: "match [1.U8, 2, 3].iter().stream().next!() { One({ item, .. }) => item == 1, _ => False }";

    /// How many items remain, if that is known.
    size_hint: Stream(item) -> Try(U64, [Unknown]);
        example: "[1.U8, 2, 3].iter().stream().size_hint() == Ok(3)";

    /// What the function gives for each item, as it is stepped to.
    map: Stream(a), (a => b) -> Stream(b);
        example: "[1.U8, 2, 3].iter().stream().map(|n| n * 2).collect!() == [2, 4, 6]";

    /// The same as `map`: it runs no effect until it is stepped.
    map!: Stream(a), (a => b) => Stream(b);
        example: "[1.U8, 2, 3].iter().stream().map!(|n| n * 2).collect!() == [2, 4, 6]";

    /// Each item behind its index.
    with_index: Stream(a) -> Stream((U64, a));
        example: "[1.U8, 2, 3].iter().stream().with_index().collect!() == [(0, 1), (1, 2), (2, 3)]";

    /// The items that pass the test.
    keep_if: Stream(a), (a => Bool) -> Stream(a);
        example: "[1.U8, 2, 3].iter().stream().keep_if(|n| n != 2).collect!() == [1, 3]";

    /// The items that fail the test.
    drop_if: Stream(a), (a => Bool) -> Stream(a);
        example: "[1.U8, 2, 3].iter().stream().drop_if(|n| n != 2).collect!() == [2]";

    /// At most that many items. The source is not stepped after the last.
    take_first: Stream(item), U64 -> Stream(item);
        example: "[1.U8, 2, 3].iter().stream().take_first(2).collect!() == [1, 2]";

    /// Without that many items at the start. Their effects still happen.
    drop_first: Stream(item), U64 -> Stream(item);
        example: "[1.U8, 2, 3].iter().stream().drop_first(2).collect!() == [3]";

    /// Passes a state through the function for each item.
    fold!: Stream(a), acc, (acc, a => acc) => acc;
        example: "[1.U8, 2, 3].iter().stream().fold!(0, |sum, n| sum * 10 + n) == 123";

    /// Runs the function on each item.
    for_each!: Stream(a), (a => {}) => {};
        example: r#"[1.U8, 2, 3].iter().stream().for_each!(|n| if n > 3 crash "too big" else {}) == {}"#;

    /// The items as a list.
    collect!: Stream(item) => List(item);
        example: "[1.U8, 2, 3].iter().stream().collect!() == [1, 2, 3]";
}

}
