## Every kind of item that a type of Roc 0.1 can have.
Till :: { cents : U64 }.{
	Item := { name : Str, cents : U64, count : U8 ?? 1 }.{
		## Not exported, like all items of a nested type.
		pick : a, Item -> a
		pick = |first, _| first
	}

	is_eq : _

	to_hash : Till, Hasher -> Hasher
	to_hash = |till, hasher| till.cents.to_hash(hasher)

	empty : Till
	empty = { cents: 0 }

	sample : () -> List(Item)
	sample = || [Item.{ name: "a name too long to be kept inline", cents: 250 }]

	## Rings up the items.
	add : Till, List(Item) -> Till
	add = |till, items| {
		var $cents = till.cents
		for item in items {
			$cents = $cents + price(item)
		}
		{ cents: $cents }
	}

	share : Till, U64 -> (U64, Bool)
	share = |till, people| (till.cents // people, till.cents % people == 0)
}

price = |item| item.cents * item.count.to_u64()
