# Compiles regular expressions to automata and searches lines by simulating all their states at once.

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

Regex := [Between(U8, U8), Sequence(List(Regex)), Either(Regex, Regex), Star(Regex)]

State : [Consume(U8, U8, U64), Split(U64, U64), Accept]

Automaton : { states : List(State), start : U64 }

Threads : { active : List(U64), seen_at : List(U64) }

literal : Str -> Regex
literal = |text| Sequence(text.to_utf8().map(|byte| Regex.Between(byte, byte)))

one_or_more : Regex -> Regex
one_or_more = |regex| Sequence([regex, Star(regex)])

## Puts the states of `regex` in front of an automaton.
compile : Regex, Automaton -> Automaton
compile = |regex, { states, start }|
	match regex {
		Between(low, high) => { start: states.len(), states: states.append(Consume(low, high, start)) }
		Sequence(parts) => parts.fold_rev({ states, start }, compile)
		Either(one, other) => {
			left = compile(one, { states, start })
			right = compile(other, { states: left.states, start })
			{ start: right.states.len(), states: right.states.append(Split(left.start, right.start)) }
		}
		Star(inner) => {
			loop = states.len()
			body = compile(inner, { states: states.append(Accept), start: loop })
			{ start: loop, states: body.states.set(loop, Split(body.start, start)) ?? [] }
		}
	}

add_thread : Threads, List(State), U64, U64 -> Threads
add_thread = |threads, states, id, position| {
	if threads.seen_at.get(id) == Ok(position) {
		return threads
	}
	seen_at = threads.seen_at.set(id, position) ?? []
	match states.get(id) {
		Ok(Split(one, other)) => add_thread(add_thread({ ..threads, seen_at }, states, one, position), states, other, position)
		_ => { active: threads.active.append(id), seen_at }
	}
}

## Where the earliest match ends.
find : Automaton, Str -> Try(U64, [NoMatch])
find = |{ states, start }, line| {
	var $position = 0
	var $threads = add_thread({ active: [], seen_at: List.repeat(U64.highest, states.len()) }, states, start, 0)
	for byte in line.iter_utf8() {
		current = $threads.active
		$threads = { ..$threads, active: [] }
		for id in current {
			match states.get(id) {
				Ok(Accept) => return Ok($position)
				Ok(Consume(low, high, next)) if low <= byte and byte <= high => {
					$threads = add_thread($threads, states, next, $position + 1)
				}
				_ => {}
			}
		}
		$position = $position + 1
		$threads = add_thread($threads, states, start, $position)
	}
	if $threads.active.contains(0) Ok($position) else Err(NoMatch)
}

patterns : List(Regex)
patterns = {
	word = one_or_more(Between('a', 'z'))
	number = one_or_more(Between('0', '9'))
	[
		Sequence([word, literal("@"), word, Either(literal(".com"), literal(".org"))]),
		Sequence([number, literal("."), number, literal("."), number]),
		Sequence([Either(literal("error"), literal("warning")), Star(Between(' ', '~')), literal("disk")]),
	]
}

random_word : U64 -> Str
random_word = |roll|
	match roll % 40 {
		0 => "admin@example.org"
		1 => "v1.${(roll % 31).to_str()}.7"
		2 => "error"
		3 => "disk"
		4 | 5 | 6 => (roll % 10_000).to_str()
		_ => Str.from_utf8_lossy(generate(2 + roll % 7, roll + 1, |r| 'a' + (r % 26).to_u8_wrap()))
	}

main! : List(Str) => Try({}, _)
main! = |args| {
	rounds = U64.from_str(args.first()?)?
	lines = generate(2000, 42, |roll| Str.join_with(generate(12, roll + 1, random_word), " "))
	var $hash = 0
	for round in 0..<rounds {
		for pattern in patterns {
			automaton = compile(pattern, { states: [Accept], start: 0 })
			for line in lines.drop_first(round) {
				$hash = mix($hash, find(automaton, line) ?? 0)
			}
		}
	}
	echo!("checksum ${$hash.to_str()}\n")
	Ok({})
}
