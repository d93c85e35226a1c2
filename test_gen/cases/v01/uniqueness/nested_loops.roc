# Rows of a grid, and lists in records and dictionaries, are changed where they lie.
# stats: copies=0 allocations<=400
# args: 2000

blank = |width| {
	var $rows = []
	for _ in 0..<3.U64 {
		$rows = $rows.append(List.repeat(0.U64, width))
	}
	$rows
}

with_defaults = |n| {
	var $grid = blank(n)
	for x in 0..<n {
		row = $grid.get(x % 4) ?? []
		$grid = $grid.set(x % 4, row.set(x, x) ?? row) ?? $grid # verdict: in-place
	}
	$grid
}

row_in_a_var = |n| {
	var $grid = blank(n)
	for round in 0..<n // 100 {
		var $row = $grid.get(round % 3)?
		for x in 0..<n {
			$row = $row.set(x, x + round)? # verdict: in-place
		}
		$grid = $grid.set(round % 3, $row)? # verdict: in-place
	}
	Ok($grid)
}

cell = |grid, y, x| (grid.get(y) ?? []).get(x) ?? 0

put_cell = |grid, y, x, value| {
	row = grid.get(y) ?? crash "no such row"
	grid.set(y, row.set(x, value) ?? crash "no such column") ?? crash "no such row" # verdict: in-place
}

from_neighbours = |n| {
	var $grid = blank(n)
	for y in 1..<3 {
		for x in 1..<n {
			$grid = put_cell($grid, y, x, (cell($grid, y - 1, x) + cell($grid, y, x - 1) + 1) % 1009)
		}
	}
	$grid
}

by_match = |n| {
	var $grid = blank(n)
	for x in 0..<n {
		match $grid.get(x % 4) {
			Ok(row) => {
				$grid = $grid.set(x % 4, row.append(x)) ?? $grid # verdict: in-place
			}
			Err(_) => {}
		}
	}
	$grid
}

adjacency = |n| {
	var $edges = blank(0)
	for i in 0..<n {
		$edges = $edges.update(i % 3, |others| others.append(i))? # verdict: in-place
	}
	Ok($edges)
}

each_row = |n| {
	var $out = []
	for row in blank(n) {
		$out = $out.append(row.set(0, 9) ?? row) # verdict: in-place
	}
	$out
}

Account : { log : List(U64), total : U64 }

accounts : U64 -> Try(List(List(U64)), [OutOfBounds])
accounts = |n| {
	var $all = [{ log: [], total: n }, { log: [], total: 0 }]
	for i in 0..<n {
		account : Account
		account = $all.get(i % 2)?
		$all = $all.set(i % 2, { log: account.log.append(account.total), total: account.total + i })? # verdict: in-place
	}
	Ok($all.map(|account| account.log))
}

grid_in_a_record = |n| {
	var $world = { ticks: 0.U64, map: { cells: blank(n), name: "world" } }
	for x in 0..<n {
		row = $world.map.cells.get(x % 3)?
		cells = $world.map.cells.set(x % 3, row.set(x, $world.ticks)?)? # verdict: in-place
		$world = { ticks: $world.ticks + 2, map: { ..$world.map, cells } }
	}
	Ok($world.map.cells)
}

grouped = |n| {
	var $groups = Dict.empty()
	for i in 0..<n {
		key = i % 3
		$groups = $groups.insert(key, ($groups.get(key) ?? []).append(i)) # verdict: in-place
	}
	$groups.values()
}

grouped_by_update = |n| {
	var $groups = Dict.empty()
	for i in 0..<n {
		$groups = $groups.update(i % 3, |found| Ok((found ?? []).append(i))) # verdict: in-place
	}
	$groups.values()
}

digest = |grid| grid.fold(0.U64, |all, row| row.fold(all, |hash, x| (hash * 31 + x) % 1_000_003)).to_str()

main! = |args| {
	n = U64.from_str(args.first()?)?
	echo!("${digest(with_defaults(n))} ${digest(row_in_a_var(n)?)} ${digest(from_neighbours(n))} ${digest(by_match(n))}\n")
	echo!("${digest(adjacency(n)?)} ${digest(each_row(n))} ${digest(accounts(n)?)} ${digest(grid_in_a_record(n)?)}\n")
	echo!("${digest(grouped(n))} ${digest(grouped_by_update(n))}\n")
	Ok({})
}
