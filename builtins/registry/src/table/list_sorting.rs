// Sorting lists, and the steps that it is made of. Each step rearranges the part with a start and a count, which must be
// in bounds. A second list lends it its spare capacity, which must hold that many elements.
rows! { list_sorting:

List {
    /// A stable sort, in O(n log n). `GT` means that the first argument goes later.
    sort_with: List a, (a, a -> [LT, EQ, GT]) -> List a;
        stdlib;
        example: r#"List.sort_with([(2, "a"), (1, "b"), (2, "c")], |x, y| Num.compare(y.0, x.0)) == [(2, "a"), (2, "c"), (1, "b")]"#;

    /// The numbers from lowest to highest. With a NaN the order is unspecified.
    sort_asc: List (Num a) -> List (Num a);
        stdlib;
        example: "List.sort_asc([2, 3, 1]) == [1, 2, 3]";

    /// The numbers from highest to lowest. With a NaN the order is unspecified.
    sort_desc: List (Num a) -> List (Num a);
        stdlib;
        example: "List.sort_desc([2, 3, 1]) == [3, 2, 1]";

    /// A stable sort from the lowest key to the highest. The key is computed at each comparison.
    sort_by: List a, (a -> Num b) -> List a;
        stdlib;
        example: r#"List.sort_by(["ccc", "b", "a"], Str.count_utf8_bytes) == ["b", "a", "ccc"]"#;

    /// Reverses the part.
    #reversePart: List a, U64, U64 -> List a;
        uniq: update List u:a, U64, U64 -> unique List u:a;
        op: ListReversePart, guarded;
        role: loop;

    /// Sorts the part by insertion. The function tells whether its first argument goes after its second.
    #sortFew: List a, U64, U64, (a, a -> Bool) -> List a;
        uniq: update List u:a, U64, U64, borrow (borrow a, borrow a -> Bool) -> unique List u:a;
        op: ListSortFew, guarded;

    /// Moves to the part's front the elements that pass a test against the one at an index, and counts them. Both
    /// sides keep their order.
    #partition: List a, List a, U64, U64, U64, (a, a -> Bool) -> (List a, U64);
        uniq: update List u:a, borrow List a, U64, U64, U64, borrow (borrow a, borrow a -> Bool) ->
                (unique List u:a, U64);
        op: ListPartition, guarded;

    /// Merges the sorted part with that many sorted elements after it.
    #mergeParts: List a, List a, U64, U64, U64, (a, a -> Bool) -> List a;
        uniq: update List u:a, borrow List a, U64, U64, U64, borrow (borrow a, borrow a -> Bool) -> unique List u:a;
        op: ListMergeParts, guarded;

    /// `#mergeParts`, from a start, a middle and an end, unless the runs are in order already.
    #mergeRuns: List a, List a, U64, U64, U64, (a, a -> Bool) -> List a;
        stdlib;
        role: stays_call;
}

}
