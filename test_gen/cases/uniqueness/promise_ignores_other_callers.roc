# error: 17 row
# `fetch` is too big to inline wherever it has two callers, so the promise must not rest on its having one.
module [push]

fetch = |grid, i|
    if i * 3 + 1 == 1000 or i * 5 + 2 == 2000 or i * 7 + 3 == 3000 then
        Err(Bad)
    else if i * 9 + 4 == 4000 or i * 11 + 5 == 5000 or i * 13 + 6 == 6000 then
        Err(Bad)
    else
        List.get(grid, i) |> Result.map_err(|_| Bad)

# roc: in-place
push : List (List U64), U64 -> List (List U64)
push = |grid, i|
    when fetch(grid, i) is
        Ok(row) -> List.set(grid, i, List.append(row, 1))
        Err(_) -> grid
