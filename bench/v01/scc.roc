# Finds the cycles among modules with Tarjan's algorithm, and the depth of each in the build order.

next_seed : U64 -> U64
next_seed = |seed| seed * 48_271 % 2_147_483_647

mix : U64, U64 -> U64
mix = |hash, value| hash.times_wrap(1_000_003).plus_wrap(value)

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

Graph : List(List(U64))

Mark : [Unvisited, OnStack(U64), Done(U64)]

Search : { marks : List(Mark), stack : List(U64), components : List(List(U64)) }

## Gives the lowest place on the stack that `node` reaches.
visit : Graph, Search, U64 -> Try((Search, U64), [OutOfBounds])
visit = |graph, search, node| {
	place = search.stack.len()
	var $search = { ..search, marks: search.marks.set(node, OnStack(place))?, stack: search.stack.append(node) }
	var $low = place
	for target in graph.get(node)? {
		match $search.marks.get(target)? {
			Unvisited => {
				(deeper, low) = visit(graph, $search, target)?
				$search = deeper
				$low = $low.min(low)
			}
			OnStack(other) => {
				$low = $low.min(other)
			}
			Done(_) => {}
		}
	}
	if $low < place {
		return Ok(($search, $low))
	}
	{ before, others } = $search.stack.split_at(place)
	var $marks = $search.marks
	for member in others {
		$marks = $marks.set(member, Done($search.components.len()))?
	}
	Ok(({ marks: $marks, stack: before, components: $search.components.append(others) }, $low))
}

find_components : Graph -> Try(Search, [OutOfBounds])
find_components = |graph| {
	var $search = { marks: List.repeat(Unvisited, graph.len()), stack: [], components: [] }
	for node in 0..<graph.len() {
		if $search.marks.get(node)? == Unvisited {
			(next, _) = visit(graph, $search, node)?
			$search = next
		}
	}
	Ok($search)
}

## Each component comes after those that it depends on.
depths : Graph, Search -> Try(List(U64), [OutOfBounds])
depths = |graph, { marks, components, .. }| {
	var $depths = []
	for members in components {
		var $depth = 0
		for member in members {
			for target in graph.get(member)? {
				match marks.get(target)? {
					Done(other) if other < $depths.len() => {
						$depth = $depth.max($depths.get(other)? + 1)
					}
					_ => {}
				}
			}
		}
		$depths = $depths.append($depth)
	}
	Ok($depths)
}

node_count : U64
node_count = 20_000

## Most imports are of earlier modules, and a few are of the next ones.
random_graph : U64 -> Graph
random_graph = |seed|
	generate(node_count, seed, |roll| roll).map_with_index(
		|roll, node| generate(1 + roll % 6, roll + 1, |r| if r % 7 == 0 (node + r % 11).min(node_count - 1) else node.minus_saturated(r % 53)),
	)

main! : List(Str) => Try({}, _)
main! = |args| {
	rounds = U64.from_str(args.first()?)?
	graphs = generate(4, 42, |roll| random_graph(roll + 1))
	var $hash = 0
	for round in 0..<rounds {
		graph = graphs.get(round % 4)?
		search = find_components(graph)?
		$hash = depths(graph, search)?.fold(mix($hash, search.components.len()), mix)
	}
	echo!("checksum ${$hash.to_str()}\n")
	Ok({})
}
