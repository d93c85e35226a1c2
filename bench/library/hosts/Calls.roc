## The functions that the hosts beside this file call.
module [add, largest, shout, halve, shout_each]

add : U64, U64 -> U64
add = |a, b| a + b

largest : List U64 -> U64
largest = |numbers| List.max(numbers) ?? 0

shout : Str -> Str
shout = |text| Str.with_ascii_uppercased(text)

halve : List F64 -> List F64
halve = |numbers| List.map(numbers, |x| x / 2)

shout_each : List Str -> List Str
shout_each = |words| List.map(words, shout)
