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
		is_counted = bound == Inclusive or !is_rising
		count = if is_counted int_len(lower, upper, step, bound) ?? U64.highest else 0
		start = if is_rising {
			if step > 0 lower else upper
		} else if count > 0 {
			last_member(lower, upper, step, bound)
		} else {
			lower
		}
		Iter.{ hint, cursor: stepping_integers(start, 0, { limit: upper, step, count, is_rising, is_counted }) }
	}

	dec_iter : Dec, Dec, Dec, [Exclusive, Inclusive], [To, From], Try(U64, [Unknown]) -> Iter(Dec)
	dec_iter = |lower, upper, step, bound, direction, hint|
		int_iter(lower.to_attos(), upper.to_attos(), step.to_attos(), bound, direction, hint).map(Dec.from_attos)

	float_iter : Classic.Frac(a), Classic.Frac(a), Classic.Frac(a), [Exclusive, Inclusive], [To, From], Try(U64, [Unknown]) -> Iter(Classic.Frac(a))
	float_iter = |lower, upper, step, bound, direction, hint|
		Iter.{ hint, cursor: stepping_floats(lower, direction == To and step > 0, { limit: upper, step, is_inclusive: bound == Inclusive }) }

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

Course(a) : { limit : Classic.Int(a), step : Classic.Int(a), count : U64, is_rising : Bool, is_counted : Bool }

## The flags are constants in nearly every loop, which then opens with one comparison of a counter, as the optimiser likes
## it. A range that rises to an exclusive limit compares with that. Any other may end at its type's last number, so it counts.
stepping_integers : Classic.Int(a), U64, Course(a) -> Cursor(Classic.Int(a))
stepping_integers = |at, done, course| Cursor.{
	step: || {
		{ limit, step, count, is_rising, is_counted } = course
		if (if is_counted done < count else at < limit) {
			later = if !is_rising {
				Classic.Num.sub_wrap(at, step)
			} else if is_counted or step == 1 {
				Classic.Num.add_wrap(at, step)
			} else {
				(sum, overflowed) = Classic.Num.#addOverflow(at, step)
				if overflowed limit else sum
			}
			(One(at), stepping_integers(later, if is_counted done.plus_wrap(1) else done, course))
		} else {
			(Done, stepping_integers(at, done, course))
		}
	},
}

## A range ends early when a step is too small to change the float.
stepping_floats : Classic.Frac(a), Bool, { limit : Classic.Frac(a), step : Classic.Frac(a), is_inclusive : Bool } -> Cursor(Classic.Frac(a))
stepping_floats = |at, goes_on, course| Cursor.{
	step: || if goes_on and (if course.is_inclusive at <= course.limit else at < course.limit) {
		(later, overflowed) = Classic.Num.#addOverflow(at, course.step)
		(One(at), stepping_floats(later, !overflowed and later > at, course))
	} else {
		(Done, stepping_floats(at, goes_on, course))
	},
}
