# Run-length codes the rows of a grid, every other one backwards, through an iterator that an `if` chooses.

next_seed : U64 -> U64
next_seed = |seed| seed * 48_271 % 2_147_483_647

mix : U64, U64 -> U64
mix = |hash, value| hash.times_wrap(1_000_003).plus_wrap(value)

generate : U64, U64, (U64 -> a) -> List(a)
generate = |count, first_seed, make| {
	var $items = List.with_capacity(count)
	var $seed = first_seed
	for _ in 0..<count {
		$seed = next_seed($seed)
		$items = $items.append(make($seed))
	}
	$items
}

Run : { value : U8, length : U64 }

scan : List(U8), U64 -> Iter(U8)
scan = |row, index| if index.is_even() row.iter() else row.iter_rev().map(|value| 3 - value)

encode : List(List(U8)) -> List(Run)
encode = |rows| {
	var $runs = []
	var $run = { value: 0, length: 0 }
	for (index, row) in rows.iter().with_index() {
		for value in scan(row, index) {
			if value == $run.value {
				$run = { ..$run, length: $run.length + 1 }
			} else {
				$runs = $runs.append($run)
				$run = { value, length: 1 }
			}
		}
	}
	$runs.append($run)
}

random_row : U64 -> List(U8)
random_row = |roll| generate(40, roll + 1, |r| List.repeat((r % 4).to_u8_wrap(), 1 + r // 4 % 50)).join()

main! : List(Str) => Try({}, _)
main! = |args| {
	rounds = U64.from_str(args.first()?)?
	rows = generate(500, 42, random_row)
	var $hash = 0
	for round in 0..<rounds {
		$hash = encode(rows.drop_first(round % 7)).iter().map(|run| run.length * 4 + run.value.to_u64()).fold($hash, mix)
	}
	echo!("checksum ${$hash.to_str()}\n")
	Ok({})
}
