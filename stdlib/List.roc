module []

# Fusion looks for the rows that fold and generate, so whatever reads or makes a whole list goes through one of them.
# A loop that hands elements to a callback gets them with `List.#takeIfUnique`, so that the callback can update them in place.
# Indices use wrapping arithmetic, which lets the optimiser see that a loop cannot crash.

next : U64 -> U64
next = |index| Num.add_wrap(index, 1)

previous : U64 -> U64
previous = |index| Num.sub_wrap(index, 1)

# Elements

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

# Folds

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

# Searches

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
contains = |list, wanted| List.any(list, |elem| elem == wanted)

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
#isEq = |left, right| List.len(left) == List.len(right) and matches_at(left, 0, right, 0)

starts_with : List elem, List elem -> Bool where elem implements Eq
starts_with = |list, prefix| List.len(prefix) <= List.len(list) and matches_at(list, 0, prefix, 0)

ends_with : List elem, List elem -> Bool where elem implements Eq
ends_with = |list, suffix|
    List.len(suffix) <= List.len(list) and matches_at(list, Num.sub_wrap(List.len(list), List.len(suffix)), suffix, 0)

# Whether `part`, from `index` on, equals what it covers when it is laid over `list` at `start`. It must fit there.
matches_at : List a, U64, List a, U64 -> Bool where a implements Eq
matches_at = |list, start, part, index|
    if index == List.len(part) then
        Bool.true
    else if List.#getUnsafe(list, Num.add_wrap(start, index)) == List.#getUnsafe(part, index) then
        matches_at(list, start, part, next(index))
    else
        Bool.false

# Making lists

single : a -> List a
single = |elem| [elem]

#unfold : U64, state, (state -> (elem, state)) -> List elem
#unfold = |count, state, step| unfold_onto(List.with_capacity(count), count, state, step)

unfold_onto : List elem, U64, state, (state -> (elem, state)) -> List elem
unfold_onto = |list, count, state, step|
    if List.len(list) < count then
        (elem, later) = step(state)
        unfold_onto(List.#appendUnsafe(list, elem), count, later, step)
    else
        list

range : { start : [At (Num a), After (Num a)], end : [At (Num a), Before (Num a), Length U64], step ?? Num a }* -> List (Num a)
range = |{ start, end, step ?? 0 }|
    (origin, skipped) =
        when start is
            At(n) -> (n, 0)
            After(n) -> (n, 1)
    (limit, inclusive, most) =
        when end is
            At(n) -> (n, Bool.true, Num.max_u64)
            Before(n) -> (n, Bool.false, Num.max_u64)
            Length(length) -> (if step < 0 then Num.#lowest(step) else Num.#highest(step), Bool.true, length)
    rising = if Num.is_zero(step) then origin < limit else step > 0
    # An unsigned type counts down by adding its wrapped -1.
    stride = if !Num.is_zero(step) then step else if rising then 1 else Num.#subOverflow(0, 1).0
    bounds = { limit, inclusive, rising, stride }
    reached =
        if !is_within(origin, bounds) then
            0
        else if Num.#isInt(origin) then
            count_integers(origin, bounds, if Num.is_zero(step) then 1 else Num.#intBits(step))
        else
            count_fractions(origin, bounds, 1, Num.add_wrap(Num.min(most, previous(Num.max_u64)), skipped))
    available = Num.sub_wrap(Num.max(reached, skipped), skipped)
    count =
        when end is
            Length(length) if available < length ->
                crash("List.range: failed to generate enough elements to fill the range before overflowing the numeric type")

            _ -> Num.min(available, most)
    advance = |n| Num.#addOverflow(n, stride).0
    List.#unfold(count, if skipped == 0 then origin else advance(origin), |n| (n, advance(n)))

Bounds a : { limit : Num a, inclusive : Bool, rising : Bool, stride : Num a }

is_within : Num a, Bounds a -> Bool
is_within = |n, { limit, inclusive, rising }|
    (if rising then n < limit else n > limit) or (inclusive and Num.#isEq(n, limit))

# How many integers a range has, given that `origin` is one of them. `step` is the stride's size, or its negation.
count_integers : Num a, Bounds a, U128 -> U64
count_integers = |origin, { limit, inclusive, rising }, step|
    (low, high) = if rising then (origin, limit) else (limit, origin)
    steps = List.#countSteps(low, high, inclusive, if rising or step == 1 then step else Num.sub_wrap(0, step))
    next(Num.int_cast(Num.min(steps, Num.int_cast(previous(Num.max_u64)))))

#countSteps : Num a, Num a, Bool, U128 -> U128
#countSteps = |low, high, inclusive, step|
    distance = Num.sub_wrap(Num.#intBits(high), Num.#intBits(low)) |> Num.sub_wrap(Num.from_bool(!inclusive))
    if step <= 1 then distance else distance // step

# Each addition of floats rounds, so only making the additions tells how many stay within the bounds.
count_fractions : Num a, Bounds a, U64, U64 -> U64
count_fractions = |n, bounds, count, most|
    (later, overflowed) = Num.#addOverflow(n, bounds.stride)
    if count >= most or overflowed or !is_within(later, bounds) then
        count
    else if Num.#isEq(later, n) then
        most
    else
        count_fractions(later, bounds, next(count), most)

map2 : List a, List b, (a, b -> c) -> List c
map2 = |xs, ys, combine|
    step = |(all_x, all_y, i)|
        (other_x, x) = List.#takeIfUnique(all_x, i)
        (other_y, y) = List.#takeIfUnique(all_y, i)
        (combine(x, y), (other_x, other_y, next(i)))
    List.#unfold(Num.min(List.len(xs), List.len(ys)), (xs, ys, 0), step)

map3 : List a, List b, List c, (a, b, c -> d) -> List d
map3 = |xs, ys, zs, combine|
    step = |(all_x, all_y, all_z, i)|
        (other_x, x) = List.#takeIfUnique(all_x, i)
        (other_y, y) = List.#takeIfUnique(all_y, i)
        (other_z, z) = List.#takeIfUnique(all_z, i)
        (combine(x, y, z), (other_x, other_y, other_z, next(i)))
    List.#unfold(List.len(xs) |> Num.min(List.len(ys)) |> Num.min(List.len(zs)), (xs, ys, zs, 0), step)

map4 : List a, List b, List c, List d, (a, b, c, d -> e) -> List e
map4 = |ws, xs, ys, zs, combine|
    step = |(all_w, all_x, all_y, all_z, i)|
        (other_w, w) = List.#takeIfUnique(all_w, i)
        (other_x, x) = List.#takeIfUnique(all_x, i)
        (other_y, y) = List.#takeIfUnique(all_y, i)
        (other_z, z) = List.#takeIfUnique(all_z, i)
        (combine(w, x, y, z), (other_w, other_x, other_y, other_z, next(i)))
    count = List.len(ws) |> Num.min(List.len(xs)) |> Num.min(List.len(ys)) |> Num.min(List.len(zs))
    List.#unfold(count, (ws, xs, ys, zs, 0), step)

map_try : List elem, (elem -> Result ok err) -> Result (List ok) err
map_try = |list, transform|
    List.walk_try(list, List.with_capacity(List.len(list)), |done, elem| Ok(List.append(done, transform(elem)?)))

#keepIfTry : List a, (a -> Result Bool err) -> Result (List a) err
#keepIfTry = |list, test| List.walk_try(list, [], |kept, elem| Ok(if test(elem)? then List.append(kept, elem) else kept))

keep_oks : List before, (before -> Result after *) -> List after
keep_oks = |list, attempt| List.walk(list, [], |kept, elem| List.append_if_ok(kept, attempt(elem)))

keep_errs : List before, (before -> Result * after) -> List after
keep_errs = |list, attempt|
    keep = |kept, elem|
        when attempt(elem) is
            Ok(_) -> kept
            Err(problem) -> List.append(kept, problem)
    List.walk(list, [], keep)

join : List (List a) -> List a
join = |lists|
    total = List.walk(lists, 0, |count, list| Num.add_wrap(count, List.len(list)))
    List.walk(lists, List.with_capacity(total), |joined, list| List.concat(joined, list))

join_map : List a, (a -> List b) -> List b
join_map = |list, transform| List.walk(list, [], |joined, elem| List.concat(joined, transform(elem)))

intersperse : List elem, elem -> List elem
intersperse = |list, separator|
    count = if List.is_empty(list) then 0 else previous(Num.mul_wrap(List.len(list), 2))
    at = |i| if Num.is_odd(i) then separator else List.#getUnsafe(list, Num.shift_right_zf_by(i, 1))
    List.#unfold(count, 0, |i| (at(i), next(i)))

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

concat_utf8 : List U8, Str -> List U8
concat_utf8 = |bytes, text| List.concat(bytes, Str.to_utf8(text))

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
reverse = |list|
    end = List.len(list)
    reverse_between(List.#unshare(list), 0, end)

reverse_between : List a, U64, U64 -> List a
reverse_between = |list, start, end|
    if next(start) < end then
        reverse_between(List.swap(list, start, previous(end)), next(start), previous(end))
    else
        list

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

# Slices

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
split_first = |list, separator| Ok(split_around(list, List.find_first_index(list, |elem| elem == separator)?))

split_last : List elem, elem -> Result { before : List elem, after : List elem } [NotFound] where elem implements Eq
split_last = |list, separator| Ok(split_around(list, List.find_last_index(list, |elem| elem == separator)?))

split_around : List elem, U64 -> { before : List elem, after : List elem }
split_around = |list, index| { before: List.take_first(list, index), after: List.drop_first(list, next(index)) }

split_on : List a, a -> List (List a) where a implements Eq
split_on = |list, separator| List.#splitIf(list, |elem| elem == separator)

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

# Sorting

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
