# Matches limit orders in a book of sorted price levels, each with a queue of resting orders.

Side : [Buy, Sell]

Order : { id : U64, side : Side, price : U64, quantity : U64 }

Resting : { id : U64, quantity : U64 }

Level : { price : U64, queue : List(Resting) }

Trade : { maker : U64, price : U64, quantity : U64 }

## The best price of each side is its last level.
Book := { bids : List(Level), asks : List(Level) }.{
	submit : Book, Order -> (Book, List(Trade))
	submit = |book, order|
		match order.side {
			Buy => {
				{ levels, left, trades } = take(book.asks, order)
				({ asks: levels, bids: rest(book.bids, { ..order, quantity: left }) }, trades)
			}
			Sell => {
				{ levels, left, trades } = take(book.bids, order)
				({ bids: levels, asks: rest(book.asks, { ..order, quantity: left }) }, trades)
			}
		}

	cancel : Book, Order -> Book
	cancel = |book, order|
		match order.side {
			Buy => { ..book, bids: remove(book.bids, order) }
			Sell => { ..book, asks: remove(book.asks, order) }
		}
}

reaches : Order, U64 -> Bool
reaches = |order, price| if order.side == Buy order.price >= price else order.price <= price

take : List(Level), Order -> { levels : List(Level), left : U64, trades : List(Trade) }
take = |opposite, order| {
	var $levels = opposite
	var $left = order.quantity
	var $trades = []
	while $left > 0 {
		match $levels {
			[.. as others, { price, queue: [maker, .. as waiting] }] if reaches(order, price) => {
				quantity = maker.quantity.min($left)
				$left = $left - quantity
				$trades = $trades.append({ maker: maker.id, price, quantity })
				queue = if quantity < maker.quantity waiting.prepend({ ..maker, quantity: maker.quantity - quantity }) else waiting
				$levels = if queue.is_empty() others else others.append({ price, queue })
			}
			_ => {
				break
			}
		}
	}
	{ levels: $levels, left: $left, trades: $trades }
}

rest : List(Level), Order -> List(Level)
rest = |levels, order| {
	if order.quantity == 0 {
		return levels
	}
	resting = { id: order.id, quantity: order.quantity }
	fresh = { price: order.price, queue: [resting] }
	match levels.find_last_index(|level| reaches(order, level.price)) {
		Ok(index) =>
			match levels.get(index) {
				Ok(found) if found.price == order.price => levels.update(index, |level| { ..level, queue: level.queue.append(resting) }) ?? levels
				_ => levels.insert(index + 1, fresh) ?? levels
			}
		Err(_) => levels.prepend(fresh)
	}
}

remove : List(Level), Order -> List(Level)
remove = |levels, order|
	match levels.find_last_index(|level| level.price == order.price) {
		Ok(index) => {
			updated = levels.update(index, |level| { ..level, queue: level.queue.drop_if(|resting| resting.id == order.id) }) ?? levels
			match updated.get(index) {
				Ok({ queue: [], .. }) => updated.drop_at(index)
				_ => updated
			}
		}
		Err(_) => levels
	}

next_seed : U64 -> U64
next_seed = |seed| (seed * 48_271) % 2_147_483_647

order_number : U64 -> Order
order_number = |id| {
	first = next_seed(id)
	roll = first * first % 1_000_000_007
	side = if roll % 2 == 0 Buy else Sell
	offset = roll // 2 % 40
	{ id, side, price: if side == Buy 1008 - offset else 992 + offset, quantity: 1 + roll // 80 % 100 }
}

main! : List(Str) => Try({}, _)
main! = |args| {
	count = U64.from_str(args.first()?)?
	var $book = Book.{ bids: [], asks: [] }
	var $turnover = 0
	var $makers = 0
	for id in 1..=count {
		($book, trades) = $book.submit(order_number(id))
		for trade in trades {
			$turnover = $turnover + trade.price * trade.quantity
			$makers = $makers + trade.maker
		}
		if id > 1000 {
			$book = $book.cancel(order_number(id - 1000))
		}
	}
	echo!("turnover ${$turnover.to_str()} makers ${$makers.to_str()} levels ${($book.bids.len() + $book.asks.len()).to_str()}\n")
	Ok({})
}
