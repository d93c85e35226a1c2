Tree : [Leaf, Node Tree (List U64) Tree]

World : { items : List U64, rows : List (List U64), name : Str, turn : U64 }

upto : U64 -> List U64
upto = |n| List.range({ start: At(0), end: Before(n) })

digits : U64 -> Str
digits = |n| Str.repeat(Num.to_str(n), 9 * (n % 4))

kept : List U64
kept = List.map(upto(4), |n| n * 3)

size : Tree -> U64
size = |tree|
    when tree is
        Leaf -> 0
        Node(left, _, right) -> size(left) + 1 + size(right)

graft : Tree, List U64, Tree -> Tree
graft = |left, items, right| if size(left) + size(right) < 12 then Node(left, items, right) else left

change_at : Tree, U64, (List U64 -> List U64) -> Tree
change_at = |tree, path, change|
    when tree is
        Leaf -> Node(Leaf, change([]), Leaf)
        Node(left, items, right) if path == 0 -> Node(left, change(items), right)
        Node(left, items, right) if path % 2 == 0 -> Node(change_at(left, path // 2, change), items, right)
        Node(left, items, right) -> Node(left, items, change_at(right, path // 2, change))

rotate : Tree -> Tree
rotate = |tree|
    when tree is
        Node(Node(a, x, b), y, c) -> Node(a, x, Node(b, y, c))
        _ -> tree

left_of : Tree -> Tree
left_of = |tree|
    when tree is
        Leaf -> Leaf
        Node(left, _, _) -> left

items_of : Tree, List U64 -> List U64
items_of = |tree, otherwise|
    when tree is
        Leaf -> otherwise
        Node(_, items, _) -> items

change_last : List a, (a -> a) -> List a
change_last = |stack, change|
    when stack is
        [.. as rest, top] -> List.append(rest, change(top))
        [] -> stack

keep_row : List (List U64), U64, (List U64 -> List U64) -> List (List U64)
keep_row = |rows, index, change|
    row = List.get(rows, index) ?? []
    List.append(List.map(rows, change), row)

keep_items : Tree, (List U64 -> List U64) -> Tree
keep_items = |tree, change|
    items = items_of(tree, [])
    Node(change_at(tree, 0, change), items, Leaf)

peek_back : List (List U64), U64, (List U64 -> List U64) -> List (List U64)
peek_back = |rows, index, change|
    when List.get(rows, index) is
        Err(_) -> rows
        Ok(row) ->
            changed = change(row)
            List.set(rows, index, List.append(changed, List.len(List.get(rows, List.len(changed) % 1) ?? [])))

repeat : a, U64, (a, U64 -> a) -> a
repeat = |state, times, step| if times == 0 then state else repeat(step(state, times), times - 1, step)

unwind : a, U64, (a, U64 -> a) -> a
unwind = |state, times, step| if times == 0 then state else step(unwind(state, times - 1, step), times)

exchange : a, a, U64, (a -> a) -> (a, a)
exchange = |first, second, times, step| if times == 0 then (first, second) else exchange(second, step(first), times - 1, step)

halfway : a, U64, (a -> a) -> (a, a)
halfway = |state, times, step| if times == 0 then (state, state) else halfway(step(state), times - 1, step)

# Being recursive, this is never inlined, so the optimiser cannot see through it.
later : a, U64 -> a
later = |value, times| if times == 0 then value else later(value, times - 1)
