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

# Runs that are sorted already, in either direction, are merged. What lies between them goes through a stable quicksort,
# which takes little time over elements that repeat. The design is that of driftsort, by Orson Peters and Lukas Bergdoll.
# No index depends on `goes_after` being an order, so a bad one cannot corrupt memory, nor cost more than n log n.
#sort : List a, (a, a -> Bool) -> List a
#sort = |list, goes_after|
    count = List.len(list)
    unique = List.#unshare(list)
    if count > few then
        grow_run(unique, List.with_capacity(count), 0, 0, count, goes_after).0
    else if run_end(unique, 1, Bool.false, goes_after) < count then
        quicksort(unique, [], 0, count, 0, Bool.false, goes_after)
    else
        unique

# Up to this many elements are sorted by insertion.
few : U64
few = 16

# Makes the run from `start` to `end` at least `wanted` long, or else takes it to the list's end, and gives its new end.
# It merges only with a run that is as long as itself, so it doubles each time.
grow_run : List a, List a, U64, U64, U64, (a, a -> Bool) -> (List a, U64)
grow_run = |list, spare, start, end, wanted, goes_after|
    length = Num.sub_wrap(end, start)
    if end == List.len(list) or length >= wanted then
        (list, end)
    else if length == 0 then
        (sorted, first_end) = next_run(list, spare, start, start, goes_after)
        grow_run(sorted, spare, start, first_end, wanted, goes_after)
    else
        (sorted, next_end) = grow_run(list, spare, end, end, length, goes_after)
        grow_run(List.#mergeRuns(sorted, spare, start, end, next_end, goes_after), spare, start, next_end, wanted, goes_after)

#mergeRuns : List a, List a, U64, U64, U64, (a, a -> Bool) -> List a
#mergeRuns = |list, spare, start, middle, end, goes_after|
    if falls_at(list, middle, goes_after) then
        List.#mergeParts(list, spare, start, Num.sub_wrap(middle, start), Num.sub_wrap(end, middle), goes_after)
    else
        List.#unshare(list)

falls_at : List a, U64, (a, a -> Bool) -> Bool
falls_at = |list, index, goes_after| goes_after(List.#getUnsafe(list, previous(index)), List.#getUnsafe(list, index))

# Makes a run at `start`, and gives its end. No run that is worth keeping has been found before `from`.
next_run : List a, List a, U64, U64, (a, a -> Bool) -> (List a, U64)
next_run = |list, spare, start, from, goes_after|
    count = List.len(list)
    falls = next(from) < count and falls_at(list, next(from), goes_after)
    end = run_end(list, Num.min(Num.add_wrap(from, 2), count), falls, goes_after)
    shortest = Num.max(2 * few, Num.shift_left_by(1, bit_length(count) // 2))
    if end < count and Num.sub_wrap(end, from) < shortest then
        next_run(list, spare, start, Num.min(Num.add_wrap(from, shortest), count), goes_after)
    else if from == start then
        (List.#reversePart(list, start, if falls then Num.sub_wrap(end, start) else 0), end)
    else
        (quicksort(list, spare, start, from, Num.mul_wrap(2, bit_length(count)), Bool.false, goes_after), from)

# A run that falls has no equal elements, so reversing it is stable.
run_end : List a, U64, Bool, (a, a -> Bool) -> U64
run_end = |list, index, falls, goes_after|
    if index < List.len(list) and falls_at(list, index, goes_after) == falls then
        run_end(list, next(index), falls, goes_after)
    else
        index

bit_length : U64 -> U8
bit_length = |n| Num.sub_wrap(64, Num.count_leading_zero_bits(n))

# After `tries` partitions it is a merge sort. If a partition finds nothing below its pivot, the next one `takes_ties`:
# it moves the elements that equal the pivot to the front, where they need no more sorting.
quicksort : List a, List a, U64, U64, U8, Bool, (a, a -> Bool) -> List a
quicksort = |list, spare, start, end, tries, takes_ties, goes_after|
    count = Num.sub_wrap(end, start)
    if count <= few then
        List.#sortFew(list, start, count, goes_after)
    else if tries == 0 then
        middle = Num.add_wrap(start, count // 2)
        front_sorted = quicksort(list, spare, start, middle, 0, Bool.false, goes_after)
        List.#mergeRuns(quicksort(front_sorted, spare, middle, end, 0, Bool.false, goes_after), spare, start, middle, end, goes_after)
    else
        goes_in_front = |elem, pivot| if takes_ties then !goes_after(elem, pivot) else goes_after(pivot, elem)
        (parted, in_front) = List.#partition(list, spare, start, count, middling(list, start, count, goes_after), goes_in_front)
        middle = Num.add_wrap(start, in_front)
        tries_left = if in_front == count then 0 else Num.sub_wrap(tries, 1)
        front_sorted = if takes_ties then parted else quicksort(parted, spare, start, middle, tries_left, Bool.false, goes_after)
        quicksort(front_sorted, spare, middle, end, tries_left, in_front == 0, goes_after)

# The index of an element that is likely to be near the median: a median of medians of about the square root of them.
middling : List a, U64, U64, (a, a -> Bool) -> U64
middling = |list, start, count, goes_after|
    if count < 8 then
        start
    else
        eighth = count // 8
        a = middling(list, start, eighth, goes_after)
        b = middling(list, Num.add_wrap(start, Num.mul_wrap(eighth, 4)), eighth, goes_after)
        c = middling(list, Num.add_wrap(start, Num.mul_wrap(eighth, 7)), eighth, goes_after)
        (x, y, z) = (List.#getUnsafe(list, a), List.#getUnsafe(list, b), List.#getUnsafe(list, c))
        (is_above_b, is_above_c, b_is_above_c) = (goes_after(x, y), goes_after(x, z), goes_after(y, z))
        if is_above_b != is_above_c then a else if b_is_above_c == is_above_b then b else c
