## What makes the items of an `Iter`: a function that gives an outcome and its own successor.
##
## The optimiser turns a chain of cursors into one loop with no allocation, if each keeps to these rules:
## - Its successor is made by the same function, from the successors of the same inner cursors, also after `Done`.
## - A step has no loop. It gives `Skip` instead, and steps each inner cursor in one place.
Cursor(item) :: { step : () -> ([One(item), Skip, Done], Cursor(item)) }.{
	## From an index on, by a stride that wraps around. The items of a unique list are moved out.
	in_list : List(item), U64, U64 -> Cursor(item)
	in_list = |list, index, stride| Cursor.{
		step: || if index < list.len() {
			(rest, item) = Classic.List.#takeIfUnique(list, index)
			(One(item), in_list(rest, index.plus_wrap(stride), stride))
		} else {
			(Done, in_list(list, index, stride))
		},
	}

	in_text : Str, U64 -> Cursor(U8)
	in_text = |text, index| Cursor.{
		step: || if index < text.count_utf8_bytes() {
			(One(Classic.Str.#byteAt(text, index)), in_text(text, index.plus_wrap(1)))
		} else {
			(Done, in_text(text, index))
		},
	}

	once : item, Bool -> Cursor(item)
	once = |item, is_pending| Cursor.{ step: || (if is_pending One(item) else Done, once(item, False)) }

	## `left` is how many more items the hint allows, if it is known.
	unfolding : state, Bool, U64, (state -> Try((item, state), [NoMore])) -> Cursor(item)
	unfolding = |state, is_known, left, advance| Cursor.{
		step: || match advance(state) {
			Ok((item, later)) => {
				if is_known and left == 0 {
					crash "Iter.custom gave more items than its size hint allows"
				}
				(One(item), unfolding(later, is_known, left.minus_wrap(1), advance))
			}
			Err(NoMore) => (Done, unfolding(state, is_known, left, advance))
		},
	}

	chaining : Cursor(item), Cursor(item), Bool -> Cursor(item)
	chaining = |front, back, is_in_front| Cursor.{
		step: || {
			(outcome, front_rest) = if is_in_front (front.step)() else (Done, front)
			match outcome {
				Done => {
					(back_outcome, back_rest) = (back.step)()
					(back_outcome, chaining(front_rest, back_rest, False))
				}
				_ => (outcome, chaining(front_rest, back, True))
			}
		},
	}

	mapping : Cursor(a), (a -> b) -> Cursor(b)
	mapping = |source, change| Cursor.{
		step: || {
			(outcome, rest) = (source.step)()
			match outcome {
				One(item) => (One(change(item)), mapping(rest, change))
				Skip => (Skip, mapping(rest, change))
				Done => (Done, mapping(rest, change))
			}
		},
	}

	counting : Cursor(item), U64 -> Cursor((U64, item))
	counting = |source, index| Cursor.{
		step: || {
			(outcome, rest) = (source.step)()
			match outcome {
				One(item) => (One((index, item)), counting(rest, index.plus_wrap(1)))
				Skip => (Skip, counting(rest, index))
				Done => (Done, counting(rest, index))
			}
		},
	}

	keeping : Cursor(item), (item -> Bool) -> Cursor(item)
	keeping = |source, test| Cursor.{
		step: || {
			(outcome, rest) = (source.step)()
			match outcome {
				One(item) if !test(item) => (Skip, keeping(rest, test))
				_ => (outcome, keeping(rest, test))
			}
		},
	}

	taking : Cursor(item), U64 -> Cursor(item)
	taking = |source, left| Cursor.{
		step: || if left == 0 {
			(Done, taking(source, left))
		} else {
			(outcome, rest) = (source.step)()
			match outcome {
				One(_) => (outcome, taking(rest, left.minus_wrap(1)))
				_ => (outcome, taking(rest, left))
			}
		},
	}

	## Drops `left` items, and then `gap` after each that it gives.
	dropping : Cursor(item), U64, U64 -> Cursor(item)
	dropping = |source, left, gap| Cursor.{
		step: || {
			(outcome, rest) = (source.step)()
			match outcome {
				One(_) if left > 0 => (Skip, dropping(rest, left.minus_wrap(1), gap))
				One(_) => (outcome, dropping(rest, gap, gap))
				_ => (outcome, dropping(rest, left, gap))
			}
		},
	}

	## Gives nothing, and leaves its source alone, unless `is_open`.
	gated : Cursor(item), Bool -> Cursor(item)
	gated = |source, is_open| Cursor.{
		step: || {
			(outcome, rest) = if is_open (source.step)() else (Done, source)
			(outcome, gated(rest, is_open))
		},
	}

	fold : Cursor(item), state, (state, item -> state) -> state
	fold = |cursor, state, combine| {
		(outcome, rest) = (cursor.step)()
		match outcome {
			One(item) => fold(rest, combine(state, item), combine)
			Skip => fold(rest, state, combine)
			Done => state
		}
	}
}
