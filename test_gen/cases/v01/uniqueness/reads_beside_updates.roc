# stats: copies=0
# Each of these reads a collection, or its holder, close to an update. None needs the old value.

other_field = |n| {
	var $state = { marks: List.repeat(0, n), done: [] }
	for i in 0..<n {
		var $marks = $state.marks
		for member in i..<(i + 3).min(n) {
			$marks = $marks.set(member, $state.done.len()) ?? []
		}
		$state = { marks: $marks, done: $state.done.append(i) }
	}
	Ok($state.marks.sum())
}

callback_reads_a_neighbour = |n| {
	var $sums = List.repeat(1.U64, n)
	for i in 1..<n {
		$sums = $sums.update(i, |x| x + ($sums.get(i - 1) ?? 0))?
	}
	Ok($sums.sum())
}

stored_or_removed = |n| {
	var $sets = Dict.single(0.U64, Set.from_list((0.U64..<n).iter().collect()))
	var $sizes = 0
	for i in 0..<n {
		rest = $sets.get(i // n)?.remove(i)
		$sizes = $sizes + rest.len()
		$sets = if rest.is_empty() $sets.remove(i // n) else $sets.insert(i // n, rest)
	}
	Ok($sizes + $sets.len())
}

both_ends_of_an_edge = |n| {
	var $graph = (0.U64..<5).iter().map(|_| []).collect()
	for i in 0.U64..<n {
		(a, b) = (i % 2, 2 + i % 3)
		from_a = List.get($graph, a)?.append(b)
		from_b = $graph.get(b)?.append(a)
		$graph = $graph.set(a, from_a)?.set(b, from_b)?
	}
	Ok($graph.map(|ends| ends.sum()).sum())
}

last_group = |n| {
	var $groups = [[n], []]
	for i in 0.U64..<n {
		grown = $groups.last()?.append(i)
		$groups = $groups.drop_last(1).append(grown)
	}
	Ok($groups.join().sum())
}

set_and_break = |n| {
	var $counts = List.repeat(0.U64, n)
	for i in 0..<n {
		for (k, count) in $counts.iter().with_index() {
			if k == i % 3 {
				$counts = $counts.set(k, count + k)?
				break
			}
		}
	}
	Ok($counts.sum())
}

own_part_appended = |n| {
	var $words = List.repeat("a word that is too long to be inline", n)
	for start in 0..<n {
		$words = $words.concat($words.sublist({ start, len: 3 }))
	}
	Ok($words.len())
}

main! = |args| {
	n = 40 + args.len()
	first = [other_field(n)?, callback_reads_a_neighbour(n)?, stored_or_removed(n)?, both_ends_of_an_edge(n)?]
	echo!("${Str.inspect((first, last_group(n)?, set_and_break(n)?, own_part_appended(n)?))}\n")
	Ok({})
}
