module [Row, row, all]

## What `Inspect.to_str` gave, and what it should give.
Row : (Str, Str)

row : value, Str -> Row where value implements Inspect
row = |value, expected| (Inspect.to_str(value), expected)

all : List Row -> Result {} [Exit I32 Str]
all = |rows|
    wrong = List.drop_if(rows, |(actual, expected)| actual == expected)
    report = List.map(wrong, |(actual, expected)| "expected ${expected}\n but got ${actual}")
    if List.is_empty(wrong) then Ok({}) else Err(Exit(1, Str.join_with(report, "\n")))
