# stats: copies=0
# Each function updates in a loop, written the way that comes naturally. None may copy.
app [main!] { pf: platform "cli" }

import pf.Stdout

upto : U64 -> List U64
upto = |n| List.range({ start: At(0), end: Before(n) })

zeros : U64 -> List U64
zeros = |n| List.repeat(0, n)

rows : U64 -> List (List U64)
rows = |n| List.map(upto(n), |_| zeros(n))

total : List (List U64) -> U64
total = |grid| List.sum(List.map(grid, List.sum))

read_after_set = |n|
    step = |(list, sum), i|
        changed = List.set(list, i, i + 1)
        (changed, sum + (List.get(list, i // 2) ?? 0))
    List.walk(upto(n), (zeros(n), 0), step).1

fallible_read_after_set = |n|
    step = |(list, sum), i|
        changed = List.set(list, i, i + 1)
        old = List.get(list, i // 2)?
        Ok((changed, sum + old + List.len(list)))
    (List.walk_try(upto(n), (zeros(n), 0), step) ?? ([], 0)).1

swap_by_hand = |n|
    step = |list, i|
        list |> List.set(i, List.get(list, n - 1 - i) ?? 0) |> List.set(n - 1 - i, List.get(list, i) ?? 0)
    List.walk(upto(n // 2), upto(n), step) |> List.first |> Result.with_default(0)

grid_get_set = |n|
    step = |grid, i|
        row = List.get(grid, i) ?? []
        List.set(grid, i, List.set(row, i, i))
    total(List.walk(upto(n), rows(n), step))

grid_when = |n|
    step = |grid, i|
        when List.get(grid, i) is
            Ok(row) -> List.set(grid, i, List.append(row, i))
            Err(_) -> grid
    total(List.walk(upto(n), rows(n), step))

grid_try = |n|
    step = |grid, i|
        row = List.get(grid, i)?
        cell = List.get(row, i)?
        Ok(List.set(grid, i, List.set(row, i, cell + 1)))
    total(List.walk_try(upto(n), rows(n), step) ?? [])

grid_in_record = |n|
    step = |world, i|
        row = List.get(world.cells, i) ?? []
        { world & cells: List.set(world.cells, i, List.set(row, 0, world.turn)), turn: world.turn + 1 }
    total(List.walk(upto(n), { cells: rows(n), turn: 0 }, step).cells)

cube = |n|
    step = |planes, i|
        plane = List.get(planes, i % 3) ?? []
        row = List.get(plane, i) ?? []
        List.set(planes, i % 3, List.set(plane, i, List.set(row, i, 1)))
    List.walk(upto(n), [rows(n), rows(n), rows(n)], step) |> List.map(total) |> List.sum

records_in_list = |n|
    step = |players, i|
        when List.get(players, i % 2) is
            Ok(player) -> List.set(players, i % 2, { player & cards: List.append(player.cards, i), score: player.score + 1 })
            Err(_) -> players
    List.walk(upto(n), List.map(upto(2), |score| { cards: zeros(n), score }), step) |> List.map(.cards) |> total

dict_get_insert = |n|
    step = |groups, i|
        members = Dict.get(groups, i % 3) ?? []
        Dict.insert(groups, i % 3, List.append(members, i))
    List.walk(upto(n), Dict.empty({}), step) |> Dict.values |> total

dict_when_insert = |n|
    step = |groups, i|
        key = Num.to_str(i % 3)
        when Dict.get(groups, key) is
            Ok(members) -> Dict.insert(groups, key, List.append(members, i))
            Err(KeyNotFound) -> Dict.insert(groups, key, [i])
    List.walk(upto(n), Dict.empty({}), step) |> Dict.values |> total

dict_of_sets = |n|
    add = |found, i| Ok(Set.insert(found ?? Set.empty({}), i))
    edges = List.walk(upto(n), Dict.empty({}), |dict, i| Dict.update(dict, i % 3, |found| add(found, i)))
    Dict.walk(edges, 0, |sum, _, set| sum + Set.len(set))

set_then_ask = |n|
    step = |{ seen, fresh }, i|
        later = Set.insert(seen, i // 2)
        { seen: later, fresh: if Set.contains(seen, i // 2) then fresh else fresh + 1 }
    List.walk(upto(n), { seen: Set.empty({}), fresh: 0 }, step).fresh

dict_then_ask = |n|
    step = |(counts, sum), i|
        later = Dict.insert(counts, i % 7, i)
        (later, sum + (Dict.get(counts, i % 7) ?? 0) + Dict.len(counts))
    List.walk(upto(n), (Dict.empty({}), 0), step).1

fib_memo : U64, Dict U64 U64 -> (U64, Dict U64 U64)
fib_memo = |n, memo|
    when Dict.get(memo, n) is
        Ok(known) -> (known, memo)
        Err(_) if n < 2 -> (n, memo)
        Err(_) ->
            (a, with_a) = fib_memo(n - 1, memo)
            (b, with_b) = fib_memo(n - 2, with_a)
            ((a + b) % 1000, Dict.insert(with_b, n, (a + b) % 1000))

stack_machine : List U64, U64 -> U64
stack_machine = |stack, fuel|
    when stack is
        _ if fuel == 0 -> List.sum(stack)
        [.. as rest, a, b] if fuel % 3 == 0 -> stack_machine(List.append(rest, (a + b) % 100), fuel - 1)
        _ -> stack_machine(List.append(stack, fuel), fuel - 1)

pop : List a -> Result (List a, a) [Empty]
pop = |stack|
    top = List.last(stack) ? |_| Empty
    Ok((List.drop_last(stack, 1), top))

stack_of_lists = |n|
    step = |stack, i|
        (rest, top) = pop(stack)?
        Ok(List.append(rest, List.append(top, i)))
    total(List.walk_try(upto(n), rows(3), step) ?? [])

stack_of_lists_by_pattern = |n|
    step = |stack, i|
        when stack is
            [.. as rest, top] -> List.append(rest, List.append(top, i))
            [] -> stack
    total(List.walk(upto(n), rows(3), step))

queue : List U64, U64, U64 -> U64
queue = |waiting, left, sum|
    when waiting is
        [first, .. as rest] if left > 0 -> queue(List.append(rest, first + 1), left - 1, sum + first)
        _ -> sum

Heap := { items : List U64 }

heap_push : Heap, U64 -> Heap
heap_push = |@Heap({ items }), item| @Heap({ items: sift(List.append(items, item), List.len(items)) })

sift : List U64, U64 -> List U64
sift = |items, at|
    parent = Num.sub_saturated(at, 1) // 2
    if (List.get(items, at) ?? 0) < (List.get(items, parent) ?? 0) then sift(List.swap(items, at, parent), parent) else items

heap = |n|
    @Heap({ items }) = List.walk(upto(n), @Heap({ items: [] }), |h, i| heap_push(h, (i * 37) % 11))
    List.sum(items)

find : List U64, U64 -> (List U64, U64)
find = |parents, at|
    parent = List.get(parents, at) ?? at
    if parent == at then
        (parents, at)
    else
        (shortened, root) = find(parents, parent)
        (List.set(shortened, at, root), root)

union_find = |n|
    step = |parents, i|
        (first, a) = find(parents, i)
        (second, b) = find(first, (i * 7) % n)
        List.set(second, a, b)
    List.sum(List.walk(upto(n), upto(n), step))

State : [Idle, Collecting (List U64), Done (List U64) U64]

in_a_union = |n|
    step : State, U64 -> State
    step = |state, i|
        when state is
            Idle -> Collecting([i])
            Collecting(seen) if i + 1 == n -> Done(seen, i)
            Collecting(seen) -> Collecting(List.append(seen, i))
            Done(_, _) -> state
    when List.walk(upto(n), Idle, step) is
        Done(seen, _) -> List.sum(seen)
        _ -> 0

Trie : [Node U64 (List Trie)]

insert : Trie, List U64 -> Trie
insert = |Node(count, children), path|
    when path is
        [] -> Node(count + 1, children)
        [first, .. as rest] ->
            when List.get(children, first) is
                Ok(child) -> Node(count, List.set(children, first, insert(child, rest)))
                Err(_) -> Node(count, List.append(children, insert(Node(0, []), rest)))

size : Trie -> U64
size = |Node(count, children)| List.walk(children, count, |sum, child| sum + size(child))

trie = |n| size(List.walk(upto(n), Node(0, []), |tree, i| insert(tree, [i % 2, i % 3, i % 5])))

boxed = |n|
    List.walk(upto(n), Box.box(zeros(n)), |box, i| Box.box(List.set(Box.unbox(box), i, i))) |> Box.unbox |> List.sum

map_rows = |n| total(List.walk(upto(n), rows(n), |grid, i| List.map(grid, |row| List.set(row, i, i))))

map_rows_with_index = |n|
    total(List.walk(upto(n), rows(n), |grid, i| List.map_with_index(grid, |row, y| List.set(row, i, y))))

walk_and_update_rows = |n| total(List.walk(rows(n), [], |done, row| List.append(done, List.set(row, 0, 1))))

dict_map_values = |n|
    start = Dict.from_list([(1, zeros(n)), (2, zeros(n))])
    List.walk(upto(n), start, |dict, i| Dict.map(dict, |_, row| List.set(row, i, i))) |> Dict.values |> total

interpolated = |n| Str.count_utf8_bytes(List.walk(upto(n), "", |text, i| "${text}${Num.to_str(i)}, "))

strings_in_list = |n|
    step = |lines, i| List.update(lines, i % 2, |line| Str.concat(line, "some more text"))
    List.walk(upto(n), ["", ""], step) |> Str.join_with("") |> Str.count_utf8_bytes

result_map = |n|
    step = |state, i| state |> Result.map_ok(|list| List.set(list, i, i)) |> Result.try(|list| Ok(List.append(list, i)))
    List.sum(List.walk(upto(n), Ok(zeros(n)), step) ?? [])

big_record = |n|
    step = |s, i| { s & a: List.append(s.a, i), l: List.append(s.l, List.len(s.b)), turn: s.turn + 1 }
    start = { a: [], b: zeros(1), c: "", d: "", e: "", f: "", g: "", h: "", i: "", j: "", k: "", l: [], turn: 0u64 }
    end = List.walk(upto(n), start, step)
    List.sum(end.a) + List.sum(end.l)

table = |n|
    step = |best, i|
        List.walk(upto(n), best, |row, j| List.set(row, j, Num.max(List.get(row, j) ?? 0, (List.get(row, j // 2) ?? 0) + i)))
    List.sum(List.walk(upto(8), zeros(n), step))

main! = |args|
    n = 40 + List.len(args)
    results = [
        read_after_set(n), fallible_read_after_set(n), swap_by_hand(n), grid_get_set(n), grid_when(n), grid_try(n),
        grid_in_record(n), cube(n), records_in_list(n), dict_get_insert(n), dict_when_insert(n), dict_of_sets(n),
        set_then_ask(n), dict_then_ask(n), fib_memo(n, Dict.empty({})).0, stack_machine([], n), stack_of_lists(n),
        stack_of_lists_by_pattern(n), queue(upto(4), n, 0), heap(n), union_find(n), in_a_union(n), trie(n), boxed(n),
        map_rows(n), map_rows_with_index(n), walk_and_update_rows(n), dict_map_values(n), interpolated(n),
        strings_in_list(n), result_map(n), big_record(n), table(n),
    ]
    Stdout.line!(Inspect.to_str(results))
