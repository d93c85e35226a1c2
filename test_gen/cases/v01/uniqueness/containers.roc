# Queues, stacks, heaps, tables and types of the user's own, each in a `var`.
# stats: copies=0 allocations<=300
# args: 2000

breadth_first : U64 -> U64
breadth_first = |n| {
	var $queue = [1]
	var $seen = Set.single(1)
	var $sum = 0
	while !$queue.is_empty() {
		node = $queue.first() ?? break
		$queue = $queue.drop_first(1)
		$sum = ($sum * 3 + node) % 1_000_003
		for next in [node * 2 % n, (node + 7) % n] {
			if !$seen.contains(next) {
				$seen = $seen.insert(next) # verdict: in-place
				$queue = $queue.append(next) # verdict: in-place|checked
			}
		}
	}
	$sum
}

by_pattern : U64 -> U64
by_pattern = |n| {
	var $stack = [n]
	var $steps = 0
	while True {
		match $stack {
			[] => return $steps
			[.. as rest, top] => {
				$steps = $steps + 1
				$stack = if top < 2 rest else rest.append(top // 2).append(top - top // 2) # verdict: in-place|checked
			}
		}
	}
	$steps
}

counted : U64 -> U64
counted = |n| {
	var $counts = Dict.empty()
	for i in 0..<n {
		key = i * i % 97
		$counts = $counts.insert(key, ($counts.get(key) ?? 0) + 1) # verdict: in-place
		if i % 5 == 0 {
			$counts = $counts.remove(i % 97) # verdict: in-place
		}
	}
	$counts.fold(0, |sum, key, count| sum + key * count)
}

Heap := { items : List(U64) }.{
	empty : Heap
	empty = { items: [] }

	# roc: in-place
	push : Heap, U64 -> Heap
	push = |heap, item| {
		var $items = heap.items.append(item) # verdict: in-place
		var $at = $items.len() - 1
		while $at > 0 {
			parent = ($at - 1) // 2
			if ($items.get(parent) ?? 0) <= item {
				break
			}
			$items = $items.swap(parent, $at) ?? $items # verdict: in-place
			$at = parent
		}
		{ items: $items }
	}

	# roc: in-place
	pop : Heap -> Try((U64, Heap), [Empty])
	pop = |heap| {
		least = heap.items.first() ? |_| Empty
		var $items = heap.items.drop_swap(0) # verdict: in-place
		var $at = 0
		while True {
			left = $at * 2 + 1
			child = if ($items.get(left + 1) ?? U64.highest) < ($items.get(left) ?? U64.highest) left + 1 else left
			if ($items.get(child) ?? U64.highest) >= ($items.get($at) ?? U64.highest) {
				break
			}
			$items = $items.swap($at, child) ?? $items # verdict: in-place
			$at = child
		}
		Ok((least, { items: $items }))
	}
}

heap_sorted : U64 -> U64
heap_sorted = |n| {
	var $heap = Heap.empty
	for i in 0..<n {
		$heap = $heap.push(i * 7919 % 1009)
	}
	var $hash = 0
	while True {
		match $heap.pop() {
			Ok((least, rest)) => {
				$heap = rest
				$hash = ($hash * 31 + least) % 1_000_003
			}
			Err(Empty) => break
		}
	}
	$hash
}

fibonacci : Dict(U64, U64), U64 -> (Dict(U64, U64), U64)
fibonacci = |memo, n| match memo.get(n) {
	Ok(known) => (memo, known)
	Err(_) if n < 2 => (memo, n)
	Err(_) => {
		var $memo = memo
		var $sum = 0
		for back in 1..=2 {
			($memo, part) = fibonacci($memo, n - back)
			$sum = ($sum + part) % 1_000_003
		}
		($memo.insert(n, $sum), $sum) # verdict: in-place
	}
}

Machine : { memory : List(U64), output : Str, pc : U64 }

start : Machine
start = { memory: [], output: "", pc: 0 }

step : Machine -> Try(Machine, [OutOfBounds])
step = |machine| {
	at = machine.pc % 16
	value = machine.memory.get(at)? + machine.pc
	output = if at == 0 machine.output.concat(".") else machine.output # verdict: in-place
	Ok({ memory: machine.memory.set(at, value)?, output, pc: machine.pc + 1 }) # verdict: in-place
}

run : U64 -> Try(U64, [OutOfBounds])
run = |n| {
	var $machine = { ..start, memory: List.repeat(0, 16) }
	while $machine.pc < n {
		$machine = step($machine)?
	}
	Ok($machine.memory.sum() + $machine.output.count_utf8_bytes())
}

main! = |args| {
	n = U64.from_str(args.first()?)?
	answers = [breadth_first(n), by_pattern(n), counted(n), heap_sorted(n), fibonacci(Dict.empty(), n // 10).1, run(n)?]
	echo!("${Str.inspect(answers)}\n")
	Ok({})
}
