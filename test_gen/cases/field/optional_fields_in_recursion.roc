module []

Style : { name : Str, width ?? U8 }

width_of : Style -> U8
width_of = |{ width ?? 1 }| width

# The body ties the two records together, and passes them back the other way round.
swapped : U8, Style, Style -> U8
swapped = |turns, a, b| if turns == 0 then width_of(if a.name == "a" then a else b) else swapped(turns - 1, b, a)

# Its caller gives the field, and its own call leaves it out.
first_step = |{ steps, size ?? 1 }| if steps == 0 then 0 else size + first_step({ steps: steps - 1 })

ping = |{ n, label ?? "ping" }| if n == 0 then label else pong({ n: n - 1, label: "from ping" })
pong = |{ n, label ?? "pong" }| if n == 0 then label else ping({ n: n - 1 })

expect swapped(3, { name: "a", width: 2 }, { name: "b", width: 3 }) == 2
expect swapped(2, { name: "a" }, { name: "b" }) == 1
expect first_step({ steps: 3, size: 10 }) == 12
expect [ping({ n: 1 }), ping({ n: 2, label: "x" }), pong({ n: 0 })] == ["from ping", "ping", "pong"]
