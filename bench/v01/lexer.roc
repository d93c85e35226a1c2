# Cuts source text into tokens, with patterns over a list of bytes.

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

Token : [Number(U64), Name(List(U8)), Symbol(U8), Arrow]

is_digit : U8 -> Bool
is_digit = |byte| byte >= '0' and byte <= '9'

is_letter : U8 -> Bool
is_letter = |byte| byte >= 'a' and byte <= 'z'

span : List(U8), (U8 -> Bool) -> { before : List(U8), others : List(U8) }
span = |bytes, test| bytes.split_at(bytes.find_first_index(|byte| !test(byte)) ?? bytes.len())

next_token : List(U8) -> Try((Token, List(U8)), [End])
next_token = |bytes|
	match bytes {
		[] => Err(End)
		[' ', .. as rest] => next_token(rest)
		['-', '>', .. as rest] => Ok((Arrow, rest))
		[first, ..] if is_digit(first) => {
			{ before, others } = span(bytes, is_digit)
			Ok((Number(before.fold(0, |number, digit| number * 10 + (digit - '0').to_u64())), others))
		}
		[first, ..] if is_letter(first) => {
			{ before, others } = span(bytes, is_letter)
			Ok((Name(before), others))
		}
		[first, .. as rest] => Ok((Symbol(first), rest))
	}

tokens_of : List(U8) -> List(Token)
tokens_of = |line| {
	var $tokens = []
	var $rest = line
	while True {
		(token, rest) = next_token($rest) ?? { break }
		$tokens = $tokens.append(token)
		$rest = rest
	}
	$tokens
}

weight : Token -> U64
weight = |token|
	match token {
		Number(number) => number
		Name(letters) => letters.len()
		Symbol(byte) => byte.to_u64()
		Arrow => 7
	}

random_word : U64 -> Str
random_word = |roll|
	match roll % 6 {
		0 => (roll % 100_000).to_str()
		1 => "total"
		2 => "index "
		3 => " -> "
		4 => "(x + 1)"
		_ => ", "
	}

main! : List(Str) => Try({}, _)
main! = |args| {
	rounds = U64.from_str(args.first()?)?
	lines = generate(2000, 42, |roll| Str.join_with(generate(30, roll + 1, random_word), " ").to_utf8())
	var $hash = 0
	for round in 0..<rounds {
		for line in lines.drop_first(round) {
			$hash = mix($hash, tokens_of(line).iter().map(weight).sum())
		}
	}
	echo!("checksum ${$hash.to_str()}\n")
	Ok({})
}
