// The ops on vectors. A vector is a U128, and the first argument has its lanes' type, of at most 64 bits.
rows! { lanes:

Num {
    /// Each lane's sum, wrapped.
    #lanesAdd: Int *, U128, U128 -> U128;
        op: NumLanesAdd, total;

    /// Each lane's difference, wrapped.
    #lanesSub: Int *, U128, U128 -> U128;
        op: NumLanesSub, total;

    /// Each lane's product, wrapped.
    #lanesMul: Int *, U128, U128 -> U128;
        op: NumLanesMul, total;

    /// The bits that both have. As an op on lanes, it keeps them in a vector register.
    #lanesAnd: Int *, U128, U128 -> U128;
        op: NumLanesAnd, total;

    /// The bits that either has. As an op on lanes, it keeps them in a vector register.
    #lanesOr: Int *, U128, U128 -> U128;
        op: NumLanesOr, total;

    /// The bits that just one has. As an op on lanes, it keeps them in a vector register.
    #lanesXor: Int *, U128, U128 -> U128;
        op: NumLanesXor, total;

    /// Each lane's sum, clamped.
    #lanesAddSaturated: Int *, U128, U128 -> U128;
        op: NumLanesAddSaturated, total;

    /// Each lane's difference, clamped.
    #lanesSubSaturated: Int *, U128, U128 -> U128;
        op: NumLanesSubSaturated, total;

    /// Each lane's lower value.
    #lanesMin: Int *, U128, U128 -> U128;
        op: NumLanesMin, total;

    /// Each lane's higher value.
    #lanesMax: Int *, U128, U128 -> U128;
        op: NumLanesMax, total;

    /// All ones in the lanes that are equal.
    #lanesEqual: Int *, U128, U128 -> U128;
        op: NumLanesEqual, total;

    /// All ones in the lanes where the first is above the second.
    #lanesAbove: Int *, U128, U128 -> U128;
        op: NumLanesAbove, total;

    /// The even lanes of the first, and then of the second.
    #lanesEven: Int *, U128, U128 -> U128;
        op: NumLanesEven, total;

    /// `#shlWrap` of each lane.
    #lanesShl: Int *, U128, U8 -> U128;
        op: NumLanesShl, total;

    /// `#shrWrap` of each lane.
    #lanesShr: Int *, U128, U8 -> U128;
        op: NumLanesShr, total;

    /// `#shrZfWrap` of each lane.
    #lanesShrZf: Int *, U128, U8 -> U128;
        op: NumLanesShrZf, total;

    /// The number in every lane.
    #lanesSplat: Int * -> U128;
        op: NumLanesSplat, total;

    /// The lanes in the other order.
    #lanesReverse: Int *, U128 -> U128;
        op: NumLanesReverse, total;

    /// Each lane's top bit.
    #lanesTopBits: Int *, U128 -> U16;
        op: NumLanesTopBits, total;

    /// The sum of the lanes, wrapped to 64 bits.
    #lanesSum: Int *, U128 -> U64;
        op: NumLanesSum, total;

    /// The lanes of half a vector, each twice as wide.
    #lanesWiden: Int *, U64 -> U128;
        op: NumLanesWiden, total;

    /// The lanes of two halves by turns.
    #lanesInterleave: Int *, U64, U64 -> U128;
        op: NumLanesInterleave, total;

    /// The first's bytes at the indices in the second's, or 0.
    #lanesLookup: U128, U128 -> U128;
        op: NumLanesLookup, total;
}

}
