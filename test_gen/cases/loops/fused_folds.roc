module []

between : U64, U64 -> List U64
between = |low, high| List.range({ start: At(low), end: Before(high) })

pairs : U64 -> List (U64, U64)
pairs = |n| between(0, n) |> List.join_map(|a| between(0, a) |> List.map(|b| (a, b)))

digits : U64, U64 -> U64
digits = |number, digit| number * 10 + digit

# Nested lists keep their order, also where some are empty.
expect List.walk(pairs(4), 0, |number, (a, b)| digits(digits(number, a), b)) == 102021303132
expect List.walk(pairs(0), 7, |number, (a, _)| digits(number, a)) == 7
expect List.walk_backwards(pairs(3), 0, |number, (a, b)| digits(digits(number, a), b)) == 212010
expect List.len(List.keep_if(pairs(10), |(a, b)| a + b == 9)) == 5
expect List.keep_if(pairs(5), |(a, b)| a == b + 3) == [(3, 0), (4, 1)]

# A list that an `if` chooses, and a literal.
expect between(0, 5) |> List.join_map(|n| if Num.is_odd(n) then [n, n] else []) |> List.walk(0, digits) == 1133
expect List.join_map([1u8, 2], |n| [n, n + 1, n]) == [1, 2, 1, 2, 3, 2]

# An index counts what reaches its stage, across all the inner lists.
expect
    numbered = pairs(4) |> List.keep_if(|(_, b)| b != 1) |> List.map_with_index(|(a, _), index| a + index)
    List.walk(numbered, 0, digits) == 1356

expect
    twice = between(5, 9) |> List.map_with_index(|n, i| n - i) |> List.drop_if(|_| Bool.false) |> List.map_with_index(Num.add)
    List.walk_until(twice, 0, |number, n| if n == 8 then Break(number) else Continue(digits(number, n))) == 567

# A fold that stops sees nothing more, whether or not the rest has to be made.
expect List.find_first(pairs(100), |(a, b)| a * b == 12) == Ok((4, 3))
expect List.find_first(List.map(pairs(100), |(a, b)| a * b), |n| n > 6) == Ok(8)
expect List.walk_try(pairs(4), 0, |sum, (a, b)| if b == 1 then Err(At(a, sum)) else Ok(sum + a)) == Err(At(2, 3))
expect List.any(between(0, 1_000_000_000_000), |n| n == 5)

# The fold is in a branch.
total_if : Bool, U64 -> U64
total_if = |is_wanted, n|
    all = between(0, n)
    if is_wanted then List.sum(all) else 1

expect total_if(Bool.true, 5) == 10 and total_if(Bool.false, 5) == 1

# Loops of the user's that add to a list, and some that only seem to.
evens : List U64, List U64 -> List U64
evens = |found, rest|
    when rest is
        [] -> found
        [first, .. as others] -> evens(if Num.is_even(first) then List.append(found, first) else found, others)

restarting : List U64, List U64 -> List U64
restarting = |found, rest|
    when rest is
        [] -> found
        [0, .. as others] -> restarting([], others)
        [first, .. as others] -> restarting(List.append(found, first), others)

tentative : List U64, List U64 -> List U64
tentative = |found, rest|
    when rest is
        [] -> found
        [first, .. as others] ->
            longer = List.append(found, first)
            tentative(if first > 5 then found else longer, others)

measuring : List U64, List U64 -> List U64
measuring = |found, rest|
    when rest is
        [] -> found
        [_, .. as others] -> measuring(List.append(found, List.len(found)), others)

expect List.walk(evens([], [1, 2, 3, 4, 6]), 0, digits) == 246
expect List.walk(evens([9], [1, 2]), 0, digits) == 92
expect List.walk(restarting([], [1, 2, 0, 3, 4]), 0, digits) == 34
expect List.walk(tentative([], [1, 7, 2]), 0, digits) == 12
expect List.walk(measuring([], [7, 7, 7]), 1, digits) == 1012

# Counted elements, made and dropped on the way.
expect
    long = |n| Str.repeat(Num.to_str(n), 30)
    texts = between(0, 4) |> List.join_map(|n| [long(n), long(n + 1)]) |> List.keep_oks(|text| if Str.contains(text, "2") then Err(Two) else Ok(text))
    List.walk(texts, 0, |size, text| size + Str.count_utf8_bytes(text)) == 180
