module []

## A hash table that keeps its entries in the order in which they were inserted. Its keys have Hash and Eq.
Dict k v := Table k v
    implements [
        Eq { is_eq: dict_is_eq },
        Hash { hash: hash_dict },
        Inspect { to_inspector: dict_to_inspector },
    ]

# `slots` indexes `entries` by linear probing. Its length is 0 or a power of two, and at most three quarters of it
# is used, so a probe always ends. A slot is 0 when it is free. Otherwise its high half is the key's fingerprint (32
# bits of its hash) and its low half is one more than the entry's index. A probe starts at the fingerprint's low bits,
# so growing the table and closing a gap never hash a key again.
Table k v : { entries : List (k, v), slots : List U64, seed : U64 }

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
with_capacity = |count| Dict.reserve(Dict.empty({}), count)

len : Dict * * -> U64
len = |@Dict(table)| List.len(table.entries)

is_empty : Dict * * -> Bool
is_empty = |dict| Dict.len(dict) == 0

capacity : Dict * * -> U64
capacity = |@Dict(table)| room_in(List.len(table.slots))

reserve : Dict k v, U64 -> Dict k v
reserve = |@Dict({ entries, slots, seed }), extra|
    wanted = Num.add_saturated(List.len(entries), extra)
    roomy = if wanted > room_in(List.len(slots)) then resize(slots, wanted) else List.#unshare(slots)
    @Dict({ entries: List.reserve(entries, extra), slots: roomy, seed })

release_excess_capacity : Dict k v -> Dict k v
release_excess_capacity = |@Dict({ entries, slots, seed })|
    fitted = if List.is_empty(entries) then [] else resize(slots, List.len(entries))
    @Dict({ entries: List.release_excess_capacity(entries), slots: fitted, seed })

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
remove = |@Dict(table), key| @Dict(erase(table, Dict.#find(@Dict(table), key)))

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
        Ok(new) -> @Dict(store({ table & entries }, place, key, new))
        Err(Missing) -> @Dict(erase({ table & entries }, place))

# Every entry

single : k, v -> Dict k v
single = |key, value| Dict.insert(Dict.empty({}), key, value)

from_list : List (k, v) -> Dict k v
from_list = |pairs| List.walk(pairs, Dict.empty({}), |dict, (key, value)| Dict.insert(dict, key, value))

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
keep_if = |@Dict(table), test| unpin(@Dict(keep_from(unshare(table), 0, test)))

drop_if : Dict k v, ((k, v) -> Bool) -> Dict k v
drop_if = |dict, test| Dict.keep_if(dict, |entry| !test(entry))

keep_from : Table k v, U64, ((k, v) -> Bool) -> Table k v where k implements Hash
keep_from = |table, index, test|
    if index >= List.len(table.entries) then
        table
    else if test(List.#getUnsafe(table.entries, index)) then
        keep_from(table, Num.add_wrap(index, 1), test)
    else
        keep_from(erase(table, locate(table, index)), index, test)

#keepInOrder : Dict k v, ((k, v) -> Bool) -> Dict k v
#keepInOrder = |@Dict({ entries, slots, seed }), test|
    count = List.len(entries)
    kept = List.keep_if(entries, test)
    @Dict({ entries: kept, slots: if List.len(kept) == count then slots else slots_for(kept, seed), seed })

#dropInOrder : Dict k v, ((k, v) -> Bool) -> Dict k v
#dropInOrder = |dict, test| Dict.#keepInOrder(dict, |entry| !test(entry))

slots_for : List (k, v), U64 -> List U64 where k implements Hash
slots_for = |entries, seed|
    note = |slots, (key, _), index| put_slot(slots, slot_for(Hash.#fingerprint(seed, key), index))
    List.walk_with_index(entries, resize([], List.len(entries)), note)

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
    keep = |kept, (key, value)| if has_entry(other, key, value) then Dict.insert(kept, key, value) else kept
    List.walk(entries, Dict.empty({}), keep)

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

# The table

# Where a key is, or else the free slot at which its probe ended.
Place : { position : U64, index : U64, fingerprint : U64 }

# The index in the place of a key that has no entry.
absent : U64
absent = Num.max_u64

#find : Dict k v, k -> { position : U64, index : U64, fingerprint : U64 }
#find = |@Dict({ entries, slots, seed }), key|
    fingerprint = Hash.#fingerprint(seed, key)
    holds_key = |slot| fingerprint_in(slot) == fingerprint and List.#getUnsafe(entries, index_in(slot)).0 == key
    if List.is_empty(slots) then
        { position: 0, index: absent, fingerprint }
    else
        probe(slots, fingerprint, fingerprint, holds_key)

locate : Table k v, U64 -> Place where k implements Hash
locate = |{ entries, slots, seed }, index|
    fingerprint = Hash.#fingerprint(seed, List.#getUnsafe(entries, index).0)
    probe(slots, fingerprint, fingerprint, |slot| index_in(slot) == index)

probe : List U64, U64, U64, (U64 -> Bool) -> Place
probe = |slots, fingerprint, from, is_wanted|
    position = wrap(slots, from)
    slot = List.#getUnsafe(slots, position)
    if slot == 0 then
        { position, index: absent, fingerprint }
    else if is_wanted(slot) then
        { position, index: index_in(slot), fingerprint }
    else
        probe(slots, fingerprint, Num.add_wrap(position, 1), is_wanted)

store : Table k v, Place, k, v -> Table k v
store = |{ entries, slots, seed }, place, key, value|
    noted = Dict.#noteEntry(slots, place, List.len(entries))
    { entries: List.#put(entries, place.index, (key, value)), slots: noted, seed }

#noteEntry : List U64, { position : U64, index : U64, fingerprint : U64 }, U64 -> List U64
#noteEntry = |slots, place, count|
    if place.index != absent then
        List.#unshare(slots)
    else if count < room_in(List.len(slots)) then
        List.#setUnsafe(slots, place.position, slot_for(place.fingerprint, count))
    else
        put_slot(resize(slots, Num.add_wrap(count, 1)), slot_for(place.fingerprint, count))

# The last entry takes the erased one's index. The erased one is never read: `Dict.update` has moved it out.
erase : Table k v, Place -> Table k v where k implements Hash
erase = |table, place|
    { index } = place
    if index == absent then
        unshare(table)
    else
        top = Num.sub_wrap(List.len(table.entries), 1)
        moved = if index == top then place else locate(table, top)
        slots = List.#setUnsafe(table.slots, moved.position, slot_for(moved.fingerprint, index))
        {
            entries: List.#slice(List.swap(table.entries, index, top), 0, top),
            slots: close_gap(slots, place.position, Num.add_wrap(place.position, 1)),
            seed: table.seed,
        }

unshare : Table k v -> Table k v
unshare = |{ entries, slots, seed }| { entries: List.#unshare(entries), slots: List.#unshare(slots), seed }

# Frees the slot at `gap`, and moves back each later one whose probe would otherwise end there.
close_gap : List U64, U64, U64 -> List U64
close_gap = |slots, gap, from|
    position = wrap(slots, from)
    slot = List.#getUnsafe(slots, position)
    if slot == 0 then
        List.#setUnsafe(slots, gap, 0)
    else if wrap(slots, Num.sub_wrap(position, fingerprint_in(slot))) >= wrap(slots, Num.sub_wrap(position, gap)) then
        close_gap(List.#setUnsafe(slots, gap, slot), position, Num.add_wrap(position, 1))
    else
        close_gap(slots, gap, Num.add_wrap(position, 1))

# The same slots, in the smallest table with room for `count` entries.
resize : List U64, U64 -> List U64
resize = |slots, count|
    free = List.repeat(0, size_for(count, 8))
    List.walk(slots, free, |resized, slot| if slot == 0 then resized else put_slot(resized, slot))

size_for : U64, U64 -> U64
size_for = |count, size|
    if count <= room_in(size) then
        size
    else if size < 0x1_0000_0000 then
        size_for(count, Num.mul_wrap(size, 2))
    else
        # A slot has no room for a larger index. Asking for the impossible ends the program as out of memory.
        Num.max_u64

put_slot : List U64, U64 -> List U64
put_slot = |slots, slot|
    { position } = probe(slots, 0, fingerprint_in(slot), |_| Bool.false)
    List.#setUnsafe(slots, position, slot)

room_in : U64 -> U64
room_in = |size| Num.sub_wrap(size, Num.shift_right_zf_by(size, 2))

wrap : List U64, U64 -> U64
wrap = |slots, position| Num.bitwise_and(position, Num.sub_wrap(List.len(slots), 1))

slot_for : U64, U64 -> U64
slot_for = |fingerprint, index| Num.bitwise_or(Num.shift_left_by(fingerprint, 32), Num.add_wrap(index, 1))

fingerprint_in : U64 -> U64
fingerprint_in = |slot| Num.shift_right_zf_by(slot, 32)

index_in : U64 -> U64
index_in = |slot| Num.sub_wrap(Num.bitwise_and(slot, 0xFFFF_FFFF), 1)
