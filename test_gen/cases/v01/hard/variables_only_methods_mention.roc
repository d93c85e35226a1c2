Source := U8.{
	first : Source -> Try(U8, [Empty])
	first = |Source.(n)| if n == 0 Err(Empty) else Ok(n)

	second : Source -> Try(U8, [Short])
	second = |Source.(n)| if n < 2 Err(Short) else Ok(n)

	each : Source, (U8 -> b) -> List(b)
	each = |Source.(n), change| [change(n), change(1)]

	# Reached through another generic function, with hidden variables of its own.
	summary = |source| Source.each(source, |n| n).len()
}

# The inner function's errors come from two methods, and are no part of the outer one's type.
described = |source| {
	both = || Ok(source.first()? + source.second()?)
	Str.inspect(both())
}

# Only the literal says what the elements are.
zeros = |source| Str.inspect(source.each(|_| 0))

chained = |source| source.each(|n| [n, n]).map(|pair| pair.len()).len()

through = |source| source.summary()

expect [0, 1, 2].map(|n| described(Source.(n))) == ["Err(Empty)", "Err(Short)", "Ok(4)"]
expect zeros(Source.(5)) == "[0.0, 0.0]"
expect chained(Source.(5)) == 2
expect through(Source.(5)) == 2

# `mask` is in the type of `with_mask` alone, so in `count_down` it takes its default.
count_down = |n| {
	if n > 0.U8 {
		_ = with_mask(n - 1, 7)
	}
	n
}

with_mask = |n, mask| (count_down(n), mask.bitwise_and(3).to_str())

expect count_down(2) == 2
expect with_mask(1, 6.U8) == (1, "2")
