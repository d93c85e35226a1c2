module []

# What Roc 0.1 has for integers, or for all numbers, and classic lacks.

#zero : {} -> Num *
#zero = |{}| 0

#order : Num a, Num a -> [Before, Same, After]
#order = |a, b| if a < b then Before else if Num.#isEq(a, b) then Same else After

# Arithmetic

#distance : Int a, Int a -> Int b
#distance = |a, b| Num.int_cast(Num.sub_wrap(Num.max(a, b), Num.min(a, b)))

#addOverflows : Int a, Int a -> Bool
#addOverflows = |a, b| Num.#addOverflow(a, b).1

#subOverflows : Int a, Int a -> Bool
#subOverflows = |a, b| Num.#subOverflow(a, b).1

#mulOverflows : Int a, Int a -> Bool
#mulOverflows = |a, b| Num.#mulOverflow(a, b).1

#divFloor : Int a, Int a -> Int a
#divFloor = |a, b|
    quotient = a // b
    if Num.is_zero(a % b) or (a < 0) == (b < 0) then quotient else Num.sub_wrap(quotient, 1)

#divCeilOrCrash : Int a, Int a -> Int a
#divCeilOrCrash = |a, b|
    when Num.#divCeilTry(a, b) is
        Ok(quotient) -> quotient
        Err(DivByZero) -> crash("integer ceiling division by zero")
        Err(Overflow) -> crash("integer ceiling division overflowed")

#divTry : Int a, Int a -> Result (Int a) [DivByZero, Overflow]
#divTry = |a, b| if Num.is_zero(b) then Err(DivByZero) else if quotient_overflows(a, b) then Err(Overflow) else Ok(a // b)

#divCeilTry : Int a, Int a -> Result (Int a) [DivByZero, Overflow]
#divCeilTry = |a, b|
    if Num.is_zero(b) then Err(DivByZero) else if quotient_overflows(a, b) then Err(Overflow) else Ok(Num.div_ceil(a, b))

quotient_overflows : Int a, Int a -> Bool
quotient_overflows = |a, b| is_minus_one(b) and Num.#isEq(a, Num.#lowest(a))

is_minus_one : Int a -> Bool
is_minus_one = |n| n < 0 and Num.is_zero(Num.add_wrap(n, 1))

#modulo : Int a, Int a -> Int a
#modulo = |a, b| if Num.is_zero(b) then crash(after_type_name(a, " modulo by zero")) else Int.mod(a, b)

after_type_name : Num *, Str -> Str
after_type_name = |n, text| Str.concat(Num.#typeName(Num.#typeIndex(n)), text)

#power : Int a, Int a -> Int a
#power = |base, exponent|
    when Num.#powerTry(base, exponent) is
        Ok(power) -> power
        Err(Overflow) -> crash("Integer exponentiation overflowed")
        Err(Underflow) -> crash("Integer exponentiation underflowed")

#powerTry : Int a, Int a -> Result (Int a) [Overflow, Underflow]
#powerTry = |base, exponent|
    if exponent >= 0 then
        Result.map_err(Num.#powerUnlessOverflow(base, exponent), |Overflow| Overflow)
    else if Num.#isEq(base, 1) or is_minus_one(base) then
        Ok(if Num.is_even(exponent) then 1 else base)
    else
        Err(Underflow)

#powerUnlessOverflow : Int a, Int a -> Result (Int a) [Overflow]
#powerUnlessOverflow = |base, exponent| unless_overflowed(multiply_by_power(1, base, exponent))

# Conversions

#castTry : Int a -> Result (Int b) [OutOfRange]
#castTry = |n| Result.map_err(Num.#checkedCast(n), |OutOfBounds| OutOfRange)

#neverFails : Num a -> Result (Num a) err
#neverFails = |n| Ok(n)

#toDecTry : Int * -> Result Dec [OutOfRange]
#toDecTry = |n| Result.map_err(whole_dec(Num.#castTry(n)?), |Overflow| OutOfRange)

#fromLeBytes : List U8, U64 -> Result (Int *) [OutOfBounds]
#fromLeBytes = |bytes, index| load_like(0, bytes, index)

load_like : Int a, List U8, U64 -> Result (Int a) [OutOfBounds]
load_like = |zero, bytes, index|
    size = Num.to_u64(Num.count_leading_zero_bits(zero)) // 8
    if has_bytes_at(bytes, index, size) then Ok(Num.#loadBytes(bytes, index)) else Err(OutOfBounds)

has_bytes_at : List U8, U64, U64 -> Bool
has_bytes_at = |bytes, index, count| index <= List.len(bytes) and Num.sub_wrap(List.len(bytes), index) >= count

#appendLeBytes : U64, List U8, U8 -> Result (List U8) [OutOfBounds]
#appendLeBytes = |n, bytes, count|
    if count > 8 then Err(OutOfBounds) else Ok(Num.#appendBytes(bytes, n, Num.to_u64(count)))
