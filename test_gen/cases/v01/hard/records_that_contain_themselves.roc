Node := { value : U8, next ?: Node }

Menu := { title : Str, entries : List(Menu), open : () -> Str }

Lazy := { head : U64, tail : () -> Lazy }

Odd := { rest : List(Even) }

Even := { rest : List(Odd), boxed : Try(Box(Even), [None]) }

Never := { again : Never }

ignore : List(Never) -> U64
ignore = |nevers| nevers.len()

total : Node -> U8
total = |node| node.value + (node.?next.map_ok(total) ?? 0)

titles : Menu -> List(Str)
titles = |menu| menu.entries.fold([(menu.open)()], |seen, entry| seen.concat(titles(entry)))

from : U64 -> Lazy
from = |n| { head: n, tail: || from(n + 1) }

even : Even
even = { rest: [{ rest: [] }], boxed: Ok(Box.box({ rest: [], boxed: Err(None) })) }

expect total({ value: 1, next: { value: 2, next: { value: 3 } } }) == 6
expect titles({ title: "a", open: || "A", entries: [{ title: "b", open: || "B", entries: [] }] }) == ["A", "B"]
expect ((from(5).tail)().tail)().head == 7
expect Str.inspect(even) == "{ boxed: Ok(Box({ boxed: Err(None), rest: [] })), rest: [{ rest: [] }] }"
expect ignore([]) == 0
