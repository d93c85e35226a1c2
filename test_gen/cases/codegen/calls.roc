module []

## More rounds than any stack has frames for.
rounds : U64
rounds = 30_000_000

## More arguments than registers, in different numbers, and a result that goes through memory.
ping : U64, U64, U64, U64, U64, U64, U64, U64, U64, F64 -> (U64, U64, U64, U64, U64)
ping = |n, a, b, c, d, e, f, g, h, x|
    if n == 0 or x < 0 then (a, b, c, d, e + f + g + h) else pong(n - 1, h, a, b, c, d, e, f, g)

pong : U64, U64, U64, U64, U64, U64, U64, U64, U64 -> (U64, U64, U64, U64, U64)
pong = |n, a, b, c, d, e, f, g, h|
    if n == 0 then (0, 0, 0, 0, 0) else if n == 1 then ping(0, a, b, c, d, e, f, g, h, 0) else ping(n - 1, a, b, c, d, e, f, g, h, 1)

expect ping(rounds + 2, 1, 2, 3, 4, 5, 6, 7, 8, 0) == (8, 1, 2, 3, 22)

Step : [Step (U64, List Step -> Str)]

## Each round is a tail call of a closure that no pass can see.
bounce : U64, List Step -> Str
bounce = |n, steps|
    when List.get(steps, n % 2) is
        Ok(Step(step)) if n > 0 -> step(n - 1, steps)
        _ -> "landed"

expect bounce(rounds, [Step(bounce), Step(|n, steps| bounce(n, steps))]) == "landed"

floats : F64, U64 -> (F64, F64, F64, F32)
floats = |x, n| if n == 0 then (x, x + 1, x + 2, 3) else (|(a, b, c, d)| (b, c, a, d))(floats(x, n - 1))

expect Inspect.to_str(floats(0.5, 1)) == "(1.5, 2.5, 0.5, 3)"

## A closure that is called while shared must leave what it captured alone.
expect
    list = List.repeat(1, 3)
    setters = [|value| List.set(list, 0, value), |value| List.append(list, value)]
    List.map(List.concat(setters, setters), |setter| setter(9)) == [[9, 1, 1], [1, 1, 1, 9], [9, 1, 1], [1, 1, 1, 9]]
