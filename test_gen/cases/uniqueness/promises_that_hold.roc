module [add_square, push_at, push_last, extend_long_rows]

table = List.map([1, 2, 3], |n| n * n)
squares = List.set(table, 0, 0u64)

# roc: in-place
add_square = |xs| List.append(xs, List.get(squares, 2) ?? 0)

# roc: in-place
push_at : Dict k (List v), k, v -> Dict k (List v)
push_at = |groups, key, value| Dict.insert(groups, key, List.append(Dict.get(groups, key) ?? [], value))

# roc: in-place
push_last = |rows, value|
    when List.last(rows) is
        Ok(row) -> List.set(rows, List.len(rows) - 1, List.append(row, value))
        Err(_) -> rows

# roc: in-place
extend_long_rows = |rows|
    count = List.len(rows)
    List.keep_if(rows, |row| List.len(row) > 1) |> List.walk([], |done, row| List.append(done, List.append(row, count)))

expect add_square([]) == [9]
expect push_at(Dict.single("a", [1]), "a", 2) == Dict.single("a", [1, 2])
expect push_last([[1], [2]], 3) == [[1], [2, 3]]
expect extend_long_rows([[1], [2, 3]]) == [[2, 3, 2]]
