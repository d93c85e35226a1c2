# Textbook algorithms as they are first written: reads of other rows, effects and helpers lie between fetch and store.
# stats: copies=0 allocations<=600
# args: 40

square = |n| {
	var $rows = []
	for y in 0..<n {
		var $row = List.with_capacity(n)
		for x in 0..<n {
			$row = $row.append((x * 7 + y * y * 3) % 23 + 1.U64)
		}
		$rows = $rows.append($row)
	}
	$rows
}

shortest_paths = |n| {
	var $dist = square(n)
	for k in 0..<n {
		for i in 0..<n {
			for j in 0..<n {
				via = $dist.get(i)?.get(k)? + $dist.get(k)?.get(j)?
				if via < $dist.get(i)?.get(j)? {
					$dist = $dist.set(i, $dist.get(i)?.set(j, via)?)? # verdict: in-place
				}
			}
		}
	}
	Ok($dist)
}

# The new value is worked out from the grid after the row has been fetched.
read_after_fetch = |n| {
	var $table = square(n)
	for i in 1..<n {
		for j in 1..<n {
			row = $table.get(i) ?? []
			above = ($table.get(i - 1) ?? []).get(j) ?? 0
			$table = $table.set(i, row.set(j, (above + (row.get(j - 1) ?? 0)) % 101) ?? row) ?? $table # verdict: in-place|checked
		}
	}
	$table
}

eliminated = |n| {
	var $m = square(n)
	for i in 1..<n {
		pivot = $m.get(i - 1)?
		var $row = $m.get(i)?
		for j in 0..<n {
			$row = $row.set(j, ($row.get(j)? + pivot.get(j)?) % 101)? # verdict: in-place|checked
		}
		$m = $m.set(i, $row)? # verdict: in-place
	}
	Ok($m)
}

row_with_a_default = |n| {
	var $m = square(n)
	for i in 0..=n {
		var $row = $m.get(i) ?? []
		for j in 0..<n {
			$row = $row.set(j, j) ?? $row # verdict: in-place
		}
		$m = $m.set(i, $row) ?? $m # verdict: in-place
	}
	$m
}

cube = |n| {
	var $cube = [square(n), square(n)]
	for i in 0..<n {
		plane = $cube.get(i % 2)?
		row = plane.get(i)?
		$cube = $cube.set(i % 2, plane.set(i, row.set(i, 0)?)?)? # verdict: in-place
	}
	Ok($cube.join())
}

cube_with_defaults = |n| {
	var $cube = [square(n), square(n)]
	for i in 0..<n {
		plane = $cube.get(i % 2) ?? []
		row = plane.get(i) ?? []
		$cube = $cube.set(i % 2, plane.set(i, row.set(i, 0) ?? row) ?? plane) ?? $cube # verdict: in-place
	}
	$cube.join()
}

with_an_effect! = |n| {
	var $m = square(n)
	for i in 0..<n {
		row = $m.get(i)?
		changed = row.set(i, 0)? # verdict: in-place
		if i == 1 {
			echo!("${changed.len().to_str()}\n")
		}
		$m = $m.set(i, changed)?
	}
	Ok($m)
}

find : List(U64), U64 -> (List(U64), U64)
find = |parents, start| {
	var $parents = parents
	var $node = start
	while ($parents.get($node) ?? $node) != $node {
		parent = $parents.get($node) ?? $node
		$parents = $parents.set($node, $parents.get(parent) ?? parent) ?? $parents # verdict: in-place
		$node = parent
	}
	($parents, $node)
}

components = |n| {
	var $parents = List.from_iter((0..<n).iter())
	for i in 0..<n {
		($parents, a) = find($parents, i)
		($parents, b) = find($parents, i * i % n)
		$parents = $parents.set(a, b) ?? $parents # verdict: in-place
	}
	[$parents]
}

relaxed = |n| {
	var $graph = { edges: square(n), dist: List.repeat(99.U64, n) }
	for node in 0..<n {
		for other in $graph.edges.get(node) ?? [] {
			best = $graph.dist.fold(node, |least, d| least.min(d + other))
			$graph = { ..$graph, dist: $graph.dist.set(other, best) ?? $graph.dist } # verdict: in-place
		}
	}
	[$graph.dist]
}

captured = |n| {
	var $sums = List.repeat(1.U64, n)
	for i in 0..<n {
		$sums = $sums.set(i, [1, 2, 5].fold(0, |sum, back| sum + ($sums.get((i + n - back) % n) ?? 0)) % 101) ?? $sums # verdict: in-place
	}
	[$sums]
}

in_a_tag = |n| {
	var $state = Waiting
	var $done = []
	for i in 0..<n {
		match $state {
			Waiting => {
				$state = Collecting([i])
			}
			Collecting(items) if items.len() == 9 => {
				$done = $done.append(items.append(0)) # verdict: in-place
				$state = Waiting
			}
			Collecting(items) => {
				$state = Collecting(items.append(i)) # verdict: in-place
			}
		}
	}
	$done
}

records_by_key = |n| {
	var $by_name = Dict.empty()
	for i in 0..<n {
		name = (i % 3).to_str()
		$by_name = match $by_name.get(name) {
			Ok(entry) => $by_name.insert(name, { ..entry, seen: entry.seen.append(i + entry.first) }) # verdict: in-place
			Err(_) => $by_name.insert(name, { first: i, seen: [] }) # verdict: in-place
		}
	}
	$by_name.values().map(|entry| entry.seen)
}

nested_tables = |n| {
	var $outer = Dict.empty()
	for i in 0..<n {
		key = i % 3
		inner = $outer.get(key) ?? Dict.empty()
		$outer = $outer.insert(key, inner.insert(i % 5, (inner.get(i % 5) ?? 0) + i)) # verdict: in-place
	}
	$outer.values().map(|inner| inner.values())
}

digest = |grid| grid.fold(0.U64, |all, row| row.fold(all, |hash, x| (hash * 31 + x) % 1_000_003)).to_str()

main! = |args| {
	n = U64.from_str(args.first()?)?
	echo!("${digest(shortest_paths(n)?)} ${digest(read_after_fetch(n))} ${digest(eliminated(n)?)} ${digest(row_with_a_default(n))}\n")
	echo!("${digest(cube(n)?)} ${digest(cube_with_defaults(n))} ${digest(with_an_effect!(n)?)} ${digest(components(n))}\n")
	echo!("${digest(relaxed(n))} ${digest(captured(n))} ${digest(in_a_tag(n))} ${digest(records_by_key(n))} ${digest(nested_tables(n))}\n")
	Ok({})
}
