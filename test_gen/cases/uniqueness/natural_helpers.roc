# stats: copies=0
# More natural loops, which go through helpers, closures and effects. None may copy.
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

row_of = |grid, y| List.get(grid, y) ?? []
with_row = |grid, y, row| List.set(grid, y, row)

through_helpers = |n| total(List.walk(upto(n), rows(n), |grid, i| with_row(grid, i, List.set(row_of(grid, i), i, i))))

with_default = |n|
    step = |grid, i| List.get(grid, i) |> Result.with_default([]) |> List.append(i) |> |row| List.set(grid, i, row)
    total(List.walk(upto(n), rows(n), step))

computed_index = |n|
    step = |grid, i|
        row = List.get(grid, n - 1 - i) ?? []
        changed = List.set(row, 0, i)
        List.set(grid, n - 1 - i, changed)
    total(List.walk(upto(n), rows(n), step))

reads_another_row = |n|
    step = |grid, i|
        row = List.get(grid, i) ?? []
        above = List.len(List.get(grid, i // 2) ?? [])
        List.set(grid, i, List.append(row, above))
    total(List.walk(upto(n), rows(n), step))

conditional_store = |n|
    step = |grid, i|
        when List.get(grid, i) is
            Ok(row) if List.len(row) > 1 -> if i % 2 == 0 then List.set(grid, i, List.set(row, 1, i)) else grid
            _ -> grid
    total(List.walk(upto(n), rows(n), step))

crashing_default = |n|
    step = |grid, i|
        row =
            when List.get(grid, i) is
                Ok(found) -> found
                Err(_) -> crash("no such row")
        List.set(grid, i, List.walk(upto(n), row, |r, j| List.set(r, j, i + j)))
    total(List.walk(upto(n), rows(n), step))

by_replace = |n|
    step = |grid, i|
        { list, value } = List.replace(grid, i, [])
        List.set(list, i, List.append(value, i))
    total(List.walk(upto(n), rows(n), step))

old_field_after = |n|
    step = |state, i|
        next = { state & items: List.append(state.items, i) }
        { next & count: state.count + List.len(state.items) }
    List.walk(upto(n), { items: [], count: 0 }, step).count

old_record_to_a_function = |n|
    score = |state| List.len(state.items) + state.count % 3
    step = |state, i|
        items = List.append(state.items, i)
        { items, count: score(state) }
    List.walk(upto(n), { items: [], count: 0 }, step).count

sum_of_old = |n|
    step = |(list, sum), i| (List.set(list, i, i), sum + List.sum(list))
    List.walk(upto(n), (zeros(n), 0), step).1

branch_on_old = |n|
    step = |list, i|
        changed = List.set(list, i, i + 1)
        when List.get(list, i // 2) is
            Ok(0) -> changed
            Ok(old) -> List.append(changed, old)
            Err(_) -> changed
    List.sum(List.walk(upto(n), zeros(n), step))

read_after_a_branch = |n|
    step = |(list, sum), i|
        changed = if i % 2 == 0 then List.set(list, i, i + 1) else List.append(list, 1)
        (changed, sum + (List.get(list, i) ?? 0) + List.len(list))
    List.walk(upto(n), (zeros(n), 0), step).1

bump : List U64, U64 -> List U64
bump = |list, i| if i == 0 then list else bump(List.update(list, i, |x| x + 1), i - 1)

read_after_a_call = |n|
    step = |(list, sum), i|
        changed = bump(list, i)
        (changed, sum + (List.get(list, 1) ?? 0))
    List.walk(upto(n), (zeros(n), 0), step).1

handlers = |n|
    table = Dict.from_list([(0, |s| { s & log: List.append(s.log, 1) }), (1, |s| { s & log: List.set(s.log, 0, n) })])
    step = |state, i| (Dict.get(table, i % 2) ?? |s| s)(state)
    List.sum(List.walk(upto(n), { log: [], name: "" }, step).log)

continuations : List U64, U64, (List U64 -> U64) -> U64
continuations = |list, left, done|
    if left == 0 then done(list) else continuations(List.append(list, left), left - 1, |later| done(List.append(later, 1)))

thunk = |n|
    step = |list, i|
        finish = |x| List.append(list, x)
        if i % 2 == 0 then finish(i) else finish(1)
    List.sum(List.walk(upto(n), [], step))

state_monad = |n|
    then_do = |first, second| |s| second(first(s))
    program = List.walk(upto(n), |s| s, |so_far, i| then_do(so_far, |s| List.append(s, i)))
    List.sum(program([]))

backtrack : List U64, U64, U64 -> (List U64, U64)
backtrack = |board, at, found|
    if at == 5 then
        (board, found + List.sum(board))
    else
        List.walk([1, 2], (board, found), |(b, f), v|
            (deeper, more) = backtrack(List.set(b, at, v), at + 1, f)
            (List.set(deeper, at, 0), more))

partition = |n|
    split = List.walk(upto(n), { even: [], odd: [] }, |s, i| if i % 2 == 0 then { s & even: List.append(s.even, i) } else { s & odd: List.append(s.odd, i) })
    List.len(split.even) + List.sum(split.odd)

until = |n|
    List.sum(List.walk_until(upto(n), [], |acc, i| if List.len(acc) > 30 then Break(acc) else Continue(List.append(acc, i))))

nested_dicts = |n|
    step = |outer, i|
        inner = Dict.get(outer, i % 2) ?? Dict.empty({})
        Dict.insert(outer, i % 2, Dict.insert(inner, i, i))
    List.walk(upto(n), Dict.empty({}), step) |> Dict.values |> List.map(Dict.len) |> List.sum

accounts = |n|
    step = |bank, i|
        account = Dict.get(bank.accounts, "a") ? |_| Unknown
        changed = { account & history: List.append(account.history, i), balance: account.balance + i }
        Ok({ bank & accounts: Dict.insert(bank.accounts, "a", changed) })
    when List.walk_try(upto(n), { accounts: Dict.single("a", { history: [], balance: 0 }), name: "" }, step) is
        Ok(bank) -> Dict.values(bank.accounts) |> List.map(.history) |> total
        Err(_) -> 0

sort_and_filter = |n|
    step = |list, i| list |> List.append(i * 7 % 11) |> List.sort_asc |> List.keep_if(|x| x != 3) |> List.reverse |> List.map(|x| x + 1)
    List.sum(List.walk(upto(n), [], step))

two_rows = |n|
    step = |(previous, current), i|
        filled = List.walk(upto(n), current, |row, j| List.set(row, j, (List.get(previous, j) ?? 0) + i))
        (filled, previous)
    List.sum(List.walk(upto(n), (zeros(n), zeros(n)), step).0)

two_at_once = |n|
    step = |pegs, i|
        from = List.get(pegs, i % 3) ?? []
        to = List.get(pegs, (i + 1) % 3) ?? []
        pegs |> List.set(i % 3, List.append(from, 1)) |> List.set((i + 1) % 3, List.append(to, 2))
    total(List.walk(upto(n), rows(n), step))

printing! : List (List U64), U64 => Result U64 _
printing! = |grid, left|
    if left == 0 then
        Ok(total(grid))
    else
        row = List.get(grid, left)?
        changed = List.append(row, left)
        Stdout.write!("${Num.to_str(List.len(row))} ")?
        printing!(List.set(grid, left, changed), left - 1)

main! = |args|
    n = 40 + List.len(args)
    results = [
        through_helpers(n), with_default(n), computed_index(n), reads_another_row(n), conditional_store(n),
        crashing_default(n), by_replace(n), old_field_after(n), old_record_to_a_function(n), sum_of_old(n),
        branch_on_old(n), read_after_a_branch(n), read_after_a_call(n), handlers(n), continuations([], n, List.sum),
        thunk(n), state_monad(n), backtrack(zeros(n), 0, 0).1, partition(n), until(n), nested_dicts(n), accounts(n),
        sort_and_filter(n), two_rows(n), two_at_once(n), printing!(rows(n), 3)?,
    ]
    Stdout.line!(Inspect.to_str(results))
