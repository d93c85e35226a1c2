app [main!] { pf: platform "cli" }
# Searches for Pythagorean triples with nested List.join_map, as a list comprehension would.

import pf.Arg exposing [Arg]
import pf.Stdout

mix : U64, U64 -> U64
mix = |hash, value| Num.add_wrap(Num.mul_wrap(hash, 1_000_003), value)

upto : U64 -> List U64
upto = |count| List.range({ start: At(0), end: Before(count) })

read_size : List Arg -> Result U64 [BadSizeArgument]
read_size = |args|
    arg = List.get(args, 1) ? |_| BadSizeArgument
    Str.to_u64(Arg.display(arg)) |> Result.map_err(|_| BadSizeArgument)

between : U64, U64 -> List U64
between = |low, high| List.range({ start: At(low), end: At(high) })

triples : U64 -> List (U64, U64, U64)
triples = |limit|
    between(1, limit)
    |> List.join_map(|c| between(1, c) |> List.join_map(|b| between(1, b) |> List.map(|a| (a, b, c))))
    |> List.keep_if(|(a, b, c)| a * a + b * b == c * c)

main! : List Arg => Result {} _
main! = |args|
    rounds = read_size(args)?
    perimeters = |limit| triples(limit) |> List.map(|(a, b, c)| a + b + c) |> List.walk(0, mix)
    hash = List.walk(upto(rounds), 0, |h, round| mix(h, perimeters(80 + round % 50)))
    Stdout.line!("checksum ${Num.to_str(hash)}")
