// Roc 0.1's vectors: 128 bits of integer lanes, with lane 0 lowest.
rows! { v01_simd:

v01 Simd {
    /// All zeros.
    default: () -> N;
        defined: Vector.default;
        example: "N.default().to_u128_bits() == 0";

    /// One value in every lane.
    splat: L -> N;
        defined: Vector.splat;
        example: "N.splat(7).get_lane(1) == 7";

    /// The vector with these lanes. There must be just as many as it has.
    from_list: List(L) -> Try(N, [WrongLength]);
        defined: Vector.from_list;
        example: "N.from_list(N.splat(7).to_list()) == Ok(N.splat(7)) and N.from_list([7]).is_err()";

    /// The lanes, from lane 0 on.
    to_list: N -> List(L);
        defined: Vector.to_list;
        example: "N.default().with_lane(0, 7).to_list().take_first(2) == [7, 0]";

    /// Whether all lanes are equal: `a == b`.
    is_eq: N, N -> Bool;
        defined: Vector.is_eq;
        example: "N.splat(1).is_eq(N.splat(1)) and !N.splat(1).is_eq(N.splat(2))";

    /// Feeds its bits to a hasher.
    to_hash: N, Hasher -> Hasher;
        defined: Vector.to_hash;
        example: r#"{
    Key := N.{
        is_eq : _
        to_hash = |Key.(value), hasher| value.to_hash(hasher)
    }
    Set.from_list([Key.(N.splat(1)), Key.(N.splat(2)), Key.(N.splat(1))]).len() == 2
}"#;

    /// Its type's name, and its lanes in parentheses.
    to_inspect: N -> Str;
        defined: Vector.to_inspect;
        example: r#"N.default().with_lane(0, 7).to_inspect().starts_with("N(7, 0")"#;

    /// The same bits, with lane 0 lowest.
    to_u128_bits: N -> U128;
        defined: Vector.to_u128_bits;
        example: "N.default().with_lane(0, 7).to_u128_bits() == 7";

    /// The same bits, with lane 0 lowest.
    from_u128_bits: U128 -> N;
        defined: Vector.from_u128_bits;
        example: "N.from_u128_bits(7).get_lane(0) == 7";

    /// The same bits, in other lanes.
    to_<t>_bits: N -> T;
        targets: Simd, other;
        defined: Vector.recast;
        example: "N.default().with_lane(0, 7).to_<t>_bits().get_lane(0) == 7";

    /// One lane. Crashes if there is no such lane.
    get_lane: N, U64 -> L;
        defined: Vector.get_lane;
        example: "N.default().with_lane(0, 7).get_lane(1) == 0";

    /// The vector with one lane replaced. Crashes if there is no such lane.
    with_lane: N, U64, L -> N;
        defined: Vector.with_lane;
        example: "N.splat(1).with_lane(1, 7).to_list().take_first(2) == [1, 7]";

    /// One lane's value in every lane. Crashes if there is no such lane.
    broadcast_lane: N, U64 -> N;
        defined: Vector.broadcast_lane;
        example: "N.default().with_lane(0, 7).broadcast_lane(0) == N.splat(7)";

    /// The 16 little-endian bytes from this index on, if they are all there.
    load: List(U8), U64 -> Try(N, [OutOfBounds]);
        defined: Vector.load;
        example: "N.load(List.repeat(0, 17), 1) == Ok(N.default()) and N.load(List.repeat(0, 17), 2).is_err()";

    /// Writes over the 16 bytes from this index on, if they are all there.
    store: N, List(U8), U64 -> Try(List(U8), [OutOfBounds]);
        defined: Vector.store;
        example: "N.default().with_lane(0, 7).store(List.repeat(1, 17), 1) == Ok([1, 7].concat(List.repeat(0, 15)))";

    /// Appends its 16 bytes.
    append_to: N, List(U8) -> List(U8);
        defined: Vector.append_to;
        example: "N.default().with_lane(0, 7).append_to([1]) == [1, 7].concat(List.repeat(0, 15))";

    /// Each lane's sum, wrapped to fit.
    plus_wrap: N, N -> N;
        defined: Vector.plus_wrap;
        example: "N.splat(L.highest).plus_wrap(N.splat(1)) == N.splat(L.lowest)";

    /// Each lane's difference, wrapped to fit.
    minus_wrap: N, N -> N;
        defined: Vector.minus_wrap;
        example: "N.splat(L.lowest).minus_wrap(N.splat(1)) == N.splat(L.highest)";

    /// The bits that both have.
    bitwise_and: N, N -> N;
        defined: Vector.bitwise_and;
        example: "N.splat(12).bitwise_and(N.splat(10)) == N.splat(8)";

    /// The bits that either has.
    bitwise_or: N, N -> N;
        defined: Vector.bitwise_or;
        example: "N.splat(12).bitwise_or(N.splat(10)) == N.splat(14)";

    /// The bits that just one has.
    bitwise_xor: N, N -> N;
        defined: Vector.bitwise_xor;
        example: "N.splat(12).bitwise_xor(N.splat(10)) == N.splat(6)";

    /// The bits that it lacks.
    bitwise_not: N -> N;
        defined: Vector.bitwise_not;
        example: "N.splat(L.lowest).bitwise_not() == N.splat(L.highest)";

    /// The second's bits where the first has a 1, and the third's where it has a 0.
    bit_select: N, N, N -> N;
        defined: Vector.bit_select;
        example: "N.splat(12).bit_select(N.splat(10), N.splat(1)) == N.splat(9)";

    /// All ones in the lanes that are equal, and zero in the others.
    eq_lanes: N, N -> N;
        defined: Vector.eq_lanes;
        example: "N.splat(2).eq_lanes(N.splat(2)).all_lanes_set()";

    /// Whether some lane has its top bit set.
    any_lanes_set: N -> Bool;
        defined: Vector.any_lanes_set;
        example: "N.default().with_lane(0, 7).eq_lanes(N.splat(7)).any_lanes_set() and !N.splat(7).any_lanes_set()";

    /// Whether every lane has its top bit set.
    all_lanes_set: N -> Bool;
        defined: Vector.all_lanes_set;
        example: "!N.default().with_lane(0, 7).eq_lanes(N.splat(7)).all_lanes_set()";

    /// Shifts each lane left, by the count modulo the lane's width.
    shl_wrap: N, U8 -> N;
        defined: Vector.shl_wrap;
        example: "N.splat(3).shl_wrap(66) == N.splat(12)";

    /// Shifts each lane right, by the count modulo the lane's width. A signed lane keeps its sign.
    shr_wrap: N, U8 -> N;
        defined: Vector.shr_wrap;
        example: "N.splat(L.lowest).shr_wrap(1) == N.splat(L.lowest / 2)";

    /// Shifts each lane right, by the count modulo the lane's width, and fills with zeros.
    shr_zf_wrap: N, U8 -> N;
        defined: Vector.shr_zf_wrap;
        example: "N.default().bitwise_not().shr_zf_wrap(63) == N.splat(1)";

    /// The lanes of the low halves by turns, starting with the first input.
    interleave_lo: N, N -> N;
        defined: Vector.interleave_lo;
        example: "N.default().with_lane(0, 7).interleave_lo(N.splat(2)).to_list().take_first(2) == [7, 2]";

    /// The lanes of the high halves by turns, starting with the first input.
    interleave_hi: N, N -> N;
        defined: Vector.interleave_hi;
        example: "N.default().with_lane(0, 7).interleave_hi(N.splat(2)).to_list().take_first(2) == [0, 2]";

    /// The lanes in the other order.
    reverse_lanes: N -> N;
        defined: Vector.reverse_lanes;
        example: "N.default().with_lane(0, 7).reverse_lanes().to_list().last() == Ok(7)";
}

v01 Simd-U64x2 {
    /// All ones in the lanes where the first is above the second, and zero in the others.
    gt_lanes: N, N -> N;
        defined: Vector.gt_lanes;
        example: "N.splat(L.highest).gt_lanes(N.splat(L.lowest)).all_lanes_set()";

    /// All ones in the lanes where the first is below the second, and zero in the others.
    lt_lanes: N, N -> N;
        defined: Vector.lt_lanes;
        example: "N.splat(L.lowest).lt_lanes(N.splat(L.highest)).all_lanes_set()";

    /// All ones in the lanes where the first is not below the second, and zero in the others.
    gte_lanes: N, N -> N;
        defined: Vector.gte_lanes;
        example: "N.splat(2).gte_lanes(N.splat(2)).all_lanes_set()";

    /// All ones in the lanes where the first is not above the second, and zero in the others.
    lte_lanes: N, N -> N;
        defined: Vector.lte_lanes;
        example: "N.splat(2).lte_lanes(N.splat(2)).all_lanes_set()";
}

v01 Simd-U64x2-I64x2 {
    /// Each lane's lower value.
    min: N, N -> N;
        defined: Vector.min;
        example: "N.splat(L.lowest).min(N.splat(L.highest)) == N.splat(L.lowest)";

    /// Each lane's higher value.
    max: N, N -> N;
        defined: Vector.max;
        example: "N.splat(L.lowest).max(N.splat(L.highest)) == N.splat(L.highest)";

    /// Lanes 0, 2 and so on of the first input, and then of the second.
    even_lanes: N, N -> N;
        defined: Vector.even_lanes;
        example: "N.default().with_lane(0, 7).even_lanes(N.splat(2)).to_list().take_first(2) == [7, 0]";

    /// Lanes 1, 3 and so on of the first input, and then of the second.
    odd_lanes: N, N -> N;
        defined: Vector.odd_lanes;
        example: "N.default().with_lane(1, 7).odd_lanes(N.default()) == N.default().with_lane(0, 7)";

    /// The low half, in lanes twice as wide.
    to_<t>_lo: N -> T;
        targets: Simd, twice_as_wide, same_sign;
        defined: Vector.widen_lo;
        example: "N.default().with_lane(0, 7).to_<t>_lo().get_lane(0) == 7";

    /// The high half, in lanes twice as wide.
    to_<t>_hi: N -> T;
        targets: Simd, twice_as_wide, same_sign;
        defined: Vector.widen_hi;
        example: "N.default().with_lane(0, 7).to_<t>_hi() == T.default()";

    /// The full products of the lanes of the low halves.
    times_wide_lo: N, N -> T;
        targets: Simd, twice_as_wide, same_sign;
        defined: Vector.times_wide_lo;
        example: "N.splat(100).times_wide_lo(N.splat(100)) == T.splat(10000)";

    /// The full products of the lanes of the high halves.
    times_wide_hi: N, N -> T;
        targets: Simd, twice_as_wide, same_sign;
        defined: Vector.times_wide_hi;
        example: "N.splat(100).times_wide_hi(N.splat(100)) == T.splat(10000)";
}

v01 U8x16+I8x16+U16x8+I16x8 {
    /// Each lane's sum, clamped to fit.
    plus_saturated: N, N -> N;
        defined: Vector.plus_saturated;
        example: "N.splat(L.highest).plus_saturated(N.splat(1)) == N.splat(L.highest)";

    /// Each lane's difference, clamped to fit.
    minus_saturated: N, N -> N;
        defined: Vector.minus_saturated;
        example: "N.splat(L.lowest).minus_saturated(N.splat(1)) == N.splat(L.lowest)";

    /// The sums of neighbouring lanes, in lanes twice as wide.
    pairwise_plus_to_<t>: N -> T;
        targets: Simd, twice_as_wide, same_sign;
        defined: Vector.pairwise_plus;
        example: "N.splat(127).pairwise_plus_to_<t>() == T.splat(254)";

    /// The sum of the lanes.
    sum_lanes: N -> T;
        targets: U32+I32, same_sign;
        defined: Vector.sum_lanes;
        example: "N.default().with_lane(0, 7).with_lane(1, 127).sum_lanes() == 134";
}

v01 U16x8+I16x8+U32x4+I32x4 {
    /// Each lane's product, wrapped to fit.
    times_wrap: N, N -> N;
        defined: Vector.times_wrap;
        example: "N.splat(6).times_wrap(N.splat(7)) == N.splat(42)";

    /// The lanes of the first and then of the second, clamped to half the width.
    narrow_to_<t>_saturated: N, N -> T;
        targets: Simd, half_as_wide, unsigned or same_sign;
        defined: Vector.narrow_saturated;
        example: "N.splat(L.highest).narrow_to_<t>_saturated(N.splat(7)).get_lane(0) > 126";
}

v01 U16x8+U32x4+U64x2 {
    /// The lanes of the first and then of the second, cut to half the width.
    narrow_to_<t>_wrap: N, N -> T;
        targets: Simd, half_as_wide, unsigned;
        defined: Vector.narrow_wrap;
        example: "N.default().with_lane(0, 7).narrow_to_<t>_wrap(N.default()).to_u128_bits() == 7";
}

v01 I8x16+I16x8+I32x4+I64x2 {
    /// Each lane negated. The lowest stays as it is.
    negate_wrap: N -> N;
        defined: Vector.negate_wrap;
        example: "N.splat(7).negate_wrap() == N.splat(-7)";
}

v01 I8x16+I16x8+I32x4 {
    /// Each lane without its sign. The lowest stays as it is.
    abs_wrap: N -> N;
        defined: Vector.abs_wrap;
        example: "N.splat(-7).abs_wrap() == N.splat(7)";
}

v01 U8x16+U16x8 {
    /// The distance between the two values of each lane.
    abs_diff: N, N -> N;
        defined: Vector.abs_diff;
        example: "N.splat(2).abs_diff(N.splat(9)) == N.splat(7)";

    /// Each lane's average, with a half rounded up.
    avg_rounded: N, N -> N;
        defined: Vector.avg_rounded;
        example: "N.splat(L.highest).avg_rounded(N.splat(L.highest - 1)) == N.splat(L.highest)";
}

v01 U8x16+I8x16 {
    /// Each lane's top bit, with lane 0's lowest.
    to_bitmask: N -> U16;
        defined: Vector.wide_bitmask;
        example: "N.default().with_lane(0, 7).eq_lanes(N.default()).to_bitmask() == 0xFFFE";
}

v01 Simd-U8x16-I8x16 {
    /// Each lane's top bit, with lane 0's lowest.
    to_bitmask: N -> U8;
        defined: Vector.to_bitmask;
        example: "N.default().with_lane(0, 7).eq_lanes(N.splat(7)).to_bitmask() == 1";
}

v01 I16x8+I32x4 {
    /// Divides each lane by that power of two, with a half rounded up. The lane's width or more gives 0.
    shift_right_rounded_by: N, U8 -> N;
        defined: Vector.shift_right_rounded_by;
        example: "N.splat(-6).shift_right_rounded_by(2) == N.splat(-1)";
}

v01 U16x8+I16x8 {
    /// The top 16 bits of each lane's product.
    times_high: N, N -> N;
        defined: Vector.times_high;
        example: "N.splat(1024).times_high(N.splat(448)) == N.splat(7)";
}

v01 U32x4+I32x4 {
    /// The sum of the lanes.
    sum_lanes: N -> T;
        targets: U64+I64, same_sign;
        defined: Vector.sum_lanes_in_64;
        example: "N.splat(L.highest).sum_lanes() == 4 * L.highest.to_<t>()";
}

v01 U64x2+I64x2 {
    /// The sum of the lanes, wrapped to fit.
    sum_lanes_wrap: N -> L;
        defined: Vector.sum_lanes_wrap;
        example: "N.splat(7).sum_lanes_wrap() == 14";
}

v01 I16x8 {
    /// Each lane's product over 32768, with a half rounded up, and clamped to fit.
    times_fixed_q15_saturated: N, N -> N;
        defined: Vector.times_fixed_q15_saturated;
        example: "N.splat(-32768).times_fixed_q15_saturated(N.splat(-32768)) == N.splat(32767)";

    /// The products of matching lanes, summed in neighbouring pairs and wrapped to fit.
    dot_pairs: N, N -> I32x4;
        defined: Vector.dot_pairs;
        example: "N.splat(300).dot_pairs(N.splat(-300)) == I32x4.splat(-180000)";
}

v01 U8x16 {
    /// The products of matching lanes, summed in neighbouring pairs and clamped to fit.
    dot_pairs_saturated: N, I8x16 -> I16x8;
        defined: Vector.dot_pairs_saturated;
        example: "N.splat(255).dot_pairs_saturated(I8x16.splat(-128)) == I16x8.splat(-32768)";

    /// The first's lanes at the indices in the second. An index over 15 gives 0.
    table_lookup: N, N -> N;
        defined: Vector.table_lookup;
        example: "N.default().with_lane(0, 7).table_lookup(N.splat(16).with_lane(1, 0)).to_u128_bits() == 0x700";

    /// The 16 bytes from this offset on, of the two joined. Crashes if the offset is over 16.
    concat_shift_bytes: N, N, U8 -> N;
        defined: Vector.concat_shift_bytes;
        example: "N.default().concat_shift_bytes(N.default().with_lane(0, 7), 15).get_lane(1) == 7";

    /// The sum of `abs_diff` over each half's 8 lanes.
    sums_of_abs_diffs: N, N -> U64x2;
        defined: Vector.sums_of_abs_diffs;
        example: "N.splat(2).sums_of_abs_diffs(N.splat(9)) == U64x2.splat(56)";

    /// The whole vectors in a list, and the bytes that are left over.
    iter_list: List(U8) -> { chunks : Iter(N), tail : List(U8) };
        defined: Vector.iter_list;
        example: "List.from_iter(N.iter_list(List.repeat(7, 33)).chunks) == [N.splat(7), N.splat(7)]";
}

v01 U64x2 {
    /// The 128-bit carry-less product of the two lanes 0.
    carryless_times_lo: N, N -> N;
        defined: Vector.carryless_times_lo;
        example: "N.splat(3).carryless_times_lo(N.splat(3)).to_u128_bits() == 5";

    /// The 128-bit carry-less product of the two lanes 1.
    carryless_times_hi: N, N -> N;
        defined: Vector.carryless_times_hi;
        example: "N.splat(3).carryless_times_hi(N.splat(3)).to_u128_bits() == 5";
}

}
