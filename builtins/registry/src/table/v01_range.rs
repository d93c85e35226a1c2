// Roc 0.1's ranges, and the numbers' methods that make and walk them.
rows! { v01_range:

v01 Num.Range {
    /// A range of any type that has `range_iter`. Nothing is checked, and a known length must be exact.
    custom: { lower : num, upper : num, step : num, upper_bound : [Exclusive, Inclusive], direction : [To, From],
            len_if_known : Try(U64, [Unknown]) } -> Range(num);
        example: "List.from_iter(Range.custom({ lower: 1.U8, upper: 3, step: 2, upper_bound: Inclusive, direction: From, len_if_known: Ok(2) }).iter()) == [3, 1]";

    /// How many members it has, if that is known.
    size_hint: Range(num) -> Try(U64, [Unknown]);
        example: "(1.U8..<4).size_hint() == Ok(3)";

    /// The same bounds with another step. One that is not positive gives no members.
    step_by: Range(num), num -> Range(num) where [num.range_len_if_known : num, num, num, [Exclusive, Inclusive] ->
            Try(U64, [Unknown])];
        example: "List.from_iter((1.U8..=6).step_by(2).iter()) == [1, 3, 5]";

    /// The members.
    iter: Range(num) -> Iter(num) where [num.range_iter : num, num, num, [Exclusive, Inclusive], [To, From], Try(U64,
            [Unknown]) -> Iter(num)];
        example: "List.from_iter((1.U8..<4).iter()) == [1, 2, 3]";

    /// The same members, the other way.
    iter_rev: Range(num) -> Iter(num) where [num.range_exclusive_to : num, num -> Range(num), num.range_inclusive_to :
            num, num -> Range(num), num.range_exclusive_from : num, num -> Range(num), num.range_inclusive_from : num,
            num -> Range(num), num.range_len_if_known : num, num, num, [Exclusive, Inclusive] -> Try(U64, [Unknown]),
            num.range_iter : num, num, num, [Exclusive, Inclusive], [To, From], Try(U64, [Unknown]) -> Iter(num)];
        example: "List.from_iter((1.U8..=6).step_by(2).iter_rev()) == [5, 3, 1]";
}

v01 AllNum {
    /// `lower..<upper`: upward by 1.
    range_exclusive_to: N, N -> Range(N);
        defined: Ranges.exclusive_to;
        example: "List.from_iter(N.range_exclusive_to(1, 3).iter()) == [1, 2]";

    /// `lower..=upper`: upward by 1. It may end at the highest number.
    range_inclusive_to: N, N -> Range(N);
        defined: Ranges.inclusive_to;
        example: "List.from_iter(N.range_inclusive_to(1, 3).iter()) == [1, 2, 3]";
}

v01 Int+Dec {
    /// The members of `lower..<upper`, downward. The upper bound comes first.
    range_exclusive_from: N, N -> Range(N);
        defined: Ranges.exclusive_from;
        example: "List.from_iter(N.range_exclusive_from(3, 1).iter()) == [2, 1]";

    /// The members of `lower..=upper`, downward. The upper bound comes first.
    range_inclusive_from: N, N -> Range(N);
        defined: Ranges.inclusive_from;
        example: "List.from_iter(N.range_inclusive_from(3, 1).iter()) == [3, 2, 1]";
}

v01 Int {
    /// How many members there are from a lower bound to an upper one, by a step. Unknown if no U64 holds that.
    range_len_if_known: N, N, N, [Exclusive, Inclusive] -> Try(U64, [Unknown]);
        defined: Ranges.int_len;
        example: "N.range_len_if_known(1, 6, 2, Exclusive) == Ok(3)";

    /// The members from a lower bound to an upper one, by a step. `From` starts at the last and comes down.
    range_iter: N, N, N, [Exclusive, Inclusive], [To, From], Try(U64, [Unknown]) -> Iter(N);
        defined: Ranges.int_iter;
        example: "List.from_iter(N.range_iter(1, 6, 2, Exclusive, From, Ok(3))) == [5, 3, 1]";

    /// Upward by 1, with both ends.
    to: N, N -> Iter(N);
        defined: Ranges.int_to;
        example: "List.from_iter(N.to(1, 3)) == [1, 2, 3]";

    /// Upward by 1, without the end.
    until: N, N -> Iter(N);
        defined: Ranges.int_until;
        example: "List.from_iter(N.until(1, 3)) == [1, 2]";
}

v01 Dec {
    /// How many members there are from a lower bound to an upper one, by a step. Unknown if no U64 holds that, or no
    /// Dec the distance.
    range_len_if_known: N, N, N, [Exclusive, Inclusive] -> Try(U64, [Unknown]);
        defined: Ranges.dec_len;
        example: "N.range_len_if_known(1, 6, 2, Exclusive) == Ok(3)";

    /// The members from a lower bound to an upper one, by a step. `From` starts at the last and comes down.
    range_iter: N, N, N, [Exclusive, Inclusive], [To, From], Try(U64, [Unknown]) -> Iter(N);
        defined: Ranges.dec_iter;
        example: "List.from_iter(N.range_iter(1, 6, 2, Exclusive, From, Ok(3))) == [5, 3, 1]";

    /// Upward by 1, with both ends.
    to: N, N -> Iter(N);
        defined: Ranges.dec_to;
        example: "List.from_iter(N.to(1, 3)) == [1, 2, 3]";

    /// Upward by 1, without the end.
    until: N, N -> Iter(N);
        defined: Ranges.dec_until;
        example: "List.from_iter(N.until(1, 3)) == [1, 2]";
}

v01 Float {
    /// How many members there are from a lower bound to an upper one, by a step. It is unknown for floats.
    range_len_if_known: N, N, N, [Exclusive, Inclusive] -> Try(U64, [Unknown]);
        defined: Ranges.float_len;
        example: "N.range_len_if_known(1, 6, 2, Exclusive) == Err(Unknown)";

    /// The members from a lower bound to an upper one, by a step. Floats add the step again and again, and have no
    /// members for `From`.
    range_iter: N, N, N, [Exclusive, Inclusive], [To, From], Try(U64, [Unknown]) -> Iter(N);
        defined: Ranges.float_iter;
        example: "List.from_iter(N.range_iter(1, 6, 2, Exclusive, To, Err(Unknown))) == [1, 3, 5]";
}

}
