# stats: copies<=2
# A few elements are kept while their stack grows. Once that has cost a copy of the stack, they are copied instead.

main! = |args| {
	n = 5000 + args.len()
	var $stack = List.repeat(1.U64, n)
	for i in 0..<n {
		top = $stack.take_last(2)
		$stack = $stack.drop_last(2).append(i).concat(top.rev())
	}
	echo!("${Str.inspect(($stack.len(), $stack.sum()))}\n")
	Ok({})
}
