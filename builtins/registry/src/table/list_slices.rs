// Parts of lists. They share the whole list's buffer, unless that is far larger than they are.
rows! { list_slices:

List {
    /// At most that many elements from the start.
    take_first: List elem, U64 -> List elem;
        stdlib;
        example: "List.take_first([1, 2, 3], 2) == [1, 2]";
        v01: List.take_first: List(a), U64 -> List(a);

    /// At most that many elements from the end.
    take_last: List elem, U64 -> List elem;
        stdlib;
        example: "List.take_last([1, 2, 3], 2) == [2, 3]";
        v01: List.take_last: List(a), U64 -> List(a);

    /// Without that many elements at the start.
    drop_first: List elem, U64 -> List elem;
        stdlib;
        example: "List.drop_first([1, 2, 3], 2) == [3]";
        v01: List.drop_first: List(a), U64 -> List(a);

    /// Without that many elements at the end.
    drop_last: List elem, U64 -> List elem;
        stdlib;
        example: "List.drop_last([1, 2, 3], 2) == [1]";
        v01: List.drop_last: List(a), U64 -> List(a);

    /// The elements before the first that fails the test.
    take_while: List elem, (elem -> Bool) -> List elem;
        stdlib;
        example: "List.take_while([1, 3, 4, 5], Num.is_odd) == [1, 3]";

    /// The elements from the first that fails the test on.
    drop_while: List elem, (elem -> Bool) -> List elem;
        stdlib;
        example: "List.drop_while([1, 3, 4, 5], Num.is_odd) == [4, 5]";

    /// At most `len` elements, from the index `start` on.
    sublist: List elem, { start : U64, len : U64 } -> List elem;
        stdlib;
        example: "List.sublist([1, 2, 3, 4], { start: 1, len: 2 }) == [2, 3]";
        v01: List.sublist: List(a), { start : U64, len : U64 } -> List(a);

    /// The elements before an index, and the others.
    split_at: List elem, U64 -> { before : List elem, others : List elem };
        stdlib;
        example: "List.split_at([1, 2, 3], 1) == { before: [1], others: [2, 3] }";
        v01: List.split_at: List(a), U64 -> { before : List(a), others : List(a) };

    /// What is before and after the first occurrence of the separator.
    split_first: List elem, elem -> Result { before : List elem, after : List elem } [NotFound] where elem implements
            Eq;
        stdlib;
        example: "List.split_first([1, 0, 2, 0], 0) == Ok({ before: [1], after: [2, 0] })";
        v01: List.split_first: List(a), a -> Try({ before : List(a), after : List(a) }, [NotFound])
                where [a.is_eq : a, a -> Bool];

    /// What is before and after the last occurrence of the separator.
    split_last: List elem, elem -> Result { before : List elem, after : List elem } [NotFound] where elem implements Eq;
        stdlib;
        example: "List.split_last([1, 0, 2, 0], 0) == Ok({ before: [1, 0, 2], after: [] })";
        v01: List.split_last: List(a), a -> Try({ before : List(a), after : List(a) }, [NotFound])
                where [a.is_eq : a, a -> Bool];

    /// The pieces between the separators, empty ones included.
    split_on: List a, a -> List (List a) where a implements Eq;
        stdlib;
        example: "List.split_on([1, 0, 0, 2], 0) == [[1], [], [2]]";
        v01: List.split_on: List(a), a -> List(List(a)) where [a.is_eq : a, a -> Bool];

    /// The pieces between the occurrences of a list, from left to right. An empty separator gives the whole as one
    /// piece.
    split_on_list: List a, List a -> List (List a) where a implements Eq;
        stdlib;
        example: "List.split_on_list([1, 0, 0, 0, 2], [0, 0]) == [[1], [0, 2]]";
        v01: List.split_on_list: List(a), List(a) -> List(List(a)) where [a.is_eq : a, a -> Bool];

    /// Pieces of that size, of which the last may be short. A size of 0 gives none.
    chunks_of: List a, U64 -> List (List a);
        stdlib;
        example: "List.chunks_of([1, 2, 3], 2) == [[1, 2], [3]]";
        v01: List.chunks_of: List(a), U64 -> List(List(a));
}

}
