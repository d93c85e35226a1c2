// Making and changing lists.
rows! { list_building:

List {
    /// An empty list with room for that many elements.
    with_capacity: U64 -> List *;
        uniq: U64 -> unique List u:*;
        op: ListWithCapacity, total;
        role: empty;
        example: "List.append(List.with_capacity(10), 1) == [1]";
        v01: List.with_capacity: U64 -> List(item);

    /// The same list, with room to append that many more elements.
    reserve: List a, U64 -> List a;
        uniq: update List u:a, U64 -> unique List u:a;
        op: ListReserve, total;
        role: reserve;
        example: "List.reserve([1, 2], 100) == [1, 2]";
        v01: List.reserve: List(item), U64 -> List(item);

    /// A list of that many copies of the value.
    repeat: a, U64 -> List a;
        uniq: own a, U64 -> unique List shared:a;
        op: ListRepeat, total;
        role: loop;
        example: r#"List.repeat("a", 3) == ["a", "a", "a"]"#;
        v01: List.repeat: a, U64 -> List(a);

    /// The list with the element at an index replaced. Unchanged if the index is out of bounds.
    set: List a, U64, a -> List a;
        uniq: update List u:a, U64, own u:a -> unique List u:a;
        op: ListSet, total;
        role: store;
        example: "List.set([1, 2, 3], 1, 9) == [1, 9, 3]";

    /// The list with the elements at two indices exchanged. Unchanged if either is out of bounds.
    swap: List a, U64, U64 -> List a;
        uniq: update List u:a, U64, U64 -> unique List u:a;
        op: ListSwap, total;
        example: "List.swap([1, 2, 3], 0, 2) == [3, 2, 1]";

    /// The list with an element added at its end.
    append: List a, a -> List a;
        uniq: update List u:a, own u:a -> unique List u:a;
        op: ListAppend, total;
        role: append;
        example: "List.append([1, 2], 3) == [1, 2, 3]";
        v01: List.append: List(a), a -> List(a);

    /// The first list followed by the second. If both are unique, it costs what the shorter does, on average.
    concat: List a, List a -> List a;
        uniq: update List a, own List a -> unique List a;
        op: ListConcat, total;
        role: concat;
        example: "List.concat([1, 2], [3]) == [1, 2, 3]";
        v01: List.concat: List(item), List(item) -> List(item);

    /// What the function gives for each element, in order.
    map: List a, (a -> b) -> List b;
        uniq: update List u:a, borrow (own u:a -> v:b) -> unique List v:b;
        op: ListMap, total;
        role: map;
        example: "List.map([1, 2, 3], |n| n * 2) == [2, 4, 6]";
        v01: List.map: List(a), (a -> b) -> List(b);

    /// The elements that pass the test, in order.
    keep_if: List a, (a -> Bool) -> List a;
        uniq: update List u:a, borrow (borrow a -> Bool) -> unique List u:a;
        op: ListKeepIf, total;
        role: filter;
        example: "List.keep_if([1, 2, 3], Num.is_odd) == [1, 3]";
        v01: List.keep_if: List(a), (a -> Bool) -> List(a);
            example: "[1, 2, 3].keep_if(I64.is_odd) == [1, 3]";

    /// A list of one element.
    single: a -> List a;
        stdlib;
        example: r#"List.single("a") == ["a"]"#;
        v01: List.single: item -> List(item);

    /// The numbers from `start` to `end`. `At` includes its bound, and `After` and `Before` do not. Without a `step` it
    /// counts by 1 toward the end. Crashes if the type cannot hold `Length` elements.
    range: { start : [At (Num a), After (Num a)], end : [At (Num a), Before (Num a), Length U64], step ?? Num a }* ->
            List (Num a);
        stdlib;
        example: "List.range({ start: At(1), end: Before(8), step: 3 }) == [1, 4, 7]";

    /// The list with the element at an index passed through a function. Unchanged if the index is out of bounds.
    update: List a, U64, (a -> a) -> List a;
        stdlib;
        example: "List.update([1, 2, 3], 1, |n| n * 10) == [1, 20, 3]";

    /// `List.set`, which also gives the old element; or the new one, if the index is out of bounds.
    replace: List a, U64, a -> { list : List a, value : a };
        stdlib;
        example: r#"List.replace(["a", "b"], 0, "z") == { list: ["z", "b"], value: "a" }"#;

    /// The list with an element added at its start. Like `append`, it takes constant time on average.
    prepend: List a, a -> List a;
        uniq: update List u:a, own u:a -> unique List u:a;
        op: ListPrepend, total;
        example: "List.prepend([2, 3], 1) == [1, 2, 3]";
        v01: List.prepend: List(a), a -> List(a);

    /// Appends the value of an `Ok`, and ignores an `Err`.
    append_if_ok: List a, Result a * -> List a;
        stdlib;
        example: r#"List.append_if_ok([1], Str.to_u8("2")) == [1, 2]"#;
        v01: List.append_if_ok: List(a), Try(a, err) -> List(a);
            example: "[1].append_if_ok([2].first()) == [1, 2]";

    /// Prepends the value of an `Ok`, and ignores an `Err`.
    prepend_if_ok: List a, Result a * -> List a;
        stdlib;
        example: r#"List.prepend_if_ok([1], Str.to_u8("2")) == [2, 1]"#;
        v01: List.prepend_if_ok: List(a), Try(a, err) -> List(a);
            example: "[1].prepend_if_ok([2].first()) == [2, 1]";

    /// The bytes followed by those of a text.
    concat_utf8: List U8, Str -> List U8;
        uniq: update List U8, borrow Str -> unique List U8;
        runtime: roc_list_concat_utf8, total;
        example: r#"List.concat_utf8([1], "AB") == [1, 65, 66]"#;

    /// The elements of all the lists, in order.
    join: List (List a) -> List a;
        stdlib;
        example: "List.join([[1], [], [2, 3]]) == [1, 2, 3]";
        v01: List.join: List(List(item)) -> List(item);

    /// The elements of the lists that the function gives, in order.
    join_map: List a, (a -> List b) -> List b;
        stdlib;
        example: "List.join_map([1, 2], |n| [n, n]) == [1, 1, 2, 2]";
        v01: List.join_map: List(a), (a -> List(b)) -> List(b);

    /// The elements with a separator between them.
    intersperse: List elem, elem -> List elem;
        stdlib;
        example: "List.intersperse([1, 2, 3], 0) == [1, 0, 2, 0, 3]";
        v01: List.intersperse: List(a), a -> List(a);

    /// The elements from last to first.
    reverse: List a -> List a;
        stdlib;
        example: "List.reverse([1, 2, 3]) == [3, 2, 1]";
        v01: List.rev: List(item) -> List(item);
            example: "[1, 2, 3].rev() == [3, 2, 1]";

    /// What the function gives for each element and its index.
    map_with_index: List a, (a, U64 -> b) -> List b;
        uniq: update List u:a, borrow (own u:a, U64 -> v:b) -> unique List v:b;
        op: ListMapWithIndex, total;
        role: map with_index;
        example: r#"List.map_with_index(["a", "b"], |text, i| Str.repeat(text, i + 1)) == ["a", "bb"]"#;
        v01: List.map_with_index: List(a), (a, U64 -> b) -> List(b);

    /// Combines two lists element by element, as far as the shorter goes.
    map2: List a, List b, (a, b -> c) -> List c;
        stdlib;
        example: "List.map2([5, 7, 9], [1, 2], Num.sub) == [4, 5]";
        v01: List.map2: List(a), List(b), (a, b -> c) -> List(c);
            example: "List.map2([5, 7, 9], [1, 2], I64.minus) == [4, 5]";

    /// Combines three lists element by element, as far as the shortest goes.
    map3: List a, List b, List c, (a, b, c -> d) -> List d;
        stdlib;
        example: "List.map3([1, 2], [3, 4], [5], |a, b, c| [a, b, c]) == [[1, 3, 5]]";
        v01: List.map3: List(a), List(b), List(c), (a, b, c -> d) -> List(d);

    /// Combines four lists element by element, as far as the shortest goes.
    map4: List a, List b, List c, List d, (a, b, c, d -> e) -> List e;
        stdlib;
        example: "List.map4([1, 2], [3, 4], [5, 6], [7], |a, b, c, d| [a, b, c, d]) == [[1, 3, 5, 7]]";
        v01: List.map4: List(a), List(b), List(c), List(d), (a, b, c, d -> e) -> List(e);

    /// `List.map` with a function that may fail. It stops at the first `Err`.
    map_try: List elem, (elem -> Result ok err) -> Result (List ok) err;
        stdlib;
        example: r#"List.map_try(["1", "2"], Str.to_u8) == Ok([1, 2])"#;
        v01: List.map_try: List(a), (a -> Try(b, err)) -> Try(List(b), err);
            example: "[[1], [2, 3]].map_try(List.first) == Ok([1, 2])";

    /// `List.map_try` with an effectful function.
    map_try!: List elem, (elem => Result ok err) => Result (List ok) err;
        stdlib;
        example: r#"List.map_try!(["1", "x"], |text| Str.to_u8(text)) == Err(InvalidNumStr)"#;
        v01: List.map_try!: List(a), (a => Try(b, err)) => Try(List(b), err);
            example: "[[1], []].map_try!(|list| list.first()) == Err(ListWasEmpty)";

    /// The elements that fail the test, in order.
    drop_if: List a, (a -> Bool) -> List a;
        stdlib;
        example: "List.drop_if([1, 2, 3], Num.is_odd) == [2]";
        v01: List.drop_if: List(a), (a -> Bool) -> List(a);
            example: "[1, 2, 3].drop_if(I64.is_odd) == [2]";

    /// `List.keep_if` with an effectful test that may fail. It stops at the first `Err`.
    keep_if_try!: List a, (a => Result Bool err) => Result (List a) err;
        stdlib;
        example: r#"List.keep_if_try!(["1", "2"], |text| Result.map_ok(Str.to_u8(text), Num.is_odd)) == Ok(["1"])"#;
        v01: List.keep_if_try!: List(a), (a => Try(Bool, err)) => Try(List(a), err);
            example: "[[1], [2]].keep_if_try!(|list| List.first(list).map_ok(I64.is_odd)) == Ok([[1]])";

    /// The values of the `Ok`s that the function gives, in order.
    keep_oks: List before, (before -> Result after *) -> List after;
        stdlib;
        example: r#"List.keep_oks(["1", "x", "3"], Str.to_u8) == [1, 3]"#;
        v01: List.keep_oks: List(before), (before -> Try(after, _err)) -> List(after);
            example: "[[1], [], [3]].keep_oks(List.first) == [1, 3]";

    /// The values of the `Err`s that the function gives, in order.
    keep_errs: List before, (before -> Result * after) -> List after;
        stdlib;
        example: r#"List.keep_errs(["1", "x"], Str.to_u8) == [InvalidNumStr]"#;
        v01: List.keep_errs: List(before), (before -> Try(_ok, after)) -> List(after);
            example: "[[1], []].keep_errs(List.first) == [ListWasEmpty]";

    /// Without the element at an index. Unchanged if the index is out of bounds.
    drop_at: List elem, U64 -> List elem;
        stdlib;
        example: "List.drop_at([1, 2, 3], 1) == [1, 3]";
        v01: List.drop_at: List(a), U64 -> List(a);

    /// The same list, holding no more memory than it needs.
    release_excess_capacity: List a -> List a;
        stdlib;
        example: "List.release_excess_capacity(List.reserve([1], 100)) == [1]";
        v01: List.release_excess_capacity: List(item) -> List(item);

    /// `set` at an index that must be in bounds.
    #setUnsafe: List a, U64, a -> List a;
        uniq: update List u:a, U64, own u:a -> unique List u:a;
        op: ListSetUnsafe, guarded;
        role: store;

    /// `set` at an index that is in bounds, and `append` at any other.
    #put: List a, U64, a -> List a;
        uniq: update List u:a, U64, own u:a -> unique List u:a;
        op: ListPut, total;
        role: store;

    /// `append` to a list that must have room. The test for room can go only where the list is proved unique, because a
    /// copy has none.
    #appendUnsafe: List a, a -> List a;
        uniq: update List u:a, own u:a -> unique List u:a;
        op: ListAppendUnsafe, guarded;
        role: append;

    /// Moves an element out, from an index that must be in bounds. What it leaves there can only be released or
    /// overwritten.
    #take: List a, U64 -> (List a, a);
        uniq: update List u:a, U64 -> (unique List u:a, u:a);
        op: ListTake, guarded;

    /// `#take` that never copies: a shared list stays as it is, and shares its element. A fold reads its elements with
    /// this, and the optimiser makes it a plain read where nothing updates them.
    #takeIfUnique: List a, U64 -> (List a, a);
        uniq: own v:List u:a, U64 -> (v:List u:a, u:a);
        op: ListTakeIfUnique, guarded;

    /// Drops the element at an index, if there is one and the list is unique. What it leaves there can only be
    /// released or overwritten.
    #vacate: List a, U64 -> List a;
        uniq: own v:List u:a, U64 -> v:List u:a;
        op: ListVacate, guarded;

    /// The same list, copied if it is shared.
    #unshare: List a -> List a;
        uniq: update List u:a -> unique List u:a;
        op: ListUnshare, total;
        role: reserve;

    /// The elements with this start and length, which must be in bounds. It is a view of the same buffer, unless
    /// that is far larger.
    #slice: List a, U64, U64 -> List a;
        uniq: own v:List u:a, U64, U64 -> v:List u:a;
        op: ListSlice, guarded;
        role: slice;

    /// As `#slice`, for a part that is only read while the list is alive. Counting puts it in that one's place.
    #view: List a, U64, U64 -> List a;
        uniq: borrow List a, U64, U64 -> view List a;
        op: ListView, guarded;

    /// Moves the element at the first index to the second, shifting those between by one place. Both must be in bounds.
    #move: List a, U64, U64 -> List a;
        uniq: update List u:a, U64, U64 -> unique List u:a;
        op: ListMove, guarded;

    /// Exactly that many elements, each made from the state that the one before left.
    #unfold: U64, state, (state -> (elem, state)) -> List elem;
        stdlib;
}

}
