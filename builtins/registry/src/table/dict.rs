// Dictionaries and sets.
rows! { dict:

Dict {
    /// A dictionary with no entries.
    empty: {} -> Dict * *;
        stdlib;
        example: "Dict.len(Dict.empty({})) == 0";
        v01: Dict.empty: () -> Dict(_k, _v);
            example: r#"Dict.empty().insert("a", 1) == Dict.single("a", 1)"#;

    /// An empty dictionary with room for at least that many entries.
    with_capacity: U64 -> Dict * *;
        stdlib;
        example: "Dict.capacity(Dict.with_capacity(100)) >= 100";
        v01: Dict.with_capacity: U64 -> Dict(_k, _v);

    /// A dictionary of one entry.
    single: k, v -> Dict k v;
        stdlib;
        example: r#"Dict.to_list(Dict.single("a", 1)) == [("a", 1)]"#;
        v01: Dict.single: k, v -> Dict(k, v) where [k.is_eq : k, k -> Bool, k.to_hash : k, Hasher -> Hasher];

    /// A dictionary of these pairs. A repeated key has its first place and its last value.
    from_list: List (k, v) -> Dict k v;
        stdlib;
        example: r#"Dict.to_list(Dict.from_list([("a", 1), ("b", 2), ("a", 3)])) == [("a", 3), ("b", 2)]"#;
        v01: Dict.from_list: List((k, v)) -> Dict(k, v) where [k.is_eq : k, k -> Bool, k.to_hash : k, Hasher -> Hasher];

    /// How many entries it has.
    len: Dict * * -> U64;
        stdlib;
        example: r#"Dict.len(Dict.single("a", 1)) == 1"#;
        v01: Dict.len: Dict(_k, _v) -> U64;

    /// Whether it has no entries.
    is_empty: Dict * * -> Bool;
        stdlib;
        example: r#"Dict.is_empty(Dict.empty({})) and !Dict.is_empty(Dict.single("a", 1))"#;
        v01: Dict.is_empty: Dict(_k, _v) -> Bool;
            example: r#"Dict.empty().is_empty() and !Dict.single("a", 1).is_empty()"#;

    /// How many entries it can hold before its table grows.
    capacity: Dict * * -> U64;
        stdlib;
        example: "Dict.capacity(Dict.empty({})) == 0";
        v01: Dict.capacity: Dict(_k, _v) -> U64;
            example: "Dict.empty().capacity() == 0";

    /// The same entries, with room for that many more.
    reserve: Dict k v, U64 -> Dict k v;
        stdlib;
        example: r#"Dict.capacity(Dict.reserve(Dict.single("a", 1), 100)) > 100"#;
        v01: Dict.reserve: Dict(k, v), U64 -> Dict(k, v) where [k.to_hash : k, Hasher -> Hasher];

    /// The same entries, in as little memory as will do.
    release_excess_capacity: Dict k v -> Dict k v;
        stdlib;
        example: "Dict.capacity(Dict.release_excess_capacity(Dict.with_capacity(100))) == 0";
        v01: Dict.release_excess_capacity: Dict(k, v) -> Dict(k, v) where [k.to_hash : k, Hasher -> Hasher];

    /// No entries, and the same capacity.
    clear: Dict k v -> Dict k v;
        stdlib;
        example: r#"Dict.is_empty(Dict.clear(Dict.single("a", 1)))"#;
        v01: Dict.clear: Dict(k, v) -> Dict(k, v);

    /// The value of a key.
    get: Dict k v, k -> Result v [KeyNotFound];
        stdlib;
        example: r#"Dict.get(Dict.single("a", 1), "a") == Ok(1)"#;
        v01: Dict.get: Dict(k, v), k -> Try(v, [KeyNotFound])
                where [k.is_eq : k, k -> Bool, k.to_hash : k, Hasher -> Hasher];
        v01: Dict.subscript: Dict(k, v), k -> Try(v, [KeyNotFound])
                where [k.is_eq : k, k -> Bool, k.to_hash : k, Hasher -> Hasher];
            example: r#"Dict.single("a", 1).subscript("a") == Ok(1)"#;

    /// Whether it has the key.
    contains: Dict k v, k -> Bool;
        stdlib;
        example: r#"Dict.contains(Dict.single("a", 1), "a") and !Dict.contains(Dict.single("a", 1), "b")"#;
        v01: Dict.contains: Dict(k, _v), k -> Bool where [k.is_eq : k, k -> Bool, k.to_hash : k, Hasher -> Hasher];

    /// Gives a key a value. A new key goes last, and an old one keeps its place.
    insert: Dict k v, k, v -> Dict k v;
        stdlib;
        example: r#"Dict.to_list(Dict.insert(Dict.single("b", 1), "a", 2)) == [("b", 1), ("a", 2)]"#;
        v01: Dict.insert: Dict(k, v), k, v -> Dict(k, v)
                where [k.is_eq : k, k -> Bool, k.to_hash : k, Hasher -> Hasher];

    /// Without the key. The last entry moves into its place.
    remove: Dict k v, k -> Dict k v;
        stdlib;
        example: r#"Dict.keys(Dict.remove(Dict.from_list([("a", 1), ("b", 2), ("c", 3)]), "a")) == ["c", "b"]"#;
        v01: Dict.remove: Dict(k, v), k -> Dict(k, v) where [k.is_eq : k, k -> Bool, k.to_hash : k, Hasher -> Hasher];

    /// Inserts, changes or removes one entry, with a single lookup. `Err(Missing)` stands for no entry, both ways.
    update: Dict k v, k, (Result v [Missing] -> Result v [Missing]) -> Dict k v;
        stdlib;
        example: r#"Dict.update(Dict.single("a", 1), "a", |count| Ok((count ?? 0) + 1)) == Dict.single("a", 2)"#;
        v01: Dict.update: Dict(k, v), k, (Try(v, [Missing]) -> Try(v, [Missing])) -> Dict(k, v)
                where [k.is_eq : k, k -> Bool, k.to_hash : k, Hasher -> Hasher];

    /// The entries, in order.
    to_list: Dict k v -> List (k, v);
        stdlib;
        example: r#"Dict.to_list(Dict.single("a", 1)) == [("a", 1)]"#;
        v01: Dict.to_list: Dict(k, v) -> List((k, v));

    /// The keys, in order.
    keys: Dict k v -> List k;
        stdlib;
        example: r#"Dict.keys(Dict.from_list([("b", 1), ("a", 2)])) == ["b", "a"]"#;
        v01: Dict.keys: Dict(k, _v) -> List(k);

    /// The values, in order.
    values: Dict k v -> List v;
        stdlib;
        example: r#"Dict.values(Dict.from_list([("b", 1), ("a", 2)])) == [1, 2]"#;
        v01: Dict.values: Dict(_k, v) -> List(v);

    /// Folds the entries into a state, in order.
    walk: Dict k v, state, (state, k, v -> state) -> state;
        stdlib;
        example: r#"Dict.walk(Dict.from_list([("a", 1), ("b", 2)]), "", |text, k, v| Str.concat(text, Str.repeat(k, v))) == "abb""#;
        v01: Dict.fold: Dict(k, v), state, (state, k, v -> state) -> state;
            example: r#"Dict.from_list([("a", 1), ("b", 2)]).fold("", |text, k, v| Str.concat(text, Str.repeat(k, v))) == "abb""#;

    /// `Dict.walk`, which stops at the first `Break`.
    walk_until: Dict k v, state, (state, k, v -> [Continue state, Break state]) -> state;
        stdlib;
        example: r#"Dict.walk_until(Dict.from_list([("a", 1), ("b", 2)]), "", |_, key, _| Break(key)) == "a""#;
        v01: Dict.fold_until: Dict(k, v), state, (state, k, v -> [Continue(state), Break(state)]) -> state;
            doc: "`Dict.fold`, which stops at the first `Break`.";
            example: r#"Dict.from_list([("a", 1), ("b", 2)]).fold_until("", |_, key, _| Break(key)) == "a""#;

    /// The same keys in the same order, with the values that the function gives.
    map: Dict k a, (k, a -> b) -> Dict k b;
        stdlib;
        example: r#"Dict.map(Dict.single("a", 2), Str.repeat) == Dict.single("a", "aa")"#;
        v01: Dict.map: Dict(k, a), (k, a -> b) -> Dict(k, b);

    /// The entries that pass the test. The others go as in `Dict.remove`, which changes the order.
    keep_if: Dict k v, ((k, v) -> Bool) -> Dict k v;
        stdlib;
        example: r#"Dict.keep_if(Dict.from_list([("a", 1), ("b", 2)]), |(_, n)| n > 1) == Dict.single("b", 2)"#;

    /// The entries that fail the test. The others go as in `Dict.remove`, which changes the order.
    drop_if: Dict k v, ((k, v) -> Bool) -> Dict k v;
        stdlib;
        example: r#"Dict.drop_if(Dict.from_list([("a", 1), ("b", 2)]), |(_, n)| n > 1) == Dict.single("a", 1)"#;

    /// The entries of both, with the second's value for a shared key. Those of the larger dictionary come first.
    insert_all: Dict k v, Dict k v -> Dict k v;
        stdlib;
        example: r#"Dict.values(Dict.insert_all(Dict.from_list([("a", 1), ("b", 2)]), Dict.single("a", 3))) == [3, 2]"#;

    /// The entries whose key and value are in both, in the order of the smaller dictionary.
    keep_shared: Dict k v, Dict k v -> Dict k v where v implements Eq;
        stdlib;
        example: r#"Dict.keys(Dict.keep_shared(Dict.from_list([("a", 1), ("b", 2)]), Dict.from_list([("a", 1), ("b", 3)]))) == ["a"]"#;

    /// The first dictionary without the second's keys.
    remove_all: Dict k v, Dict k * -> Dict k v;
        stdlib;
        example: r#"Dict.keys(Dict.remove_all(Dict.from_list([("a", 1), ("b", 2)]), Dict.single("a", 9))) == ["b"]"#;
        v01: Dict.remove_all: Dict(k, v), Dict(k, _w) -> Dict(k, v)
                where [k.is_eq : k, k -> Bool, k.to_hash : k, Hasher -> Hasher];

    /// The dictionaries that the function gives, combined in order by `Dict.insert_all`.
    join_map: Dict a b, (a, b -> Dict x y) -> Dict x y;
        stdlib;
        example: r#"Dict.join_map(Dict.single("a", 1), |key, value| Dict.single(value, key)) == Dict.single(1, "a")"#;

    /// An empty dictionary for about that many insertions, some of which may repeat a key.
    #roomFor: U64 -> Dict * *;
        stdlib;

    /// Gives up the room that `#roomFor` made, if most of it is unused.
    #fitted: Dict k v -> Dict k v;
        stdlib;

    /// Where a key is in the table. The index is `Num.max_u64` if it has no entry.
    #find: Dict k v, k -> { position : U64, index : U64, fingerprint : U64 };
        stdlib;
        role: lookup;

    /// A table's slots, once the key at this place is among these entries, as the last if it is new. Then comes the seed.
    #noteEntry: List U8, { position : U64, index : U64, fingerprint : U64 }, List (k, v), U64 -> List U8 where k
            implements Hash;
        stdlib;
        role: stays_call;
}

Set {
    /// A set with no elements.
    empty: {} -> Set *;
        stdlib;
        example: "Set.len(Set.empty({})) == 0";
        v01: Set.empty: () -> Set(_item);
            example: "Set.empty().len() == 0";

    /// An empty set with room for at least that many elements.
    with_capacity: U64 -> Set *;
        stdlib;
        example: "Set.capacity(Set.with_capacity(100)) >= 100";
        v01: Set.with_capacity: U64 -> Set(_item);

    /// A set of one element.
    single: k -> Set k;
        stdlib;
        example: r#"Set.to_list(Set.single("a")) == ["a"]"#;
        v01: Set.single: a -> Set(a) where [a.is_eq : a, a -> Bool, a.to_hash : a, Hasher -> Hasher];

    /// The distinct elements of a list, each in its first place.
    from_list: List k -> Set k;
        stdlib;
        example: "Set.to_list(Set.from_list([2, 1, 2])) == [2, 1]";
        v01: Set.from_list: List(a) -> Set(a) where [a.is_eq : a, a -> Bool, a.to_hash : a, Hasher -> Hasher];

    /// How many elements it has.
    len: Set * -> U64;
        stdlib;
        example: "Set.len(Set.from_list([2, 1, 2])) == 2";
        v01: Set.len: Set(_item) -> U64;

    /// Whether it has no elements.
    is_empty: Set * -> Bool;
        stdlib;
        example: "Set.is_empty(Set.empty({})) and !Set.is_empty(Set.single(1))";
        v01: Set.is_empty: Set(_item) -> Bool;
            example: "Set.empty().is_empty() and !Set.single(1).is_empty()";

    /// How many elements it can hold before its table grows.
    capacity: Set * -> U64;
        stdlib;
        example: "Set.capacity(Set.empty({})) == 0";
        v01: Set.capacity: Set(_item) -> U64;
            example: "Set.empty().capacity() == 0";

    /// The same elements, with room for that many more.
    reserve: Set k, U64 -> Set k;
        stdlib;
        example: "Set.capacity(Set.reserve(Set.single(1), 100)) > 100";
        v01: Set.reserve: Set(a), U64 -> Set(a) where [a.to_hash : a, Hasher -> Hasher];

    /// The same elements, in as little memory as will do.
    release_excess_capacity: Set k -> Set k;
        stdlib;
        example: "Set.capacity(Set.release_excess_capacity(Set.with_capacity(100))) == 0";
        v01: Set.release_excess_capacity: Set(a) -> Set(a) where [a.to_hash : a, Hasher -> Hasher];

    /// Whether it has the element.
    contains: Set k, k -> Bool;
        stdlib;
        example: "Set.contains(Set.single(1), 1) and !Set.contains(Set.single(1), 2)";
        v01: Set.contains: Set(a), a -> Bool where [a.is_eq : a, a -> Bool, a.to_hash : a, Hasher -> Hasher];
        v01: Set.subscript: Set(a), a -> Bool where [a.is_eq : a, a -> Bool, a.to_hash : a, Hasher -> Hasher];
            example: "Set.single(1).subscript(1) and !Set.single(1).subscript(2)";

    /// With the element. A new one goes last, and an old one keeps its place.
    insert: Set k, k -> Set k;
        stdlib;
        example: "Set.to_list(Set.insert(Set.single(2), 1)) == [2, 1]";

    /// Without the element. The last one moves into its place.
    remove: Set k, k -> Set k;
        stdlib;
        example: "Set.to_list(Set.remove(Set.from_list([1, 2, 3]), 1)) == [3, 2]";
        v01: Set.remove: Set(a), a -> Set(a) where [a.is_eq : a, a -> Bool, a.to_hash : a, Hasher -> Hasher];

    /// The elements, in order.
    to_list: Set k -> List k;
        stdlib;
        example: "Set.to_list(Set.from_list([3, 1])) == [3, 1]";
        v01: Set.to_list: Set(a) -> List(a);

    /// Folds the elements into a state, in order.
    walk: Set k, state, (state, k -> state) -> state;
        stdlib;
        example: r#"Set.walk(Set.from_list(["b", "a"]), "", Str.concat) == "ba""#;
        v01: Set.fold: Set(a), state, (state, a -> state) -> state;
            example: r#"Set.from_list(["b", "a"]).fold("", Str.concat) == "ba""#;

    /// `Set.walk`, which stops at the first `Break`.
    walk_until: Set k, state, (state, k -> [Continue state, Break state]) -> state;
        stdlib;
        example: "Set.walk_until(Set.from_list([3, 1]), 0, |_, n| Break(n)) == 3";
        v01: Set.fold_until: Set(item), state, (state, item -> [Continue(state), Break(state)]) -> state;
            doc: "`Set.fold`, which stops at the first `Break`.";
            example: "Set.from_list([3, 1]).fold_until(0, |_, n| Break(n)) == 3";

    /// The elements that pass the test. The others go as in `Set.remove`, which changes the order.
    keep_if: Set k, (k -> Bool) -> Set k;
        stdlib;
        example: "Set.keep_if(Set.from_list([1, 2]), Num.is_even) == Set.single(2)";

    /// The elements that fail the test. The others go as in `Set.remove`, which changes the order.
    drop_if: Set k, (k -> Bool) -> Set k;
        stdlib;
        example: "Set.drop_if(Set.from_list([1, 2]), Num.is_even) == Set.single(1)";

    /// The elements of either. Those of the larger set come first.
    union: Set k, Set k -> Set k;
        stdlib;
        example: "Set.to_list(Set.union(Set.single(1), Set.from_list([2, 3]))) == [2, 3, 1]";

    /// The elements of both, in the order of the smaller set.
    intersection: Set k, Set k -> Set k;
        stdlib;
        example: "Set.intersection(Set.from_list([1, 2]), Set.from_list([2, 3])) == Set.single(2)";

    /// The elements of the first that are not in the second.
    difference: Set k, Set k -> Set k;
        stdlib;
        example: "Set.difference(Set.from_list([1, 2]), Set.from_list([2, 3])) == Set.single(1)";

    /// The distinct values that the function gives for the elements.
    map: Set a, (a -> b) -> Set b;
        stdlib;
        example: "Set.to_list(Set.map(Set.from_list([-1, 1, 2]), Num.abs)) == [1, 2]";
        v01: Set.map: Set(a), (a -> b) -> Set(b) where [b.is_eq : b, b -> Bool, b.to_hash : b, Hasher -> Hasher];
            example: "Set.from_list([-1, 1, 2]).map(I64.abs).to_list() == [1, 2]";

    /// The sets that the function gives, combined in order by `Set.union`.
    join_map: Set a, (a -> Set b) -> Set b;
        stdlib;
        example: "Set.join_map(Set.from_list([1, 2]), |n| Set.from_list([n, n + 1])) == Set.from_list([1, 2, 3])";
}

}
