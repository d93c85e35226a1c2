app [main!] { pf: platform "cli" }
# Plays Connect Four against itself, by alpha-beta search over immutable boards.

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

Player : [Red, Yellow]

Board : { cells : List [Empty, Taken Player], heights : List I64, turn : Player }

columns : List I64
columns = [3, 2, 4, 1, 5, 0, 6]

directions : List (I64, I64)
directions = [(1, 0), (0, 1), (1, 1), (1, -1)]

height : Board, I64 -> I64
height = |board, column| List.get(board.heights, Num.to_u64(column)) ?? 6

play : Board, I64 -> Board
play = |board, column|
    row = height(board, column)
    {
        cells: List.set(board.cells, Num.to_u64(row * 7 + column), Taken(board.turn)),
        heights: List.set(board.heights, Num.to_u64(column), row + 1),
        turn: if board.turn == Red then Yellow else Red,
    }

## How many of the mover's discs follow a cell in one direction.
run_length : Board, I64, I64, I64, I64 -> I64
run_length = |board, column, row, dx, dy|
    x = column + dx
    y = row + dy
    if x >= 0 and x < 7 and y >= 0 and y < 6 and List.get(board.cells, Num.to_u64(y * 7 + x)) == Ok(Taken(board.turn)) then
        1 + run_length(board, x, y, dx, dy)
    else
        0

wins : Board, I64 -> Bool
wins = |board, column|
    row = height(board, column)
    List.any(directions, |(dx, dy)| run_length(board, column, row, dx, dy) + run_length(board, column, row, -dx, -dy) >= 3)

evaluate : Board -> I64
evaluate = |board|
    List.walk_with_index(
        board.cells,
        0,
        |total, cell, index|
            worth = 7 - Num.abs(Num.to_i64(index % 7) - 3) - Num.abs(Num.to_i64(index // 7) - 2)
            when cell is
                Empty -> total
                Taken(player) -> if player == board.turn then total + worth else total - worth,
    )

search : Board, I64, I64, I64 -> { score : I64, column : I64 }
search = |board, depth, alpha, beta|
    moves = List.keep_if(columns, |column| height(board, column) < 6)
    when List.find_first(moves, |column| wins(board, column)) is
        Ok(column) -> { score: 1000 + depth, column }
        Err(NotFound) ->
            if depth == 0 or List.is_empty(moves) then
                { score: evaluate(board), column: -1 }
            else
                List.walk_until(
                    moves,
                    { score: alpha, column: -1 },
                    |best, column|
                        score = -search(play(board, column), depth - 1, -beta, -best.score).score
                        if score >= beta then
                            Break({ score, column })
                        else if score > best.score then
                            Continue({ score, column })
                        else
                            Continue(best),
                )

play_out : Board, U64 -> U64
play_out = |board, hash|
    { score, column } = search(board, 6, -10_000, 10_000)
    next = mix(hash, Num.to_u64(score + 10_000 + column))
    if column < 0 or wins(board, column) then next else play_out(play(board, column), next)

main! : List Arg => Result {} _
main! = |args|
    rounds = read_size(args)?
    empty = { cells: List.repeat(Empty, 42), heights: List.repeat(0, 7), turn: Red }
    opening = |round| generate(4, round + 1, |roll| Num.to_i64(roll % 7)) |> List.walk(empty, play)
    checksum = List.walk(upto(rounds), 0, |hash, round| play_out(opening(round), hash))
    Stdout.line!("checksum ${Num.to_str(checksum)}")
