module []

# Finding elements, and comparing lists.

# The first index from `index` on whose element passes the test, or else the length.
search : List a, U64, (a -> Bool) -> U64
search = |list, index, test|
    if index < List.len(list) and !test(List.#getUnsafe(list, index)) then search(list, next(index), test) else index

# One more than the last index below `end` whose element passes the test, or else 0.
search_below : List a, U64, (a -> Bool) -> U64
search_below = |list, end, test|
    if end > 0 and !test(List.#getUnsafe(list, previous(end))) then search_below(list, previous(end), test) else end

any : List a, (a -> Bool) -> Bool
any = |list, test|
    List.walk_until(list, Bool.false, |_, elem| if test(elem) then Break(Bool.true) else Continue(Bool.false))

all : List a, (a -> Bool) -> Bool
all = |list, test| !List.any(list, |elem| !test(elem))

contains : List a, a -> Bool where a implements Eq
contains = |list, wanted|
    step = |(sought, _), elem| if elem == sought then Break((sought, Bool.true)) else Continue((sought, Bool.false))
    List.#walkUntilEqual(list, (wanted, Bool.false), step).1

# The step runs only where this fuses with what makes the list. One that exists is searched many elements at a time.
#walkUntilEqual : List a, (a, Bool), ((a, Bool), a -> [Continue (a, Bool), Break (a, Bool)]) -> (a, Bool) where a implements Eq
#walkUntilEqual = |list, (wanted, _), _| (wanted, List.#indexOf(list, 0, wanted) < List.len(list))

#indexOf : List a, U64, a -> U64 where a implements Eq
#indexOf = |list, start, wanted| search(list, start, |elem| elem == wanted)

find_first_index : List elem, (elem -> Bool) -> Result U64 [NotFound]
find_first_index = |list, test|
    index = search(list, 0, test)
    if index < List.len(list) then Ok(index) else Err(NotFound)

find_last_index : List elem, (elem -> Bool) -> Result U64 [NotFound]
find_last_index = |list, test|
    end = search_below(list, List.len(list), test)
    if end > 0 then Ok(previous(end)) else Err(NotFound)

find_first : List elem, (elem -> Bool) -> Result elem [NotFound]
find_first = |list, test|
    List.walk_until(list, Err(NotFound), |_, elem| if test(elem) then Break(Ok(elem)) else Continue(Err(NotFound)))

find_last : List elem, (elem -> Bool) -> Result elem [NotFound]
find_last = |list, test| Ok(List.#getUnsafe(list, List.find_last_index(list, test)?))

#isEq : List a, List a -> Bool where a implements Eq
#isEq = |left, right| List.len(left) == List.len(right) and List.#hasAt(left, 0, right)

starts_with : List elem, List elem -> Bool where elem implements Eq
starts_with = |list, prefix| List.len(prefix) <= List.len(list) and List.#hasAt(list, 0, prefix)

ends_with : List elem, List elem -> Bool where elem implements Eq
ends_with = |list, suffix|
    List.len(suffix) <= List.len(list) and List.#hasAt(list, Num.sub_wrap(List.len(list), List.len(suffix)), suffix)

#hasAt : List a, U64, List a -> Bool where a implements Eq
#hasAt = |list, start, part| matches_at(list, start, part, 0)

# Whether `part`, from `index` on, equals what it covers when it is laid over `list` at `start`. It must fit there.
matches_at : List a, U64, List a, U64 -> Bool where a implements Eq
matches_at = |list, start, part, index|
    if index == List.len(part) then
        Bool.true
    else if List.#getUnsafe(list, Num.add_wrap(start, index)) == List.#getUnsafe(part, index) then
        matches_at(list, start, part, next(index))
    else
        Bool.false
