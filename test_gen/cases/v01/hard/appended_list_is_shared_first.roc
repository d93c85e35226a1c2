# A call before the test of a loop shares the list that the loop appends to, so no room can be made for good beforehand.

## Recursive, so it is not inlined. Its result shares the list's buffer.
skip_zeros : List(U64) -> List(U64)
skip_zeros = |xs| match xs {
	[0, .. as rest] => skip_zeros(rest)
	_ => xs
}

grow : List(U64), U64, U64 -> List(U64)
grow = |xs, i, n| {
	seen = skip_zeros(xs)
	if i < n {
		more = xs.append(i).append(i).append(i).append(i).append(i).append(i)
		grow(more.append(seen.get(i) ?? 7), i + 1, n)
	} else {
		seen
	}
}

main! = |args| {
	xs = grow([1], 0, 200 + args.len())
	echo!("${Str.inspect((xs.len(), xs.sum()))}\n")
	Ok({})
}
