## What the timed calls work on, and the helpers that keep their results from being optimised away. They are those of
## ../classic/Inputs.roc, and a few more.
Inputs :: [].{
	Input : {
		size : U64,
		numbers : List(U64),
		others : List(U64),
		sorted : List(U64),
		ones : List(U64),
		indices : List(U64),
		absent : U64,
		limit : U64,
		narrow : List(I32),
		floats : List(F64),
		bytes : List(U8),
		same_bytes : List(U8),
		utf16 : List(U8),
		utf16_be : List(U8),
		utf32 : List(U8),
		utf32_be : List(U8),
		lists : List(List(U64)),
		byte_lists : List(List(U8)),
		words : List(Str),
		same_words : List(Str),
		absent_word : Str,
		lines : List(Str),
		absent_line : Str,
		padded : List(Str),
		integers : List(Str),
		fractions : List(Str),
		fraction_bytes : List(List(U8)),
		text : Str,
		text_bytes : List(U8),
		upper_text : Str,
		json : Str,
		pairs : List((U64, U64)),
		dict : Dict(U64, U64),
		same_dict : Dict(U64, U64),
		other_dict : Dict(U64, U64),
		word_dict : Dict(Str, U64),
		line_dict : Dict(Str, U64),
		set : Set(U64),
		other_set : Set(U64),
		bytes_set : Set(List(U8)),
	}

	input : U64, U64 -> Input
	input = |size, seed| {
		(numbers, others) = (random(size, seed + 1), random(size, seed + 11))
		words = numbers.map(|n| "word-${(n % 1_000_000).to_str()}")
		(lines, byte_lists) = (words.map(as_line), words.map(Str.to_utf8))
		bytes = numbers.map(|n| 'a' + (n % 26).to_u8_wrap())
		pairs = numbers.map(|n| (n, n % 100))
		half_shared = numbers.take_first(size // 2).concat(others.drop_first(size // 2))
		fractions = numbers.map(|n| "${(n % 1000).to_str()}.${(n % 97).to_str()}")
		text = Str.join_with(words, ",")
		{
			size,
			numbers,
			others,
			sorted: numbers.sort(),
			ones: List.repeat(1, size),
			indices: numbers.map(|n| n % size),
			absent: 3_000_000_000 + seed,
			limit: seed * 800_000_000,
			narrow: numbers.map(|n| (n % 1000).to_i32_wrap()),
			floats: numbers.map(|n| (n % 100_000).to_f64() / 7),
			bytes,
			same_bytes: bytes.release_excess_capacity(),
			utf16: [0xFF, 0xFE].concat(bytes.join_map(|byte| [byte, 0])),
			utf16_be: [0xFE, 0xFF].concat(bytes.join_map(|byte| [0, byte])),
			utf32: [0xFF, 0xFE, 0, 0].concat(bytes.join_map(|byte| [byte, 0, 0, 0])),
			utf32_be: [0, 0, 0xFE, 0xFF].concat(bytes.join_map(|byte| [0, 0, 0, byte])),
			lists: numbers.map(|n| [n, n + 1]),
			byte_lists,
			words,
			same_words: words.release_excess_capacity(),
			absent_word: "word-500${seed.to_str()}0x",
			lines,
			absent_line: as_line("word-500${seed.to_str()}0x"),
			padded: words.map(|word| " ${word}  "),
			integers: numbers.map(U64.to_str),
			fractions,
			fraction_bytes: fractions.map(Str.to_utf8),
			text,
			text_bytes: text.to_utf8(),
			upper_text: text.with_ascii_uppercased(),
			json: Str.inspect(numbers),
			pairs,
			dict: Dict.from_list(pairs),
			same_dict: Dict.from_list(pairs.rev()),
			other_dict: Dict.from_list(half_shared.map(|n| (n, n % 100))),
			word_dict: Dict.from_list(words.map(|word| (word, 1))),
			line_dict: Dict.from_list(lines.map(|line| (line, 1))),
			set: Set.from_list(numbers),
			other_set: Set.from_list(half_shared),
			bytes_set: Set.from_list(byte_lists),
		}
	}

	count : List(a), U64, (a -> U64) -> U64
	count = |list, turn, measure| list.len() + (list.get(turn % 4).map_ok(measure) ?? 0)

	seen : List(U64), U64 -> U64
	seen = |list, turn| count(list, turn, |n| n)

	total : List(a), (a -> U64) -> U64
	total = |list, measure| list.fold(0, |sum, item| U64.plus_wrap(sum, measure(item)))

	length : Str -> U64
	length = |text| text.count_utf8_bytes() + flag(text.starts_with("w"))

	ends : List(U64) -> U64
	ends = |list| list.len() + (list.last() ?? 0)

	entries : Dict(U64, U64) -> U64
	entries = |dict| dict.len() + (dict.get(1) ?? 0)

	members : Set(U64) -> U64
	members = |set| set.len() + flag(set.contains(1))

	flag : Bool -> U64
	flag = |condition| if condition 1 else 0

	widen : U8 -> U64
	widen = |byte| byte.to_u64()

	mix : U64, U64 -> U64
	mix = |state, n| state.times_wrap(31).plus_wrap(n)

	below : U64, U64 -> Try(U64, U64)
	below = |n, limit| if n < limit Ok(n) else Err(n)

	mix_try : U64, U64, U64 -> Try(U64, U64)
	mix_try = |state, n, limit| Ok(mix(state, below(n, limit)?))

	mix_until : U64, U64, U64 -> [Continue(U64), Break(U64)]
	mix_until = |state, n, limit| if n < limit Continue(mix(state, n)) else Break(0)

	xor_until : U64, U64, U64 -> [Continue(U64), Break(U64)]
	xor_until = |state, n, limit| if n < limit Continue(state.bitwise_xor(n)) else Break(0)

	one_more : Try(U64, [Missing]) -> Try(U64, [Missing])
	one_more = |old| Ok((old ?? 0) + 1)
}

random : U64, U64 -> List(U64)
random = |size, seed| {
	var $all = []
	var $n = seed * 123_456_789
	for _ in 0..<size {
		$n = $n * 48_271 % 2_147_483_647
		$all = $all.append($n)
	}
	$all
}

as_line : Str -> Str
as_line = |word| "${word} and enough text to need a buffer "
