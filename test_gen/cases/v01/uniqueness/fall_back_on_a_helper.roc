# stats: copies=0
# A helper that fails before it updates leaves its argument for the caller to fall back on, even if it is not inlined.

Table : { seats : List(U64), log : List(Str) }

seat : Table, U64 -> Try(Table, [Full])
seat = |table, place| match table.seats.get(place) {
	Err(_) => Err(Full)
	Ok(0) => Ok({ seats: table.seats.set(place, 1) ?? table.seats, log: table.log.append(place.to_str()) })
	Ok(_) => seat(table, place + 1)
}

## These two call each other in tail position, far more often than the stack has room for.
from_even : List(U64), U64 -> Try(List(U64), [Odd])
from_even = |list, n| if n == 0 Ok(list.append(1)) else from_odd(list, n - 1)

from_odd : List(U64), U64 -> Try(List(U64), [Odd])
from_odd = |list, n| if n == 0 Err(Odd) else from_even(list, n - 1)

## It fails if the helper that it calls does.
twice_as_far : List(U64), U64 -> Try(List(U64), [Odd, TooFar])
twice_as_far = |list, n| if n > 30 Err(TooFar) else if n > 20 twice_as_far(list, n - 7) else Ok(from_even(list, n)?.append(2))

main! = |args| {
	n = 40 + args.len()
	var $table = { seats: List.repeat(0, n), log: [] }
	var $list = []
	for i in 0..<n {
		$table = seat($table, i * 2) ?? (seat($table, i // 2) ?? $table)
		$list = from_even($list, i) ?? $list
		$list = twice_as_far($list, i) ?? $list
	}
	$list = from_even($list, n * 5_000_000 + 1) ?? $list
	echo!("${Str.inspect(($table.seats.sum(), $table.log.last(), $list.len(), $list.sum()))}\n")
	Ok({})
}
