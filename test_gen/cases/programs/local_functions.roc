# Local functions and literals are generalised, and capture through one another.
module []

expect
    suffix = Str.repeat("!", 30)
    pair = |x| (x, suffix)
    both = |x| (pair(x), pair([x]))
    (both(1u8), both("a")) == (((1, suffix), ([1], suffix)), (("a", suffix), (["a"], suffix)))

expect
    n = 200
    Num.to_str(n + 55u8) == "255" and Num.to_str(n / 400f64) == "0.5" and Num.to_str(n * -1i16) == "-200"

# A closure inside a recursive function uses the function, and another member of its group.
sizes = |bonus, tree|
    node = |Node(children)| bonus + forest(children)
    forest = |children| List.map(children, |child| node(child)) |> List.sum
    node(tree)

expect sizes(2, Node([Node([]), Node([Node([])])])) == 8

# A generic local inside a generic function, each at two types.
tagged = |tag|
    with = |x| (tag, x)
    (with(1u8), with("s"))

expect (tagged(A), tagged([2])) == (((A, 1), (A, "s")), (([2], 1), ([2], "s")))

# A recursive local function escapes as a value.
counter = |limit, label|
    go = |n, text| if n >= limit then text else go(n + 1, Str.concat(text, label))
    go

expect counter(3, "ab")(1, ">") == ">abab"

# A function that returns itself inside a tag.
stream = |step|
    from = |n| Next(n, |{}| from(n + step))
    from(0)

take = |Next(n, rest), count| if count == 0 then [] else List.prepend(take(rest({}), count - 1), n)

expect take(stream(5), 4) == [0, 5, 10, 15]

Wrapped a := a -> List a

expect
    count = 2
    twice = @Wrapped(|x| List.repeat(x, count))
    run = |@Wrapped(f), x| f(x)
    (run(twice, "a"), run(twice, 1)) == (["a", "a"], [1, 1])

# The default of an optional field captures too.
expect
    fallback = Str.repeat("ab", 20)
    greet = |{ name ?? fallback }| name
    (greet({}), greet({ name: "x" }), List.map([{}], greet)) == (fallback, "x", [fallback])

expect
    first = .0
    name = .name
    (first((1, 2)), first(("a", 2, 3)), name({ name: 1, x: 2 }), name({ name: "n" })) == (1, "a", 1, "n")

# `return` leaves only the innermost lambda, from anywhere inside an expression.
expect
    inner = |x|
        y = 1 + (
            if x > 0 then
                return 100
            else
                x
        )
        y * 2
    List.map([1, -2], inner) == [100, -2]
