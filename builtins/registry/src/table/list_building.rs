// Making, changing, cutting and sorting lists.
rows! { list_building:

List {
    /// An empty list with room for that many elements.
    with_capacity: U64 -> List *;
        uniq: U64 -> unique List *;
        op: ListWithCapacity, total;
        example: "List.append(List.with_capacity(10), 1) == [1]";

    /// The same list, with room to append that many more elements.
    reserve: List a, U64 -> List a;
        uniq: update List u:a, U64 -> unique List u:a;
        op: ListReserve, total;
        example: "List.reserve([1, 2], 100) == [1, 2]";

    /// A list of that many copies of the value.
    repeat: a, U64 -> List a;
        uniq: own a, U64 -> unique List shared:a;
        op: ListRepeat, total;
        example: r#"List.repeat("a", 3) == ["a", "a", "a"]"#;

    /// The list with the element at an index replaced. Unchanged if the index is out of bounds.
    set: List a, U64, a -> List a;
        uniq: update List u:a, U64, own u:a -> unique List u:a;
        op: ListSet, total;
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
        example: "List.append([1, 2], 3) == [1, 2, 3]";

    /// The first list followed by the second.
    concat: List a, List a -> List a;
        uniq: update List a, borrow List a -> unique List a;
        op: ListConcat, total;
        example: "List.concat([1, 2], [3]) == [1, 2, 3]";

    /// What the function gives for each element, in order.
    map: List a, (a -> b) -> List b;
        uniq: update List u:a, borrow (own u:a -> v:b) -> unique List v:b;
        op: ListMap, total;
        example: "List.map([1, 2, 3], |n| n * 2) == [2, 4, 6]";

    /// The elements that pass the test, in order.
    keep_if: List a, (a -> Bool) -> List a;
        uniq: update List u:a, borrow (borrow a -> Bool) -> unique List u:a;
        op: ListKeepIf, total;
        example: "List.keep_if([1, 2, 3], Num.is_odd) == [1, 3]";

    /// `set` at an index that must be in bounds.
    #setUnsafe: List a, U64, a -> List a;
        uniq: update List u:a, U64, own u:a -> unique List u:a;
        op: ListSetUnsafe, guarded;

    /// `append` to a list that must have room. The test for room can go only where the list is proved unique, because a
    /// copy has none.
    #appendUnsafe: List a, a -> List a;
        uniq: update List u:a, own u:a -> unique List u:a;
        op: ListAppendUnsafe, guarded;

    /// Moves an element out, from an index that must be in bounds. What it leaves there can only be released or
    /// overwritten.
    #take: List a, U64 -> (List a, a);
        uniq: update List u:a, U64 -> (unique List u:a, u:a);
        op: ListTake, guarded;

    /// The same list, copied if it is shared.
    #unshare: List a -> List a;
        uniq: update List u:a -> unique List u:a;
        op: ListUnshare, total;

    /// The elements with this start and length, which must be in bounds. It never copies, and keeps the buffer's room.
    #slice: List a, U64, U64 -> List a;
        uniq: own v:List u:a, U64, U64 -> v:List u:a;
        op: ListSlice, guarded;

    /// Moves the element at the first index to the second, shifting those between by one place. Both must be in bounds.
    #move: List a, U64, U64 -> List a;
        uniq: update List u:a, U64, U64 -> unique List u:a;
        op: ListMove, guarded;

    /// Exactly that many elements, each made from the state that the one before left.
    #unfold: U64, state, (state -> (elem, state)) -> List elem;
        stdlib;
}

}
