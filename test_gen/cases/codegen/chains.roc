module []

## Freeing this many links by plain recursion would overflow a small stack, and passes the depth limit many times.
links : U64
links = 200_000

grow : a, U64, (a -> a) -> a
grow = |chain, count, link| if count == 0 then chain else grow(link(chain), count - 1, link)

expect grow(Leaf, links, |tree| Node(tree, Node(Leaf, Leaf))) != Leaf
expect grow(Leaf, links, |tree| Node(Node(Leaf, Leaf), tree)) != Leaf

expect
    Rose(children) = grow(Rose([]), links, |rose| Rose([rose]))
    List.len(children) == 1

expect grow(|_| 0, links, |next| |deep| if deep then next(deep) else 1)(Bool.false) == 1

Links a : [Nil, Cons a (Links a)]

count_up : U64, U64 -> Links U64
count_up = |from, to| if from == to then Nil else Cons(from, count_up(from + 1, to))

map : Links a, (a -> b) -> Links b
map = |list, transform|
    when list is
        Nil -> Nil
        Cons(first, rest) -> Cons(transform(first), map(rest, transform))

## Some rounds leave a hole, and some pass theirs on.
evens_twice : Links U64 -> Links U64
evens_twice = |list|
    when list is
        Nil -> count_up(7, 8)
        Cons(first, rest) -> if Num.is_even(first) then Cons(first, Cons(first, evens_twice(rest))) else evens_twice(rest)

sum : Links U64, U64 -> U64
sum = |list, total|
    when list is
        Nil -> total
        Cons(first, rest) -> sum(rest, total + first)

expect sum(map(count_up(0, links), |n| n + 1), 0) == links * (links + 1) // 2
expect evens_twice(count_up(1, 5)) == Cons(2, Cons(2, Cons(4, Cons(4, Cons(7, Nil)))))

expect
    shared = count_up(0, 3)
    (map(shared, |n| n * 2), shared) == (Cons(0, Cons(2, Cons(4, Nil))), Cons(0, Cons(1, Cons(2, Nil))))
