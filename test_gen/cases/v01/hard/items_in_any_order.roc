# Methods are invisible to the sorting of definitions, so these are met before they are checked.
first = |n| Counter.(n).doubled().value()

Counter := U64.{
	doubled = |Counter.(n)| Counter.(n).plus_n(n)
	plus_n = |Counter.(n), m| Counter.(n + m)
	value = |Counter.(n)| n

	# Each of these two is under way when the other is met.
	is_even = |Counter.(n)| if n == 0 True else Counter.(n - 1).is_odd()
	is_odd = |Counter.(n)| if n == 0 False else Counter.(n - 1).is_even()
}

Wrapper(a) := [Wrapper(a)].{
	outer = |w, n| if n == 0.U8 Wrapper.inner(w) else Wrapper.Wrapper(Wrapper.inner(w)).again(n - 1)
	again = |w, n| outer(w, n)
	inner : Wrapper(a) -> a
	inner = |Wrapper(x)| x
}

origin = Counter.(2).doubled()

expect first(4) == 8
expect Counter.(10).is_even() and Counter.(7).is_odd()
expect Wrapper.Wrapper("s").outer(2) == "s" and Wrapper.Wrapper(1.U8).again(2) == 1
expect origin.value() == 4
