# stats: leaked=0
# Slices and results that are only read have no count of their own, also where their list is updated or dies meanwhile.
app [main!] { pf: platform "cli" }

import pf.Stdout

text = |i| "a text that needs a buffer: ${Num.to_str(i)}"

bytes_in = |words, total|
    when words is
        [] -> total
        [word, .. as rest] -> bytes_in(if Str.ends_with(word, "3") then List.drop_first(rest, 1) else rest, total + Str.count_utf8_bytes(word))

agreeing = |old, new, i|
    when (List.get(old, i), List.get(new, i)) is
        (Ok(a), Ok(b)) if a == b -> agreeing(old, new, i + 1)
        _ -> i

size_of = |found, depth|
    if depth == 0 then Result.map_ok(found, Str.count_utf8_bytes) ?? 0 else size_of(found, depth - 1) + size_of(found, 0)

overwritten = |words, i|
    old = List.get(words, i)
    changed = List.set(words, i, "short")
    size_of(old, i) + bytes_in(changed, 0)

main! = |args|
    n = 9 + List.len(args)
    make = |count| List.map(List.range({ start: At(0), end: Before(count) }), text)
    words = make(n)
    results = [bytes_in(words, 0), agreeing(words, List.set(words, 7, ""), 0), overwritten(make(n), 2), overwritten(words, n)]
    Stdout.line!(Inspect.to_str(results))
