module []

# Folds, which take a list apart element by element.

walk : List elem, state, (state, elem -> state) -> state
walk = |list, state, step| List.walk_from(list, 0, state, step)

walk_from : List elem, U64, state, (state, elem -> state) -> state
walk_from = |list, index, state, step|
    if index < List.len(list) then
        (rest, elem) = List.#takeIfUnique(list, index)
        List.walk_from(rest, next(index), step(state, elem), step)
    else
        state

walk_backwards : List elem, state, (state, elem -> state) -> state
walk_backwards = |list, state, step| walk_below(list, List.len(list), state, step)

walk_below : List elem, U64, state, (state, elem -> state) -> state
walk_below = |list, end, state, step|
    if end > 0 then
        (rest, elem) = List.#takeIfUnique(list, previous(end))
        walk_below(rest, previous(end), step(state, elem), step)
    else
        state

#foldRev : List elem, state, (elem, state -> state) -> state
#foldRev = |list, initial, step| List.walk_backwards(list, initial, |state, elem| step(elem, state))

walk_with_index : List elem, state, (state, elem, U64 -> state) -> state
walk_with_index = |list, initial, step|
    List.walk(list, (initial, 0), |(state, index), elem| (step(state, elem, index), next(index))).0

walk_until : List elem, state, (state, elem -> [Continue state, Break state]) -> state
walk_until = |list, state, step| List.walk_from_until(list, 0, state, step)

walk_from_until : List elem, U64, state, (state, elem -> [Continue state, Break state]) -> state
walk_from_until = |list, start, initial, step|
    visit_until(list, start, next, initial, |state, elem, _| step(state, elem))

walk_with_index_until : List elem, state, (state, elem, U64 -> [Continue state, Break state]) -> state
walk_with_index_until = |list, initial, step| visit_until(list, 0, next, initial, step)

walk_backwards_until : List elem, state, (state, elem -> [Continue state, Break state]) -> state
walk_backwards_until = |list, initial, step|
    visit_until(list, previous(List.len(list)), previous, initial, |state, elem, _| step(state, elem))

# Going backwards, it ends when the index wraps.
visit_until : List elem, U64, (U64 -> U64), state, (state, elem, U64 -> [Continue state, Break state]) -> state
visit_until = |list, index, advance, state, step|
    if index < List.len(list) then
        (rest, elem) = List.#takeIfUnique(list, index)
        when step(state, elem, index) is
            Continue(later) -> visit_until(rest, advance(index), advance, later, step)
            Break(final) -> final
    else
        state

walk_try : List elem, state, (state, elem -> Result state err) -> Result state err
walk_try = |list, state, step| walk_try_from(list, 0, state, step)

walk_try_from : List elem, U64, state, (state, elem -> Result state err) -> Result state err
walk_try_from = |list, index, state, step|
    if index < List.len(list) then
        (rest, elem) = List.#takeIfUnique(list, index)
        walk_try_from(rest, next(index), step(state, elem)?, step)
    else
        Ok(state)

sum : List (Num a) -> Num a
sum = |list| List.walk(list, 0, |total, n| total + n)

product : List (Num a) -> Num a
product = |list| List.walk(list, 1, |total, n| total * n)

count_if : List a, (a -> Bool) -> U64
count_if = |list, test| List.walk(list, 0, |count, elem| if test(elem) then next(count) else count)

min : List (Num a) -> Result (Num a) [ListWasEmpty]
min = |list| extreme(list, |least, n| Num.min(n, least))

max : List (Num a) -> Result (Num a) [ListWasEmpty]
max = |list| extreme(list, |greatest, n| Num.max(n, greatest))

extreme : List (Num a), (Num a, Num a -> Num a) -> Result (Num a) [ListWasEmpty]
extreme = |list, choose|
    (found, best) = List.walk(list, (Bool.false, 0), |(seen, so_far), n| (Bool.true, if seen then choose(so_far, n) else n))
    if found then Ok(best) else Err(ListWasEmpty)

group_by : List a, (a -> k) -> Dict k (List a) where k implements Hash & Eq
group_by = |list, key|
    add = |groups, elem| Dict.update(groups, key(elem), |group| Ok(List.append(group ?? [], elem)))
    List.walk(list, Dict.empty({}), add)

# Effects

walk! : List elem, state, (state, elem => state) => state
walk! = |list, state, step!| walk_from!(list, 0, state, step!)

walk_from! : List elem, U64, state, (state, elem => state) => state
walk_from! = |list, index, state, step!|
    if index < List.len(list) then
        (rest, elem) = List.#takeIfUnique(list, index)
        walk_from!(rest, next(index), step!(state, elem), step!)
    else
        state

walk_try! : List elem, state, (state, elem => Result state err) => Result state err
walk_try! = |list, state, step!| walk_try_from!(list, 0, state, step!)

walk_try_from! : List elem, U64, state, (state, elem => Result state err) => Result state err
walk_try_from! = |list, index, state, step!|
    if index < List.len(list) then
        (rest, elem) = List.#takeIfUnique(list, index)
        walk_try_from!(rest, next(index), step!(state, elem)?, step!)
    else
        Ok(state)

for_each! : List a, (a => {}) => {}
for_each! = |list, action!| List.walk!(list, {}, |_, elem| action!(elem))

for_each_try! : List a, (a => Result {} err) => Result {} err
for_each_try! = |list, action!| List.walk_try!(list, {}, |_, elem| action!(elem))

map_try! : List elem, (elem => Result ok err) => Result (List ok) err
map_try! = |list, transform!|
    walk_try_from!(list, 0, List.with_capacity(List.len(list)), |done, elem| Ok(List.append(done, transform!(elem)?)))

keep_if_try! : List a, (a => Result Bool err) => Result (List a) err
keep_if_try! = |list, test!|
    List.walk_try!(list, [], |kept, elem| Ok(if test!(elem)? then List.append(kept, elem) else kept))
