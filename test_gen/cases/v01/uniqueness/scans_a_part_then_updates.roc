# stats: copies=0
# A function looks through one part of a list and then updates the list, so it must let go of that part first.

bump_first_zero : List(U64), List(U64), U64 -> List(U64)
bump_first_zero = |rest, all, i| match rest {
	[] => all
	[0, ..] => all.set(i, 1) ?? all
	[_, .. as more] => bump_first_zero(more, all, i + 1)
}

main! = |args| {
	var $xs = List.repeat(0, 1000 + args.len())
	for _ in 0..<500 {
		$xs = bump_first_zero($xs.drop_first(1), $xs, 1)
	}
	echo!("${Str.inspect($xs.sum())}\n")
	Ok({})
}
