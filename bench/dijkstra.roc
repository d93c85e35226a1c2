app [main!] { pf: platform "cli" }
# Shortest paths in a random graph, with a binary heap in a list.

import pf.Arg exposing [Arg]
import pf.Stdout

next_seed : U64 -> U64
next_seed = |seed| (seed * 48_271) % 2_147_483_647

mix : U64, U64 -> U64
mix = |hash, value| Num.add_wrap(Num.mul_wrap(hash, 1_000_003), value)

upto : U64 -> List U64
upto = |count| List.range({ start: At(0), end: Before(count) })

generate : U64, U64, (U64 -> a) -> List a
generate = |count, first_seed, make|
    fill = |items, seed|
        if List.len(items) == count then
            items
        else
            next = next_seed(seed)
            fill(List.append(items, make(next)), next)

    fill(List.with_capacity(count), first_seed)

read_size : List Arg -> Result U64 [BadSizeArgument]
read_size = |args|
    arg = List.get(args, 1) ? |_| BadSizeArgument
    Str.to_u64(Arg.display(arg)) |> Result.map_err(|_| BadSizeArgument)

Edge : { to : U64, weight : U64 }

Entry : { cost : U64, node : U64 }

Search : { heap : List Entry, costs : List U64 }

node_count : U64
node_count = 20_000

cost_at : List Entry, U64 -> U64
cost_at = |heap, index| List.get(heap, index) |> Result.map_ok(.cost) |> Result.with_default(Num.max_u64)

sift_up : List Entry, U64 -> List Entry
sift_up = |heap, index|
    if index > 0 and cost_at(heap, index) < cost_at(heap, (index - 1) // 2) then
        sift_up(List.swap(heap, index, (index - 1) // 2), (index - 1) // 2)
    else
        heap

sift_down : List Entry, U64 -> List Entry
sift_down = |heap, index|
    left = 2 * index + 1
    child = if cost_at(heap, left + 1) < cost_at(heap, left) then left + 1 else left
    if cost_at(heap, child) < cost_at(heap, index) then sift_down(List.swap(heap, index, child), child) else heap

push : List Entry, Entry -> List Entry
push = |heap, entry| sift_up(List.append(heap, entry), List.len(heap))

pop : List Entry -> Result (Entry, List Entry) [ListWasEmpty]
pop = |heap|
    least = List.first(heap)?
    Ok((least, List.swap(heap, 0, List.len(heap) - 1) |> List.drop_last(1) |> sift_down(0)))

relax : Search, Entry -> Search
relax = |{ heap, costs }, entry|
    if entry.cost < (List.get(costs, entry.node) ?? 0) then
        { heap: push(heap, entry), costs: List.set(costs, entry.node, entry.cost) }
    else
        { heap, costs }

settle : List (List Edge), Search -> List U64
settle = |graph, { heap, costs }|
    when pop(heap) is
        Err(ListWasEmpty) -> costs
        Ok(({ cost, node }, rest)) ->
            edges = if cost > (List.get(costs, node) ?? 0) then [] else List.get(graph, node) ?? []
            settle(graph, List.walk(edges, { heap: rest, costs }, |search, edge| relax(search, { cost: cost + edge.weight, node: edge.to })))

main! : List Arg => Result {} _
main! = |args|
    rounds = read_size(args)?
    graph = generate(node_count, 42, |roll| generate(2 + roll % 7, roll + 1, |r| { to: r % node_count, weight: 1 + (r // node_count) % 100 }))
    total_from = |node|
        settle(graph, relax({ heap: [], costs: List.repeat(Num.max_u64, node_count) }, { cost: 0, node }))
        |> List.keep_if(|cost| cost != Num.max_u64)
        |> List.sum
    Stdout.line!("checksum ${Num.to_str(List.map(upto(rounds), total_from) |> List.walk(0, mix))}")
