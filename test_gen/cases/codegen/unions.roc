module []

## Gives the value back by way of a list, so that it is stored and loaded, and no pass sees through it.
through_memory : a -> a
through_memory = |value|
    when List.get(List.repeat(value, 2), 1) is
        Ok(same) -> same
        Err(OutOfBounds) -> crash("the list has two elements")

long : Str
long = "a text that is too long to be stored inline"

Mixed : [Bytes U8 U8 U16 Bool, Float F32 I16, Text Str U8, Wide U128 I8, Double F64, Nested [On U8, Off] U32, Nothing]

describe : Mixed -> Str
describe = |mixed| Inspect.to_str(through_memory(mixed))

expect describe(Bytes(1, 255, 65_535, Bool.true)) == "(Bytes 1 255 65535 Bool.true)"
expect describe(Float(-1.5, -2)) == "(Float -1.5 -2)"
expect describe(Text(Str.concat(long, "!"), 7)) == "(Text \"${long}!\" 7)"
expect describe(Text("short", 7)) == "(Text \"short\" 7)"
expect describe(Wide(Num.max_u128 - 1, -128)) == "(Wide 340282366920938463463374607431768211454 -128)"
expect describe(Double(0.25)) == "(Double 0.25)"
expect describe(Nested(On(9), 4_000_000_000)) == "(Nested (On 9) 4000000000)"
expect describe(Nested(Off, 1)) == "(Nested Off 1)"
expect describe(Nothing) == "Nothing"

## The same shapes as static data.
constants : List Mixed
constants = [Bytes(1, 2, 3, Bool.false), Float(0.5, 1), Text("t", 1), Wide(1, 1), Nested(Off, 2), Nothing]

expect List.map(constants, describe) == ["(Bytes 1 2 3 Bool.false)", "(Float 0.5 1)", "(Text \"t\" 1)", "(Wide 1 1)", "(Nested Off 2)", "Nothing"]

## One variant has a cell.
Sole : [A, B, Cell Sole, D]

## The variant is in the low bits.
Low : [End, Left Low, Right Low Str]

## There are too many variants for the low bits.
High : [H0, H1 High, H2 High U8, H3, H4 Str, H5, H6, H7, H8 High High, H9]

sole : U8 -> Sole
sole = |depth| if depth == 0 then through_memory(D) else Cell(sole(depth - 1))

low : U8 -> Low
low = |depth| if depth == 0 then End else Left(Right(low(depth - 1), Str.concat(long, "")))

high : U8 -> High
high = |depth| if depth == 0 then H9 else H8(H1(H0), H2(high(depth - 1), depth))

expect List.map([sole(0), sole(2), A, B], through_memory) == [D, Cell(Cell(D)), A, B]
expect through_memory(low(1)) == Left(Right(End, long))
expect through_memory(high(1)) == H8(H1(H0), H2(H9, 1))
expect through_memory(high(2)) != high(1)

Row : (Str, Str, Str, Str)

## A record that is too big to be inline.
Big : { a : Row, b : Row, c : Row, count : U64 }

bump : Big -> Big
bump = |big| { big & count: big.count + 1 }

expect
    row = (Str.concat(long, "1"), "2", "3", "4")
    big = through_memory({ a: row, b: row, c: row, count: 1 })
    (bump(bump(big)).count, big.count, bump(big).c) == (3, 1, row)
