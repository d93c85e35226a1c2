module []

## A hash table that keeps its entries in the order in which they were inserted. Its keys have Hash and Eq.
Dict k v := Table k v
    implements [
        Eq { is_eq: dict_is_eq },
        Hash { hash: hash_dict },
        Inspect { to_inspector: dict_to_inspector },
    ]

# `slots` finds a key's place in `entries`, as Dict.table.roc describes.
Table k v : { entries : List (k, v), slots : List U8, seed : U64 }

dict_is_eq : Dict k v, Dict k v -> Bool where v implements Eq
dict_is_eq = |a, b| Dict.len(a) == Dict.len(b) and List.all(Dict.to_list(a), |(key, value)| has_entry(b, key, value))

has_entry : Dict k v, k, v -> Bool where v implements Eq
has_entry = |dict, key, value|
    when Dict.get(dict, key) is
        Ok(found) -> found == value
        Err(KeyNotFound) -> Bool.false

hash_dict : hasher, Dict k v -> hasher where hasher implements Hasher, v implements Hash
hash_dict = |hasher, dict| Hash.hash_unordered(hasher, Dict.to_list(dict), List.walk)

dict_to_inspector : Dict k v -> Inspector f where k implements Inspect, v implements Inspect, f implements InspectFormatter
dict_to_inspector = |dict| Inspect.dict(dict, Dict.walk, Inspect.to_inspector, Inspect.to_inspector)

# Size

empty : {} -> Dict * *
empty = |{}| @Dict({ entries: [], slots: [], seed: Hash.#seed })

with_capacity : U64 -> Dict * *
with_capacity = |count| @Dict({ entries: List.with_capacity(count), slots: free_slots(count), seed: Hash.#seed })

# Past the limit the table grows as it fills, since a long list may have few distinct keys.
#roomFor : U64 -> Dict * *
#roomFor = |count| Dict.with_capacity(Num.min(count, 1_000_000))

#fitted : Dict k v -> Dict k v
#fitted = |dict| if Num.add_wrap(Dict.len(dict), 4) < Dict.capacity(dict) // 4 then Dict.release_excess_capacity(dict) else dict

len : Dict * * -> U64
len = |@Dict(table)| List.len(table.entries)

is_empty : Dict * * -> Bool
is_empty = |dict| Dict.len(dict) == 0

capacity : Dict * * -> U64
capacity = |@Dict(table)| room_in(List.len(table.slots))

reserve : Dict k v, U64 -> Dict k v
reserve = |@Dict({ entries, slots, seed }), extra|
    wanted = Num.add_saturated(List.len(entries), extra)
    roomy = if wanted > room_in(List.len(slots)) then slots_for(entries, seed, wanted) else List.#unshare(slots)
    @Dict({ entries: List.reserve(entries, extra), slots: roomy, seed })

release_excess_capacity : Dict k v -> Dict k v
release_excess_capacity = |@Dict({ entries, slots, seed })|
    exact = List.release_excess_capacity(entries)
    if List.len(slots) == size_for(List.len(exact)) then @Dict({ entries: exact, slots: List.#unshare(slots), seed }) else of_entries(exact, seed)

clear : Dict k v -> Dict k v
clear = |@Dict({ entries, slots, seed })|
    @Dict({ entries: List.#unshare(List.#clear(entries)), slots: List.map(slots, |_| 0), seed })

# Gives up a large table that has become nearly empty, so that a small result does not keep it alive.
unpin : Dict k v -> Dict k v
unpin = |dict|
    is_sparse = Num.add_wrap(Num.mul_wrap(Dict.len(dict), 16), 1024) < Dict.capacity(dict)
    if is_sparse then Dict.release_excess_capacity(dict) else dict

# One key

get : Dict k v, k -> Result v [KeyNotFound]
get = |@Dict(table), key|
    { index } = Dict.#find(@Dict(table), key)
    if index == absent then Err(KeyNotFound) else Ok(List.#getUnsafe(table.entries, index).1)

contains : Dict k v, k -> Bool
contains = |dict, key| Dict.#find(dict, key).index != absent

insert : Dict k v, k, v -> Dict k v
insert = |@Dict(table), key, value| @Dict(store(table, Dict.#find(@Dict(table), key), key, value))

remove : Dict k v, k -> Dict k v
remove = |@Dict(table), key|
    place = Dict.#find(@Dict(table), key)
    # This shows the optimiser that the value is not read again, so that a caller who has fetched it can update it in place.
    @Dict(erase({ table & entries: List.#vacate(table.entries, place.index) }, place))

update : Dict k v, k, (Result v [Missing] -> Result v [Missing]) -> Dict k v
update = |@Dict(table), key, change|
    place = Dict.#find(@Dict(table), key)
    (entries, old) =
        if place.index == absent then
            (table.entries, Err(Missing))
        else
            (rest, (_, value)) = List.#take(table.entries, place.index)
            (rest, Ok(value))
    when change(old) is
        Ok(new) if place.index != absent -> @Dict({ table & entries: List.#setUnsafe(entries, place.index, (key, new)), slots: List.#unshare(table.slots) })
        Ok(new) -> @Dict(store({ table & entries }, place, key, new))
        Err(Missing) -> @Dict(erase({ table & entries }, place))

# Every entry

single : k, v -> Dict k v
single = |key, value| Dict.insert(Dict.empty({}), key, value)

from_list : List (k, v) -> Dict k v
from_list = |pairs|
    Dict.#fitted(List.walk(pairs, Dict.#roomFor(List.len(pairs)), |dict, (key, value)| Dict.insert(dict, key, value)))

to_list : Dict k v -> List (k, v)
to_list = |@Dict(table)| table.entries

keys : Dict k v -> List k
keys = |@Dict(table)| read_all(table.entries, .0)

values : Dict k v -> List v
values = |@Dict(table)| read_all(table.entries, .1)

# `List.map` would ask for the entries' buffer, which the Dict usually keeps.
read_all : List (k, v), ((k, v) -> part) -> List part
read_all = |entries, part| List.#unfold(List.len(entries), 0, |i| (part(List.#getUnsafe(entries, i)), Num.add_wrap(i, 1)))

walk : Dict k v, state, (state, k, v -> state) -> state
walk = |@Dict(table), initial, step| List.walk(table.entries, initial, |state, (key, value)| step(state, key, value))

walk_until : Dict k v, state, (state, k, v -> [Continue state, Break state]) -> state
walk_until = |@Dict(table), initial, step|
    List.walk_until(table.entries, initial, |state, (key, value)| step(state, key, value))

map : Dict k a, (k, a -> b) -> Dict k b
map = |@Dict({ entries, slots, seed }), transform|
    @Dict({ entries: List.map(entries, |(key, value)| (key, transform(key, value))), slots, seed })

keep_if : Dict k v, ((k, v) -> Bool) -> Dict k v
keep_if = |@Dict({ entries, slots, seed }), test|
    count = List.len(entries)
    kept = keep_between(List.#unshare(entries), 0, count, test)
    if List.len(kept) == count then @Dict({ entries: kept, slots: List.#unshare(slots), seed }) else of_entries(kept, seed)

drop_if : Dict k v, ((k, v) -> Bool) -> Dict k v
drop_if = |dict, test| Dict.keep_if(dict, |entry| !test(entry))

# As in `Dict.remove`, the last entry takes the place of one that goes.
keep_between : List (k, v), U64, U64, ((k, v) -> Bool) -> List (k, v)
keep_between = |entries, index, end, test|
    if index == end then
        List.#slice(entries, 0, end)
    else if test(List.#getUnsafe(entries, index)) then
        keep_between(entries, Num.add_wrap(index, 1), end, test)
    else
        keep_between(List.swap(entries, index, Num.sub_wrap(end, 1)), index, Num.sub_wrap(end, 1), test)

#keepInOrder : Dict k v, ((k, v) -> Bool) -> Dict k v
#keepInOrder = |@Dict({ entries, slots, seed }), test|
    count = List.len(entries)
    kept = List.keep_if(entries, test)
    if List.len(kept) == count then @Dict({ entries: kept, slots, seed }) else of_entries(kept, seed)

#dropInOrder : Dict k v, ((k, v) -> Bool) -> Dict k v
#dropInOrder = |dict, test| Dict.#keepInOrder(dict, |entry| !test(entry))

# The keys must differ.
of_entries : List (k, v), U64 -> Dict k v
of_entries = |entries, seed| @Dict({ entries, slots: slots_for(entries, seed, List.len(entries)), seed })

# Two dictionaries

insert_all : Dict k v, Dict k v -> Dict k v
insert_all = |a, b|
    if Dict.len(a) >= Dict.len(b) then Dict.#insertAllInOrder(a, b) else Dict.walk(a, b, Dict.#insertIfAbsent)

#insertAllInOrder : Dict k v, Dict k v -> Dict k v
#insertAllInOrder = |a, b| Dict.walk(b, a, Dict.insert)

#insertIfAbsent : Dict k v, k, v -> Dict k v
#insertIfAbsent = |@Dict(table), key, value|
    place = Dict.#find(@Dict(table), key)
    @Dict(if place.index == absent then store(table, place, key, value) else unshare(table))

keep_shared : Dict k v, Dict k v -> Dict k v where v implements Eq
keep_shared = |a, b|
    (smaller, larger) = if Dict.len(a) <= Dict.len(b) then (a, b) else (b, a)
    entries_also_in(Dict.to_list(smaller), larger)

#keepSharedInOrder : Dict k v, Dict k v -> Dict k v where v implements Eq
#keepSharedInOrder = |a, b| entries_also_in(entries_to_try(a, b), b)

entries_also_in : List (k, v), Dict k v -> Dict k v where v implements Eq
entries_also_in = |entries, other|
    keep = |kept, (key, value)| if has_entry(other, key, value) then List.append(kept, (key, value)) else kept
    of_entries(List.walk(entries, [], keep), Hash.#seed)

# Each removal moves an entry, so the keys must go in the order of `b`.
remove_all : Dict k v, Dict k * -> Dict k v
remove_all = |a, b| unpin(List.walk(entries_to_try(b, a), a, |kept, (key, _)| Dict.remove(kept, key)))

# In order, at least the entries of `dict` whose keys `other` has too. It costs what the smaller of the two does.
entries_to_try : Dict k v, Dict k * -> List (k, v)
entries_to_try = |dict, other|
    note = |indices, key, _|
        { index } = Dict.#find(dict, key)
        if index == absent then indices else List.append(indices, index)
    if Dict.len(dict) // 4 <= Dict.len(other) then
        Dict.to_list(dict)
    else
        List.map(List.sort_asc(Dict.walk(other, [], note)), |index| List.#getUnsafe(Dict.to_list(dict), index))

#joinMapInOrder : Dict a b, (a, b -> Dict x y) -> Dict x y
#joinMapInOrder = |dict, transform|
    Dict.walk(dict, Dict.empty({}), |joined, key, value| Dict.#insertAllInOrder(joined, transform(key, value)))

join_map : Dict a b, (a, b -> Dict x y) -> Dict x y
join_map = |dict, transform|
    Dict.walk(dict, Dict.empty({}), |joined, key, value| Dict.insert_all(joined, transform(key, value)))
