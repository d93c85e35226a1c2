# Whatever a constant is built from, its empty collections are as good as literals.
# stats: copies=0
app [main!] { pf: platform "cli" }
import pf.Stdout
import Start

pair = (Start.tally, Start.no_names)

# roc: in-place
count = |n|
    { counts, inner } = pair.0
    more = Dict.insert(counts, n, n) # verdict: in-place
    names = Set.insert(inner.names, "a") # verdict: in-place
    log = Str.concat(inner.log, Num.to_str(n)) # verdict: in-place
    others = Set.insert(pair.1, log) # verdict: in-place
    (more, names, others)

# roc: in-place
fill = |record, n|
    if n == 0 then record else fill({ record & e: Set.insert(record.e, Num.to_str(n)), order: List.append(record.order, n) }, n - 1)

# roc: in-place
fill_wide = |n| fill(Start.wide, n)

# roc: in-place
restart = |n|
    Started(state) = Start.started
    List.append(state.order, n + List.sum(state.squares)) # verdict: in-place

main! = |args|
    n = List.len(args) + 2
    Stdout.line!(Inspect.to_str(count(n)))?
    Stdout.line!(Inspect.to_str(fill_wide(n).order))?
    Stdout.line!(Inspect.to_str(restart(n)))?
    Stdout.line!(Inspect.to_str((restart(0), Set.len(Start.no_names), Set.len(Start.wide.e))))
