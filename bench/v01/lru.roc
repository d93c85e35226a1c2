# Serves requests through a least-recently-used cache: a Dict beside a linked ring of slots.

next_seed : U64 -> U64
next_seed = |seed| seed * 48_271 % 2_147_483_647

generate : U64, U64, (U64 -> a) -> List(a)
generate = |count, first_seed, make| {
	var $items = List.with_capacity(count)
	var $seed = first_seed
	for _ in 0..<count {
		$seed = next_seed($seed)
		$items = $items.append(make($seed))
	}
	$items
}

Slot : { key : Str, value : Str, older : U64, newer : U64 }

## Slot 0 closes the ring: its `newer` is the oldest entry, and its `older` the newest.
Cache := { index : Dict(Str, U64), slots : List(Slot), capacity : U64 }.{
	new : U64 -> Cache
	new = |capacity| { index: Dict.empty(), slots: [{ key: "", value: "", older: 0, newer: 0 }], capacity }

	get : Cache, Str -> Try((Cache, Try(Str, [Miss])), [OutOfBounds])
	get = |cache, key|
		match cache.index.get(key) {
			Ok(at) => {
				value = cache.slots.get(at)?.value
				Ok(({ ..cache, slots: link_newest(unlink(cache.slots, at)?, at)? }, Ok(value)))
			}
			Err(KeyNotFound) => Ok((cache, Err(Miss)))
		}

	put : Cache, Str, Str -> Try(Cache, [OutOfBounds])
	put = |cache, key, value| {
		slot = { key, value, older: 0, newer: 0 }
		if cache.index.len() < cache.capacity {
			at = cache.slots.len()
			Ok({ ..cache, index: cache.index.insert(key, at), slots: link_newest(cache.slots.append(slot), at)? })
		} else {
			at = cache.slots.get(0)?.newer
			index = cache.index.remove(cache.slots.get(at)?.key).insert(key, at)
			Ok({ ..cache, index, slots: link_newest(unlink(cache.slots, at)?.set(at, slot)?, at)? })
		}
	}
}

unlink : List(Slot), U64 -> Try(List(Slot), [OutOfBounds])
unlink = |slots, at| {
	{ older, newer, .. } = slots.get(at)?
	slots.update(older, |slot| { ..slot, newer })?.update(newer, |slot| { ..slot, older })
}

link_newest : List(Slot), U64 -> Try(List(Slot), [OutOfBounds])
link_newest = |slots, at| {
	newest = slots.get(0)?.older
	slots
		.update(at, |slot| { ..slot, older: newest, newer: 0 })?
		.update(newest, |slot| { ..slot, newer: at })?
		.update(0, |slot| { ..slot, older: at })
}

main! : List(Str) => Try({}, _)
main! = |args| {
	rounds = U64.from_str(args.first()?)?
	requests = generate(50_000, 42, |roll| "/api/v2/articles/${(roll // 9973 % (1 + roll % 9973)).to_str()}/comments")
	var $cache = Cache.new(3000)
	var $hits = 0.U64
	var $bytes = 0.U64
	for _ in 0..<rounds {
		for path in requests {
			(cache, found) = $cache.get(path)?
			match found {
				Ok(page) => {
					$cache = cache
					$hits = $hits + 1
					$bytes = $bytes + page.count_utf8_bytes()
				}
				Err(Miss) => {
					$cache = cache.put(path, "<html><body>${path}</body></html>")?
				}
			}
		}
	}
	echo!("hits ${$hits.to_str()} bytes ${$bytes.to_str()}\n")
	Ok({})
}
