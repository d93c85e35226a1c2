# Builds the suffix array of a genome by prefix doubling, and finds its repeats with Kasai's algorithm.

next_seed : U64 -> U64
next_seed = |seed| (seed * 48_271) % 2_147_483_647

## Random bases, with a copy of an earlier stretch now and then.
random_genome : U64, U64 -> List(U8)
random_genome = |length, first_seed| {
	var $seed = first_seed
	var $bases = []
	while $bases.len() < length {
		$seed = next_seed($seed)
		if $seed % 200 == 0 and $bases.len() > 100 {
			$bases = $bases.concat($bases.sublist({ start: $seed % ($bases.len() - 100), len: 20 + $seed % 79 }))
		} else {
			$bases = $bases.append(['A', 'C', 'G', 'T'].get($seed // 200 % 4) ?? 'N')
		}
	}
	$bases
}

suffix_array : List(U8) -> Try({ order : List(U64), ranks : List(U64) }, [OutOfBounds])
suffix_array = |text| {
	n = text.len()
	var $order = (0..<n).iter().collect()
	var $ranks = text.map(|byte| byte.to_u64())
	var $span = 1
	var $distinct = 0
	while $distinct < n {
		key = |start| ($ranks.get(start) ?? 0) * (n + 256) + ($ranks.get(start + $span) ?? 0)
		$order = List.sort_by($order, key)
		var $next = List.repeat(0, n)
		var $previous = 0
		$distinct = 0
		for start in $order {
			if key(start) != $previous {
				$distinct = $distinct + 1
				$previous = key(start)
			}
			$next = $next.set(start, $distinct)?
		}
		$ranks = $next
		$span = $span * 2
	}
	Ok({ order: $order, ranks: $ranks })
}

common_prefixes : List(U8) -> Try(List(U64), [OutOfBounds])
common_prefixes = |text| {
	{ order, ranks } = suffix_array(text)?
	var $lengths = List.repeat(0, text.len())
	var $shared = 0
	for (start, rank) in ranks.iter().with_index() {
		if rank == 1 {
			$shared = 0
		} else {
			other = order.get(rank - 2)?
			while start + $shared < text.len() and text.get(start + $shared) == text.get(other + $shared) {
				$shared = $shared + 1
			}
			$lengths = $lengths.set(rank - 1, $shared)?
			$shared = $shared.minus_saturated(1)
		}
	}
	Ok($lengths)
}

main! : List(Str) => Try({}, _)
main! = |args| {
	count = U64.from_str(args.first()?)?
	var $longest = 0.U64
	var $total = 0.U64
	for seed in 1..=count {
		lengths = common_prefixes(random_genome(30_000, seed))?
		$longest = $longest.max(lengths.max()?)
		$total = $total + lengths.sum()
	}
	echo!("longest ${$longest.to_str()} total ${$total.to_str()}\n")
	Ok({})
}
