# args: 1000
# stats: allocations<=40

weigh : Str -> U64
weigh = |text| {
	var $sum = 0
	for byte in text.to_utf8() {
		$sum = $sum + byte.to_u64()
	}
	$sum + text.to_utf8().len()
}

main! = |args| {
	count = U64.from_str(args.first()?)?
	numbers = (0..<count).iter().map(|n| weigh(n.to_str())).sum()
	# Empty, and on both sides of the most that a string holds inline.
	edges = [0, 1, 8, 22, 23, 24, 25].map(|length| weigh(Str.repeat("a", length + count - 1000)))
	kept = (0..<3.U8).iter().map(|n| n.to_str().to_utf8()).collect()
	echo!("${numbers.to_str()} ${Str.inspect(edges)} ${Str.inspect(List.join(kept))}\n")
	Ok({})
}
