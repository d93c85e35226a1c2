# Each way to deal with a failed update, and to leave a loop, on one list.
# stats: copies=0 allocations<=150
# args: 2000

or_crash = |n| {
	var $xs = List.repeat(0.U64, n)
	for i in 0..<n {
		$xs = $xs.set(i, i) ?? crash "in bounds" # verdict: in-place
	}
	$xs
}

by_method = |n| {
	var $xs = List.repeat(0.U64, n)
	for i in 0..=n {
		$xs = $xs.set(i, i).ok_or($xs) # verdict: in-place
	}
	$xs
}

reversed = |n| {
	var $xs = or_crash(n)
	var $low = 0
	var $high = n - 1
	while $low < $high {
		$xs = $xs.swap($low, $high) ?? $xs # verdict: in-place
		$low = $low + 1
		$high = $high - 1
	}
	$xs
}

swapped_by_hand = |n| {
	var $xs = or_crash(n)
	for i in 1..<n {
		a = $xs.get(i - 1)?
		b = $xs.get(i)?
		$xs = $xs.set(i - 1, b)?.set(i, a)? # verdict: in-place
	}
	Ok($xs)
}

insertion_sort = |n| {
	var $xs = reversed(n // 10)
	for i in 1..<$xs.len() {
		key = $xs.get(i) ?? 0
		var $j = i
		while $j > 0 {
			before = $xs.get($j - 1) ?? 0
			if before <= key {
				break
			}
			$xs = $xs.set($j, before) ?? $xs # verdict: in-place
			$j = $j - 1
		}
		$xs = $xs.set($j, key) ?? $xs # verdict: in-place
	}
	$xs
}

until_full = |n| {
	var $xs = List.repeat(0.U64, n)
	var $i = 0
	while True {
		match $xs.set($i, $i * 2) { # verdict: in-place
			Ok(changed) => {
				$xs = changed
			}
			Err(_) => return $xs
		}
		$i = $i + 1
	}
	$xs
}

or_break = |n| {
	var $xs = List.repeat(1.U64, n)
	for i in 0..<n * 2 {
		$xs = $xs.update(i, |x| x + i) ?? break # verdict: in-place
	}
	$xs
}

replaced = |n| {
	var $xs = or_crash(n)
	var $carry = 7
	for i in 0..<n {
		{ list, prev } = $xs.replace(i, $carry) ?? { list: $xs, prev: $carry } # verdict: in-place
		$xs = list
		$carry = prev
	}
	$xs
}

double_buffered = |n| {
	var $now = List.repeat(1.U64, 50)
	var $next = List.repeat(0.U64, 50)
	for _ in 0..<n {
		for i in 0..<50 {
			$next = $next.set(i, (($now.get(i) ?? 0) + ($now.get(i + 1) ?? 1)) % 1009) ?? $next # verdict: in-place
		}
		spare = $now
		$now = $next
		$next = spare
	}
	$now
}

put = |xs, i, value| xs.set(i, value) ?? xs # verdict: in-place

through_a_helper = |n| {
	var $xs = List.repeat(0.U64, n)
	for i in 0..<n {
		$xs = put(put($xs, i, i), n - i, $xs.len())
	}
	$xs
}

digest = |xs| xs.fold(0.U64, |hash, x| (hash * 31 + x) % 1_000_003).to_str()

main! = |args| {
	n = U64.from_str(args.first()?)?
	echo!("${digest(or_crash(n))} ${digest(by_method(n))} ${digest(reversed(n))} ${digest(swapped_by_hand(n)?)}\n")
	echo!("${digest(insertion_sort(n))} ${digest(until_full(n))} ${digest(or_break(n))} ${digest(replaced(n))}\n")
	echo!("${digest(double_buffered(n))} ${digest(through_a_helper(n))}\n")
	Ok({})
}
