module []

# Making a list, from nothing or from others.

#unfold : U64, state, (state -> (elem, state)) -> List elem
#unfold = |count, state, step| unfold_onto(List.with_capacity(count), 0, count, state, step)

unfold_onto : List elem, U64, U64, state, (state -> (elem, state)) -> List elem
unfold_onto = |list, done, count, state, step|
    if done < count then
        (elem, later) = step(state)
        unfold_onto(List.#appendUnsafe(list, elem), next(done), count, later, step)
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
