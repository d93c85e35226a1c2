# Answers range queries with a generic segment tree: the best run of gains among changing prices.

SegmentTree(a) := { nodes : List(a), width : U64, neutral : a, merge : a, a -> a }.{
	from_list : List(a), a, (a, a -> a) -> SegmentTree(a)
	from_list = |leaves, neutral, merge| {
		width = leaves.len()
		var $tree = SegmentTree.{ nodes: List.repeat(neutral, width).concat(leaves), width, neutral, merge }
		for index in (1..<width).iter_rev() {
			$tree = $tree.refresh(index)
		}
		$tree
	}

	node : SegmentTree(a), U64 -> a
	node = |tree, index| tree.nodes.get(index) ?? tree.neutral

	put : SegmentTree(a), U64, a -> SegmentTree(a)
	put = |tree, index, value| { ..tree, nodes: tree.nodes.set(index, value) ?? tree.nodes }

	refresh : SegmentTree(a), U64 -> SegmentTree(a)
	refresh = |tree, index| {
		merge = tree.merge
		tree.put(index, merge(tree.node(2 * index), tree.node(2 * index + 1)))
	}

	set : SegmentTree(a), U64, a -> SegmentTree(a)
	set = |tree, position, value| {
		var $index = tree.width + position
		var $tree = tree.put($index, value)
		while $index > 1 {
			$index = $index // 2
			$tree = $tree.refresh($index)
		}
		$tree
	}

	query : SegmentTree(a), U64, U64 -> a
	query = |tree, from, until| {
		merge = tree.merge
		var $low = from + tree.width
		var $high = until + tree.width
		var $left = tree.neutral
		var $right = tree.neutral
		while $low < $high {
			if $low.is_odd() {
				$left = merge($left, tree.node($low))
			}
			if $high.is_odd() {
				$right = merge(tree.node($high - 1), $right)
			}
			$low = ($low + 1) // 2
			$high = $high // 2
		}
		merge($left, $right)
	}
}

Run : { total : I64, prefix : I64, suffix : I64, best : I64 }

single : I64 -> Run
single = |change| { total: change, prefix: change.max(0), suffix: change.max(0), best: change.max(0) }

join : Run, Run -> Run
join = |a, b| {
	total: a.total + b.total,
	prefix: a.prefix.max(a.total + b.prefix),
	suffix: b.suffix.max(b.total + a.suffix),
	best: a.best.max(b.best).max(a.suffix + b.prefix),
}

next_seed : U64 -> U64
next_seed = |seed| (seed * 48_271) % 2_147_483_647

change_of : U64 -> I64
change_of = |roll| (roll % 201).to_i64_wrap() - 100

days : U64
days = 16_384

main! : List(Str) => Try({}, _)
main! = |args| {
	count = U64.from_str(args.first()?)?
	changes : List(I64)
	changes = (0..<days).iter().map(|day| change_of(next_seed(day * day))).collect()
	var $runs = SegmentTree.from_list(changes.map(single), single(0), join)
	var $lows = SegmentTree.from_list(changes, I64.highest, I64.min)
	var $seed = 42
	var $sum = 0.I64
	for _ in 0..<count {
		a = next_seed($seed)
		$seed = next_seed(a)
		(one, other) = (a % days, $seed % days)
		if a // days % 2 == 0 {
			$runs = $runs.set(one, single(change_of($seed)))
			$lows = $lows.set(one, change_of($seed))
		} else {
			(from, until) = (one.min(other), one.max(other) + 1)
			$sum = $sum + $runs.query(from, until).best + $lows.query(from, until)
		}
	}
	echo!("sum ${$sum.to_str()}\n")
	Ok({})
}
