module []

# Comparisons

is_zero : Num a -> Bool
is_zero = |n| Num.#isEq(n, 0)

is_positive : Num a -> Bool
is_positive = |n| n > 0

is_negative : Num a -> Bool
is_negative = |n| n < 0

is_even : Int a -> Bool
is_even = |n| Num.#isEq(Num.bitwise_and(n, 1), 0)

is_odd : Int a -> Bool
is_odd = |n| Num.#isEq(Num.bitwise_and(n, 1), 1)

is_multiple_of : Int a, Int a -> Bool
is_multiple_of = |n, factor| Num.is_zero(if Num.is_zero(factor) then n else n % factor)

min : Num a, Num a -> Num a
min = |a, b| if a < b then a else b

max : Num a, Num a -> Num a
max = |a, b| if a > b then a else b

compare : Num a, Num a -> [LT, EQ, GT]
compare = |a, b| if a < b then LT else if Num.#isEq(a, b) then EQ else GT

# Arithmetic

abs_diff : Num a, Num a -> Num a
abs_diff = |a, b| if a > b then a - b else b - a

add_checked : Num a, Num a -> Result (Num a) [Overflow]
add_checked = |a, b| unless_overflowed(Num.#addOverflow(a, b))

sub_checked : Num a, Num a -> Result (Num a) [Overflow]
sub_checked = |a, b| unless_overflowed(Num.#subOverflow(a, b))

mul_checked : Num a, Num a -> Result (Num a) [Overflow]
mul_checked = |a, b| unless_overflowed(Num.#mulOverflow(a, b))

unless_overflowed : (Num a, Bool) -> Result (Num a) [Overflow]
unless_overflowed = |(n, overflowed)| if overflowed then Err(Overflow) else Ok(n)

add_saturated : Num a, Num a -> Num a
add_saturated = |a, b| saturate(Num.#addOverflow(a, b), b < 0)

sub_saturated : Num a, Num a -> Num a
sub_saturated = |a, b| saturate(Num.#subOverflow(a, b), b > 0)

mul_saturated : Num a, Num a -> Num a
mul_saturated = |a, b| saturate(Num.#mulOverflow(a, b), (a < 0) != (b < 0))

# A float that overflowed is an infinity, whose own sign overrules `downward`, or a NaN, which stays.
saturate : (Num a, Bool), Bool -> Num a
saturate = |(n, overflowed), downward|
    if !overflowed or !Num.#isEq(n, n) then
        n
    else if n < Num.#lowest(n) or (downward and n <= Num.#highest(n)) then
        Num.#lowest(n)
    else
        Num.#highest(n)

div_trunc_checked : Int a, Int a -> Result (Int a) [DivByZero]
div_trunc_checked = |a, b| if Num.is_zero(b) then Err(DivByZero) else Ok(a // b)

rem_checked : Int a, Int a -> Result (Int a) [DivByZero]
rem_checked = |a, b| if Num.is_zero(b) then Err(DivByZero) else Ok(a % b)

div_ceil : Int a, Int a -> Int a
div_ceil = |a, b|
    quotient = a // b
    if Num.is_zero(a % b) or (a < 0) != (b < 0) then quotient else Num.add_wrap(quotient, 1)

div_ceil_checked : Int a, Int a -> Result (Int a) [DivByZero]
div_ceil_checked = |a, b| if Num.is_zero(b) then Err(DivByZero) else Ok(Num.div_ceil(a, b))

pow_int : Int a, Int a -> Int a
pow_int = |base, exponent|
    if exponent >= 0 then
        Num.#powerUnlessOverflow(base, exponent) ?? crash("Integer raised to power overflowed!")
    else if Num.is_zero(base) then
        crash("Integer raised to power overflowed!")
    else if Num.#isEq(base, 1) or Num.is_zero(Num.add_wrap(base, 1)) then
        if Num.is_even(exponent) then 1 else base
    else
        0

# Also whether that overflowed.
multiply_by_power : Int a, Int a, Int a -> (Int a, Bool)
multiply_by_power = |factor, base, exponent|
    (product, product_overflowed) = Num.#mulOverflow(factor, if Num.is_odd(exponent) then base else 1)
    (square, square_overflowed) = Num.#mulOverflow(base, base)
    if product_overflowed or (square_overflowed and exponent > 1) then
        (product, Bool.true)
    else if exponent > 1 then
        multiply_by_power(product, square, Num.shift_right_zf_by(exponent, 1))
    else
        (product, Bool.false)

# Fractions

e : Frac *
e = 2.71828182845904523536

pi : Frac *
pi = 3.14159265358979323846

tau : Frac *
tau = 6.28318530717958647692

is_nan : Frac * -> Bool
is_nan = |x| !Num.#isEq(x, x)

is_infinite : Frac * -> Bool
is_infinite = |x| x < Num.#lowest(x) or x > Num.#highest(x)

is_finite : Frac * -> Bool
is_finite = |x| x >= Num.#lowest(x) and x <= Num.#highest(x)

is_approx_eq : Frac a, Frac a, { rtol ?? Frac a, atol ?? Frac a } -> Bool
is_approx_eq = |x, y, { rtol ?? 0.00001, atol ?? 0.00000001 }|
    (distance, too_far) = if x > y then Num.#subOverflow(x, y) else Num.#subOverflow(y, x)
    Num.#isEq(x, y) or (!too_far and distance <= Num.max(atol, Num.max(Num.abs(rtol * x), Num.abs(rtol * y))))

div_checked : Frac a, Frac a -> Result (Frac a) [DivByZero]
div_checked = |x, y| if Num.is_zero(y) then Err(DivByZero) else Ok(x / y)

sqrt_checked : Frac a -> Result (Frac a) [SqrtOfNegative]
sqrt_checked = |x| if x < 0 then Err(SqrtOfNegative) else Ok(Num.sqrt(x))

pow : Frac a, Frac a -> Frac a
pow = |base, exponent|
    if Num.#isDec(base) then
        Num.to_frac(Num.#decPow(Num.to_frac(base), Num.to_frac(exponent)))
    else if Num.#isEq(exponent, 2) then
        base * base
    else
        Num.to_frac(Num.#f64Pow(Num.to_f64(base), Num.to_f64(exponent)))

log_checked : Frac a -> Result (Frac a) [LogNeedsPositive]
log_checked = |x| if x <= 0 then Err(LogNeedsPositive) else Ok(Num.log(x))

log : Frac a -> Frac a
log = |x| Num.to_frac(Num.#f64Log(Num.to_f64(x)))

sin : Frac a -> Frac a
sin = |x| Num.to_frac(Num.#f64Sin(Num.to_f64(x)))

cos : Frac a -> Frac a
cos = |x| Num.to_frac(Num.#f64Cos(Num.to_f64(x)))

tan : Frac a -> Frac a
tan = |x| Num.to_frac(Num.#f64Tan(Num.to_f64(x)))

asin : Frac a -> Frac a
asin = |x| Num.to_frac(Num.#f64Asin(Num.to_f64(x)))

acos : Frac a -> Frac a
acos = |x| Num.to_frac(Num.#f64Acos(Num.to_f64(x)))

atan : Frac a -> Frac a
atan = |x| Num.to_frac(Num.#f64Atan(Num.to_f64(x)))

# Conversions

to_fixed : Num *, U8 -> Str
to_fixed = |n, places|
    if Num.#isDec(n) then
        Num.#decToFixed(Num.to_frac(n), places)
    else if !Num.#isInt(n) then
        Num.#f64ToFixed(Num.to_f64(n), places)
    else if places == 0 then
        Num.to_str(n)
    else
        "${Num.to_str(n)}.${Str.repeat("0", Num.int_cast(places))}"

from_bool : Bool -> Num *
from_bool = |condition| if condition then 1 else 0

#checkedCast : Int a -> Result (Int b) [OutOfBounds]
#checkedCast = |n|
    cast = Num.int_cast(n)
    if Num.#isEq(Num.int_cast(cast), n) and (cast < 0) == (n < 0) then Ok(cast) else Err(OutOfBounds)

to_i8 : Int * -> I8
to_i8 = |n| Num.int_cast(n)

to_i8_checked : Int * -> Result I8 [OutOfBounds]
to_i8_checked = |n| Num.#checkedCast(n)

to_i16 : Int * -> I16
to_i16 = |n| Num.int_cast(n)

to_i16_checked : Int * -> Result I16 [OutOfBounds]
to_i16_checked = |n| Num.#checkedCast(n)

to_i32 : Int * -> I32
to_i32 = |n| Num.int_cast(n)

to_i32_checked : Int * -> Result I32 [OutOfBounds]
to_i32_checked = |n| Num.#checkedCast(n)

to_i64 : Int * -> I64
to_i64 = |n| Num.int_cast(n)

to_i64_checked : Int * -> Result I64 [OutOfBounds]
to_i64_checked = |n| Num.#checkedCast(n)

to_i128 : Int * -> I128
to_i128 = |n| Num.int_cast(n)

to_i128_checked : Int * -> Result I128 [OutOfBounds]
to_i128_checked = |n| Num.#checkedCast(n)

to_u8 : Int * -> U8
to_u8 = |n| Num.int_cast(n)

to_u8_checked : Int * -> Result U8 [OutOfBounds]
to_u8_checked = |n| Num.#checkedCast(n)

to_u16 : Int * -> U16
to_u16 = |n| Num.int_cast(n)

to_u16_checked : Int * -> Result U16 [OutOfBounds]
to_u16_checked = |n| Num.#checkedCast(n)

to_u32 : Int * -> U32
to_u32 = |n| Num.int_cast(n)

to_u32_checked : Int * -> Result U32 [OutOfBounds]
to_u32_checked = |n| Num.#checkedCast(n)

to_u64 : Int * -> U64
to_u64 = |n| Num.int_cast(n)

to_u64_checked : Int * -> Result U64 [OutOfBounds]
to_u64_checked = |n| Num.#checkedCast(n)

to_u128 : Int * -> U128
to_u128 = |n| Num.int_cast(n)

to_u128_checked : Int * -> Result U128 [OutOfBounds]
to_u128_checked = |n| Num.#checkedCast(n)

to_f32_checked : Num * -> Result F32 [OutOfBounds]
to_f32_checked = |n|
    x = Num.to_f32(n)
    if Num.is_infinite(x) and Num.is_finite(Num.to_f64(n)) then Err(OutOfBounds) else Ok(x)

to_f64_checked : Num * -> Result F64 [OutOfBounds]
to_f64_checked = |n| Ok(Num.to_f64(n))

dec_to_bits : Dec -> U128
dec_to_bits = |x| Num.int_cast(Num.without_decimal_point(x))

dec_from_bits : U128 -> Dec
dec_from_bits = |bits| Num.with_decimal_point(Num.int_cast(bits))

f32_to_parts : F32 -> { sign : Bool, exponent : U8, fraction : U32 }
f32_to_parts = |x|
    bits = Num.f32_to_bits(x)
    {
        sign: Num.shift_right_zf_by(bits, 31) == 1,
        exponent: Num.int_cast(Num.bitwise_and(Num.shift_right_zf_by(bits, 23), 0xFF)),
        fraction: Num.bitwise_and(bits, 0x7F_FFFF),
    }

f32_from_parts : { sign : Bool, exponent : U8, fraction : U32 } -> F32
f32_from_parts = |{ sign, exponent, fraction }|
    Num.shift_left_by(Num.from_bool(sign), 31)
    |> Num.bitwise_or(Num.shift_left_by(Num.int_cast(exponent), 23))
    |> Num.bitwise_or(Num.bitwise_and(fraction, 0x7F_FFFF))
    |> Num.f32_from_bits

f64_to_parts : F64 -> { sign : Bool, exponent : U16, fraction : U64 }
f64_to_parts = |x|
    bits = Num.f64_to_bits(x)
    {
        sign: Num.shift_right_zf_by(bits, 63) == 1,
        exponent: Num.int_cast(Num.bitwise_and(Num.shift_right_zf_by(bits, 52), 0x7FF)),
        fraction: Num.bitwise_and(bits, 0xF_FFFF_FFFF_FFFF),
    }

f64_from_parts : { sign : Bool, exponent : U16, fraction : U64 } -> F64
f64_from_parts = |{ sign, exponent, fraction }|
    Num.shift_left_by(Num.from_bool(sign), 63)
    |> Num.bitwise_or(Num.shift_left_by(Num.bitwise_and(Num.int_cast(exponent), 0x7FF), 52))
    |> Num.bitwise_or(Num.bitwise_and(fraction, 0xF_FFFF_FFFF_FFFF))
    |> Num.f64_from_bits

# Limits

min_i8 : I8
min_i8 = -128

max_i8 : I8
max_i8 = 127

min_i16 : I16
min_i16 = -32_768

max_i16 : I16
max_i16 = 32_767

min_i32 : I32
min_i32 = -2_147_483_648

max_i32 : I32
max_i32 = 2_147_483_647

min_i64 : I64
min_i64 = -9_223_372_036_854_775_808

max_i64 : I64
max_i64 = 9_223_372_036_854_775_807

min_i128 : I128
min_i128 = -170_141_183_460_469_231_731_687_303_715_884_105_728

max_i128 : I128
max_i128 = 170_141_183_460_469_231_731_687_303_715_884_105_727

min_u8 : U8
min_u8 = 0

max_u8 : U8
max_u8 = 255

min_u16 : U16
min_u16 = 0

max_u16 : U16
max_u16 = 65_535

min_u32 : U32
min_u32 = 0

max_u32 : U32
max_u32 = 4_294_967_295

min_u64 : U64
min_u64 = 0

max_u64 : U64
max_u64 = 18_446_744_073_709_551_615

min_u128 : U128
min_u128 = 0

max_u128 : U128
max_u128 = 340_282_366_920_938_463_463_374_607_431_768_211_455

min_f32 : F32
min_f32 = -3.40282347e38

max_f32 : F32
max_f32 = 3.40282347e38

nan_f32 : F32
nan_f32 = Num.f32_from_bits(0x7FC0_0000)

infinity_f32 : F32
infinity_f32 = Num.f32_from_bits(0x7F80_0000)

min_f64 : F64
min_f64 = -1.7976931348623157e308

max_f64 : F64
max_f64 = 1.7976931348623157e308

nan_f64 : F64
nan_f64 = Num.f64_from_bits(0x7FF8_0000_0000_0000)

infinity_f64 : F64
infinity_f64 = Num.f64_from_bits(0x7FF0_0000_0000_0000)
