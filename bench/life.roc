app [main!] { pf: platform "cli" }
# Conway's Life on a torus, with a short list of neighbours for each cell.

import pf.Arg exposing [Arg]
import pf.Stdout

next_seed : U64 -> U64
next_seed = |seed| (seed * 48_271) % 2_147_483_647

mix : U64, U64 -> U64
mix = |hash, value| Num.add_wrap(Num.mul_wrap(hash, 1_000_003), value)

upto : U64 -> List U64
upto = |count| List.range({ start: At(0), end: Before(count) })

generate : U64, U64, (U64 -> a) -> List a
generate = |count, first_seed, make|
    fill = |items, seed|
        if List.len(items) == count then
            items
        else
            next = next_seed(seed)
            fill(List.append(items, make(next)), next)

    fill(List.with_capacity(count), first_seed)

read_size : List Arg -> Result U64 [BadSizeArgument]
read_size = |args|
    arg = List.get(args, 1) ? |_| BadSizeArgument
    Str.to_u64(Arg.display(arg)) |> Result.map_err(|_| BadSizeArgument)

side : I64
side = 128

is_alive : List Bool, (I64, I64) -> Bool
is_alive = |cells, (x, y)|
    index = ((y + side) % side) * side + (x + side) % side
    List.get(cells, Num.to_u64(index)) ?? Bool.false

around : I64, I64 -> List (I64, I64)
around = |x, y| [(x - 1, y - 1), (x, y - 1), (x + 1, y - 1), (x - 1, y), (x + 1, y), (x - 1, y + 1), (x, y + 1), (x + 1, y + 1)]

step : List Bool -> List Bool
step = |cells|
    List.map_with_index(
        cells,
        |alive, index|
            neighbours = around(Num.to_i64(index) % side, Num.to_i64(index) // side) |> List.count_if(|at| is_alive(cells, at))
            neighbours == 3 or (alive and neighbours == 2),
    )

main! : List Arg => Result {} _
main! = |args|
    rounds = read_size(args)?
    start = generate(Num.to_u64(side * side), 42, |roll| roll % 3 == 0)
    (_, hash) = List.walk(upto(rounds), (start, 0), |(cells, h), _| (step(cells), mix(h, List.count_if(cells, |alive| alive))))
    Stdout.line!("checksum ${Num.to_str(hash)}")
