module []

# Parts of a list, which are views of its buffer.

take_first : List elem, U64 -> List elem
take_first = |list, count| List.#slice(list, 0, Num.min(count, List.len(list)))

drop_first : List elem, U64 -> List elem
drop_first = |list, count|
    start = Num.min(count, List.len(list))
    List.#slice(list, start, Num.sub_wrap(List.len(list), start))

take_last : List elem, U64 -> List elem
take_last = |list, count|
    kept = Num.min(count, List.len(list))
    List.#slice(list, Num.sub_wrap(List.len(list), kept), kept)

drop_last : List elem, U64 -> List elem
drop_last = |list, count| List.#slice(list, 0, Num.sub_wrap(List.len(list), Num.min(count, List.len(list))))

take_while : List elem, (elem -> Bool) -> List elem
take_while = |list, test| List.#slice(list, 0, search(list, 0, |elem| !test(elem)))

drop_while : List elem, (elem -> Bool) -> List elem
drop_while = |list, test| List.drop_first(list, search(list, 0, |elem| !test(elem)))

sublist : List elem, { start : U64, len : U64 } -> List elem
sublist = |list, wanted|
    start = Num.min(wanted.start, List.len(list))
    List.#slice(list, start, Num.min(wanted.len, Num.sub_wrap(List.len(list), start)))

split_at : List elem, U64 -> { before : List elem, others : List elem }
split_at = |list, index| { before: List.take_first(list, index), others: List.drop_first(list, index) }

split_first : List elem, elem -> Result { before : List elem, after : List elem } [NotFound] where elem implements Eq
split_first = |list, separator|
    index = List.#indexOf(list, 0, separator)
    if index < List.len(list) then Ok(split_around(list, index)) else Err(NotFound)

split_last : List elem, elem -> Result { before : List elem, after : List elem } [NotFound] where elem implements Eq
split_last = |list, separator| Ok(split_around(list, List.find_last_index(list, |elem| elem == separator)?))

split_around : List elem, U64 -> { before : List elem, after : List elem }
split_around = |list, index| { before: List.take_first(list, index), after: List.drop_first(list, next(index)) }

split_on : List a, a -> List (List a) where a implements Eq
split_on = |list, separator| split_all(list, 1, |start| List.#indexOf(list, start, separator))

#splitIf : List a, (a -> Bool) -> List (List a)
#splitIf = |list, test| split_all(list, 1, |start| search(list, start, test))

split_on_list : List a, List a -> List (List a) where a implements Eq
split_on_list = |list, separator|
    find = |start|
        if Num.add_wrap(start, List.len(separator)) > List.len(list) then
            List.len(list)
        else if matches_at(list, start, separator, 0) then
            start
        else
            find(next(start))
    if List.is_empty(separator) then [list] else split_all(list, List.len(separator), find)

# `find` gives the index of the next separator, which is `width` long, or else the length.
split_all : List a, U64, (U64 -> U64) -> List (List a)
split_all = |list, width, find|
    window = if List.len(list) <= 8 * window_length then list else []
    split_from(list, 0, width, find, { window, offset: 0 }, [])

# Any one piece may be all that the program keeps. So those of a long list are views of short copies of it, each shared
# by a run of pieces. `offset` is where in the list the present copy starts.
Window a : { window : List a, offset : U64 }

window_length : U64
window_length = 512

split_from : List a, U64, U64, (U64 -> U64), Window a, List (List a) -> List (List a)
split_from = |list, start, width, find, last_window, earlier|
    end = find(start)
    count = Num.sub_wrap(end, start)
    { window, offset } = window_over(list, start, count, last_window)
    pieces = List.append(earlier, List.#slice(window, Num.sub_wrap(start, offset), count))
    if end < List.len(list) then split_from(list, Num.add_wrap(end, width), width, find, { window, offset }, pieces) else pieces

window_over : List a, U64, U64, Window a -> Window a
window_over = |list, start, count, { window, offset }|
    if Num.add_wrap(start, count) <= Num.add_wrap(offset, List.len(window)) then
        { window, offset }
    else if count >= List.len(list) // 16 then
        { window: List.#slice(list, start, count), offset: start }
    else
        part = List.sublist(list, { start, len: Num.max(count, window_length) })
        { window: List.release_excess_capacity(part), offset: start }

chunks_of : List a, U64 -> List (List a)
chunks_of = |list, size|
    count = if size == 0 then 0 else Num.div_ceil(List.len(list), size)
    List.#unfold(count, 0, |start| (List.sublist(list, { start, len: size }), Num.add_wrap(start, size)))
