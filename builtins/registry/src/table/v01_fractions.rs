// What Roc 0.1 has for fractions and classic lacks. Most come twice, since a Dec is an integer underneath.
rows! { v01_fractions:

Num {
    /// The highest Dec.
    #decHighest: Dec;
        stdlib;
        v01: Dec.highest: Dec;
            example: "Dec.highest.to_attos() == I128.highest";

    /// The lowest Dec.
    #decLowest: Dec;
        stdlib;
        v01: Dec.lowest: Dec;
            example: "Dec.lowest.to_attos() == I128.lowest";

    /// The quotient with its fraction dropped: `a // b`. Crashes as `div_by` does.
    #decDivTrunc: Dec, Dec -> Dec;
        stdlib;
        v01: Dec.div_trunc_by: Dec, Dec -> Dec;
            example: "Dec.div_trunc_by(-7.5, 2) == -3";

    /// The quotient with its fraction dropped: `a // b`.
    #floatDivTrunc: Frac a, Frac a -> Frac a;
        stdlib;
        v01: Float.div_trunc_by: N, N -> N;
            example: "N.div_trunc_by(-7.5, 2) == -3";

    /// The floor of what `div_by` gives.
    #decDivFloor: Dec, Dec -> Dec;
        stdlib;
        v01: Dec.div_floor_by: Dec, Dec -> Dec;
            example: "Dec.div_floor_by(-7.5, 2) == -4";

    /// The floor of what `div_by` gives.
    #floatDivFloor: Frac a, Frac a -> Frac a;
        stdlib;
        v01: Float.div_floor_by: N, N -> N;
            example: "N.div_floor_by(-7.5, 2) == -4";

    /// The remainder, which has the first's sign: `a % b`. Crashes if the divisor is 0.
    #decRem: Dec, Dec -> Dec;
        stdlib;
        v01: Dec.rem_by: Dec, Dec -> Dec;
            example: "Dec.rem_by(-7.5, 2) == -1.5";

    /// The remainder, which has the first's sign: `a % b`.
    #floatRem: Frac a, Frac a -> Frac a;
        stdlib;
        v01: Float.rem_by: N, N -> N;
            example: "N.rem_by(-7.5, 2) == -1.5";

    /// The square root. Crashes on a negative number.
    #sqrtOrCrash: Frac a -> Frac a;
        stdlib;
        v01: Frac.sqrt: N -> N;
            example: "N.sqrt(6.25) == 2.5";

    /// The first to the power of the second. Crashes on overflow, and on a fractional power of what is not positive.
    #decPowOrCrash: Dec, Dec -> Dec;
        stdlib;
        v01: Dec.pow: Dec, Dec -> Dec;
            example: "Dec.pow(1.5, 2) == 2.25 and Dec.pow(2, -2) == 0.25";

    /// The sine over the cosine of an angle in radians. Crashes as `div_by` does.
    #decTan: Dec -> Dec;
        stdlib;
        v01: Dec.tan: Dec -> Dec;
            example: "Dec.tan(Dec.pi / 4).abs_diff(1) < 0.00001";

    /// The angle in radians with this sine. Crashes outside -1 to 1.
    #decAsin: Dec -> Dec;
        stdlib;
        v01: Dec.asin: Dec -> Dec;
            example: "Dec.asin(0.5).abs_diff(Dec.pi / 6) < 0.00001";

    /// The angle in radians with this cosine. Crashes outside -1 to 1.
    #decAcos: Dec -> Dec;
        stdlib;
        v01: Dec.acos: Dec -> Dec;
            example: "Dec.acos(0.5).abs_diff(Dec.pi / 3) < 0.00001";

    /// The angle of a point in radians, from -pi to pi.
    #atan2: { x : Frac a, y : Frac a } -> Frac a;
        stdlib;
        v01: Frac.atan2: { x : N, y : N } -> N;
            example: "N.atan2({ x: -1, y: 0 }) == N.pi";

    /// Whether two numbers are equal, or are finite and differ by at most `abs`, or by `rel` times the larger. Crashes
    /// unless `rel` is from 0 to 1, and `abs` is finite and not negative.
    #isWithin: Frac a, Frac a, { rel : Frac a, abs : Frac a } -> Bool;
        stdlib;
        v01: Frac.is_approx_eq: N, N, { rel : N, abs : N } -> Bool;
            example: "N.is_approx_eq(100, 101, { rel: 0.02, abs: 0 }) and !N.is_approx_eq(100, 104, { rel: 0.02, abs: 1 })";

    /// The nearest whole number, with halves going away from zero. Crashes on overflow.
    #decRound: Dec -> Dec;
        stdlib;
        v01: Dec.round: Dec -> Dec;
            example: "Dec.round(-2.5) == -3";

    /// The whole number at or below. Crashes on overflow.
    #decFloor: Dec -> Dec;
        stdlib;
        v01: Dec.floor: Dec -> Dec;
            example: "Dec.floor(-0.1) == -1";

    /// The whole number at or above. Crashes on overflow.
    #decCeiling: Dec -> Dec;
        stdlib;
        v01: Dec.ceiling: Dec -> Dec;
            example: "Dec.ceiling(0.1) == 1";

    /// `round`, unless it overflows.
    #decRoundTry: Dec -> Result Dec [Overflow];
        stdlib;
        v01: Dec.round_try: Dec -> Try(Dec, [Overflow]);
            example: "Dec.round_try(2.5) == Ok(3) and Dec.round_try(Dec.highest) == Err(Overflow)";

    /// `floor`, unless it overflows.
    #decFloorTry: Dec -> Result Dec [Overflow];
        stdlib;
        v01: Dec.floor_try: Dec -> Try(Dec, [Overflow]);
            example: "Dec.floor_try(2.5) == Ok(2) and Dec.floor_try(Dec.lowest) == Err(Overflow)";

    /// `ceiling`, unless it overflows.
    #decCeilingTry: Dec -> Result Dec [Overflow];
        stdlib;
        v01: Dec.ceiling_try: Dec -> Try(Dec, [Overflow]);
            example: "Dec.ceiling_try(2.1) == Ok(3) and Dec.ceiling_try(Dec.highest) == Err(Overflow)";

    /// The number with its fraction dropped.
    #decTrunc: Dec -> Dec;
        stdlib;
        v01: Dec.trunc: Dec -> Dec;
            example: "Dec.trunc(-1.9) == -1";

    /// The nearest multiple of `step`. Crashes on overflow, and unless `step` is positive.
    #decRoundTo: Dec, { step : Dec, ties : [AwayFromZero, ToEven] } -> Dec;
        stdlib;
        v01: Dec.round_to: Dec, { step : Dec, ties : [AwayFromZero, ToEven] } -> Dec;
            example: "Dec.round_to(0.125, { step: 0.01, ties: ToEven }) == 0.12";

    /// `round_to`, unless it overflows.
    #decRoundToTry: Dec, { step : Dec, ties : [AwayFromZero, ToEven] } -> Result Dec [Overflow];
        stdlib;
        v01: Dec.round_to_try: Dec, { step : Dec, ties : [AwayFromZero, ToEven] } -> Try(Dec, [Overflow]);
            example: "Dec.round_to_try(0.125, { step: 0.05, ties: AwayFromZero }) == Ok(0.15)";

    /// The whole part as T, wrapped to fit.
    #decToInt: Dec -> Int *;
        stdlib;
        v01: Dec.to_<t>_wrap: Dec -> T;
            targets: Int, not_holding;
            example: "Dec.to_<t>_wrap(-1.5) == T.bitwise_not(0)";
        v01: Dec.to_i128: Dec -> I128;
            doc: "The whole part.";
            example: "Dec.to_i128(-2.9) == -2";

    /// The whole part as T, wrapped to fit. NaN and the infinities give 0.
    #floatToInt: Frac * -> Int *;
        stdlib;
        v01: Float.to_<t>_wrap: N -> T;
            targets: Int;
            example: "N.to_<t>_wrap(-1.5) == T.bitwise_not(0) and N.to_<t>_wrap(N.nan) == 0";

    /// The whole part as T, if it fits.
    #truncTry: Frac * -> Result (Int *) [OutOfRange];
        stdlib;
        v01: Frac.to_<t>_try: N -> Try(T, [OutOfRange]);
            targets: Int, not_holding;
            example: "N.to_<t>_try(2.9) == Ok(2)";

    /// The nearest T, with halves going away from zero, if it fits.
    #roundTry: Frac * -> Result (Int *) [OutOfRange];
        stdlib;
        v01: Frac.round_to_<t>_try: N -> Try(T, [OutOfRange]);
            targets: Int, not_holding;
            example: "N.round_to_<t>_try(2.5) == Ok(3)";

    /// The T at or below, if it fits.
    #floorTry: Frac * -> Result (Int *) [OutOfRange];
        stdlib;
        v01: Frac.floor_to_<t>_try: N -> Try(T, [OutOfRange]);
            targets: Int, not_holding;
            example: "N.floor_to_<t>_try(2.9) == Ok(2)";

    /// The T at or above, if it fits.
    #ceilingTry: Frac * -> Result (Int *) [OutOfRange];
        stdlib;
        v01: Frac.ceiling_to_<t>_try: N -> Try(T, [OutOfRange]);
            targets: Int, not_holding;
            example: "N.ceiling_to_<t>_try(2.1) == Ok(3)";

    /// The nearest F32, unless the number is NaN or beyond F32's range.
    #toF32Try: Frac * -> Result F32 [OutOfRange];
        stdlib;
        v01: Dec+F64.to_f32_try: N -> Try(F32, [OutOfRange]);
            example: "N.to_f32_try(0.25) == Ok(0.25)";

    /// Its IEEE 754 bits. Every NaN gives the same.
    #f32CanonicalBits: F32 -> U32;
        stdlib;
        v01: F32.to_bits: F32 -> U32;
            example: "F32.to_bits(-2) == 0xC000_0000";

    /// Its IEEE 754 bits. Every NaN gives the same.
    #f64CanonicalBits: F64 -> U64;
        stdlib;
        v01: F64.to_bits: F64 -> U64;
            example: "F64.to_bits(1) == 0x3FF0_0000_0000_0000";

    /// The whole part, or the nearest bound if that does not fit. NaN gives 0.
    #f64Saturate: F64 -> Int *;
        op: NumF64Saturate, total;

    /// The number with its fraction dropped.
    #f64Trunc: F64 -> F64;
        op: NumF64Trunc, total;

    /// The whole number at or below.
    #f64Floor: F64 -> F64;
        op: NumF64Floor, total;

    /// C's `fmod`.
    #f64Rem: F64, F64 -> F64;
        runtime: roc_num_f64_rem, total;

    /// C's `atan2`, which takes `y` first.
    #f64Atan2: F64, F64 -> F64;
        runtime: roc_num_f64_atan2, total;
}

}
