module [Iter, list, range, custom, map, keep_if, with_index, take_first, drop_first, concat, next, fold]

Iter item := { hint : Result U64 [Unknown], cursor : Cursor item }

Cursor item := [Cursor ({} -> ([One item, Skip, Done], Cursor item))]

advance = |@Cursor(Cursor(step))| step({})

cursor = |step| @Cursor(Cursor(step))

next = |@Iter(iter)|
    (out, later) = advance(iter.cursor)
    when out is
        One(item) -> One({ item, rest: @Iter({ hint: Result.map_ok(iter.hint, |n| Num.sub_wrap(n, Num.min(n, 1))), cursor: later }) })
        Skip -> Skip({ rest: @Iter({ iter & cursor: later }) })
        Done -> Done

fold = |iter, state, step|
    when next(iter) is
        One({ item, rest }) -> fold(rest, step(state, item), step)
        Skip({ rest }) -> fold(rest, state, step)
        Done -> state

list = |items| @Iter({ hint: Ok(List.len(items)), cursor: in_list(items, 0) })

in_list = |items, index|
    cursor(
        |{}|
            when List.get(items, index) is
                Ok(item) -> (One(item), in_list(items, Num.add_wrap(index, 1)))
                Err(_) -> (Done, in_list(items, index)),
    )

range : U64, U64 -> Iter U64
range = |start, end| @Iter({ hint: Ok(Num.sub_saturated(end, start)), cursor: in_range(start, end) })

in_range = |at, end| cursor(|{}| if at < end then (One(at), in_range(Num.add_wrap(at, 1), end)) else (Done, in_range(at, end)))

custom = |seed, step| @Iter({ hint: Err(Unknown), cursor: unfolding(seed, step) })

unfolding = |seed, step|
    cursor(
        |{}|
            when step(seed) is
                Ok((item, later)) -> (One(item), unfolding(later, step))
                Err(NoMore) -> (Done, unfolding(seed, step)),
    )

map = |@Iter(iter), change| @Iter({ hint: iter.hint, cursor: mapping(iter.cursor, change) })

mapping = |source, change|
    cursor(
        |{}|
            (out, rest) = advance(source)
            when out is
                One(item) -> (One(change(item)), mapping(rest, change))
                Skip -> (Skip, mapping(rest, change))
                Done -> (Done, mapping(rest, change)),
    )

keep_if = |@Iter(iter), test| @Iter({ hint: Err(Unknown), cursor: keeping(iter.cursor, test) })

keeping = |source, test|
    cursor(
        |{}|
            (out, rest) = advance(source)
            when out is
                One(item) if !test(item) -> (Skip, keeping(rest, test))
                _ -> (out, keeping(rest, test)),
    )

with_index = |@Iter(iter)| @Iter({ hint: iter.hint, cursor: counting(iter.cursor, 0u64) })

counting = |source, index|
    cursor(
        |{}|
            (out, rest) = advance(source)
            when out is
                One(item) -> (One((index, item)), counting(rest, Num.add_wrap(index, 1)))
                Skip -> (Skip, counting(rest, index))
                Done -> (Done, counting(rest, index)),
    )

take_first = |@Iter(iter), count| @Iter({ hint: Result.map_ok(iter.hint, |n| Num.min(n, count)), cursor: taking(iter.cursor, count) })

taking = |source, left|
    cursor(
        |{}|
            if left == 0 then
                (Done, taking(source, left))
            else
                (out, rest) = advance(source)
                when out is
                    One(_) -> (out, taking(rest, Num.sub_wrap(left, 1)))
                    _ -> (out, taking(rest, left)),
    )

drop_first = |@Iter(iter), count|
    @Iter({ hint: Result.map_ok(iter.hint, |n| Num.sub_saturated(n, count)), cursor: dropping(iter.cursor, count) })

dropping = |source, left|
    cursor(
        |{}|
            (out, rest) = advance(source)
            when out is
                One(_) if left > 0 -> (Skip, dropping(rest, Num.sub_wrap(left, 1)))
                _ -> (out, dropping(rest, left)),
    )

concat = |@Iter(front), @Iter(back)| @Iter({ hint: Err(Unknown), cursor: chaining(front.cursor, back.cursor, Bool.true) })

chaining = |front, back, in_front|
    cursor(
        |{}|
            if in_front then
                (out, rest) = advance(front)
                when out is
                    Done -> (Skip, chaining(rest, back, Bool.false))
                    _ -> (out, chaining(rest, back, Bool.true))
            else
                (out, rest) = advance(back)
                (out, chaining(front, rest, Bool.false)),
    )
