# Each change at every index, on a list of heap strings that is fresh or shared, against slices and joins.
fresh : U64 -> List(Str)
fresh = |count| List.from_iter((0..<count).iter().map(|n| n.to_str().repeat(30)))

upto : U64 -> List(U64)
upto = |count| List.from_iter((0..=count).iter())

holds : (List(Str), U64, U64 -> a), (List(Str), U64, U64 -> a) -> Bool where [a.is_eq : a, a -> Bool]
holds = |change, model| upto(6).all(
	|count| upto(7).all(
		|i| upto(7).all(
			|j| {
				shared = fresh(count)
				expected = model(shared, i, j)
				change(fresh(count), i, j) == expected and change(shared, i, j) == expected and shared == fresh(count)
			},
		),
	),
)

splice : List(Str), U64, U64, List(Str) -> Try(List(Str), [OutOfBounds])
splice = |list, start, count, new| if start + count <= list.len() Ok([list.take_first(start), new, list.drop_first(start + count)].join()) else Err(OutOfBounds)

expect holds(|list, i, _| list.set(i, "x"), |list, i, _| splice(list, i, 1, ["x"]))
expect holds(|list, i, _| list.insert(i, "x"), |list, i, _| splice(list, i, 0, ["x"]))
expect holds(|list, i, _| list.update(i, |old| old.concat("!")), |list, i, _| splice(list, i, 1, ["${list.get(i)?}!"]))
expect holds(|list, i, _| list.replace(i, "x"), |list, i, _| Ok({ list: splice(list, i, 1, ["x"])?, prev: list.get(i)? }))
expect holds(|list, i, j| list.swap(i, j), |list, i, j| splice(splice(list, i, 1, [list.get(j)?])?, j, 1, [list.get(i)?]))
expect holds(
	|list, i, _| list.drop_swap(i),
	|list, i, _| splice(list, i, 1, list.take_last(1)).map_ok(|changed| changed.drop_last(1)) ?? list,
)
expect holds(
	|list, to, from| list.copy_range_within(to, from, 3),
	|list, to, from| if from + 3 > list.len() Err(OutOfBounds) else splice(list, to, 3, list.sublist({ start: from, len: 3 })),
)
expect holds(
	|list, start, count| list.append_range_within(start, count),
	|list, start, count| if count > 0 and start >= list.len() {
		Err(OutOfBounds)
	} else {
		Ok(list.concat(List.repeat(list.drop_first(start), count).join().take_first(count)))
	},
)
expect holds(|list, _, _| list.clear().append("x"), |_, _, _| ["x"])
expect fresh(3).copy_range_within(U64.highest, 1, 2) == Err(OutOfBounds)
expect List.repeat({}, 5).capacity() == 0 and List.with_capacity(3).append(1.U8).capacity() == 3
