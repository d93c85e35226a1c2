# The first branch that matches wins, whatever the branches test.
module []

lists = |list|
    when list is
        [0, ..] -> "starts"
        [.., 0] -> "ends"
        [] -> "empty"
        [a, .. as middle, b] if a == b -> "framed ${Num.to_str(List.len(middle))}"
        [_] -> "one"
        [_, _, ..] -> "more"

expect List.map([[0, 0], [1, 0], [], [1, 2, 3, 1], [1, 1], [4], [1, 2]], lists) == ["starts", "ends", "empty", "framed 2", "framed 0", "one", "more"]

fields : { a : U8, b : Str, c : [Some Bool, None] } -> U8
fields = |record|
    when record is
        { a: 1 } -> 1
        { b: "x" } -> 2
        { a: 2, c: Some(Bool.true) } -> 3
        { c: Some(_) } -> 4
        { c: None } -> 5

expect
    cases = [(1, "x", None), (2, "x", Some(Bool.true)), (2, "", Some(Bool.true)), (2, "", Some(Bool.false)), (2, "", None)]
    List.map(cases, |(a, b, c)| fields({ a, b, c })) == [1, 2, 3, 4, 5]

alternatives : [A I8, B], [A I8, B] -> I8
alternatives = |x, y|
    when (x, y) is
        (A(n), B) | (B, A(n)) if n > 10 -> n
        (A(n), _) | (_, A(n)) -> -n
        (B, B) -> 0

expect [alternatives(A(11), B), alternatives(B, A(12)), alternatives(B, A(3)), alternatives(A(1), A(2)), alternatives(B, B)] == [11, 12, -3, -1, 0]

whole = |a, b|
    when (a, b) is
        (0, _) -> (b, b)
        (_, 0) as both -> both
        other -> (other.1, other.0)

expect [whole(0, 1), whole(1, 0), whole(1, 2)] == [(1, 1), (1, 0), (2, 1)]

signed : I8 -> Str
signed = |n|
    when n is
        -128 -> "lowest"
        -1 -> "minus one"
        127 -> "highest"
        _ -> "other"

expect List.map([-128, -1, 127, 0], signed) == ["lowest", "minus one", "highest", "other"]

wide : I128 -> U8
wide = |n|
    when n is
        -1 -> 1
        18446744073709551615 -> 2
        _ -> 3

expect List.map([-1, 18446744073709551615, 36893488147419103231], wide) == [1, 2, 3]

fraction = |x|
    when x is
        0 -> "zero"
        1.5 -> "one and a half"
        _ -> "other"

expect [fraction(-0.0f64), fraction(1.5f32), fraction(1.5dec), fraction(0dec), fraction(2dec)] == ["zero", "one and a half", "one and a half", "zero", "other"]

# A literal that the type cannot hold matches nothing.
big : Num * -> Bool
big = |n|
    when n is
        300 -> Bool.true
        _ -> Bool.false

expect big(300u16) and !big(44u8)

Name := Str
Names := List Name

named = |@Names(names)|
    when names is
        [@Name("a"), @Name(other), ..] -> other
        [.., @Name(last)] -> last
        [] -> ""

expect List.map([["a", "b", "c"], ["a"], ["b", "c"], []], |texts| named(@Names(List.map(texts, @Name)))) == ["b", "a", "c", ""]

nested : List (List (Result U8 U8)) -> U8
nested = |rows|
    when rows is
        [[], .. as rest] -> nested(rest)
        [[Ok(x), ..], [.., Err(y)]] -> x + y
        [[_, .. as others], .. as rest] -> 1 + nested(List.prepend(rest, others))
        [] -> 0

expect nested([[], [Err(1), Ok(10)], [Ok(1), Err(20)]]) == 31
