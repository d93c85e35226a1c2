module [mixed, wide, words, nested, widen, table, nothing, depth, exhaust]

## A comment stays one: */ #error /* ??/
mixed : { int : U8, größe : F32, flag : Bool, empty : {} }, I16 -> (Bool, I64, F64)
mixed = |{ int, größe, flag }, result| (!flag, Num.to_i64(int) + Num.to_i64(result), Num.to_f64(größe))

wide : U8, I128, List Dec -> { sum : Dec, next : I128 }
wide = |step, number, amounts| { sum: List.sum(amounts), next: number + Num.to_i128(step) }

words : Str -> List Str
words = |text| Str.split_on(text, " ") |> List.drop_first(1)

nested : List (List (Str, U8)) -> List (List (Str, U8))
nested = |rows| List.map(rows, List.reverse)

Four : (Str, Str, Str, Str)

## Too big to be inline in Roc.
Twelve : { a : Four, b : Four, c : Four }

widen : Four, Four, Four -> List Twelve
widen = |a, b, c| List.repeat({ a, b, c }, 2)

table : List Str
table = List.map([1, 2, 3], |number| Str.repeat("x", number * 20))

nothing : {} -> {}
nothing = |{}| {}

depth : U64 -> U64
depth = |n| if n == 0 then 0 else Num.bitwise_xor(depth(n - 1), n) // 2 + 1

exhaust : U64 -> List U64
exhaust = |count| List.repeat(1, count)
