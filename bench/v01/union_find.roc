# Joins random pairs in a forest of disjoint sets, whose methods each give the forest back.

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

Forest := { parents : List(U64), sizes : List(U64), trees : U64 }.{
	new : U64 -> Forest
	new = |count| { parents: (0..<count).iter().collect(), sizes: List.repeat(1, count), trees: count }

	root : Forest, U64 -> Try((Forest, U64), [OutOfBounds])
	root = |forest, start| {
		var $parents = forest.parents
		var $node = start
		while $parents.get($node)? != $node {
			grandparent = $parents.get($parents.get($node)?)?
			$parents = $parents.set($node, grandparent)?
			$node = grandparent
		}
		Ok(({ ..forest, parents: $parents }, $node))
	}

	join : Forest, U64, U64 -> Try(Forest, [OutOfBounds])
	join = |before, one, other| {
		(between, a) = before.root(one)?
		(forest, b) = between.root(other)?
		if a == b {
			return Ok(forest)
		}
		(size_a, size_b) = (forest.sizes.get(a)?, forest.sizes.get(b)?)
		(small, large) = if size_a < size_b (a, b) else (b, a)
		Ok({ parents: forest.parents.set(small, large)?, sizes: forest.sizes.set(large, size_a + size_b)?, trees: forest.trees - 1 })
	}
}

node_count : U64
node_count = 50_000

main! : List(Str) => Try({}, _)
main! = |args| {
	rounds = U64.from_str(args.first()?)?
	pairs = generate(150_000, 42, |roll| (roll % node_count, roll // 7919 % node_count))
	var $hash = 0
	for round in 0..<rounds {
		var $forest = Forest.new(node_count)
		for (one, other) in pairs.drop_first(round * 100) {
			$forest = $forest.join(one, other) ? BadNode
		}
		$hash = mix(mix($hash, $forest.trees), $forest.sizes.max() ?? 0)
	}
	echo!("checksum ${$hash.to_str()}\n")
	Ok({})
}
