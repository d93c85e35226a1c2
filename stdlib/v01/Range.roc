## The numbers between two bounds. It only describes them: its type's `range_iter` makes them.
Range(num) :: {
	lower : num,
	upper : num,
	step : num,
	upper_bound : [Exclusive, Inclusive],
	direction : [To, From],
	len_if_known : Try(U64, [Unknown]),
}.{
	custom : { lower : num, upper : num, step : num, upper_bound : [Exclusive, Inclusive], direction : [To, From], len_if_known : Try(U64, [Unknown]) } -> Range(num)
	custom = |fields| Range.(fields)

	size_hint : Range(num) -> Try(U64, [Unknown])
	size_hint = |range| range.len_if_known

	step_by : Range(num), num -> Range(num) where [num.range_len_if_known : num, num, num, [Exclusive, Inclusive] -> Try(U64, [Unknown])]
	step_by = |range, step| { ..range, step, len_if_known: range.lower.range_len_if_known(range.upper, step, range.upper_bound) }

	iter : Range(num) -> Iter(num) where [num.range_iter : num, num, num, [Exclusive, Inclusive], [To, From], Try(U64, [Unknown]) -> Iter(num)]
	iter = |range| range.lower.range_iter(range.upper, range.step, range.upper_bound, range.direction, range.len_if_known)

	iter_rev : Range(num) -> Iter(num) where [num.range_exclusive_to : num, num -> Range(num), num.range_inclusive_to : num, num -> Range(num), num.range_exclusive_from : num, num -> Range(num), num.range_inclusive_from : num, num -> Range(num), num.range_len_if_known : num, num, num, [Exclusive, Inclusive] -> Try(U64, [Unknown]), num.range_iter : num, num, num, [Exclusive, Inclusive], [To, From], Try(U64, [Unknown]) -> Iter(num)]
	iter_rev = |range| {
		opposite = match (range.direction, range.upper_bound) {
			(To, Exclusive) => range.upper.range_exclusive_from(range.lower)
			(To, Inclusive) => range.upper.range_inclusive_from(range.lower)
			(From, Exclusive) => range.lower.range_exclusive_to(range.upper)
			(From, Inclusive) => range.lower.range_inclusive_to(range.upper)
		}
		iter(step_by(opposite, range.step))
	}
}

## The range methods of the numbers. A `Dec` counts as the integer of its bits.
Ranges :: [].{
	exclusive_to : Classic.Num(a), Classic.Num(a) -> Range(Classic.Num(a))
	exclusive_to = |lower, upper| by_ones(lower, upper, Exclusive, To)

	inclusive_to : Classic.Num(a), Classic.Num(a) -> Range(Classic.Num(a))
	inclusive_to = |lower, upper| by_ones(lower, upper, Inclusive, To)

	exclusive_from : Classic.Num(a), Classic.Num(a) -> Range(Classic.Num(a))
	exclusive_from = |upper, lower| by_ones(lower, upper, Exclusive, From)

	inclusive_from : Classic.Num(a), Classic.Num(a) -> Range(Classic.Num(a))
	inclusive_from = |upper, lower| by_ones(lower, upper, Inclusive, From)

	int_len : Classic.Int(a), Classic.Int(a), Classic.Int(a), [Exclusive, Inclusive] -> Try(U64, [Unknown])
	int_len = |lower, upper, step, bound| if has_members(lower, upper, step, bound) {
		steps = count_steps(lower, upper, step, bound)
		if steps < U64.highest.to_u128() Ok(steps.to_u64_wrap().plus_wrap(1)) else Err(Unknown)
	} else {
		Ok(0)
	}

	dec_len : Dec, Dec, Dec, [Exclusive, Inclusive] -> Try(U64, [Unknown])
	dec_len = |lower, upper, step, bound| if has_members(lower, upper, step, bound) and upper.minus_try(lower).is_err() {
		Err(Unknown)
	} else {
		int_len(lower.to_attos(), upper.to_attos(), step.to_attos(), bound)
	}

	float_len : Classic.Frac(a), Classic.Frac(a), Classic.Frac(a), [Exclusive, Inclusive] -> Try(U64, [Unknown])
	float_len = |_, _, _, _| Err(Unknown)

	int_iter : Classic.Int(a), Classic.Int(a), Classic.Int(a), [Exclusive, Inclusive], [To, From], Try(U64, [Unknown]) -> Iter(Classic.Int(a))
	int_iter = |lower, upper, step, bound, direction, hint| {
		is_rising = direction == To
		goes_on = if is_rising step > 0 else has_members(lower, upper, step, bound)
		start = if is_rising or !goes_on lower else last_member(lower, upper, step, bound)
		course = { limit: if is_rising upper else lower, step, is_rising, is_inclusive: bound == Inclusive or !is_rising }
		Iter.{ hint, cursor: starting(start, goes_on, course) }
	}

	dec_iter : Dec, Dec, Dec, [Exclusive, Inclusive], [To, From], Try(U64, [Unknown]) -> Iter(Dec)
	dec_iter = |lower, upper, step, bound, direction, hint|
		int_iter(lower.to_attos(), upper.to_attos(), step.to_attos(), bound, direction, hint).map(Dec.from_attos)

	float_iter : Classic.Frac(a), Classic.Frac(a), Classic.Frac(a), [Exclusive, Inclusive], [To, From], Try(U64, [Unknown]) -> Iter(Classic.Frac(a))
	float_iter = |lower, upper, step, bound, direction, hint| {
		course = { limit: upper, step, is_rising: True, is_inclusive: bound == Inclusive }
		Iter.{ hint, cursor: starting(lower, direction == To and step > 0, course) }
	}

	int_to : Classic.Int(a), Classic.Int(a) -> Iter(Classic.Int(a))
	int_to = |lower, upper| int_iter(lower, upper, 1, Inclusive, To, int_len(lower, upper, 1, Inclusive))

	int_until : Classic.Int(a), Classic.Int(a) -> Iter(Classic.Int(a))
	int_until = |lower, upper| int_iter(lower, upper, 1, Exclusive, To, int_len(lower, upper, 1, Exclusive))

	dec_to : Dec, Dec -> Iter(Dec)
	dec_to = |lower, upper| dec_iter(lower, upper, 1, Inclusive, To, Err(Unknown))

	dec_until : Dec, Dec -> Iter(Dec)
	dec_until = |lower, upper| dec_iter(lower, upper, 1, Exclusive, To, Err(Unknown))
}

by_ones : Classic.Num(a), Classic.Num(a), [Exclusive, Inclusive], [To, From] -> Range(Classic.Num(a))
by_ones = |lower, upper, upper_bound, direction|
	Range.{ lower, upper, step: 1, upper_bound, direction, len_if_known: lower.range_len_if_known(upper, 1, upper_bound) }

has_members : Classic.Num(a), Classic.Num(a), Classic.Num(a), [Exclusive, Inclusive] -> Bool
has_members = |lower, upper, step, bound| step > 0 and (if bound == Inclusive lower <= upper else lower < upper)

## From the first member to the last, of a range that has some. The same goes for `last_member`.
count_steps : Classic.Int(a), Classic.Int(a), Classic.Int(a), [Exclusive, Inclusive] -> U128
count_steps = |lower, upper, step, bound| Classic.List.#countSteps(lower, upper, bound == Inclusive, Classic.Num.#intBits(step))

last_member : Classic.Int(a), Classic.Int(a), Classic.Int(a), [Exclusive, Inclusive] -> Classic.Int(a)
last_member = |lower, upper, step, bound|
	Classic.Num.add_wrap(lower, Classic.Num.mul_wrap(Classic.Num.int_cast(count_steps(lower, upper, step, bound)), step))

Course(a) : { limit : Classic.Num(a), step : Classic.Num(a), is_rising : Bool, is_inclusive : Bool }

## An exclusive range ends by going to its limit, so that `goes_on` is a constant, like the flags of the course. A loop
## then tests only `at < limit`.
starting : Classic.Num(a), Bool, Course(a) -> Cursor(Classic.Num(a))
starting = |at, goes_on, course|
	stepping(if goes_on or course.is_inclusive at else course.limit, !course.is_inclusive or goes_on, course)

## A range ends early when a step overflows, or is too small to change a float.
stepping : Classic.Num(a), Bool, Course(a) -> Cursor(Classic.Num(a))
stepping = |at, goes_on, course| Cursor.{
	step: || {
		{ limit, step, is_rising, is_inclusive } = course
		is_within = if !is_rising at >= limit else if is_inclusive at <= limit else at < limit
		if goes_on and is_within {
			(later, overflowed) = if is_rising Classic.Num.#addOverflow(at, step) else Classic.Num.#subOverflow(at, step)
			(One(at), starting(later, !overflowed and (Classic.Num.#isInt(at) or later > at), course))
		} else {
			(Done, stepping(at, goes_on, course))
		}
	},
}
