Dict(k, v) :: [].{
	iter : Dict(k, v) -> Iter((k, v))
	iter = |dict| dict.to_list().iter()

	iter_rev : Dict(k, v) -> Iter((k, v))
	iter_rev = |dict| dict.to_list().iter_rev()

	from_iter : Iter((k, v)) -> Dict(k, v) where [k.is_eq : k, k -> Bool, k.to_hash : k, Hasher -> Hasher]
	from_iter = |entries| {
		roomy = Classic.Dict.#roomFor(entries.size_hint() ?? 0)
		Classic.Dict.#fitted(entries.fold(roomy, |dict, (key, value)| dict.insert(key, value)))
	}

	to_hash : Dict(k, v), Hasher -> Hasher where [k.to_hash : k, Hasher -> Hasher, v.to_hash : v, Hasher -> Hasher]
	to_hash = |dict, hasher| hash_entries(dict.to_list(), hasher)

	to_inspect : Dict(k, v) -> Str
	to_inspect = |dict| "Dict.from_list(${Str.inspect(dict.to_list())})"
}

Set(item) :: [].{
	iter : Set(a) -> Iter(a)
	iter = |set| Classic.Set.#entries(set).iter().map(|(item, _)| item)

	iter_rev : Set(a) -> Iter(a)
	iter_rev = |set| Classic.Set.#entries(set).iter_rev().map(|(item, _)| item)

	from_iter : Iter(a) -> Set(a) where [a.is_eq : a, a -> Bool, a.to_hash : a, Hasher -> Hasher]
	from_iter = |items| {
		roomy = Classic.Set.#roomFor(items.size_hint() ?? 0)
		Classic.Set.#fitted(items.fold(roomy, |set, item| Classic.Set.insert(set, item)))
	}

	to_hash : Set(a), Hasher -> Hasher where [a.to_hash : a, Hasher -> Hasher]
	to_hash = |set, hasher| hash_entries(Classic.Set.#entries(set), hasher)

	to_inspect : Set(a) -> Str
	to_inspect = |set| "Set.from_list(${Str.inspect(set.to_list())})"
}

hash_entries : List(entry), Hasher -> Hasher
hash_entries = |entries, Hasher.(hasher)| Hasher.(Classic.Hash.hash_unordered(hasher, entries, List.fold))
