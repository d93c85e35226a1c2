# Lists and strings grow at either end, in any order, with few moves and no copies.
# stats: copies=0 allocated_bytes<=60000000
app [main!] { pf: platform "cli" }

import pf.Stdout

repeat = |state, times, step| if times == 0 then state else repeat(step(state, times), times - 1, step)

cons = |first, rest| List.concat([first], rest)

main! = |_|
    n = 100_000u64
    deque = repeat([], n, |list, i| List.append(List.prepend(list, i), i))
    queue = repeat(List.repeat(0, 1000), n, |list, i| List.drop_last(List.prepend(list, i), 1))
    names = repeat([], n, |list, i| cons(Num.to_str(i), list))
    digits = repeat("", n, |text, i| Str.concat(Num.to_str(i % 10), text))
    prefixed = repeat("", n, |text, _| Str.with_prefix(text, "a prefix too long to be inline"))
    nested = repeat("x", n, |text, _| "(${text})")
    Stdout.line!(Inspect.to_str((List.sum(deque), List.take_first(queue, 2), List.last(names))))?
    Stdout.line!(Inspect.to_str(List.map([digits, prefixed, nested], Str.count_utf8_bytes)))
