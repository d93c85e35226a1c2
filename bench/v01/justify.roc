# Wraps paragraphs to several widths, and pads the gaps so that both margins are straight.

next_seed : U64 -> U64
next_seed = |seed| (seed * 48_271) % 2_147_483_647

vocabulary : List(Str)
vocabulary = "the of a compiler to and in reference is counting that list for unique value with optimisation it as programs on functional by we".split_on(" ")

random_paragraph : U64 -> Str
random_paragraph = |number| {
	var $seed = next_seed(number * 7919)
	var $words = []
	for _ in 0..<(30 + $seed % 120) {
		$seed = next_seed($seed)
		word = vocabulary.get($seed % vocabulary.len()) ?? ""
		$words = $words.append(if $seed % 13 == 0 "${word}," else word)
	}
	Str.join_with($words, " ").concat(".")
}

wrap : List(Str), U64 -> List(List(Str))
wrap = |words, width| {
	start = { lines: [], line: [], used: 0 }
	end = words.fold(
		start,
		|{ lines, line, used }, word| {
			length = word.count_utf8_bytes()
			if used + line.len() + length > width and !line.is_empty() {
				{ lines: lines.append(line), line: [word], used: length }
			} else {
				{ lines, line: line.append(word), used: used + length }
			}
		},
	)
	end.lines.append(end.line)
}

spread : List(Str), U64 -> Str
spread = |words, width| {
	gaps = words.len() - 1
	spaces = width - words.map(Str.count_utf8_bytes).sum()
	words.fold_with_index(
		"",
		|line, word, index|
			if index == gaps {
				line.concat(word)
			} else {
				extra = if index < spaces % gaps 1 else 0
				"${line}${word}${" ".repeat(spaces // gaps + extra)}"
			},
	)
}

justify : Str, U64 -> Str
justify = |paragraph, width| {
	lines = wrap(paragraph.split_on(" "), width)
	last = lines.len() - 1
	lines.map_with_index(|words, index| if index == last Str.join_with(words, " ") else spread(words, width))
		|> Str.join_with("\n")
}

main! : List(Str) => Try({}, _)
main! = |args| {
	rounds = U64.from_str(args.first()?)?
	text = Str.join_with((1..=300).iter().map(random_paragraph).collect(), "\n\n")
	var $bytes = 0
	var $hash = 0.U64
	for round in 0..<rounds {
		page = Str.join_with(text.split_on("\n\n").map(|paragraph| justify(paragraph, 30 + round % 60)), "\n\n")
		$bytes = $bytes + page.count_utf8_bytes()
		$hash = page.iter_utf8().fold($hash, |hash, byte| hash.times_wrap(31).plus_wrap(byte.to_u64()))
	}
	echo!("bytes ${$bytes.to_str()} checksum ${$hash.to_str()}\n")
	Ok({})
}
