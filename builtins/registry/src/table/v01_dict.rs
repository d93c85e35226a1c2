// The methods of Roc 0.1's dictionaries and sets that classic lacks, or has with another order.
rows! { v01_dict:

Dict {
    /// The entries that pass the test, in order.
    #keepInOrder: Dict k v, ((k, v) -> Bool) -> Dict k v;
        stdlib;
        v01: Dict.keep_if: Dict(k, v), ((k, v) -> Bool) -> Dict(k, v) where [k.to_hash : k, Hasher -> Hasher];
            example: r#"Dict.from_list([("a", 1.U8), ("b", 2), ("c", 3)]).keep_if(|(_, n)| n > 1).keys() == ["b", "c"]"#;

    /// The entries that fail the test, in order.
    #dropInOrder: Dict k v, ((k, v) -> Bool) -> Dict k v;
        stdlib;
        v01: Dict.drop_if: Dict(k, v), ((k, v) -> Bool) -> Dict(k, v) where [k.to_hash : k, Hasher -> Hasher];
            example: r#"Dict.from_list([("a", 1.U8), ("b", 2), ("c", 3)]).drop_if(|(_, n)| n == 1).keys() == ["b", "c"]"#;

    /// Inserts each of the second's entries, so its values win and its new keys go last.
    #insertAllInOrder: Dict k v, Dict k v -> Dict k v;
        stdlib;
        v01: Dict.insert_all: Dict(k, v), Dict(k, v) -> Dict(k, v) where [k.is_eq : k, k -> Bool, k.to_hash : k, Hasher
                -> Hasher];
            example: r#"Dict.single("c", 9).insert_all(Dict.from_list([("a", 1.U8), ("b", 2), ("c", 3)])).values() == [3, 1, 2]"#;

    /// The entries that both have, with equal values, in the first's order.
    #keepSharedInOrder: Dict k v, Dict k v -> Dict k v where v implements Eq;
        stdlib;
        v01: Dict.keep_shared: Dict(k, v), Dict(k, v) -> Dict(k, v) where [k.is_eq : k, k -> Bool, k.to_hash : k,
                Hasher -> Hasher, v.is_eq : v, v -> Bool];
            example: r#"Dict.from_list([("a", 1.U8), ("b", 2), ("c", 3)]).keep_shared(Dict.from_list([("c", 3), ("a", 1)])).keys() == ["a", "c"]"#;

    /// What the function gives for each entry, combined in order by `insert_all`.
    #joinMapInOrder: Dict a b, (a, b -> Dict x y) -> Dict x y;
        stdlib;
        v01: Dict.join_map: Dict(a, b), (a, b -> Dict(x, y)) -> Dict(x, y) where [x.is_eq : x, x -> Bool, x.to_hash :
                x, Hasher -> Hasher];
            example: r#"Dict.from_list([("a", 1.U8), ("b", 2), ("c", 3)]).join_map(|key, n| Dict.single(n, key)).keys() == [1, 2, 3]"#;

    /// `insert`, unless the key has an entry.
    #insertIfAbsent: Dict k v, k, v -> Dict k v;
        stdlib;
}

v01 Dict {
    /// The entries in order.
    iter: Dict(k, v) -> Iter((k, v));
        example: r#"List.from_iter(Dict.from_list([("a", 1.U8), ("b", 2), ("c", 3)]).iter()).first() == Ok(("a", 1))"#;

    /// The entries from last to first.
    iter_rev: Dict(k, v) -> Iter((k, v));
        example: r#"List.from_iter(Dict.from_list([("a", 1.U8), ("b", 2), ("c", 3)]).iter_rev()).first() == Ok(("c", 3))"#;

    /// `from_list` of an iterator.
    from_iter: Iter((k, v)) -> Dict(k, v) where [k.is_eq : k, k -> Bool, k.to_hash : k, Hasher -> Hasher];
        example: r#"Dict.from_iter([("a", 1), ("a", 2)].iter()) == Dict.single("a", 2)"#;

    /// Feeds the entries, in a way that ignores their order.
    to_hash: Dict(k, v), Hasher -> Hasher where [k.to_hash : k, Hasher -> Hasher, v.to_hash : v, Hasher -> Hasher];
        example: "{
    Key := Dict(U8, U8).{
        is_eq : _
        to_hash = |Key.(value), hasher| Dict.to_hash(value, hasher)
    }
    Set.single(Key.(Dict.single(1, 2).insert(3, 4))).contains(Key.(Dict.single(3, 4).insert(1, 2)))
}";

    /// How `Str.inspect` shows it.
    to_inspect: Dict(k, v) -> Str;
        example: r#"Dict.single(1.U8, 2.U8).to_inspect() == "Dict.from_list([(1, 2)])""#;
}

Set {
    /// No items, and the same capacity.
    #clear: Set k -> Set k;
        stdlib;
        v01: Set.clear: Set(item) -> Set(item);
            example: "Set.from_list([1.U8, 2, 3]).clear().is_empty()";

    /// Adds an item at the end. If an equal one is there, that one stays.
    #insertIfAbsent: Set k, k -> Set k;
        stdlib;
        v01: Set.insert: Set(a), a -> Set(a) where [a.is_eq : a, a -> Bool, a.to_hash : a, Hasher -> Hasher];
            example: "Set.from_list([1.U8, 2, 3]).insert(0).insert(1).to_list() == [1, 2, 3, 0]";

    /// The items that pass the test, in order.
    #keepInOrder: Set k, (k -> Bool) -> Set k;
        stdlib;
        v01: Set.keep_if: Set(a), (a -> Bool) -> Set(a) where [a.to_hash : a, Hasher -> Hasher];
            example: "Set.from_list([1.U8, 2, 3]).keep_if(|n| n > 1).to_list() == [2, 3]";

    /// The items that fail the test, in order.
    #dropInOrder: Set k, (k -> Bool) -> Set k;
        stdlib;
        v01: Set.drop_if: Set(a), (a -> Bool) -> Set(a) where [a.to_hash : a, Hasher -> Hasher];
            example: "Set.from_list([1.U8, 2, 3]).drop_if(|n| n == 1).to_list() == [2, 3]";

    /// The first's items, and then the second's new ones.
    #unionInOrder: Set k, Set k -> Set k;
        stdlib;
        v01: Set.union: Set(a), Set(a) -> Set(a) where [a.is_eq : a, a -> Bool, a.to_hash : a, Hasher -> Hasher];
            example: "Set.single(3).union(Set.from_list([1.U8, 2, 3])).to_list() == [3, 1, 2]";

    /// The items that both have, in the first's order.
    #intersectionInOrder: Set k, Set k -> Set k;
        stdlib;
        v01: Set.intersection: Set(a), Set(a) -> Set(a) where [a.is_eq : a, a -> Bool, a.to_hash : a, Hasher ->
                Hasher];
            example: "Set.from_list([1.U8, 2, 3]).intersection(Set.from_list([3, 1])).to_list() == [1, 3]";

    /// The first's items that the second lacks, in order.
    #differenceInOrder: Set k, Set k -> Set k;
        stdlib;
        v01: Set.difference: Set(a), Set(a) -> Set(a) where [a.is_eq : a, a -> Bool, a.to_hash : a, Hasher -> Hasher];
            example: "Set.from_list([1.U8, 2, 3]).difference(Set.single(1)).to_list() == [2, 3]";

    /// What the function gives for each item, combined in order by `union`.
    #joinMapInOrder: Set a, (a -> Set b) -> Set b;
        stdlib;
        v01: Set.join_map: Set(a), (a -> Set(b)) -> Set(b) where [b.is_eq : b, b -> Bool, b.to_hash : b, Hasher ->
                Hasher];
            example: "Set.from_list([1.U8, 2, 3]).join_map(|n| Set.from_list([n, n * 2])).to_list() == [1, 2, 4, 3, 6]";

    /// The items as the set stores them, with no copy.
    #entries: Set k -> List (k, {});
        stdlib;

    /// `Dict.#roomFor`, for a set.
    #roomFor: U64 -> Set *;
        stdlib;

    /// `Dict.#fitted`, for a set.
    #fitted: Set k -> Set k;
        stdlib;
}

v01 Set {
    /// The items in order.
    iter: Set(a) -> Iter(a);
        example: "List.from_iter(Set.from_list([1.U8, 2, 3]).iter()) == [1, 2, 3]";

    /// The items from last to first.
    iter_rev: Set(a) -> Iter(a);
        example: "List.from_iter(Set.from_list([1.U8, 2, 3]).iter_rev()) == [3, 2, 1]";

    /// `from_list` of an iterator.
    from_iter: Iter(a) -> Set(a) where [a.is_eq : a, a -> Bool, a.to_hash : a, Hasher -> Hasher];
        example: "Set.from_iter([2, 1, 2].iter()).to_list() == [2, 1]";

    /// Feeds the items, in a way that ignores their order.
    to_hash: Set(a), Hasher -> Hasher where [a.to_hash : a, Hasher -> Hasher];
        example: "{
    Key := Set(U8).{
        is_eq : _
        to_hash = |Key.(value), hasher| Set.to_hash(value, hasher)
    }
    Set.single(Key.(Set.from_list([1, 2]))).contains(Key.(Set.from_list([2, 1])))
}";

    /// How `Str.inspect` shows it.
    to_inspect: Set(a) -> Str;
        example: r#"Set.single(1.U8).to_inspect() == "Set.from_list([1])""#;
}

}
