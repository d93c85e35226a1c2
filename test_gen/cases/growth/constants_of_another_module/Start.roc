module [no_names, tally, wide, started]

no_names : Set Str
no_names = Set.empty({})

tally = { counts: Dict.empty({}), inner: { names: no_names, log: "", order: [] } }

# Too big to lie inline, so it is a cell that is built when the program runs.
wide = { a: no_names, b: no_names, c: no_names, d: no_names, e: no_names, order: [] }

# Only `squares` is a buffer that the constant keeps.
started = Started({ order: [], squares: List.map([1, 2, 3], |n| n * n), names: no_names })
