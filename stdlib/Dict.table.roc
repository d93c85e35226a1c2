module []

# The index of a Dict's entries, laid out as in F14, the hash table of Meta's Folly library. `slots` is empty, or a power of
# two of *groups*. A group has 64 bytes, and 12 *lanes* that each note one entry:
#
#     0   a byte a lane: 0 if it is free, and else the *tag* of its key's fingerprint. All are compared at once.
#     12  a U32 on the keys that found the group full and went on: 16 *marks* of their fingerprints, and their count
#     16  a U32 a lane: the entry's index
#
# A search goes on to another group only if its own mark is set, so most end at the first, with no mispredicted branch.
# A table has room for 10 entries a group, and 2 more. A *position* is that of a lane's tag.

Place : { position : U64, index : U64, fingerprint : U64 }

# The index in the place of a key that has no entry.
absent : U64
absent = Num.max_u64

group_size : U64
group_size = 64

# Searching

#find : Dict k v, k -> { position : U64, index : U64, fingerprint : U64 }
#find = |@Dict({ entries, slots, seed }), key|
    fingerprint = Hash.#fingerprint(seed, key)
    if List.is_empty(slots) then
        { position: 0, index: absent, fingerprint }
    else
        probe(slots, fingerprint, |index| List.#getUnsafe(entries, index).0 == key)

probe : List U8, U64, (U64 -> Bool) -> Place
probe = |slots, fingerprint, is_wanted|
    home = home_of(slots, fingerprint)
    probe_lanes(slots, fingerprint, home, lanes_with(slots, home, tag_of(fingerprint)), group_size, is_wanted)

# Steps that grow by one group each time visit every group once.
probe_lanes : List U8, U64, U64, U64, U64, (U64 -> Bool) -> Place
probe_lanes = |slots, fingerprint, group, lanes, step, is_wanted|
    if lanes != 0 then
        index = Num.to_u64(load_u32(slots, index_place(group, first_of(lanes))))
        if is_wanted(index) then
            { position: Num.add_wrap(group, first_of(lanes)), index, fingerprint }
        else
            probe_lanes(slots, fingerprint, group, Num.bitwise_and(lanes, Num.sub_wrap(lanes, 1)), step, is_wanted)
    else if Num.bitwise_and(load_u32(slots, overflow_place(group)), mark_of(fingerprint)) != 0 and step < List.len(slots) then
        later = group_at(slots, Num.add_wrap(group, step))
        probe_lanes(slots, fingerprint, later, lanes_with(slots, later, tag_of(fingerprint)), Num.add_wrap(step, group_size), is_wanted)
    else
        { position: 0, index: absent, fingerprint }

# Adding

store : Table k v, Place, k, v -> Table k v where k implements Hash
store = |{ entries, slots, seed }, place, key, value|
    filled = List.#put(entries, place.index, (key, value))
    { entries: filled, slots: Dict.#noteEntry(slots, place, filled, seed), seed }

#noteEntry : List U8, { position : U64, index : U64, fingerprint : U64 }, List (k, v), U64 -> List U8 where k implements Hash
#noteEntry = |slots, place, entries, seed|
    count = List.len(entries)
    if place.index != absent then
        List.#unshare(slots)
    else if count <= room_in(List.len(slots)) then
        note(List.#unshare(slots), place.fingerprint, Num.sub_wrap(count, 1))
    else
        slots_for(entries, seed, count)

# The slots of these entries, in the smallest table with room for `count`.
slots_for : List (k, v), U64, U64 -> List U8 where k implements Hash
slots_for = |entries, seed, count| note_from(free_slots(count), entries, seed, 0)

note_from : List U8, List (k, v), U64, U64 -> List U8 where k implements Hash
note_from = |slots, entries, seed, index|
    if index < List.len(entries) then
        fingerprint = Hash.#fingerprint(seed, List.#getUnsafe(entries, index).0)
        note_from(note(slots, fingerprint, index), entries, seed, Num.add_wrap(index, 1))
    else
        slots

note : List U8, U64, U64 -> List U8
note = |slots, fingerprint, index| note_in(slots, fingerprint, index, home_of(slots, fingerprint), group_size)

note_in : List U8, U64, U64, U64, U64 -> List U8
note_in = |slots, fingerprint, index, group, step|
    free = lanes_with(slots, group, 0)
    if free != 0 then
        Num.#storeBytes(slots, Num.add_wrap(group, first_of(free)), tag_of(fingerprint))
        |> Num.#storeBytes(index_place(group, first_of(free)), Num.to_u32(index))
    else
        marked = Num.bitwise_or(load_u32(slots, overflow_place(group)), mark_of(fingerprint))
        Num.#storeBytes(slots, overflow_place(group), if marked < too_many_to_count then Num.add_wrap(marked, one_key) else marked)
        |> note_in(fingerprint, index, group_at(slots, Num.add_wrap(group, step)), Num.add_wrap(step, group_size))

free_slots : U64 -> List U8
free_slots = |count| List.repeat(0, size_for(count))

# A lane has no room for an index above a U32. Asking for the impossible then ends the program as out of memory.
size_for : U64 -> U64
size_for = |count|
    if count == 0 then
        0
    else if count <= Num.to_u64(Num.max_u32) then
        further_groups = Num.sub_saturated(count, 3) // 10
        Num.shift_left_by(group_size, Num.sub_wrap(64, Num.count_leading_zero_bits(further_groups)))
    else
        Num.max_u64

room_in : U64 -> U64
room_in = |size| if size == 0 then 0 else Num.min(Num.add_wrap(Num.mul_wrap(size // group_size, 10), 2), Num.to_u64(Num.max_u32))

# Removing

# The last entry takes the erased one's index. The erased one is never read: `Dict.update` has moved it out.
erase : Table k v, Place -> Table k v where k implements Hash
erase = |table, place|
    { index } = place
    if index == absent then
        unshare(table)
    else
        top = Num.sub_wrap(List.len(table.entries), 1)
        { position } = if index == top then place else locate(table, top)
        lane = position % group_size
        slots = Num.#storeBytes(table.slots, index_place(Num.sub_wrap(position, lane), lane), Num.to_u32(index))
        {
            entries: List.#slice(List.swap(table.entries, index, top), 0, top),
            slots: free_lane(slots, place.position, home_of(slots, place.fingerprint), group_size),
            seed: table.seed,
        }

locate : Table k v, U64 -> Place where k implements Hash
locate = |{ entries, slots, seed }, index|
    probe(slots, Hash.#fingerprint(seed, List.#getUnsafe(entries, index).0), |noted| noted == index)

# The groups that the key passed count one less. Their marks go with the last such key.
free_lane : List U8, U64, U64, U64 -> List U8
free_lane = |slots, position, group, step|
    if group == group_at(slots, position) then
        List.#setUnsafe(slots, position, 0)
    else
        before = load_u32(slots, overflow_place(group))
        after = if before >= too_many_to_count then before else if before < 2 * one_key then 0 else Num.sub_wrap(before, one_key)
        Num.#storeBytes(slots, overflow_place(group), after)
        |> free_lane(position, group_at(slots, Num.add_wrap(group, step)), Num.add_wrap(step, group_size))

unshare : Table k v -> Table k v
unshare = |{ entries, slots, seed }| { entries: List.#unshare(entries), slots: List.#unshare(slots), seed }

# The parts of a fingerprint

home_of : List U8, U64 -> U64
home_of = |slots, fingerprint| group_at(slots, Num.shift_right_zf_by(fingerprint, 26))

tag_of : U64 -> U8
tag_of = |fingerprint| Num.max(Num.to_u8(Num.shift_right_zf_by(fingerprint, 24)), 1)

mark_of : U64 -> U32
mark_of = |fingerprint| Num.shift_left_by(1, Num.bitwise_and(Num.to_u8(Num.shift_right_zf_by(fingerprint, 20)), 15))

# The parts of a group

group_at : List U8, U64 -> U64
group_at = |slots, position| Num.bitwise_and(position, Num.sub_wrap(List.len(slots), group_size))

# A bit for each lane that has the tag.
lanes_with : List U8, U64, U8 -> U64
lanes_with = |slots, group, tag|
    equal = Num.#lanesEqual(tag, Num.#loadBytes(slots, group), Num.#lanesSplat(tag))
    Num.bitwise_and(Num.to_u64(Num.#lanesTopBits(tag, equal)), 0xFFF)

first_of : U64 -> U64
first_of = |lanes| Num.to_u64(Num.count_trailing_zero_bits(lanes))

overflow_place : U64 -> U64
overflow_place = |group| Num.add_wrap(group, 12)

one_key : U32
one_key = 0x1_0000

too_many_to_count : U32
too_many_to_count = 0xFFFF_0000

index_place : U64, U64 -> U64
index_place = |group, lane| Num.add_wrap(Num.add_wrap(group, 16), Num.mul_wrap(lane, 4))

load_u32 : List U8, U64 -> U32
load_u32 = |slots, place| Num.#loadBytes(slots, place)
