# A few numbers that are written out in a `for` need no list.
# stats: allocations<=20

main! = |args| {
	var $hash = 0.U64
	for round in 0..<args.len() + 1000 {
		var $x = round
		for (dx, dy) in [($x, 1), ($x + 1, 2), (7, round % 3)] {
			$x = $x + dx
			if dy == 0 {
				break
			}
			for only in [dx * dy] {
				$hash = ($hash * 31 + only + $x) % 1_000_003
			}
		}
	}
	echo!("${$hash.to_str()}\n")
	Ok({})
}
