# Dynamic programming in one table, which is read and written in nested loops.

next_seed : U64 -> U64
next_seed = |seed| seed * 48_271 % 2_147_483_647

mix : U64, U64 -> U64
mix = |hash, value| hash.times_wrap(1_000_003).plus_wrap(value)

generate : U64, U64, (U64 -> a) -> List(a)
generate = |count, first_seed, make| {
	var $items = List.with_capacity(count)
	var $seed = first_seed
	for _ in 0..<count {
		$seed = next_seed($seed)
		$items = $items.append(make($seed))
	}
	$items
}

Item : { weight : U64, value : U64 }

best_value : List(Item), U64 -> U64
best_value = |items, capacity| {
	var $best = List.repeat(0, capacity + 1)
	for item in items {
		for room in (item.weight..=capacity).iter_rev() {
			taken = ($best.get(room - item.weight) ?? 0) + item.value
			left = $best.get(room) ?? 0
			$best = $best.set(room, taken.max(left)) ?? $best
		}
	}
	$best.last() ?? 0
}

main! : List(Str) => Try({}, _)
main! = |args| {
	rounds = U64.from_str(args.first()?)?
	var $hash = 0
	for round in 1..=rounds {
		items = generate(200, round, |roll| { weight: 1 + roll % 300, value: roll // 300 % 1000 })
		$hash = mix($hash, best_value(items, 10_000 + round))
	}
	echo!("checksum ${$hash.to_str()}\n")
	Ok({})
}
