module []

# Sorting.

sort_with : List a, (a, a -> [LT, EQ, GT]) -> List a
sort_with = |list, order|
    goes_after = |a, b|
        when order(a, b) is
            GT -> Bool.true
            LT | EQ -> Bool.false
    List.#sort(list, goes_after)

sort_asc : List (Num a) -> List (Num a)
sort_asc = |list| List.#sort(list, |a, b| a > b)

sort_desc : List (Num a) -> List (Num a)
sort_desc = |list| List.#sort(list, |a, b| a < b)

sort_by : List a, (a -> Num b) -> List a
sort_by = |list, key| List.#sort(list, |a, b| key(a) > key(b))

# A bottom-up merge sort. Insertion sorts short runs in place; then each pass merges pairs of runs from one of two
# buffers into the other. No index depends on `goes_after` being an order, so a bad one cannot corrupt memory.
#sort : List a, (a, a -> Bool) -> List a
#sort = |list, goes_after|
    runs = sort_runs(List.#unshare(list), 1, 1, goes_after)
    if List.len(runs) <= run_length then
        runs
    else
        spare = List.concat([], runs)
        merge_passes(runs, spare, run_length, 0, goes_after)

run_length : U64
run_length = 8

# The element that began at `newest` is now at `index`, on its way down its run.
sort_runs : List a, U64, U64, (a, a -> Bool) -> List a
sort_runs = |list, newest, index, goes_after|
    below = previous(index)
    if newest >= List.len(list) then
        list
    else if index % run_length > 0 and goes_after(List.#getUnsafe(list, below), List.#getUnsafe(list, index)) then
        sort_runs(List.swap(list, below, index), newest, below, goes_after)
    else
        sort_runs(list, next(newest), next(newest), goes_after)

# `source` is made of sorted runs of `width`. Those before `start` have been merged into `target`.
merge_passes : List a, List a, U64, U64, (a, a -> Bool) -> List a
merge_passes = |source, target, width, start, goes_after|
    middle = Num.min(Num.add_wrap(start, width), List.len(source))
    end = Num.min(Num.add_wrap(middle, width), List.len(source))
    if width >= List.len(source) then
        source
    else if start == end then
        merge_passes(target, source, Num.mul_wrap(width, 2), 0, goes_after)
    else
        merged = merge(source, target, { left: start, middle, right: middle, end }, goes_after)
        merge_passes(source, merged, width, end, goes_after)

# The comparison picks an index and not a branch, because on random input a branch is mispredicted half the time.
merge : List a, List a, { left : U64, middle : U64, right : U64, end : U64 }, (a, a -> Bool) -> List a
merge = |source, target, { left, middle, right, end }, goes_after|
    out = Num.add_wrap(left, Num.sub_wrap(right, middle))
    if out < end then
        from_right =
            if left < middle and right < end then
                goes_after(List.#getUnsafe(source, left), List.#getUnsafe(source, right))
            else
                left == middle
        merged = List.#setUnsafe(target, out, List.#getUnsafe(source, if from_right then right else left))
        later_left = Num.add_wrap(left, Num.from_bool(!from_right))
        later_right = Num.add_wrap(right, Num.from_bool(from_right))
        merge(source, merged, { left: later_left, middle, right: later_right, end }, goes_after)
    else
        target
