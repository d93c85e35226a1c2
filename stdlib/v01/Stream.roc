## A sequence whose items may take effects to get.
Stream(item) :: { hint : Try(U64, [Unknown]), source : Source(item) }.{
	custom : state, Try(U64, [Unknown]), (state => Try((item, state), [NoMore])) -> Stream(item)
	custom = |seed, hint, advance!| Stream.{ hint, source: unfolding(seed, advance!) }

	from_iter : Iter(item) -> Stream(item)
	from_iter = |items| Stream.{ hint: items.hint, source: reading(items.cursor) }

	stream : Stream(item) -> Stream(item)
	stream = |items| items

	next! : Stream(item) => [One({ item : item, rest : Stream(item) }), Skip({ rest : Stream(item) }), Done]
	next! = |items| {
		(outcome, source) = (items.source.step!)()
		match outcome {
			One(item) => {
				hint = if items.hint == Ok(0) Err(Unknown) else SizeHint.less(items.hint, 1)
				One({ item, rest: Stream.{ hint, source } })
			}
			Skip => Skip({ rest: Stream.{ hint: items.hint, source } })
			Done => Done
		}
	}

	size_hint : Stream(item) -> Try(U64, [Unknown])
	size_hint = |items| items.hint

	map : Stream(a), (a => b) -> Stream(b)
	map = |items, change!| Stream.{ hint: items.hint, source: adapting(items.source, 0, |item, _| One(change!(item))) }

	map! : Stream(a), (a => b) => Stream(b)
	map! = |items, change!| map(items, change!)

	with_index : Stream(a) -> Stream((U64, a))
	with_index = |items| Stream.{ hint: items.hint, source: adapting(items.source, 0, |item, index| One((index, item))) }

	keep_if : Stream(a), (a => Bool) -> Stream(a)
	keep_if = |items, test!| Stream.{
		hint: Err(Unknown),
		source: adapting(items.source, 0, |item, _| if test!(item) One(item) else Skip),
	}

	drop_if : Stream(a), (a => Bool) -> Stream(a)
	drop_if = |items, test!| keep_if(items, |item| !test!(item))

	take_first : Stream(item), U64 -> Stream(item)
	take_first = |items, count| Stream.{ hint: SizeHint.at_most(items.hint, count), source: taking(items.source, count) }

	drop_first : Stream(item), U64 -> Stream(item)
	drop_first = |items, count| Stream.{
		hint: SizeHint.less(items.hint, count),
		source: adapting(items.source, 0, |item, index| if index < count Skip else One(item)),
	}

	fold! : Stream(a), acc, (acc, a => acc) => acc
	fold! = |items, state, combine!| match next!(items) {
		One({ item, rest }) => fold!(rest, combine!(state, item), combine!)
		Skip({ rest }) => fold!(rest, state, combine!)
		Done => state
	}

	for_each! : Stream(a), (a => {}) => {}
	for_each! = |items, action!| fold!(items, {}, |_, item| action!(item))

	collect! : Stream(item) => List(item)
	collect! = |items| fold!(items, [], |list, item| list.append(item))
}

## A `Cursor` whose steps have effects. It keeps to the same rules.
Source(item) :: { step! : () => ([One(item), Skip, Done], Source(item)) }

reading : Cursor(item) -> Source(item)
reading = |cursor| Source.{
	step!: || {
		(outcome, rest) = (cursor.step)()
		(outcome, reading(rest))
	},
}

unfolding : state, (state => Try((item, state), [NoMore])) -> Source(item)
unfolding = |state, advance!| Source.{
	step!: || match advance!(state) {
		Ok((item, later)) => (One(item), unfolding(later, advance!))
		Err(NoMore) => (Done, unfolding(state, advance!))
	},
}

## The function decides what becomes of each item, and is given its index.
adapting : Source(a), U64, (a, U64 => [One(b), Skip, Done]) -> Source(b)
adapting = |source, index, decide!| Source.{
	step!: || {
		(outcome, rest) = (source.step!)()
		match outcome {
			One(item) => (decide!(item, index), adapting(rest, index.plus_wrap(1), decide!))
			Skip => (Skip, adapting(rest, index, decide!))
			Done => (Done, adapting(rest, index, decide!))
		}
	},
}

taking : Source(item), U64 -> Source(item)
taking = |source, left| Source.{
	step!: || {
		(outcome, rest) = if left == 0 (Done, source) else (source.step!)()
		match outcome {
			One(_) => (outcome, taking(rest, left.minus_wrap(1)))
			_ => (outcome, taking(rest, left))
		}
	},
}
