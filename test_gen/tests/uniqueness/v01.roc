Tree := [Leaf, Node(Tree, List(U64), Tree)].{
    size : Tree -> U64
    size = |tree| match tree {
        Leaf => 0
        Node(left, _, right) => left.size() + 1 + right.size()
    }

    graft : Tree, List(U64), Tree -> Tree
    graft = |left, items, right| if left.size() + right.size() < 12 Node(left, items, right) else left

    change_at : Tree, U64, (List(U64) -> List(U64)) -> Tree
    change_at = |tree, path, change| match tree {
        Leaf => Node(Leaf, change([]), Leaf)
        Node(left, items, right) if path == 0 => Node(left, change(items), right)
        Node(left, items, right) if path % 2 == 0 => Node(left.change_at(path // 2, change), items, right)
        Node(left, items, right) => Node(left, items, right.change_at(path // 2, change))
    }

    rotate : Tree -> Tree
    rotate = |tree| match tree {
        Node(Node(a, x, b), y, c) => Node(a, x, Node(b, y, c))
        _ => tree
    }

    items_or : Tree, List(U64) -> List(U64)
    items_or = |tree, otherwise| match tree {
        Leaf => otherwise
        Node(_, items, _) => items
    }
}

World : { items : List(U64), rows : List(List(U64)), name : Str, turn : U64 }

world : List(U64), List(List(U64)), Str, U64 -> World
world = |items, rows, name, turn| { items, rows, name, turn }

none : () -> List(U64)
none = || []

succeed : List(U64) -> Try(List(U64), [OutOfBounds])
succeed = |items| Ok(items)

closure : (U64 -> List(U64)) -> (U64 -> List(U64))
closure = |function| function

upto : U64 -> List(U64)
upto = |n| List.from_iter((0..<n).iter())

digits : U64 -> Str
digits = |n| n.to_str().repeat(9 * (n % 4))

kept : List(U64)
kept = upto(4).map(|n| n * 3)

change_last : List(a), (a -> a) -> List(a)
change_last = |stack, change| match stack {
    [.. as rest, top] => rest.append(change(top))
    [] => stack
}

repeat : a, U64, (a, U64 -> a) -> a
repeat = |state, times, step| if times == 0 state else repeat(step(state, times), times - 1, step)

unwind : a, U64, (a, U64 -> a) -> a
unwind = |state, times, step| if times == 0 state else step(unwind(state, times - 1, step), times)

# Being recursive, this is never inlined, so the optimiser cannot see through it.
later : a, U64 -> a
later = |value, times| if times == 0 value else later(value, times - 1)
