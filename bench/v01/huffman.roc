# Builds a Huffman code for a text, packs the text into bits and decodes it again.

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

Tree := [Leaf(U8), Branch(Tree, Tree)]

Code : { bits : U64, length : U8 }

frequencies : List(U8) -> List(U64)
frequencies = |bytes| {
	var $counts = List.repeat(0, 256)
	for byte in bytes {
		$counts = $counts.update(byte.to_u64(), |count| count + 1) ?? $counts
	}
	$counts
}

merge : List({ weight : U64, tree : Tree }) -> Try(Tree, [NoSymbols])
merge = |queue|
	match queue {
		[] => Err(NoSymbols)
		[only] => Ok(only.tree)
		[a, b, .. as rest] => {
			joined = { weight: a.weight + b.weight, tree: Tree.Branch(a.tree, b.tree) }
			{ before, others } = rest.split_at(rest.find_first_index(|item| item.weight > joined.weight) ?? rest.len())
			merge(before.append(joined).concat(others))
		}
	}

build_tree : List(U8) -> Try(Tree, [NoSymbols])
build_tree = |bytes| {
	leaves = frequencies(bytes).map_with_index(|weight, byte| { weight, tree: Tree.Leaf(byte.to_u8_wrap()) })
	merge(leaves.keep_if(|leaf| leaf.weight > 0).sort_by(|leaf| leaf.weight))
}

assign : List(Code), Tree, Code -> List(Code)
assign = |codes, tree, code|
	match tree {
		Leaf(byte) => codes.set(byte.to_u64(), code) ?? codes
		Branch(left, right) => {
			with_left = assign(codes, left, { bits: code.bits * 2, length: code.length + 1 })
			assign(with_left, right, { bits: code.bits * 2 + 1, length: code.length + 1 })
		}
	}

encode : List(U8), Tree -> Try(List(U8), [OutOfBounds])
encode = |bytes, tree| {
	none = { bits: 0, length: 0 }
	codes = assign(List.repeat(none, 256), tree, none)
	var $packed = []
	var $buffer = 0.U64
	var $filled = 0.U8
	for byte in bytes {
		{ bits, length } = codes.get(byte.to_u64())?
		$buffer = $buffer.shl_wrap(length).bitwise_or(bits)
		$filled = $filled + length
		while $filled >= 8 {
			$filled = $filled - 8
			$packed = $packed.append($buffer.shr_zf_wrap($filled).to_u8_wrap())
		}
	}
	Ok($packed.append($buffer.shl_wrap(8 - $filled).to_u8_wrap()))
}

decode : List(U8), Tree, U64 -> List(U8)
decode = |packed, root, count| {
	var $bytes = List.with_capacity(count)
	var $node = root
	for byte in packed {
		for shift in (0.U8..<8).iter_rev() {
			$node = match $node {
				Branch(left, right) => if byte.shr_zf_wrap(shift).is_even() left else right
				Leaf(_) => $node
			}
			match $node {
				Leaf(symbol) => {
					$bytes = $bytes.append(symbol)
					$node = root
				}
				Branch(_, _) => {}
			}
		}
	}
	$bytes.take_first(count)
}

main! : List(Str) => Try({}, _)
main! = |args| {
	rounds = U64.from_str(args.first()?)?
	text = generate(200_000, 42, |roll| 32 + (roll // 95 % (1 + roll % 95)).to_u8_wrap())
	var $hash = 0
	for round in 0..<rounds {
		input = text.drop_first(round * 100)
		tree = build_tree(input)?
		packed = encode(input, tree)?
		if decode(packed, tree, input.len()) != input {
			return Err(RoundTripFailed(round))
		}
		$hash = packed.fold($hash, |hash, byte| mix(hash, byte.to_u64()))
	}
	echo!("checksum ${$hash.to_str()}\n")
	Ok({})
}
