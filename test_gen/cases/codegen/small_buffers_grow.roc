# Lists of several kinds of element grow one at a time, past the largest small block: unique, shared, and as a queue.
app [main!] { pf: platform "cli" }

import pf.Stdout

grow = |count, make|
    step = |{ unique, queue, sizes }, i|
        longer = List.append(unique, make(i))
        branch = List.append(longer, make(0))
        moved = List.append(if i % 3 == 2 then List.drop_first(queue, 1) else queue, make(i))
        is_sound = List.drop_last(branch, 1) == longer and List.last(branch) == Ok(make(0)) and List.ends_with(longer, moved)
        { unique: longer, queue: moved, sizes: if is_sound then sizes + List.len(branch) else crash("a list has changed") }
    indices = List.range({ start: At(0), end: Before(count) })
    { unique: all, sizes: total } = List.walk(indices, { unique: [], queue: [], sizes: 0 }, step)
    (all == List.map(indices, make), total)

main! = |args|
    count = 599 + List.len(args)
    results = [
        grow(count, Num.to_u8),
        grow(count, |i| (Num.to_u8(i), Num.to_u8(i // 2), Num.to_u8(i // 3))),
        grow(count, |i| i),
        grow(count, |i| "a text that needs a buffer: ${Num.to_str(i)}"),
        grow(count, |i| [i, i]),
        grow(count, |_| {}),
    ]
    Stdout.line!(Inspect.to_str(results))
