module []

# Fusion looks for the rows that fold, so whatever reads a whole list goes through one. What makes one never reads it back.
# A loop that hands elements to a callback gets them with `List.#takeIfUnique`, so that the callback can update them in place.
# Indices use wrapping arithmetic, which lets the optimiser see that a loop cannot crash.

next : U64 -> U64
next = |index| Num.add_wrap(index, 1)

previous : U64 -> U64
previous = |index| Num.sub_wrap(index, 1)

# Elements

single : a -> List a
single = |elem| [elem]

is_empty : List * -> Bool
is_empty = |list| List.len(list) == 0

get : List a, U64 -> Result a [OutOfBounds]
get = |list, index| if index < List.len(list) then Ok(List.#getUnsafe(list, index)) else Err(OutOfBounds)

first : List a -> Result a [ListWasEmpty]
first = |list| if List.len(list) > 0 then Ok(List.#getUnsafe(list, 0)) else Err(ListWasEmpty)

last : List a -> Result a [ListWasEmpty]
last = |list| if List.len(list) > 0 then Ok(List.#getUnsafe(list, previous(List.len(list)))) else Err(ListWasEmpty)

#getWrap : List a, U64 -> Result a [ListWasEmpty]
#getWrap = |list, index|
    if List.len(list) > 0 then Ok(List.#getUnsafe(list, index % List.len(list))) else Err(ListWasEmpty)

#prefetch : List *, U64 -> {}
#prefetch = |_, _| {}

# Changing lists

update : List a, U64, (a -> a) -> List a
update = |list, index, change| if index < List.len(list) then update_within(list, index, change) else List.#unshare(list)

update_within : List a, U64, (a -> a) -> List a
update_within = |list, index, change|
    (rest, elem) = List.#take(list, index)
    List.#setUnsafe(rest, index, change(elem))

replace : List a, U64, a -> { list : List a, value : a }
replace = |list, index, elem|
    if index < List.len(list) then
        (rest, value) = List.#take(list, index)
        { list: List.#setUnsafe(rest, index, elem), value }
    else
        { list: List.#unshare(list), value: elem }

append_if_ok : List a, Result a * -> List a
append_if_ok = |list, result|
    when result is
        Ok(elem) -> List.append(list, elem)
        Err(_) -> List.#unshare(list)

prepend_if_ok : List a, Result a * -> List a
prepend_if_ok = |list, result|
    when result is
        Ok(elem) -> List.prepend(list, elem)
        Err(_) -> List.#unshare(list)

drop_if : List a, (a -> Bool) -> List a
drop_if = |list, test| List.keep_if(list, |elem| !test(elem))

drop_at : List elem, U64 -> List elem
drop_at = |list, index|
    top = previous(List.len(list))
    if index >= List.len(list) then
        List.#unshare(list)
    else if index == 0 then
        List.#slice(list, 1, top)
    else
        List.#slice(List.#move(list, index, top), 0, top)

reverse : List a -> List a
reverse = |list| List.#reversePart(list, 0, List.len(list))

release_excess_capacity : List a -> List a
release_excess_capacity = |list| List.concat(List.with_capacity(List.len(list)), list)

#dropSwap : List a, U64 -> List a
#dropSwap = |list, index|
    top = previous(List.len(list))
    if index < List.len(list) then List.#slice(List.swap(list, index, top), 0, top) else List.#unshare(list)

#appendSublist : List a, List a, { start : U64, len : U64 } -> List a
#appendSublist = |list, source, part| List.concat(list, List.sublist(source, part))

# Changes that fail on a bad index. They leave the list alone then, so a caller who falls back on it costs no copy.

#trySet : List a, U64, a -> Result (List a) [OutOfBounds]
#trySet = |list, index, elem| if index < List.len(list) then Ok(List.#setUnsafe(list, index, elem)) else Err(OutOfBounds)

#tryUpdate : List a, U64, (a -> a) -> Result (List a) [OutOfBounds]
#tryUpdate = |list, index, change| if index < List.len(list) then Ok(update_within(list, index, change)) else Err(OutOfBounds)

#tryReplace : List a, U64, a -> Result { list : List a, prev : a } [OutOfBounds]
#tryReplace = |list, index, elem|
    if index < List.len(list) then
        (rest, prev) = List.#take(list, index)
        Ok({ list: List.#setUnsafe(rest, index, elem), prev })
    else
        Err(OutOfBounds)

#trySwap : List a, U64, U64 -> Result (List a) [OutOfBounds]
#trySwap = |list, one, other|
    if one < List.len(list) and other < List.len(list) then Ok(List.swap(list, one, other)) else Err(OutOfBounds)

#insert : List a, U64, a -> Result (List a) [OutOfBounds]
#insert = |list, index, elem| if index <= List.len(list) then Ok(insert_within(list, index, elem)) else Err(OutOfBounds)

# The element comes in at the nearer end, so that at most half of the others move.
insert_within : List a, U64, a -> List a
insert_within = |list, index, elem|
    end = List.len(list)
    if index < end // 2 then List.#move(List.prepend(list, elem), 0, index) else List.#move(List.append(list, elem), end, index)

#appendRangeWithin : List a, U64, U64 -> Result (List a) [OutOfBounds]
#appendRangeWithin = |list, start, count|
    if count == 0 or start < List.len(list) then Ok(append_own(List.reserve(list, count), start, count)) else Err(OutOfBounds)

append_own : List a, U64, U64 -> List a
append_own = |list, index, count|
    if count == 0 then list else append_own(List.#appendUnsafe(list, List.#getUnsafe(list, index)), next(index), previous(count))

#copyRangeWithin : List a, U64, U64, U64 -> Result (List a) [OutOfBounds]
#copyRangeWithin = |list, to, from, count|
    if count == 0 or (count <= List.len(list) and Num.max(to, from) <= Num.sub_wrap(List.len(list), count)) then
        Ok(copy_own(List.#unshare(list), to, from, count))
    else
        Err(OutOfBounds)

# It starts at the end from which no element is overwritten before it is read.
copy_own : List a, U64, U64, U64 -> List a
copy_own = |list, to, from, count|
    top = previous(count)
    if count == 0 then
        list
    else if to <= from then
        copy_own(List.#setUnsafe(list, to, List.#getUnsafe(list, from)), next(to), next(from), top)
    else
        copy_own(List.#setUnsafe(list, Num.add_wrap(to, top), List.#getUnsafe(list, Num.add_wrap(from, top))), to, from, top)
