module []

# What Roc 0.1 has for fractions and classic lacks. A Dec is a count of attos, which are 10^-18 each.

attos_in_one : I128
attos_in_one = 1_000_000_000_000_000_000

#decHighest : Dec
#decHighest = Num.with_decimal_point(Num.max_i128)

#decLowest : Dec
#decLowest = Num.with_decimal_point(Num.min_i128)

# Arithmetic. An F32 is exact as an F64, and so are its floor and its remainders.

#decDivTrunc : Dec, Dec -> Dec
#decDivTrunc = |x, y| Num.#decTrunc(x / y)

#floatDivTrunc : Frac a, Frac a -> Frac a
#floatDivTrunc = |x, y| Num.to_frac(Num.#f64Trunc(Num.to_f64(x / y)))

#decDivFloor : Dec, Dec -> Dec
#decDivFloor = |x, y| Num.#decFloorTry(x / y) ?? crash("Decimal division overflow!")

#floatDivFloor : Frac a, Frac a -> Frac a
#floatDivFloor = |x, y| Num.to_frac(Num.#f64Floor(Num.to_f64(x / y)))

#decRem : Dec, Dec -> Dec
#decRem = |x, y|
    if Num.is_zero(y) then
        crash("Decimal remainder by 0!")
    else
        Num.with_decimal_point(Num.without_decimal_point(x) % Num.without_decimal_point(y))

#floatRem : Frac a, Frac a -> Frac a
#floatRem = |x, y| Num.to_frac(Num.#f64Rem(Num.to_f64(x), Num.to_f64(y)))

#sqrtOrCrash : Frac a -> Frac a
#sqrtOrCrash = |x| if x < 0 then crash(after_type_name(x, ".sqrt of negative number")) else Num.sqrt(x)

#decPowOrCrash : Dec, Dec -> Dec
#decPowOrCrash = |base, exponent|
    if base <= 0 and Num.#decTrunc(exponent) != exponent then
        crash("Decimal power is undefined for non-positive base and fractional exponent!")
    else
        Num.#decPow(base, exponent)

#decTan : Dec -> Dec
#decTan = |x| Num.sin(x) / Num.cos(x)

#decAsin : Dec -> Dec
#decAsin = |x| if x < -1 or x > 1 then crash("Decimal asin input is outside [-1, 1]!") else Num.asin(x)

#decAcos : Dec -> Dec
#decAcos = |x| if x < -1 or x > 1 then crash("Decimal acos input is outside [-1, 1]!") else Num.acos(x)

#atan2 : { x : Frac a, y : Frac a } -> Frac a
#atan2 = |{ x, y }|
    if Num.#isDec(x) and Num.is_zero(y) and x < 0 then
        Num.pi
    else
        Num.to_frac(Num.#f64Atan2(Num.to_f64(y), Num.to_f64(x)))

#isWithin : Frac a, Frac a, { rel : Frac a, abs : Frac a } -> Bool
#isWithin = |x, y, { rel, abs: absolute }|
    if rel >= 0 and rel <= 1 and absolute >= 0 and Num.is_finite(absolute) then
        (distance, overflowed) = if x > y then Num.#subOverflow(x, y) else Num.#subOverflow(y, x)
        # The lowest Dec has no magnitude, so the negatives are compared.
        is_near = |other| -distance >= Num.min(-absolute, if other > 0 then -(rel * other) else rel * other)
        is_bounded = Num.is_finite(x) and Num.is_finite(y) and !(overflowed and Num.#isDec(x))
        Num.#isEq(x, y) or (is_bounded and (is_near(x) or is_near(y)))
    else if Num.#isDec(x) then
        crash("Dec.is_approx_eq: rel must be in [0, 1] and abs non-negative")
    else
        crash(after_type_name(x, ".is_approx_eq: rel must be in [0, 1] and abs finite and non-negative"))

# Rounding a Dec

whole_dec : I128 -> Result Dec [Overflow]
whole_dec = |n| Result.map_ok(Num.mul_checked(n, attos_in_one), Num.with_decimal_point)

#decRoundTry : Dec -> Result Dec [Overflow]
#decRoundTry = |x| whole_dec(Num.round(x))

#decFloorTry : Dec -> Result Dec [Overflow]
#decFloorTry = |x| whole_dec(Num.floor(x))

#decCeilingTry : Dec -> Result Dec [Overflow]
#decCeilingTry = |x| whole_dec(Num.ceiling(x))

#decRound : Dec -> Dec
#decRound = |x| Num.#decRoundTry(x) ?? crash("Dec.round overflowed")

#decFloor : Dec -> Dec
#decFloor = |x| Num.#decFloorTry(x) ?? crash("Dec.floor overflowed")

#decCeiling : Dec -> Dec
#decCeiling = |x| Num.#decCeilingTry(x) ?? crash("Dec.ceiling overflowed")

#decTrunc : Dec -> Dec
#decTrunc = |x| x - Num.#decRem(x, 1)

#decRoundTo : Dec, { step : Dec, ties : [AwayFromZero, ToEven] } -> Dec
#decRoundTo = |x, how| Num.#decRoundToTry(x, how) ?? crash("Dec.round_to overflowed")

#decRoundToTry : Dec, { step : Dec, ties : [AwayFromZero, ToEven] } -> Result Dec [Overflow]
#decRoundToTry = |x, { step, ties }|
    if step <= 0 then
        crash("Dec.round_to: step must be positive")
    else
        rest = Num.#decRem(x, step)
        (inward, outward) = (Num.abs(rest), step - Num.abs(rest))
        is_even_multiple = Num.is_even(Num.without_decimal_point(x) // Num.without_decimal_point(step))
        if inward < outward or (inward == outward and ties == ToEven and is_even_multiple) then
            Ok(x - rest)
        else
            Num.add_checked(x, if x < 0 then -outward else outward)

# Conversions

#decToInt : Dec -> Int *
#decToInt = |x| Num.int_cast(Num.without_decimal_point(x) // attos_in_one)

#floatToInt : Frac * -> Int *
#floatToInt = |float|
    x = Num.to_f64(float)
    if Num.abs(x) < 9e18 then Num.int_cast(as_i64(Num.#f64Saturate(x))) else Num.int_cast(low_bits_of_large(x))

as_i64 : I64 -> I64
as_i64 = |n| n

# A float this large is its mantissa times a whole power of two. The infinities and NaN have too high a power.
low_bits_of_large : F64 -> U128
low_bits_of_large = |x|
    { sign, exponent, fraction } = Num.f64_to_parts(x)
    power = Num.sub_wrap(exponent, 1075)
    mantissa = Num.to_u128(Num.bitwise_or(fraction, 0x10_0000_0000_0000))
    size = if power < 128 then Num.shift_left_by(mantissa, Num.to_u8(power)) else 0
    if sign then Num.sub_wrap(0, size) else size

#truncTry : Frac * -> Result (Int *) [OutOfRange]
#truncTry = |x| if Num.#isDec(x) then narrowed(Num.#decToInt(Num.to_frac(x))) else whole_part(Num.to_f64(x))

#roundTry : Frac * -> Result (Int *) [OutOfRange]
#roundTry = |x| if Num.#isDec(x) then narrowed(Num.round(x)) else whole_part(Num.to_f64(if x < 0 then x - 0.5 else x + 0.5))

#floorTry : Frac * -> Result (Int *) [OutOfRange]
#floorTry = |x| if Num.#isDec(x) then narrowed(Num.floor(x)) else whole_part(Num.#f64Floor(Num.to_f64(x)))

#ceilingTry : Frac * -> Result (Int *) [OutOfRange]
#ceilingTry = |x| if Num.#isDec(x) then narrowed(Num.ceiling(x)) else whole_part(-Num.#f64Floor(-Num.to_f64(x)))

narrowed : I128 -> Result (Int *) [OutOfRange]
narrowed = |n| Num.#castTry(n)

# Both bounds are powers of two or zero, so they are exact. One less than the lower may round to it.
whole_part : F64 -> Result (Int *) [OutOfRange]
whole_part = |x|
    n = Num.#f64Saturate(x)
    least = Num.to_f64(Num.#lowest(n))
    beyond = 2 * Num.to_f64(Num.add_wrap(Num.#shrZfWrap(Num.#highest(n), 1), 1))
    if (x >= least or x > least - 1) and x < beyond then Ok(n) else Err(OutOfRange)

#toF32Try : Frac * -> Result F32 [OutOfRange]
#toF32Try = |x| if Num.abs(Num.to_f64(x)) <= Num.to_f64(Num.max_f32) then Ok(Num.to_f32(x)) else Err(OutOfRange)

#f32CanonicalBits : F32 -> U32
#f32CanonicalBits = |x| Num.f32_to_bits(if Num.is_nan(x) then Num.nan_f32 else x)

#f64CanonicalBits : F64 -> U64
#f64CanonicalBits = |x| Num.f64_to_bits(if Num.is_nan(x) then Num.nan_f64 else x)
