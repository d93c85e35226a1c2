// Arithmetic, comparisons and bits.
rows! { num_arithmetic:

Num {
    /// The sum: `a + b`. Crashes if an integer or a Dec overflows.
    add: Num a, Num a -> Num a;
        op: NumAdd, crashes;
        role: checked Num.add_wrap;
        example: "Num.add(2, 3) == 5";
        v01: AllNum.plus: N, N -> N;
            example: "N.plus(2, 3) == 5";

    /// The difference: `a - b`. Crashes if an integer or a Dec overflows.
    sub: Num a, Num a -> Num a;
        op: NumSub, crashes;
        role: checked Num.sub_wrap;
        example: "Num.sub(2, 3) == -1";
        v01: AllNum.minus: N, N -> N;
            example: "N.minus(5, 3) == 2";

    /// The product: `a * b`, for a Dec cut toward zero at 18 places. Crashes if an integer or a Dec overflows.
    mul: Num a, Num a -> Num a;
        op: NumMul, crashes;
        role: checked Num.mul_wrap;
        example: "Num.mul(2, 3) == 6";
        v01: AllNum.times: N, N -> N;
            example: "N.times(2, 3) == 6";

    /// The negation: `-a`. Crashes on the lowest signed integer or Dec, and on an unsigned integer other than 0.
    neg: Num a -> Num a;
        op: NumNeg, crashes;
        example: "Num.neg(5) == -5";
        v01: Signed+Frac.negate: N -> N;
            doc: "The negation: `-a`. Crashes on the lowest integer or Dec.";
            example: "N.negate(5) == -5";

    /// The distance from zero. Crashes on the lowest signed integer or Dec.
    abs: Num a -> Num a;
        op: NumAbs, crashes;
        role: absolute;
        example: "Num.abs(-5) == 5";
        v01: Signed+Frac.abs: N -> N;
            example: "N.abs(-5) == 5";

    /// The quotient, rounded toward zero: `a // b`. Crashes on a divisor of 0, and on the lowest value divided by -1.
    div_trunc: Int a, Int a -> Int a;
        op: NumDivTrunc, crashes;
        role: divide;
        example: "Num.div_trunc(-7, 2) == -3";
        v01: Int.div_by: N, N -> N;
            doc: "The quotient, rounded toward zero: `a / b`. Crashes as `div_trunc_by` does.";
            example: "N.div_by(7, 2) == 3";
        v01: Int.div_trunc_by: N, N -> N;
            example: "N.div_trunc_by(7, 2) == 3";

    /// The remainder, with the sign of the dividend: `a % b`. Crashes on a divisor of 0; the lowest value by -1 gives
    /// 0.
    rem: Int a, Int a -> Int a;
        op: NumRem, crashes;
        role: divide;
        example: "Num.rem(-7, 3) == -1";
        v01: Int.rem_by: N, N -> N;
            example: "N.rem_by(7, 3) == 1";

    /// The sum, wrapping around on overflow.
    add_wrap: Int a, Int a -> Int a;
        op: NumAddWrap, total;
        example: "Num.add_wrap(255u8, 2) == 1";
        v01: Int.plus_wrap: N, N -> N;
            example: "N.plus_wrap(N.highest, 1) == N.lowest";

    /// The difference, wrapping around on overflow.
    sub_wrap: Int a, Int a -> Int a;
        op: NumSubWrap, total;
        example: "Num.sub_wrap(1u8, 2) == 255";
        v01: Int.minus_wrap: N, N -> N;
            example: "N.minus_wrap(N.lowest, 1) == N.highest";

    /// The product, wrapping around on overflow.
    mul_wrap: Int a, Int a -> Int a;
        op: NumMulWrap, total;
        example: "Num.mul_wrap(16u8, 17) == 16";
        v01: Int.times_wrap: N, N -> N;
            example: "N.times_wrap(N.highest, N.highest) == 1";

    /// `a < b`. False with a NaN.
    is_lt: Num a, Num a -> Bool;
        op: NumIsLt, total;
        role: less_than;
        example: "Num.is_lt(1, 2) and !Num.is_lt(2, 2)";
        v01: AllNum.is_lt: N, N -> Bool;
            example: "N.is_lt(1, 2) and !N.is_lt(2, 2)";

    /// `a <= b`. False with a NaN.
    is_lte: Num a, Num a -> Bool;
        op: NumIsLte, total;
        role: at_most;
        example: "Num.is_lte(1, 2) and Num.is_lte(2, 2)";
        v01: AllNum.is_lte: N, N -> Bool;
            example: "N.is_lte(2, 2) and !N.is_lte(3, 2)";

    /// `a > b`. False with a NaN.
    is_gt: Num a, Num a -> Bool;
        op: NumIsGt, total;
        role: greater_than;
        example: "Num.is_gt(2, 1) and !Num.is_gt(2, 2)";
        v01: AllNum.is_gt: N, N -> Bool;
            example: "N.is_gt(2, 1) and !N.is_gt(2, 2)";

    /// `a >= b`. False with a NaN.
    is_gte: Num a, Num a -> Bool;
        op: NumIsGte, total;
        role: at_least;
        example: "Num.is_gte(2, 1) and Num.is_gte(2, 2)";
        v01: AllNum.is_gte: N, N -> Bool;
            example: "N.is_gte(2, 2) and !N.is_gte(1, 2)";

    /// The bits that are set in both.
    bitwise_and: Int a, Int a -> Int a;
        op: NumBitwiseAnd, total;
        example: "Num.bitwise_and(0b1100, 0b1010) == 0b1000";
        v01: Int.bitwise_and: N, N -> N;
            example: "N.bitwise_and(0b1100, 0b1010) == 0b1000";

    /// The bits that are set in either.
    bitwise_or: Int a, Int a -> Int a;
        op: NumBitwiseOr, total;
        example: "Num.bitwise_or(0b1100, 0b1010) == 0b1110";
        v01: Int.bitwise_or: N, N -> N;
            example: "N.bitwise_or(0b1100, 0b1010) == 0b1110";

    /// The bits that are set in exactly one.
    bitwise_xor: Int a, Int a -> Int a;
        op: NumBitwiseXor, total;
        example: "Num.bitwise_xor(0b1100, 0b1010) == 0b0110";
        v01: Int.bitwise_xor: N, N -> N;
            example: "N.bitwise_xor(0b1100, 0b1010) == 0b0110";

    /// Every bit flipped.
    bitwise_not: Int a -> Int a;
        op: NumBitwiseNot, total;
        example: "Num.bitwise_not(0x0Fu8) == 0xF0";
        v01: Int.bitwise_not: N -> N;
            example: "N.bitwise_not(N.lowest) == N.highest";

    /// Shifts the bits up, losing the top ones. Every shift takes its amount modulo the width, or modulo 32 for
    /// types of 8 and 16 bits.
    shift_left_by: Int a, U8 -> Int a;
        op: NumShiftLeftBy, total;
        example: "Num.shift_left_by(0b1100_0011u8, 2) == 0b0000_1100";

    /// Shifts the bits down and copies the top bit, in unsigned types too. The amount is as for `shift_left_by`.
    shift_right_by: Int a, U8 -> Int a;
        op: NumShiftRightBy, total;
        example: "Num.shift_right_by(200u8, 1) == 228";

    /// Shifts the bits down and fills with zeros, in signed types too. The amount is as for `shift_left_by`.
    shift_right_zf_by: Int a, U8 -> Int a;
        op: NumShiftRightZfBy, total;
        example: "Num.shift_right_zf_by(-2i8, 1) == 127";

    /// How many zeros are above the highest set bit; for 0, the width.
    count_leading_zero_bits: Int a -> U8;
        op: NumCountLeadingZeroBits, total;
        example: "Num.count_leading_zero_bits(0b0001_0100u8) == 3";
        v01: Int.count_leading_zero_bits: N -> U8;
            example: "N.count_leading_zero_bits(1) - N.count_leading_zero_bits(4) == 2";

    /// How many zeros are below the lowest set bit; for 0, the width.
    count_trailing_zero_bits: Int a -> U8;
        op: NumCountTrailingZeroBits, total;
        example: "Num.count_trailing_zero_bits(0b0001_0100u8) == 2";
        v01: Int.count_trailing_zero_bits: N -> U8;
            example: "N.count_trailing_zero_bits(0b10100) == 2";

    /// How many bits are set, in two's complement.
    count_one_bits: Int a -> U8;
        op: NumCountOneBits, total;
        example: "Num.count_one_bits(-1i16) == 16";
        v01: Int.count_one_bits: N -> U8;
            example: "N.count_one_bits(0b10110) == 3";

    /// The larger minus the smaller. Crashes if that overflows.
    abs_diff: Num a, Num a -> Num a;
        stdlib;
        example: "Num.abs_diff(3u8, 10) == 7";
        v01: Unsigned+Frac.abs_diff: N, N -> N;
            example: "N.abs_diff(3, 10) == 7";

    /// The sum, unless it overflows or is a float that is not finite.
    add_checked: Num a, Num a -> Result (Num a) [Overflow];
        stdlib;
        example: "Num.add_checked(200u8, 55) == Ok(255) and Num.add_checked(200u8, 56) == Err(Overflow)";
        v01: Int+Dec.plus_try: N, N -> Try(N, [Overflow]);
            doc: "The sum, unless it overflows.";
            example: "N.plus_try(2, 3) == Ok(5) and N.plus_try(N.highest, 1) == Err(Overflow)";

    /// The difference, unless it overflows or is a float that is not finite.
    sub_checked: Num a, Num a -> Result (Num a) [Overflow];
        stdlib;
        example: "Num.sub_checked(3u8, 2) == Ok(1) and Num.sub_checked(2u8, 3) == Err(Overflow)";
        v01: Int+Dec.minus_try: N, N -> Try(N, [Overflow]);
            doc: "The difference, unless it overflows.";
            example: "N.minus_try(3, 2) == Ok(1) and N.minus_try(N.lowest, 1) == Err(Overflow)";

    /// The product, unless it overflows or is a float that is not finite.
    mul_checked: Num a, Num a -> Result (Num a) [Overflow];
        stdlib;
        example: "Num.mul_checked(15u8, 17) == Ok(255) and Num.mul_checked(16u8, 16) == Err(Overflow)";
        v01: Int.times_try: N, N -> Try(N, [Overflow]);
            doc: "The product, unless it overflows.";
            example: "N.times_try(2, 3) == Ok(6) and N.times_try(N.highest, 2) == Err(Overflow)";

    /// The sum, stopping at the type's finite limits.
    add_saturated: Num a, Num a -> Num a;
        stdlib;
        example: "Num.add_saturated(200u8, 100) == 255";
        v01: Int+Dec.plus_saturated: N, N -> N;
            example: "N.plus_saturated(N.highest, 1) == N.highest";

    /// The difference, stopping at the type's finite limits.
    sub_saturated: Num a, Num a -> Num a;
        stdlib;
        example: "Num.sub_saturated(2u8, 3) == 0";
        v01: Int+Dec.minus_saturated: N, N -> N;
            example: "N.minus_saturated(N.lowest, 1) == N.lowest";

    /// The product, stopping at the type's finite limits.
    mul_saturated: Num a, Num a -> Num a;
        stdlib;
        example: "Num.mul_saturated(100i8, -2) == -128";
        v01: Int+Dec.times_saturated: N, N -> N;
            example: "N.times_saturated(N.highest, 2) == N.highest";

    /// `Num.div_trunc`, unless the divisor is 0.
    div_trunc_checked: Int a, Int a -> Result (Int a) [DivByZero];
        stdlib;
        example: "Num.div_trunc_checked(7, 2) == Ok(3) and Num.div_trunc_checked(7, 0) == Err(DivByZero)";
        v01: Unsigned.div_try: N, N -> Try(N, [DivByZero]);
            doc: "`div_by`, unless the divisor is 0.";
            example: "N.div_try(7, 2) == Ok(3) and N.div_try(7, 0) == Err(DivByZero)";

    /// The quotient, rounded up. Crashes as `Num.div_trunc` does.
    div_ceil: Int a, Int a -> Int a;
        stdlib;
        example: "Num.div_ceil(7, 2) == 4 and Num.div_ceil(-7, 2) == -3";

    /// `Num.div_ceil`, unless the divisor is 0.
    div_ceil_checked: Int a, Int a -> Result (Int a) [DivByZero];
        stdlib;
        example: "Num.div_ceil_checked(7, 2) == Ok(4) and Num.div_ceil_checked(7, 0) == Err(DivByZero)";
        v01: Unsigned.div_ceil_try: N, N -> Try(N, [DivByZero]);
            doc: "`div_ceil_by`, unless the divisor is 0.";
            example: "N.div_ceil_try(7, 2) == Ok(4) and N.div_ceil_try(7, 0) == Err(DivByZero)";

    /// `Num.rem`, unless the divisor is 0.
    rem_checked: Int a, Int a -> Result (Int a) [DivByZero];
        stdlib;
        example: "Num.rem_checked(7, 2) == Ok(1) and Num.rem_checked(7, 0) == Err(DivByZero)";

    /// An integer's power; a negative exponent gives 0 unless the base is 1 or -1. Crashes on overflow, and on 0 to a
    /// negative power.
    pow_int: Int a, Int a -> Int a;
        stdlib;
        example: "Num.pow_int(2, 10) == 1024";

    /// The smaller of two. With a NaN on either side, the second.
    min: Num a, Num a -> Num a;
        stdlib;
        example: "Num.min(2, 3) == 2";
        v01: AllNum.min: N, N -> N;
            example: "N.min(2, 3) == 2";

    /// The larger of two. With a NaN on either side, the second.
    max: Num a, Num a -> Num a;
        stdlib;
        example: "Num.max(2, 3) == 3";
        v01: AllNum.max: N, N -> N;
            example: "N.max(2, 3) == 3";

    /// Whether the first is less than, equal to or greater than the second. `GT` with a NaN.
    compare: Num a, Num a -> [LT, EQ, GT];
        stdlib;
        example: "Num.compare(2, 3) == LT";

    /// Whether it is 0 or -0.
    is_zero: Num a -> Bool;
        stdlib;
        example: "Num.is_zero(0) and !Num.is_zero(1)";
        v01: AllNum.is_zero: N -> Bool;
            example: "N.is_zero(0) and !N.is_zero(1)";

    /// Whether it is above 0.
    is_positive: Num a -> Bool;
        stdlib;
        example: "Num.is_positive(1) and !Num.is_positive(0)";
        v01: Signed+Frac.is_positive: N -> Bool;
            example: "N.is_positive(1) and !N.is_positive(0)";

    /// Whether it is below 0.
    is_negative: Num a -> Bool;
        stdlib;
        example: "Num.is_negative(-1) and !Num.is_negative(0)";
        v01: Signed+Frac.is_negative: N -> Bool;
            example: "N.is_negative(-1) and !N.is_negative(0)";

    /// Whether 2 divides it.
    is_even: Int a -> Bool;
        stdlib;
        example: "Num.is_even(-4) and !Num.is_even(3)";
        v01: Int.is_even: N -> Bool;
            example: "N.is_even(4) and !N.is_even(3)";

    /// Whether 2 does not divide it.
    is_odd: Int a -> Bool;
        stdlib;
        example: "Num.is_odd(-3) and !Num.is_odd(4)";
        v01: Int.is_odd: N -> Bool;
            example: "N.is_odd(3) and !N.is_odd(4)";

    /// Whether the second divides the first. Only 0 is a multiple of 0.
    is_multiple_of: Int a, Int a -> Bool;
        stdlib;
        example: "Num.is_multiple_of(12, 4) and !Num.is_multiple_of(4, 12)";
        v01: Int.is_multiple_of: N, N -> Bool;
            example: "N.is_multiple_of(12, 4) and !N.is_multiple_of(4, 12)";

    /// Equality. For floats it is IEEE's: false with a NaN, and true for 0 and -0.
    #isEq: Num a, Num a -> Bool;
        op: NumIsEq, total;
        role: equal;
        v01: Float.is_eq: N, N -> Bool;
            doc: "`a == b`. A NaN equals nothing, and 0 equals -0.";
            example: "N.is_eq(0.5, 0.5) and !N.is_eq(N.nan, N.nan)";
        v01: Float.is_float_eq: N, N -> Bool;
            doc: "The same as `is_eq`.";
            example: "N.is_float_eq(0.5, 0.5) and !N.is_float_eq(N.nan, N.nan)";

    /// The sum and whether it overflowed. Then an integer has wrapped, a Dec is unspecified, and a float is infinite or
    /// NaN.
    #addOverflow: Num a, Num a -> (Num a, Bool);
        op: NumAddOverflow, total;

    /// The difference and whether it overflowed, as for `#addOverflow`.
    #subOverflow: Num a, Num a -> (Num a, Bool);
        op: NumSubOverflow, total;

    /// The product and whether it overflowed, as for `#addOverflow`.
    #mulOverflow: Num a, Num a -> (Num a, Bool);
        op: NumMulOverflow, total;

    /// The lowest finite value of the argument's type. The argument's value is ignored.
    #lowest: Num a -> Num a;
        op: NumLowest, total;

    /// The highest finite value of the argument's type. The argument's value is ignored.
    #highest: Num a -> Num a;
        op: NumHighest, total;

    /// Whether the argument's type is an integer type.
    #isInt: Num * -> Bool;
        op: NumIsInt, total;
        role: is_integer;

    /// An integer as `int_cast` gives it, and 0 for a fraction: for code that is generic over both.
    #intBits: Num * -> U128;
        op: NumIntBits, total;
}

Int {
    /// The floored modulo, which has the sign of the divisor. Crashes on a divisor of 0.
    mod: Int a, Int a -> Int a;
        stdlib;
        example: "Int.mod(-7, 3) == 2 and Int.mod(7, -3) == -2";
}

}
