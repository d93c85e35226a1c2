module []

long : U64 -> Str
long = |n| Str.repeat(Num.to_str(n), 30)

# A loop passes each round the list that the one before made.
fibonacci : List U64, U64 -> U64
fibonacci = |pair, count|
    next = [List.last(pair) ?? 0, List.sum(pair)]
    if count == 0 then List.sum(pair) + List.len(next) else fibonacci(if List.first(pair) == Ok(99) then pair else next, count - 1)

expect fibonacci([0, 1], 10) == 146

# Each level of a recursion has its own.
nested : List U64, U64 -> U64
nested = |outer, depth|
    if depth == 0 then List.sum(outer) else nested([depth, depth * 10], depth - 1) + List.sum(outer)

expect nested([], 3) == 66

# An element outlives the list that it was fetched from.
longest : U64, U64 -> Str
longest = |a, b|
    List.walk([long(a), long(b), long(a)], "", |best, text| if Str.count_utf8_bytes(text) > Str.count_utf8_bytes(best) then text else best)

expect longest(1, 22) == long(22)

# A list that a callee keeps, whole or in part, outlives its maker.
keep_after : List U64, U64 -> List U64
keep_after = |list, rounds| if rounds == 0 then List.drop_first(list, 1) else keep_after(list, rounds - 1)

expect List.map([1, 2, 3], |n| keep_after([n, n + 1, n + 2], n)) == [[2, 3], [3, 4], [4, 5]]

expect List.map([1u64, 2], |n| List.sum(if n == 1 then [n, n] else [n, n, n])) == [2, 6]
