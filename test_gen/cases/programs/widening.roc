# A caller may put more tags in any union of an annotated function's result.
module []

plain : U8 -> [B, D U8]
plain = |n| if n == 0 then B else D(n)

expect [A, plain(0), C, plain(7), E] == [A, B, C, D(7), E]

inside : Str -> { tags : List [M Str], pair : ([N], U8), text : Str }
inside = |text| { tags: [M(text), M("${text}, and enough more for the heap")], pair: (N, 1), text }

expect
    { tags, pair } = inside("x")
    List.append(tags, A) == [M("x"), M("x, and enough more for the heap"), A] and [pair.0, A] == [N, A]

maker : U8 -> (U8 -> [Sum U8])
maker = |a| |b| Sum(a + b)

expect List.map([maker(1), |_| Nothing], |f| f(2)) == [Sum(3), Nothing]

# As a value, and not only when it is called.
expect List.map([0, 1], plain) |> List.prepend(A) == [A, B, D(1)]
expect List.map([[1], []], List.first) |> List.append(Err(Other)) == [Ok(1), Err(ListWasEmpty), Err(Other)]

Chain : [End, Link U8 Chain]

chain : U8 -> Chain
chain = |n| if n == 0 then End else Link(n, chain(n - 1))

expect Inspect.to_str([chain(2), Link(9, Broken)]) == "[(Link 2 (Link 1 End)), (Link 9 Broken)]"

never_fails : U8 -> Result U8 []
never_fails = |n| Ok(n)

both = |text|
    n = Str.to_u8(text)?
    never_fails(n)

expect both("4") == Ok(4) and both("x") == Err(InvalidNumStr)

expect
    local : U8 -> [Y U8]
    local = |n| Y(n)
    [X, local(1)] == [X, Y(1)]

Parse implements
    parse : Str -> Result a [Bad] where a implements Parse

Digit := U8 implements [Parse { parse: parse_digit }, Eq]

parse_digit : Str -> Result Digit [Bad]
parse_digit = |text| Str.to_u8(text) |> Result.map_both(@Digit, |_| Bad)

expect [parse("1"), parse("x"), Err(Absent)] == [Ok(@Digit(1)), Err(Bad), Err(Absent)]
