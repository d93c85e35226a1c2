# Each way of changing a row falls back on the old grid, since there is no row 3. None may copy.
# args: 1000
# stats: copies=0 allocations<=200

put : List(List(U64)), U64, U64, U64 -> List(List(U64))
put = |grid, r, c, v| {
	row = grid.get(r) ?? return grid
	grid.set(r, row.set(c, v) ?? return grid) ?? grid
}

main! = |args| {
	n = U64.from_str(args.first()?)?
	blank = || List.from_iter((0..<3).iter().map(|i| List.repeat(i, n)))
	var $a = blank()
	var $b = blank()
	var $c = blank()
	var $d = blank()
	var $e = blank()
	var $f = blank()
	var $g = blank()
	var $dict = Dict.empty()
	var $players = [{ name: "a", scores: List.repeat(0, n) }, { name: "b", scores: List.repeat(1, n) }]
	for i in 0..<n {
		r = i % 4
		row = $a.get(r) ?? []
		$a = $a.set(r, row.set(i + 3, i) ?? row) ?? $a
		$b = put($b, r, i + 3, i)
		match $c.get(r) {
			Ok(old) => {
				$c = $c.set(r, old.append(i)) ?? $c
			}
			Err(_) => {}
		}
		$d = $d.set(r, ($d.get(r) ?? []).append(i)) ?? $d
		var $row = $e.get(r) ?? []
		for j in 0..<3 {
			$row = $row.set(j, i) ?? $row
		}
		$e = $e.set(r, $row) ?? $e
		$f = $f.get(r).map_ok(|x| $f.set(r, x.append(i)) ?? $f) ?? $f
		$g = $g.swap(0, r) ?? $g
		$g = $g.update(r, |x| x.swap(0, i) ?? x) ?? $g
		$dict = $dict.insert(r, ($dict.get(r) ?? []).append(i))
		p = $players.get(r) ?? { name: "", scores: [] }
		$players = $players.set(r, { ..p, scores: p.scores.set(i, i) ?? p.scores }) ?? $players
	}
	echo!("${Str.inspect([$a, $b, $c, $d, $e, $f, $g].map(|x| x.join().sum()))} ${$dict.len().to_str()} ${$players.map(|p| p.scores.sum()).sum().to_str()}\n")
	Ok({})
}
