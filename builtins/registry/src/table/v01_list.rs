// The methods of Roc 0.1's lists that classic lacks, or has with another meaning.
rows! { v01_list:

List {
    /// How many items it can hold without growing; 0 if they have no size.
    #capacity: List * -> U64;
        uniq: borrow List * -> U64;
        op: ListCapacity, total;
        v01: List.capacity: List(_item) -> U64;
            example: "List.with_capacity(5).append(1.U8).capacity() == 5";

    /// No items, and the same capacity.
    #clear: List a -> List a;
        uniq: own v:List u:a -> v:List u:a;
        op: ListClear, total;
        v01: List.clear: List(a) -> List(a);
            example: "[1, 2].clear() == [] and List.repeat(7.U64, 9000).clear().capacity() == 9000";

    /// A hint that the item at an index will soon be read. This compiler ignores it.
    #prefetch: List *, U64 -> {};
        stdlib;
        v01: List.prefetch: List(item), U64 -> {};
            example: "[1, 2].prefetch(9) == {}";

    /// The item at the index modulo the length.
    #getWrap: List a, U64 -> Result a [ListWasEmpty];
        stdlib;
        v01: List.get_wrap: List(item), U64 -> Try(item, [ListWasEmpty]);
            example: "[7, 8, 9].get_wrap(4) == Ok(8)";

    /// The list with the item at an index replaced.
    #trySet: List a, U64, a -> Result (List a) [OutOfBounds];
        stdlib;
        role: try_update;
        v01: List.set: List(a), U64, a -> Try(List(a), [OutOfBounds]);
            example: "[1, 2].set(0, 9) == Ok([9, 2]) and [1, 2].set(2, 9) == Err(OutOfBounds)";

    /// `set`, which also gives the old item.
    #tryReplace: List a, U64, a -> Result { list : List a, prev : a } [OutOfBounds];
        stdlib;
        role: try_update;
        v01: List.replace: List(a), U64, a -> Try({ list : List(a), prev : a }, [OutOfBounds]);
            example: "[1, 2].replace(0, 9) == Ok({ list: [9, 2], prev: 1 })";

    /// The list with the item at an index passed through a function.
    #tryUpdate: List a, U64, (a -> a) -> Result (List a) [OutOfBounds];
        stdlib;
        role: try_update;
        v01: List.update: List(a), U64, (a -> a) -> Try(List(a), [OutOfBounds]);
            example: "[1, 2].update(1, |n| n * 10) == Ok([1, 20])";

    /// The list with the items at two indices exchanged.
    #trySwap: List a, U64, U64 -> Result (List a) [OutOfBounds];
        stdlib;
        role: try_update;
        v01: List.swap: List(a), U64, U64 -> Try(List(a), [OutOfBounds]);
            example: "[1, 2, 3].swap(0, 2) == Ok([3, 2, 1])";

    /// The list with a new item at an index, which may be the length.
    #insert: List a, U64, a -> Result (List a) [OutOfBounds];
        stdlib;
        role: try_update;
        v01: List.insert: List(a), U64, a -> Try(List(a), [OutOfBounds]);
            example: "[1, 2, 3, 4].insert(1, 9) == Ok([1, 9, 2, 3, 4])";

    /// Appends a count of the list's own items, from a start on. It goes on into those that it has added.
    #appendRangeWithin: List a, U64, U64 -> Result (List a) [OutOfBounds];
        stdlib;
        role: try_update;
        v01: List.append_range_within: List(a), U64, U64 -> Try(List(a), [OutOfBounds]);
            example: "[1, 2, 3].append_range_within(1, 3) == Ok([1, 2, 3, 2, 3, 2])";

    /// Copies to a destination, from a source, a count of items. The stretches may overlap.
    #copyRangeWithin: List a, U64, U64, U64 -> Result (List a) [OutOfBounds];
        stdlib;
        role: try_update;
        v01: List.copy_range_within: List(a), U64, U64, U64 -> Try(List(a), [OutOfBounds]);
            example: "[1, 2, 3].copy_range_within(1, 0, 2) == Ok([1, 1, 2])";

    /// Appends a `sublist` of the second list.
    #appendSublist: List a, List a, { start : U64, len : U64 } -> List a;
        stdlib;
        v01: List.append_sublist: List(a), List(a), { start : U64, len : U64 } -> List(a);
            example: "[1].append_sublist([2, 3, 4], { start: 1, len: 9 }) == [1, 3, 4]";

    /// Without the item at an index, whose place the last one takes. Unchanged if the index is out of bounds.
    #dropSwap: List a, U64 -> List a;
        stdlib;
        v01: List.drop_swap: List(a), U64 -> List(a);
            example: "[1, 2, 3].drop_swap(0) == [3, 2]";

    /// `keep_if` with a test that may fail. It stops at the first `Err`.
    #keepIfTry: List a, (a -> Result Bool err) -> Result (List a) err;
        stdlib;
        v01: List.keep_if_try: List(a), (a -> Try(Bool, err)) -> Try(List(a), err);
            example: "[0, 1].keep_if_try(|i| [Bool.True, False].get(i)) == Ok([0])";

    /// `fold` from the last item to the first. The function takes the item first.
    #foldRev: List elem, state, (elem, state -> state) -> state;
        stdlib;
        v01: List.fold_rev: List(item), state, (item, state -> state) -> state;
            example: r#"["a", "b"].fold_rev("!", Str.concat) == "ab!""#;

    /// The pieces between the items that pass the test, empty ones included.
    #splitIf: List a, (a -> Bool) -> List (List a);
        stdlib;
        v01: List.split_if: List(a), (a -> Bool) -> List(List(a));
            example: "[1, 5, 2].split_if(|n| n > 3) == [[1], [2]]";

    /// A stable sort. The function tells whether its first argument goes after its second.
    #sort: List a, (a, a -> Bool) -> List a;
        stdlib;

    /// How many steps of this size fit from one integer up to another, which the flag includes. The first must be
    /// within that bound.
    #countSteps: Num a, Num a, Bool, U128 -> U128;
        stdlib;
}

v01 List {
    /// The items from first to last.
    iter: List(item) -> Iter(item);
        example: "List.from_iter([1, 2].iter()) == [1, 2]";

    /// The items from last to first.
    iter_rev: List(item) -> Iter(item);
        example: "List.from_iter([1, 2].iter_rev()) == [2, 1]";

    /// An iterator's items, in order.
    from_iter: Iter(item) -> List(item);
        example: "List.from_iter(Iter.single(1)) == [1]";

    /// The items added from left to right, or the default if there are none.
    sum: List(item) -> item where [item.plus : item, item -> item, item.default : () -> item];
        example: "[1.U8, 2, 3].sum() == 6 and [1.U8].clear().sum() == 0";

    /// The least item, by its `min`.
    min: List(a) -> Try(a, [ListWasEmpty]) where [a.min : a, a -> a];
        example: "[2.U8, 1, 3].min() == Ok(1)";

    /// The greatest item, by its `max`.
    max: List(a) -> Try(a, [ListWasEmpty]) where [a.max : a, a -> a];
        example: "[2.U8, 3, 1].max() == Ok(3)";

    /// A stable sort by `order_relative_to`, in O(n log n).
    sort: List(item) -> List(item) where [item.Sort];
        example: "[2.U8, 3, 1].sort() == [1, 2, 3]";

    /// `sort`, greatest first. Equal items keep their order.
    sort_reversed: List(item) -> List(item) where [item.Sort];
        example: "[2.U8, 3, 1].sort_reversed() == [3, 2, 1]";

    /// A stable sort by a key, which is computed once for each item.
    sort_by: List(item), (item -> field) -> List(item) where [field.Sort];
        example: r#"["bb", "c", "a"].sort_by(Str.count_utf8_bytes) == ["c", "a", "bb"]"#;

    /// `sort_by`, greatest key first. Items with equal keys keep their order.
    sort_by_reversed: List(item), (item -> field) -> List(item) where [field.Sort];
        example: r#"["c", "bb", "a"].sort_by_reversed(Str.count_utf8_bytes) == ["bb", "c", "a"]"#;

    /// A stable sort. `After` means that the first argument goes later.
    sort_with: List(item), (item, item -> [Before, Same, After]) -> List(item);
        example: "[2.U8, 3, 1].sort_with(U8.order_relative_to) == [1, 2, 3]";

    /// `sort_with`, with `Before` and `After` exchanged.
    sort_with_reversed: List(item), (item, item -> [Before, Same, After]) -> List(item);
        example: "[2.U8, 3, 1].sort_with_reversed(U8.order_relative_to) == [3, 2, 1]";

    /// Feeds the length and then each item.
    to_hash: List(item), Hasher -> Hasher where [item.to_hash : item, Hasher -> Hasher];
        example: "{
    Key := List(U8).{
        is_eq : _
        to_hash = |Key.(value), hasher| List.to_hash(value, hasher)
    }
    Set.single(Key.([1, 2])).contains(Key.([1].append(2)))
}";
}

}
