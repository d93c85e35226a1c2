# Derived abilities on recursive, empty and opaque types.
module []

Tree := [Leaf, Node (List Tree) Str] implements [Eq, Hash, Inspect]

tree = |text| @Tree(Node([@Tree(Leaf), @Tree(Node([], text))], "root"))

expect tree("a") == tree("a") and tree("a") != tree("b")
expect Set.len(Set.from_list([tree("a"), tree("b"), tree("a")])) == 2
expect Inspect.to_str(@Tree(Node([@Tree(Leaf)], "x"))) == "(@Tree (Node [(@Tree Leaf)] \"x\"))"

# Long chains compare in constant stack, wherever their link is.
Snoc : [Start, Snoc Snoc U32]

snoc : Snoc, U32 -> Snoc
snoc = |before, n| if n == 0 then before else snoc(Snoc(before, n), n - 1)

expect snoc(Start, 200_000) == snoc(Start, 200_000)

Folded := Str implements [Eq { is_eq: same }, Hash { hash: digest }, Inspect { to_inspector: show }]

same = |@Folded(a), @Folded(b)| Str.caseless_ascii_equals(a, b)
digest = |hasher, @Folded(text)| Hash.hash(hasher, Str.with_ascii_lowercased(text))
show = |@Folded(text)| Inspect.list(Str.split_on(text, " "), List.walk, Inspect.to_inspector)

Outer := { inner : [Some Folded, None] } implements [Eq, Hash, Inspect]

outer = |text| @Outer({ inner: Some(@Folded(text)) })

expect Box.box([outer("a")]) == Box.box([outer("A")])
expect Dict.single((outer("key"), 1), 5) |> Dict.get((outer("KEY"), 1)) == Ok(5)
expect Inspect.to_str(outer("a b")) == "(@Outer {inner: (Some [\"a\", \"b\"])})"

# Inside a Dict, values go through the formatter.
Hidden := U8

expect
    value = { list: [(1u8, Bool.true)], outer: outer("a"), hidden: @Hidden(1), box: Box.box(1), unit: {}, tag: Plain }
    Inspect.to_str(Dict.single(1, value)) == "{1: ${Inspect.to_str(value)}}"

expect Inspect.to_str(([], {}, Ok(1), Dict.empty({}))) == "([], {}, (Ok 1), {})"
expect [] == [] and {} == {} and Only == Only and (Bool.true, Bool.false) != (Bool.true, Bool.true)

certain : U8 -> Result U8 []
certain = |n| Ok(n)

expect certain(1) == certain(1) and Inspect.to_str(certain(1)) == "(Ok 1)"
expect Set.len(Set.from_list([certain(1), certain(2), certain(1)])) == 2
expect Set.len(Set.from_list([(-1i8, -1i128, 0.5dec), (-1, -1, 0.5), (-1, 1, 0.5)])) == 2
