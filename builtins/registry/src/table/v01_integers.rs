// What Roc 0.1 has for integers, or for all numbers, and classic lacks.
rows! { v01_integers:

Num {
    /// Zero.
    #zero: {} -> Num *;
        stdlib;
        v01: AllNum.default: () -> N;
            example: "N.default() == 0";

    /// Where the first comes in rising order, relative to the second.
    #order: Num a, Num a -> [Before, Same, After];
        stdlib;
        v01: Int+Dec.order_relative_to: N, N -> [Before, Same, After];
            example: "N.order_relative_to(1, 2) == Before and N.order_relative_to(2, 2) == Same";
        v01: Int+Dec.compare: N, N -> [Before, Same, After];
            doc: "An older name of `order_relative_to`.";
            example: "N.compare(2, 1) == After";

    /// The distance between two numbers. It is unsigned, so it cannot overflow.
    #distance: Int a, Int a -> Int b;
        stdlib;
        v01: Signed.abs_diff: N, N -> U;
            example: "N.abs_diff(N.lowest, N.highest) == U.highest";

    /// Whether the exact sum is out of range.
    #addOverflows: Int a, Int a -> Bool;
        stdlib;
        v01: Int.plus_overflows: N, N -> Bool;
            example: "N.plus_overflows(N.highest, 1) and !N.plus_overflows(1, 1)";

    /// Whether the exact difference is out of range.
    #subOverflows: Int a, Int a -> Bool;
        stdlib;
        v01: Int.minus_overflows: N, N -> Bool;
            example: "N.minus_overflows(N.lowest, 1) and !N.minus_overflows(1, 1)";

    /// Whether the exact product is out of range.
    #mulOverflows: Int a, Int a -> Bool;
        stdlib;
        v01: Int.times_overflows: N, N -> Bool;
            example: "N.times_overflows(N.highest, 2) and !N.times_overflows(3, 2)";

    /// The quotient, rounded down. Crashes as `div_by` does.
    #divFloor: Int a, Int a -> Int a;
        stdlib;
        v01: Unsigned.div_floor_by: N, N -> N;
            example: "N.div_floor_by(7, 2) == 3";
        v01: Signed.div_floor_by: N, N -> N;
            example: "N.div_floor_by(-7, 2) == -4";

    /// The quotient, rounded up. Crashes if the divisor is 0, or the quotient is out of range.
    #divCeilOrCrash: Int a, Int a -> Int a;
        stdlib;
        v01: Int.div_ceil_by: N, N -> N;
            example: "N.div_ceil_by(7, 2) == 4";

    /// `div_by`, unless the divisor is 0 or the quotient is out of range.
    #divTry: Int a, Int a -> Result (Int a) [DivByZero, Overflow];
        stdlib;
        v01: Signed.div_try: N, N -> Try(N, [DivByZero, Overflow]);
            example: "N.div_try(-7, 2) == Ok(-3) and N.div_try(N.lowest, -1) == Err(Overflow)";

    /// `div_ceil_by`, unless the divisor is 0 or the quotient is out of range.
    #divCeilTry: Int a, Int a -> Result (Int a) [DivByZero, Overflow];
        stdlib;
        v01: Signed.div_ceil_try: N, N -> Try(N, [DivByZero, Overflow]);
            example: "N.div_ceil_try(7, 2) == Ok(4) and N.div_ceil_try(7, 0) == Err(DivByZero)";

    /// The remainder that has the divisor's sign. Crashes if the divisor is 0.
    #modulo: Int a, Int a -> Int a;
        stdlib;
        v01: Unsigned.mod_by: N, N -> N;
            example: "N.mod_by(7, 3) == 1";
        v01: Signed.mod_by: N, N -> N;
            example: "N.mod_by(-7, 3) == 2 and N.mod_by(7, -3) == -2";

    /// The first to the power of the second. Crashes on overflow, and on a negative power of anything but 1 and -1.
    #power: Int a, Int a -> Int a;
        stdlib;
        v01: Int.pow: N, N -> N;
            example: "N.pow(3, 4) == 81 and N.pow(0, 0) == 1";

    /// `pow`, unless it overflows. The exponent must not be negative.
    #powerUnlessOverflow: Int a, Int a -> Result (Int a) [Overflow];
        stdlib;
        v01: Unsigned.pow_try: N, N -> Try(N, [Overflow]);
            doc: "`pow`, unless it overflows.";
            example: "N.pow_try(2, 7) == Ok(128) and N.pow_try(2, 128) == Err(Overflow)";

    /// `pow`, unless it overflows, or is a negative power of anything but 1 and -1.
    #powerTry: Int a, Int a -> Result (Int a) [Overflow, Underflow];
        stdlib;
        v01: Signed.pow_try: N, N -> Try(N, [Overflow, Underflow]);
            example: "N.pow_try(-2, 7) == Ok(-128) and N.pow_try(2, -1) == Err(Underflow)";

    /// Shifts left, by the count modulo the width.
    #shlWrap: Int a, U8 -> Int a;
        op: NumShlWrap, total;
        v01: Int.shl_wrap: N, U8 -> N;
            example: "N.shl_wrap(3, 2) == 12 and N.shl_wrap(3, 128) == 3";

    /// Shifts right, by the count modulo the width. A signed number keeps its sign.
    #shrWrap: Int a, U8 -> Int a;
        op: NumShrWrap, total;
        v01: Int.shr_wrap: N, U8 -> N;
            example: "N.shr_wrap(12, 2) == 3 and N.shr_wrap(N.lowest, 1) == N.lowest / 2";

    /// Shifts right, by the count modulo the width, and fills with zeros.
    #shrZfWrap: Int a, U8 -> Int a;
        op: NumShrZfWrap, total;
        v01: Int.shr_zf_wrap: N, U8 -> N;
            example: "N.shr_zf_wrap(N.bitwise_not(0), 255) == 1";

    /// The same integer as T, if it fits.
    #castTry: Int a -> Result (Int b) [OutOfRange];
        stdlib;
        v01: Int.to_<t>_try: N -> Try(T, [OutOfRange]);
            targets: Int, not_holding;
            example: "N.to_<t>_try(7) == Ok(7)";

    /// The number itself.
    #neverFails: Num a -> Result (Num a) err;
        stdlib;
        v01: AllNum.to_<n>_try: N -> Try(N, _never_fails);
            example: "N.to_<n>_try(7).is_ok()";

    /// The same number as a Dec, if it fits.
    #toDecTry: Int * -> Result Dec [OutOfRange];
        stdlib;
        v01: U128+I128.to_dec_try: N -> Try(Dec, [OutOfRange]);
            example: "N.to_dec_try(3) == Ok(3.0) and N.to_dec_try(N.highest) == Err(OutOfRange)";

    /// The little-endian number that starts at this index, if all its bytes are there.
    #fromLeBytes: List U8, U64 -> Result (Int *) [OutOfBounds];
        stdlib;
        v01: Int-U8-I8.from_le_bytes: List(U8), U64 -> Try(N, [OutOfBounds]);
            example: "N.from_le_bytes([9, 1, 2].concat(List.repeat(0, 14)), 1) == Ok(0x0201)";

    /// Appends that many of the number's bytes, the least significant first. There are at most 8.
    #appendLeBytes: U64, List U8, U8 -> Result (List U8) [OutOfBounds];
        stdlib;
        v01: U64.append_le_bytes_to: U64, List(U8), U8 -> Try(List(U8), [OutOfBounds]);
            example: "U64.append_le_bytes_to(0x030201, [9], 2) == Ok([9, 1, 2])";

    /// The little-endian number at this index. All its bytes must be in the list.
    #loadBytes: List U8, U64 -> Int *;
        uniq: borrow List U8, U64 -> Int *;
        op: NumLoadBytes, guarded;

    /// Writes a little-endian number at this index. All its bytes must be in the list.
    #storeBytes: List U8, U64, Int * -> List U8;
        uniq: update List U8, U64, Int * -> unique List U8;
        op: NumStoreBytes, guarded;

    /// Appends that many of a number's bytes, the least significant first. It must have that many.
    #appendBytes: List U8, Int *, U64 -> List U8;
        uniq: update List U8, Int *, U64 -> unique List U8;
        op: NumAppendBytes, guarded;
}

}
