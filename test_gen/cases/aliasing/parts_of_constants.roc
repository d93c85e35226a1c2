# Only the parts of a top-level value that hold nothing count as unique. All others stay as they were, however made.
module []

Chain : [End, Link (List U64) Chain]

grown : List U64, U64 -> List U64
grown = |xs, n| if n == 0 then xs else grown(List.append(xs, n), n - 1)

# The lists change places in each round, and the one that was made ends up second.
swapped : List U64, List U64, U64 -> (List U64, List U64)
swapped = |a, b, n| if n == 0 then (a, b) else swapped(b, a, n - 1)

chain : U64 -> Chain
chain = |n| if n == 0 then End else Link(if n == 2 then grown([], 2) else [], chain(n - 1))

pair = swapped(grown([], 2), [], 3)
either = if List.len(pair.1) == 2 then Ok(grown([], 1)) else Err([])
boxed = Box.box({ made: grown([], 1), none: Set.empty({}) })
rows = [[], grown([], 1)]
linked = chain(3)
again = { first: pair.0, second: pair.1, text: Str.repeat("ab", 20) }

push : List U64 -> List U64
push = |xs| List.append(List.set(xs, 0, 9), 7)

push_all : Chain -> Chain
push_all = |rest|
    when rest is
        End -> End
        Link(xs, next) -> Link(push(xs), push_all(next))

expect (push(pair.0), push(pair.1), push(pair.0), pair) == ([7], [9, 1, 7], [7], ([], [2, 1]))
expect (Result.map_ok(either, push), either) == (Ok([9, 7]), Ok([1]))
expect (push(Box.unbox(boxed).made), Box.unbox(boxed).made) == ([9, 7], [1])
expect (Set.len(Set.insert(Box.unbox(boxed).none, "a")), Set.contains(Box.unbox(boxed).none, "a")) == (1, Bool.false)
expect (List.map(rows, push), push(List.get(rows, 1) ?? []), rows) == ([[7], [9, 7]], [9, 7], [[], [1]])
expect (push_all(linked), linked) == (Link([7], Link([9, 1, 7], Link([7], End))), Link([], Link([2, 1], Link([], End))))
expect (push(again.first), push(again.second), again.second) == ([7], [9, 1, 7], [2, 1])
expect (Str.count_utf8_bytes(Str.concat(again.text, "!")), Str.count_utf8_bytes(again.text)) == (41, 40)
