## A sequence whose items are worked out as they are asked for.
Iter(item) :: { hint : Try(U64, [Unknown]), cursor : Cursor(item) }.{
	custom : state, Try(U64, [Unknown]), (state -> Try((item, state), [NoMore])) -> Iter(item)
	custom = |seed, hint, advance| Iter.{ hint, cursor: Cursor.unfolding(seed, hint.is_ok(), hint ?? 0, advance) }

	single : item -> Iter(item)
	single = |item| Iter.{ hint: Ok(1), cursor: Cursor.once(item, True) }

	iter : Iter(item) -> Iter(item)
	iter = |items| items

	next : Iter(item) -> [One({ item : item, rest : Iter(item) }), Skip({ rest : Iter(item) }), Done]
	next = |items| {
		(outcome, cursor) = (items.cursor.step)()
		match outcome {
			One(item) => One({ item, rest: Iter.{ hint: SizeHint.less(items.hint, 1), cursor } })
			Skip => Skip({ rest: Iter.{ hint: items.hint, cursor } })
			Done => Done
		}
	}

	size_hint : Iter(item) -> Try(U64, [Unknown])
	size_hint = |items| items.hint

	prepended : Iter(item), item -> Iter(item)
	prepended = |items, item| concat(single(item), items)

	append : Iter(item), item -> Iter(item)
	append = |items, item| concat(items, single(item))

	concat : Iter(item), Iter(item) -> Iter(item)
	concat = |front, back| Iter.{ hint: SizeHint.sum(front.hint, back.hint), cursor: Cursor.chaining(front.cursor, back.cursor, True) }

	map : Iter(a), (a -> b) -> Iter(b)
	map = |items, change| Iter.{ hint: items.hint, cursor: Cursor.mapping(items.cursor, change) }

	with_index : Iter(a) -> Iter((U64, a))
	with_index = |items| Iter.{ hint: items.hint, cursor: Cursor.counting(items.cursor, 0) }

	keep_if : Iter(a), (a -> Bool) -> Iter(a)
	keep_if = |items, test| Iter.{ hint: Err(Unknown), cursor: Cursor.keeping(items.cursor, test) }

	drop_if : Iter(a), (a -> Bool) -> Iter(a)
	drop_if = |items, test| keep_if(items, |item| !test(item))

	take_first : Iter(item), U64 -> Iter(item)
	take_first = |items, count| Iter.{ hint: SizeHint.at_most(items.hint, count), cursor: Cursor.taking(items.cursor, count) }

	drop_first : Iter(item), U64 -> Iter(item)
	drop_first = |items, count| Iter.{ hint: SizeHint.less(items.hint, count), cursor: Cursor.dropping(items.cursor, count, 0) }

	step_by : Iter(item), U64 -> Iter(item)
	step_by = |items, stride| Iter.{
		hint: if stride == 0 Ok(0) else items.hint.map_ok(|count| count.div_ceil_by(stride)),
		cursor: Cursor.dropping(Cursor.gated(items.cursor, stride > 0), 0, stride.minus_wrap(1)),
	}

	fold : Iter(a), acc, (acc, a -> acc) -> acc
	fold = |items, initial, combine| Cursor.fold(items.cursor, initial, combine)

	sum : Iter(item) -> item where [item.plus : item, item -> item, item.default : () -> item]
	sum = |items| {
		Item : item
		reduce(items, |total, item| total.plus(item)) ?? Item.default()
	}

	product : Iter(item) -> Try(item, [IterWasEmpty]) where [item.times : item, item -> item]
	product = |items| reduce(items, |total, item| total.times(item))

	min : Iter(item) -> Try(item, [IterWasEmpty]) where [item.min : item, item -> item]
	min = |items| reduce(items, |best, item| best.min(item))

	max : Iter(item) -> Try(item, [IterWasEmpty]) where [item.max : item, item -> item]
	max = |items| reduce(items, |best, item| best.max(item))

	collect : Iter(item) -> output where [output.from_iter : Iter(item) -> output]
	collect = |items| {
		Output : output
		Output.from_iter(items)
	}

	stream : Iter(item) -> Stream(item)
	stream = |items| Stream.from_iter(items)
}

## A fold that starts from the first item.
reduce : Iter(item), (item, item -> item) -> Try(item, [IterWasEmpty])
reduce = |items, combine| items.fold(
	Err(IterWasEmpty),
	|so_far, item| match so_far {
		Ok(earlier) => Ok(combine(earlier, item))
		Err(_) => Ok(item)
	},
)

## Arithmetic on the number of items that remain. None of it can crash, so a hint that nothing reads costs nothing.
SizeHint :: [].{
	less : Try(U64, [Unknown]), U64 -> Try(U64, [Unknown])
	less = |hint, dropped| hint.map_ok(|count| count.minus_wrap(count.min(dropped)))

	at_most : Try(U64, [Unknown]), U64 -> Try(U64, [Unknown])
	at_most = |hint, most| if most == 0 Ok(0) else hint.map_ok(|count| count.min(most))

	sum : Try(U64, [Unknown]), Try(U64, [Unknown]) -> Try(U64, [Unknown])
	sum = |one, other| match (one, other) {
		(Ok(a), Ok(b)) if a.plus_wrap(b) >= a => Ok(a.plus_wrap(b))
		_ => Err(Unknown)
	}
}
