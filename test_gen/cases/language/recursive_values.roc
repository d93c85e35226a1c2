module []

# A value that holds a function may use itself under a lambda, as a grammar made of combinators does.
Parser a := List U8 -> Result (a, List U8) [NoMatch]

run = |@Parser(parse), input| parse(input)

lazy = |make| @Parser(|input| run(make({}), input))

or_else = |parser, default| @Parser(|input| Ok(run(parser, input) ?? (default, input)))

after_bracket = |parser|
    @Parser(
        |input|
            when input is
                ['[', .. as rest] -> run(parser, rest) |> Result.map_ok(|(count, left)| (count + 1, left))
                _ -> Err(NoMatch),
    )

depth : Parser U8
depth = or_else(nested, 0)

nested : Parser U8
nested = after_bracket(lazy(|{}| depth))

expect run(depth, Str.to_utf8("[[[x")) == Ok((3, ['x']))
