app [main!] { pf: platform "cli" }
# Carves mazes by depth-first search into a Set of passages, and walks out of each along the right-hand wall.

import pf.Arg exposing [Arg]
import pf.Stdout

Cell : { x : I32, y : I32 }

Direction : [North, East, South, West]

Maze : Set (Cell, Direction)

Carver : { passages : Maze, visited : Set Cell, stack : List Cell, seed : U64 }

side : I32
side = 60

next_seed : U64 -> U64
next_seed = |seed| (seed * 48_271) % 2_147_483_647

move : Cell, Direction -> Cell
move = |{ x, y }, direction|
    when direction is
        North -> { x, y: y - 1 }
        East -> { x: x + 1, y }
        South -> { x, y: y + 1 }
        West -> { x: x - 1, y }

turn_right : Direction -> Direction
turn_right = |direction|
    when direction is
        North -> East
        East -> South
        South -> West
        West -> North

opposite : Direction -> Direction
opposite = |direction| turn_right(turn_right(direction))

is_inside : Cell -> Bool
is_inside = |{ x, y }| x >= 0 and x < side and y >= 0 and y < side

carve : Carver -> Maze
carve = |carver|
    when List.last(carver.stack) is
        Err(ListWasEmpty) -> carver.passages
        Ok(cell) ->
            options =
                [North, East, South, West]
                |> List.keep_if(|direction| is_inside(move(cell, direction)) and !Set.contains(carver.visited, move(cell, direction)))
            if List.is_empty(options) then
                carve({ carver & stack: List.drop_last(carver.stack, 1) })
            else
                seed = next_seed(carver.seed)
                chosen = List.get(options, seed % List.len(options)) ?? North
                next = move(cell, chosen)
                carve(
                    {
                        passages: carver.passages |> Set.insert((cell, chosen)) |> Set.insert((next, opposite(chosen))),
                        visited: Set.insert(carver.visited, next),
                        stack: List.append(carver.stack, next),
                        seed,
                    },
                )

follow_wall : Maze, Cell, Direction, U64 -> U64
follow_wall = |maze, cell, facing, steps|
    if cell == { x: side - 1, y: side - 1 } then
        steps
    else
        right = turn_right(facing)
        when List.find_first([right, facing, opposite(right), opposite(facing)], |direction| Set.contains(maze, (cell, direction))) is
            Ok(direction) -> follow_wall(maze, move(cell, direction), direction, steps + 1)
            Err(NotFound) -> crash("walled in")

read_size : List Arg -> Result U64 [BadSizeArgument]
read_size = |args|
    arg = List.get(args, 1) ? |_| BadSizeArgument
    Str.to_u64(Arg.display(arg)) |> Result.map_err(|_| BadSizeArgument)

main! : List Arg => Result {} _
main! = |args|
    count = read_size(args)?
    start = { x: 0, y: 0 }
    steps =
        List.range({ start: At(1), end: At(count) })
        |> List.map(|seed| carve({ passages: Set.empty({}), visited: Set.single(start), stack: [start], seed }) |> follow_wall(start, East, 0))
    Stdout.line!("steps ${Num.to_str(List.sum(steps))} longest ${Num.to_str(List.max(steps) ?? 0)}")
