# args: 1000
# stats: allocations<=12

pick : List(U64), U64 -> Iter(U64)
pick = |items, way|
	match way % 3 {
		0 => items.iter()
		1 => items.iter_rev().map(|item| item * 2)
		_ => (0..<items.len()).iter().keep_if(|item| item.is_odd())
	}

main! = |args| {
	count = U64.from_str(args.first()?)?
	items = (1..=count).iter().collect()
	var $hash = 0.U64
	for way in 0..<6 {
		for item in pick(items, way).drop_first(way) {
			$hash = ($hash * 31 + item) % 1_000_003
		}
		chosen = if way > 2 items.iter().take_first(way) else items.iter().map(|item| item + way)
		$hash = $hash + chosen.sum()
	}
	echo!("${$hash.to_str()}\n")
	Ok({})
}
