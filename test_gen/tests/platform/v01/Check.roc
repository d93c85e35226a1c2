import pf.Stderr

Check :: [].{
	## What `Str.inspect` gave, and what it should give, where `'` stands for `"`.
	row = |value, expected| (Str.inspect(value), Str.replace_each(expected, "'", "\""))

	all! : List((Str, Str)) => Try({}, [Exit(I32)])
	all! = |rows| {
		wrong = rows.drop_if(|(actual, expected)| actual == expected)
		for (actual, expected) in wrong {
			_ = Stderr.line!("expected ${expected}\n but got ${actual}")
		}
		if wrong.is_empty() Ok({}) else Err(Exit(1))
	}
}
