# Suggests the most frequent completions of prefixes, from a trie of words.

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

Suggestion : { word : Str, count : U64 }

Trie := { count : U64, children : List((U8, Trie)) }.{
	empty : Trie
	empty = { count: 0, children: [] }

	insert : Trie, List(U8) -> Trie
	insert = |trie, word|
		match word {
			[] => { ..trie, count: trie.count + 1 }
			[letter, .. as rest] => {
				children = match trie.children.find_first_index(|(key, _)| key == letter) {
					Ok(index) => trie.children.update(index, |(key, child)| (key, child.insert(rest))) ?? []
					Err(NotFound) => trie.children.append((letter, Trie.empty.insert(rest)))
				}
				{ ..trie, children }
			}
		}

	descend : Trie, List(U8) -> Try(Trie, [NotFound])
	descend = |trie, prefix| {
		var $node = trie
		for letter in prefix {
			(_, child) = $node.children.find_first(|(key, _)| key == letter)?
			$node = child
		}
		Ok($node)
	}

	words : Trie, List(U8), List(Suggestion) -> List(Suggestion)
	words = |trie, path, found| {
		var $found = if trie.count > 0 found.append({ word: Str.from_utf8_lossy(path), count: trie.count }) else found
		for (letter, child) in trie.children {
			$found = child.words(path.append(letter), $found)
		}
		$found
	}

	suggest : Trie, List(U8) -> List(Suggestion)
	suggest = |trie, prefix|
		match trie.descend(prefix) {
			Ok(node) => node.words(prefix, []).sort_with(|a, b| b.count.order_relative_to(a.count)).take_first(5)
			Err(NotFound) => []
		}
}

random_word : U64 -> List(U8)
random_word = |roll| generate(3 + roll % 7, roll + 1, |r| 'a' + (r // 26 % (1 + r % 26)).to_u8_wrap())

main! : List(Str) => Try({}, _)
main! = |args| {
	rounds = U64.from_str(args.first()?)?
	vocabulary = generate(10_000, 42, random_word)
	var $hash = 0
	for round in 1..=rounds {
		typed = generate(40_000, round, |roll| vocabulary.get(roll // 10_000 % (1 + roll % 10_000)) ?? [])
		trie = typed.fold(Trie.empty, Trie.insert)
		for word in typed.take_first(2000) {
			for suggestion in trie.suggest(word.take_first(3)) {
				$hash = suggestion.word.iter_utf8().fold(mix($hash, suggestion.count), |hash, byte| mix(hash, byte.to_u64()))
			}
		}
	}
	echo!("checksum ${$hash.to_str()}\n")
	Ok({})
}
