noisy : U8, Try(U64, [Unknown]) -> Stream(U8)
noisy = |last, hint| Stream.custom(
	1,
	hint,
	|n| {
		echo!("<${n.to_str()}>")
		if n > last Err(NoMore) else Ok((n, n + 1))
	},
)

after_one! : Stream(U8) => Stream(U8)
after_one! = |items| match items.next!() {
	One({ rest, .. }) | Skip({ rest }) => rest
	Done => items
}

show! = |value| echo!(" ${Str.inspect(value)}\n")

main! = |_| {
	two = noisy(9, Ok(9)).drop_first(1).take_first(2)
	show!(two.size_hint())
	show!(two.collect!())
	show!(two.with_index().collect!())
	show!(after_one!(after_one!(noisy(3, Ok(1)))).size_hint())
	for! n in noisy(3, Err(Unknown)).drop_if(|n| n == 2).map!(|n| n * 10) {
		echo!(n.to_str())
	}
	echo!("\n")
	Ok({})
}
