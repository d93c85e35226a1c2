module []

# Roc 0.1's numbers from text and digits. A helper's first parameter is there only for its type.

#fromStr : Str -> Result (Num *) [BadNumStr]
#fromStr = |text| read_like(0, text, BadNumStr)

read_like : Num a, Str, err -> Result (Num a) err
read_like = |zero, text, error|
    (bits, is_number) = Num.#read(text, Num.#typeIndex(zero))
    if is_number then Ok(Num.#withBits(zero, bits)) else Err(error)

#fromStrPrefix : Str -> Result { value : Num *, rest : Str } [OutOfRange, NotANumber]
#fromStrPrefix = |text|
    after = |length| Str.#slice(text, length, Num.sub_wrap(Str.count_utf8_bytes(text), length))
    read_prefix_like(0, |index| Num.#readPrefix(text, index), after)

#fromUtf8Prefix : List U8 -> Result { value : Num *, rest : List U8 } [OutOfRange, NotANumber]
#fromUtf8Prefix = |bytes| read_prefix_like(0, |index| Num.#readPrefixOfBytes(bytes, index), |length| List.drop_first(bytes, length))

read_prefix_like : Num a, (U8 -> (U128, U64, Bool)), (U64 -> rest) -> Result { value : Num a, rest : rest } [OutOfRange, NotANumber]
read_prefix_like = |zero, read, after|
    (bits, length, fits) = read(Num.#typeIndex(zero))
    if fits then
        Ok({ value: Num.#withBits(zero, bits), rest: after(length) })
    else
        Err(if length == 0 then NotANumber else OutOfRange)

#fromIntDigits : List U8 -> Result (Num *) [OutOfRange]
#fromIntDigits = |digits| read_like(0, spelled(digits), OutOfRange)

#fromDecDigits : (List U8, List U8) -> Result (Frac *) [OutOfRange]
#fromDecDigits = |(before, after)| read_like(0, "${spelled(before)}.${spelled(after)}", OutOfRange)

# What is no digit becomes what no number has in it.
spelled : List U8 -> Str
spelled = |digits| Str.#fromUtf8Unchecked(List.map(digits, |digit| if digit > 9 then '?' else Num.add_wrap(digit, '0')))

# A Numeral is its literal written out in decimal, such as "-258.050".

#fromNumeral : Str -> Result (Num *) [InvalidNumeral Str]
#fromNumeral = |text| read_like(0, text, InvalidNumeral("invalid numeric literal"))

#numeralIsNegative : Str -> Bool
#numeralIsNegative = |text| Str.starts_with(text, "-")

#numeralWhole : Str -> List U8
#numeralWhole = |text| in_base_256(around_point(text).before)

#numeralFraction : Str -> List U8
#numeralFraction = |text| in_base_256(around_point(text).after)

#numeralPlaces : Str -> U64
#numeralPlaces = |text| Str.count_utf8_bytes(around_point(text).after)

around_point : Str -> { before : Str, after : Str }
around_point = |text|
    digits = Str.drop_prefix(text, "-")
    Str.split_first(digits, ".") ?? { before: digits, after: "" }

in_base_256 : Str -> List U8
in_base_256 = |digits| List.reverse(Str.walk_utf8(digits, [], |bytes, digit| times_ten_plus(bytes, 0, Num.to_u16(digit - '0'))))

# The least significant byte comes first.
times_ten_plus : List U8, U64, U16 -> List U8
times_ten_plus = |bytes, index, carry|
    when List.get(bytes, index) is
        Ok(byte) ->
            sum = 10 * Num.to_u16(byte) + carry
            times_ten_plus(List.set(bytes, index, Num.to_u8(sum)), index + 1, sum // 256)

        Err(OutOfBounds) -> if carry == 0 then bytes else List.append(bytes, Num.to_u8(carry))
