# Each chain starts anew in every round, so neither a step nor the start of a loop may allocate.
# args: 1000
# stats: copies=0 allocations<=60

evens_below : U64 -> Iter(U64)
evens_below = |end| (0..<end).iter().keep_if(|n| n % 2 == 0)

weighted : Iter((U64, U64)) -> U64
weighted = |pairs| {
	var $total = 0
	for (index, value) in pairs {
		if value > 5000 {
			return $total
		}
		$total = $total + index * value
	}
	$total
}

four_stages : Iter(U64), U64 -> Iter(U64)
four_stages = |items, k| items.map(|x| x + k).drop_if(|x| x % 7 == k).drop_first(1).map(|x| x * 3 % 1001)

checked_source : U64 -> Try(Iter(U64), [TooFar])
checked_source = |end| if end > 1000000 Err(TooFar) else Ok(evens_below(end % 20))

every_adapter : List(U64), U64 -> U64
every_adapter = |list, round|
	list.iter_rev().prepended(round).append(7).concat(evens_below(round % 30)).step_by(2).take_first(9).with_index() |> weighted

sixteen_stages : U64 -> U64
sixteen_stages = |round| four_stages(four_stages(four_stages(four_stages((0..=round % 40).iter(), 1), 2), 3), 4).sum()

nested : List(U64), Dict(U64, U64), Str, U64 -> U64
nested = |list, table, text, round| {
	var $total = 0
	for a in list.iter().take_first(round % 4) {
		for (key, value) in table {
			for b in (a..<a + 9).step_by(3).iter_rev() {
				for byte in text.iter_utf8().drop_first(round % 3) {
					if byte == 'x' {
						break
					}
					$total = $total + key * value + b + byte.to_u64()
				}
			}
		}
	}
	$total
}

through_a_try : U64 -> Try(U64, [TooFar])
through_a_try = |round| Ok(checked_source(round)?.map(|n| n * n).max() ?? 0)

by_hand : Iter(U64), U64 -> U64
by_hand = |items, total|
	match items.next() {
		One({ item, rest }) => by_hand(rest, total + item)
		Skip({ rest }) => by_hand(rest, total)
		Done => total
	}

streamed! : U64 => U64
streamed! = |round| {
	var $total = 0
	for! n in evens_below(round % 9).stream().map(|n| n + 1).with_index().take_first(3) {
		$total = $total + n.0 * n.1
	}
	$total
}

## The rows are moved through the chain.
lengthen : List(List(U64)), U64 -> List(List(U64))
lengthen = |rows, round| {
	var $longer = List.with_capacity(rows.len())
	for (index, row) in rows.iter().with_index() {
		$longer = $longer.append(row.set(index, round) ?? row)
	}
	$longer
}

main! = |args| {
	n = U64.from_str(args.first()?)?
	list = [n % 7, 12, 5, n % 13]
	table = Dict.from_list([(1, n % 5), (2, 3)])
	var $totals = List.repeat(0, 6)
	for round in 0..<n {
		$totals = $totals.update(0, |t| t + every_adapter(list, round))?
		$totals = $totals.update(1, |t| t + sixteen_stages(round))?
		$totals = $totals.update(2, |t| t + nested(list, table, "abcdxe", round))?
		$totals = $totals.update(3, |t| t + (through_a_try(round) ?? 0))?
		$totals = $totals.update(4, |t| t + by_hand(evens_below(round % 11).append(1), 0))?
		last = streamed!(round)
		$totals = $totals.update(5, |t| t + last)?
	}
	var $rows = [List.repeat(0, n), List.repeat(1, n)]
	for round in 0..<10 {
		$rows = lengthen($rows, round)
	}
	echo!("${Str.inspect($totals)} ${$rows.join().sum().to_str()}\n")
	Ok({})
}
