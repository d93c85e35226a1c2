# error: 3
Adder := [Adder].{
	use = || Adder.Adder.add(1.U8)

	add : Adder, n -> n where [n.plus : n, n -> n, n.from_numeral : Numeral -> Try(n, [InvalidNumeral(Str)])]
	add = |_, n| n + 300
}

main! = |_args| Ok({})
