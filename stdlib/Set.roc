module []

## A collection without duplicates, ordered as a Dict is. Its elements have Hash and Eq.
Set k := Dict k {} implements [Eq, Hash, Inspect { to_inspector: set_to_inspector }]

set_to_inspector : Set k -> Inspector f where k implements Inspect, f implements InspectFormatter
set_to_inspector = |set| Inspect.set(set, Set.walk, Inspect.to_inspector)

empty : {} -> Set *
empty = |{}| @Set(Dict.empty({}))

with_capacity : U64 -> Set *
with_capacity = |count| @Set(Dict.with_capacity(count))

reserve : Set k, U64 -> Set k
reserve = |@Set(dict), extra| @Set(Dict.reserve(dict, extra))

release_excess_capacity : Set k -> Set k
release_excess_capacity = |@Set(dict)| @Set(Dict.release_excess_capacity(dict))

len : Set * -> U64
len = |@Set(dict)| Dict.len(dict)

is_empty : Set * -> Bool
is_empty = |@Set(dict)| Dict.is_empty(dict)

capacity : Set * -> U64
capacity = |@Set(dict)| Dict.capacity(dict)

single : k -> Set k
single = |elem| @Set(Dict.single(elem, {}))

contains : Set k, k -> Bool
contains = |@Set(dict), elem| Dict.contains(dict, elem)

insert : Set k, k -> Set k
insert = |@Set(dict), elem| @Set(Dict.insert(dict, elem, {}))

remove : Set k, k -> Set k
remove = |@Set(dict), elem| @Set(Dict.remove(dict, elem))

from_list : List k -> Set k
from_list = |list| Set.#fitted(List.walk(list, Set.#roomFor(List.len(list)), Set.insert))

#roomFor : U64 -> Set *
#roomFor = |count| @Set(Dict.#roomFor(count))

#fitted : Set k -> Set k
#fitted = |@Set(dict)| @Set(Dict.#fitted(dict))

to_list : Set k -> List k
to_list = |@Set(dict)| Dict.keys(dict)

walk : Set k, state, (state, k -> state) -> state
walk = |@Set(dict), initial, step| Dict.walk(dict, initial, |state, elem, _| step(state, elem))

walk_until : Set k, state, (state, k -> [Continue state, Break state]) -> state
walk_until = |@Set(dict), initial, step| Dict.walk_until(dict, initial, |state, elem, _| step(state, elem))

keep_if : Set k, (k -> Bool) -> Set k
keep_if = |@Set(dict), test| @Set(Dict.keep_if(dict, |(elem, _)| test(elem)))

drop_if : Set k, (k -> Bool) -> Set k
drop_if = |@Set(dict), test| @Set(Dict.drop_if(dict, |(elem, _)| test(elem)))

union : Set k, Set k -> Set k
union = |@Set(a), @Set(b)| @Set(Dict.insert_all(a, b))

intersection : Set k, Set k -> Set k
intersection = |@Set(a), @Set(b)| @Set(Dict.keep_shared(a, b))

difference : Set k, Set k -> Set k
difference = |@Set(a), @Set(b)| @Set(Dict.remove_all(a, b))

map : Set a, (a -> b) -> Set b
map = |set, transform|
    Set.#fitted(Set.walk(set, Set.#roomFor(Set.len(set)), |mapped, elem| Set.insert(mapped, transform(elem))))

join_map : Set a, (a -> Set b) -> Set b
join_map = |set, transform| Set.walk(set, Set.empty({}), |joined, elem| Set.union(joined, transform(elem)))

# Where Roc 0.1 differs: the first set decides the order, and of two equal elements the old one stays.

#clear : Set k -> Set k
#clear = |@Set(dict)| @Set(Dict.clear(dict))

#entries : Set k -> List (k, {})
#entries = |@Set(dict)| Dict.to_list(dict)

#insertIfAbsent : Set k, k -> Set k
#insertIfAbsent = |@Set(dict), elem| @Set(Dict.#insertIfAbsent(dict, elem, {}))

#keepInOrder : Set k, (k -> Bool) -> Set k
#keepInOrder = |@Set(dict), test| @Set(Dict.#keepInOrder(dict, |(elem, _)| test(elem)))

#dropInOrder : Set k, (k -> Bool) -> Set k
#dropInOrder = |set, test| Set.#keepInOrder(set, |elem| !test(elem))

#unionInOrder : Set k, Set k -> Set k
#unionInOrder = |a, b| Set.walk(b, a, Set.#insertIfAbsent)

#intersectionInOrder : Set k, Set k -> Set k
#intersectionInOrder = |@Set(a), @Set(b)| @Set(Dict.#keepSharedInOrder(a, b))

#differenceInOrder : Set k, Set k -> Set k
#differenceInOrder = |a, b| Set.#dropInOrder(a, |elem| Set.contains(b, elem))

#joinMapInOrder : Set a, (a -> Set b) -> Set b
#joinMapInOrder = |set, transform| Set.walk(set, Set.empty({}), |joined, elem| Set.#unionInOrder(joined, transform(elem)))
