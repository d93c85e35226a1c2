app [main!] { pf: platform "cli" }
# Big-integer arithmetic on lists of limbs: factorials, Fibonacci numbers and their products.

import pf.Arg exposing [Arg]
import pf.Stdout

next_seed : U64 -> U64
next_seed = |seed| (seed * 48_271) % 2_147_483_647

mix : U64, U64 -> U64
mix = |hash, value| Num.add_wrap(Num.mul_wrap(hash, 1_000_003), value)

upto : U64 -> List U64
upto = |count| List.range({ start: At(0), end: Before(count) })

read_size : List Arg -> Result U64 [BadSizeArgument]
read_size = |args|
    arg = List.get(args, 1) ? |_| BadSizeArgument
    Str.to_u64(Arg.display(arg)) |> Result.map_err(|_| BadSizeArgument)

## Limbs in base 10^9, least significant first, with no leading zeros.
Big : List U32

base : U64
base = 1_000_000_000

limb : Big, U64 -> U64
limb = |big, index| Num.to_u64(List.get(big, index) ?? 0)

add : Big, Big -> Big
add = |a, b|
    length = Num.max(List.len(a), List.len(b))
    help = |sum, index, carry|
        if index < length or carry > 0 then
            total = limb(a, index) + limb(b, index) + carry
            help(List.append(sum, Num.to_u32(total % base)), index + 1, total // base)
        else
            sum

    help(List.with_capacity(length + 1), 0, 0)

scale : Big, U64 -> Big
scale = |big, factor|
    (limbs, last) = List.walk(
        big,
        (List.with_capacity(List.len(big) + 1), 0),
        |(product, carry), digit|
            total = Num.to_u64(digit) * factor + carry
            (List.append(product, Num.to_u32(total % base)), total // base),
    )
    if last > 0 then List.append(limbs, Num.to_u32(last)) else limbs

multiply : Big, Big -> Big
multiply = |a, b|
    add_row = |product, x, i|
        (row, last) = List.walk_with_index(
            b,
            (product, 0),
            |(limbs, carry), y, j|
                total = limb(limbs, i + j) + Num.to_u64(x) * Num.to_u64(y) + carry
                (List.set(limbs, i + j, Num.to_u32(total % base)), total // base),
        )
        List.set(row, i + List.len(b), Num.to_u32(last))
    List.walk_with_index(a, List.repeat(0, List.len(a) + List.len(b)), add_row) |> trim

trim : Big -> Big
trim = |big|
    when big is
        [.. as rest, 0] -> trim(rest)
        _ -> big

factorial : U64 -> Big
factorial = |n| List.range({ start: At(1), end: At(n) }) |> List.walk([1], scale)

fibonacci : U64 -> Big
fibonacci = |n|
    help = |a, b, left| if left == 0 then a else help(b, add(a, b), left - 1)
    help([], [1], n)

to_str : Big -> Str
to_str = |big|
    List.walk_backwards(
        big,
        "",
        |text, digit|
            digits = Num.to_str(digit)
            padding = if Str.is_empty(text) then "" else Str.repeat("0", 9 - Str.count_utf8_bytes(digits))
            text |> Str.concat(padding) |> Str.concat(digits),
    )

main! : List Arg => Result {} _
main! = |args|
    rounds = read_size(args)?
    checksum = List.walk(
        upto(rounds),
        0,
        |hash, round|
            product = multiply(factorial(1500 + round), fibonacci(6000 + next_seed(round) % 100))
            Str.walk_utf8(to_str(multiply(product, product)), hash, |acc, byte| mix(acc, Num.to_u64(byte))),
    )
    Stdout.line!("checksum ${Num.to_str(checksum)}")
