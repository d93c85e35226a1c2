## Items that `sort` can put in order.
item.Sort : where [item.order_relative_to : item, item -> [Before, Same, After]]

List(item) :: [].{
	iter : List(item) -> Iter(item)
	iter = |list| Iter.{ hint: Ok(list.len()), cursor: Cursor.in_list(list, 0, 1) }

	iter_rev : List(item) -> Iter(item)
	iter_rev = |list| Iter.{ hint: Ok(list.len()), cursor: Cursor.in_list(list, list.len().minus_wrap(1), U64.highest) }

	from_iter : Iter(item) -> List(item)
	from_iter = |items| {
		# A hint may be far above the count.
		room = U64.min(items.size_hint() ?? 0, 100_000_000)
		items.fold(with_capacity(room), |list, item| list.append(item))
	}

	sum : List(item) -> item where [item.plus : item, item -> item, item.default : () -> item]
	sum = |list| {
		Item : item
		reduce(list, |item| item, |total, item| total.plus(item)) ?? Item.default()
	}

	min : List(a) -> Try(a, [ListWasEmpty]) where [a.min : a, a -> a]
	min = |list| reduce(list, |item| item.min(item), |best, item| best.min(item))

	max : List(a) -> Try(a, [ListWasEmpty]) where [a.max : a, a -> a]
	max = |list| reduce(list, |item| item.max(item), |best, item| best.max(item))

	sort : List(item) -> List(item) where [item.Sort]
	sort = |list| sort_with(list, |a, b| a.order_relative_to(b))

	sort_reversed : List(item) -> List(item) where [item.Sort]
	sort_reversed = |list| sort_with_reversed(list, |a, b| a.order_relative_to(b))

	sort_by : List(item), (item -> field) -> List(item) where [field.Sort]
	sort_by = |list, key| sort_with(with_keys(list, key), |a, b| a.0.order_relative_to(b.0)).map(|keyed| keyed.1)

	sort_by_reversed : List(item), (item -> field) -> List(item) where [field.Sort]
	sort_by_reversed = |list, key| sort_with_reversed(with_keys(list, key), |a, b| a.0.order_relative_to(b.0)).map(|keyed| keyed.1)

	sort_with : List(item), (item, item -> [Before, Same, After]) -> List(item)
	sort_with = |list, order| Classic.List.#sort(list, |a, b| order(a, b) == After)

	sort_with_reversed : List(item), (item, item -> [Before, Same, After]) -> List(item)
	sort_with_reversed = |list, order| Classic.List.#sort(list, |a, b| order(a, b) == Before)

	to_hash : List(item), Hasher -> Hasher where [item.to_hash : item, Hasher -> Hasher]
	to_hash = |list, hasher| Derived.to_hash(list, hasher)
}

## A fold whose first state is made of the first item. It is one fold, so that it fuses with what makes the list.
reduce : List(item), (item -> item), (item, item -> item) -> Try(item, [ListWasEmpty])
reduce = |list, start, combine| list.fold(
	Err(ListWasEmpty),
	|so_far, item| match so_far {
		Ok(earlier) => Ok(combine(earlier, item))
		Err(_) => Ok(start(item))
	},
)

with_keys : List(item), (item -> field) -> List((field, item))
with_keys = |list, key| list.map(|item| (key(item), item))
