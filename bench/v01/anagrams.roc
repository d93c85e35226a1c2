# Groups words by their sorted letters, and looks up the words that a rack of tiles can spell.

Index : Dict(List(U8), List(Str))

letters : List(U8)
letters = "eeeettaaooiinnsshrdlcu".to_utf8()

next_seed : U64 -> U64
next_seed = |seed| (seed * 48_271) % 2_147_483_647

random_words : U64, U64, (U64 -> U64) -> List(Str)
random_words = |count, first_seed, length_of| {
	var $seed = first_seed
	var $words = []
	for _ in 0..<count {
		$seed = next_seed($seed)
		var $word = []
		for _ in 0..<length_of($seed) {
			$seed = next_seed($seed)
			$word = $word.append(letters.get($seed % letters.len()) ?? 'e')
		}
		$words = $words.append(Str.from_utf8_lossy($word))
	}
	$words
}

signature : Str -> List(U8)
signature = |word| word.to_utf8().sort()

build_index : List(Str) -> Index
build_index = |words|
	words.fold(
		Dict.empty(),
		|index, word|
			index.update(
				signature(word),
				|entry|
					match entry {
						Ok(group) if group.contains(word) => Ok(group)
						Ok(group) => Ok(group.append(word))
						Err(Missing) => Ok([word])
					},
			),
	)

## The words that use every tile of the rack, or all but one.
playable : Index, Str -> List(Str)
playable = |index, rack| {
	tiles = signature(rack)
	var $found = index.get(tiles) ?? []
	for position in 0..<tiles.len() {
		if position == 0 or tiles.get(position) != tiles.get(position - 1) {
			$found = $found.concat(index.get(tiles.drop_at(position)) ?? [])
		}
	}
	$found
}

main! : List(Str) => Try({}, _)
main! = |args| {
	rounds = U64.from_str(args.first()?)?
	var $groups = 0
	var $largest = 0.U64
	var $plays = 0
	for round in 1..=rounds {
		index = build_index(random_words(30_000, round, |roll| 3 + roll % 6))
		$groups = $groups + index.len()
		$largest = $largest.max(index.values().map(List.len).max() ?? 0)
		$plays = $plays + random_words(5000, round + 1000, |_| 7).iter().map(|rack| playable(index, rack).len()).sum()
	}
	echo!("groups ${$groups.to_str()} largest ${$largest.to_str()} plays ${$plays.to_str()}\n")
	Ok({})
}
