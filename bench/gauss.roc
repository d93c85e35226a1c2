app [main!] { pf: platform "cli" }
# Solves systems of linear equations by Gaussian elimination with partial pivoting, on a list of rows.

import pf.Arg exposing [Arg]
import pf.Stdout

Matrix : List (List F64)

size : U64
size = 120

next_seed : U64 -> U64
next_seed = |seed| (seed * 48_271) % 2_147_483_647

indices : U64, U64 -> List U64
indices = |from, to| List.range({ start: At(from), end: Before(to) })

## The last column is the right-hand side.
random_system : U64 -> Matrix
random_system = |seed|
    entry = |row, column|
        roll = next_seed(seed * 1_000_003 + row * 1009 + column)
        Num.to_f64(roll * roll % 2003) / 1000 - 1
    List.map(indices(0, size), |row| List.map(indices(0, size + 1), |column| entry(row, column)))

at : Matrix, U64, U64 -> F64
at = |matrix, row, column|
    when List.get(matrix, row) |> Result.try(|cells| List.get(cells, column)) is
        Ok(value) -> value
        Err(OutOfBounds) -> crash("outside the matrix")

eliminate : Matrix, U64 -> Result Matrix [Singular]
eliminate = |matrix, column|
    best = List.walk(
        indices(column + 1, size),
        column,
        |so_far, row| if Num.abs(at(matrix, row, column)) > Num.abs(at(matrix, so_far, column)) then row else so_far,
    )
    swapped = List.swap(matrix, column, best)
    pivot = at(swapped, column, column)
    if Num.abs(pivot) < 1e-12 then
        Err(Singular)
    else
        pivot_row = List.get(swapped, column) ?? []
        reduce = |row, index|
            if index <= column then
                row
            else
                factor = (List.get(row, column) ?? 0) / pivot
                List.map2(row, pivot_row, |x, p| x - factor * p)
        Ok(List.map_with_index(swapped, reduce))

back_substitute : Matrix -> List F64
back_substitute = |matrix|
    List.walk_backwards(
        indices(0, size),
        List.repeat(0, size),
        |solution, row|
            known = indices(row + 1, size) |> List.map(|column| at(matrix, row, column) * (List.get(solution, column) ?? 0)) |> List.sum
            List.set(solution, row, (at(matrix, row, size) - known) / at(matrix, row, row)),
    )

solve : Matrix -> Result (List F64) [Singular]
solve = |matrix| List.walk_try(indices(0, size), matrix, eliminate) |> Result.map_ok(back_substitute)

read_size : List Arg -> Result U64 [BadSizeArgument]
read_size = |args|
    arg = List.get(args, 1) ? |_| BadSizeArgument
    Str.to_u64(Arg.display(arg)) |> Result.map_err(|_| BadSizeArgument)

main! : List Arg => Result {} _
main! = |args|
    count = read_size(args)?
    solutions = List.keep_oks(indices(0, count), |seed| solve(random_system(seed + 1)))
    total : I64
    total = Num.round(List.sum(List.map(solutions, List.sum)) * 1000)
    Stdout.line!("solved ${Num.to_str(List.len(solutions))} total ${Num.to_str(total)}")
