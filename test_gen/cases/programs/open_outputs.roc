# Unions that callers widen although no conversion could: in the arguments of an opaque type, and behind a `_`.
module [skipping]

Reader value err := List U8 -> Result (value, List U8) err

read = |@Reader(step), text| step(Str.to_utf8(text)) |> Result.map_ok(.0)

and_then : Reader a err, (a -> Reader b err) -> Reader b err
and_then = |@Reader(first), next|
    @Reader(
        |bytes|
            (value, rest) = first(bytes)?
            @Reader(second) = next(value)
            second(rest),
    )

giving = |result| @Reader(|bytes| Result.map_ok(result, |value| (value, bytes)))

byte : Reader U8 [Ended]
byte = @Reader(|bytes| List.first(bytes) |> Result.map_both(|first| (first, List.drop_first(bytes, 1)), |_| Ended))

digit : Reader U8 [Ended, NotDigit U8]
digit = and_then(byte, |c| giving(if c >= '0' and c <= '9' then Ok(c - '0') else Err(NotDigit(c))))

exactly : U8 -> Reader {} [Ended, Wanted U8]
exactly = |wanted| and_then(byte, |c| giving(if c == wanted then Ok({}) else Err(Wanted(wanted))))

negative : Reader I8 _
negative = and_then(exactly('-'), |{}| and_then(digit, |n| giving(Ok(-Num.to_i8(n)))))

expect List.map(["-7", "7", "-x", ""], |text| read(negative, text)) == [Ok(-7), Err(Wanted('-')), Err(NotDigit('x')), Err(Ended)]
expect read(and_then(digit, |_| giving(Err(Unwanted("why")))), "1") == Err(Unwanted("why"))

primaries : {} -> Set [Red, Green]
primaries = |{}| Set.from_list([Red, Green])

boxed : U8 -> Box [Small U8]
boxed = |n| Box.box(Small(n))

expect Set.to_list(Set.insert(primaries({}), Blue)) == [Red, Green, Blue]
expect List.map([boxed(1), Box.box(Large(1.5))], Box.unbox) == [Small(1), Large(1.5)]

# The body may still need the union closed, or share it with a value that has one type.
Sink a := a -> Str

lights : {} -> Sink [On, Off]
lights = |{}| @Sink(|state| if is_on(state) then "on" else "off")

is_on : [On, Off] -> Bool
is_on = |state| state == On

expect
    @Sink(show) = lights({})
    show(Off) == "off"

nothing = Missing

ignoring : _ -> [Missing]
ignoring = |_| nothing

expect [ignoring(1), Found] == [Missing, Found]

positive : Result I8 _ -> Result I8 [NotPositive]
positive = |result| if result? > 0 then result else Err(NotPositive)

expect List.map(["1", "0", "x"], |text| positive(Str.to_i8(text))) == [Ok(1), Err(NotPositive), Err(InvalidNumStr)]

# The ability of a format comes with `Decoder`, as that of a key comes with `Dict`.
skipping : Decoder val fmt -> Decoder val fmt
skipping = |inner| Decode.custom(|bytes, fmt| Decode.decode_with(List.drop_first(bytes, 1), inner, fmt))
