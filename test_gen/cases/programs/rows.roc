# One function on records, tuples and unions of different widths.
module []

bump = |record| { record & count: record.count + 1 }

expect bump({ count: 1 }) == { count: 2 }
expect bump({ a: "first", count: 1u8, z: [1] }) == { a: "first", count: 2, z: [1] }

third = |tuple| tuple.2

expect (third((1, "b", "c")), third(("a", 2, 3, 4))) == ("c", 3)

keep_second : (a, b)rest -> ((a, b)rest, b)
keep_second = |tuple| (tuple, tuple.1)

expect keep_second((1, "b", [3])) == ((1, "b", [3]), "b")

or_else = |tag|
    when tag is
        Middle -> Replaced
        other -> other

expect List.map([Aardvark(1), Middle, Zebra("z")], or_else) == [Aardvark(1), Replaced, Zebra("z")]

# An open recursive union, extended differently by each caller.
depth = |tree|
    when tree is
        Wrap(inner) -> 1 + depth(inner)
        _ -> 0

expect depth(Wrap(Wrap(A))) == 2 and depth(Wrap(Z("z", Wrap(B)))) == 1

options : { size ?? U8, name : Str, tags ?? List Str } -> Str
options = |{ size ?? 3, name, tags ?? [] }| Str.join_with(List.append(tags, name), Num.to_str(size))

forward = |given| options(given)

expect [forward({ name: "n" }), forward({ name: "n", tags: ["t"] }), forward({ size: 1, name: "n", tags: ["t"] })] == ["n", "t3n", "t1n"]

Tagged phantom := U8 implements [Eq]

retag : Tagged a -> Tagged b
retag = |@Tagged(n)| @Tagged(n)

expect retag(retag(@Tagged(1))) == @Tagged(1)

# Two opaque types that hold each other.
Even := [Zero, AfterOdd Odd] implements [Eq, Inspect]
Odd := [AfterEven Even] implements [Eq, Inspect]

two = @Even(AfterOdd(@Odd(AfterEven(@Even(Zero)))))

expect two != @Even(Zero) and Inspect.to_str(two) == "(@Even (AfterOdd (@Odd (AfterEven (@Even Zero)))))"
