U8x16 :: Vector(U8)

I8x16 :: Vector(I8)

U16x8 :: Vector(U16)

I16x8 :: Vector(I16)

U32x4 :: Vector(U32)

I32x4 :: Vector(I32)

U64x2 :: Vector(U64)

I64x2 :: Vector(I64)

## A vector whose lanes are `Classic.Int(l)`.
Lanes(l) : Vector(Classic.Int(l))

## The bits of a vector. Its items are the methods of the eight types above, as far as the table gives each its name.
Vector(_lane) :: U128.{
	default : () -> Lanes(l)
	default = || Vector.(0)

	splat : Classic.Int(l) -> Lanes(l)
	splat = |value| Vector.(Classic.Num.#lanesSplat(value))

	from_list : List(Classic.Int(l)) -> Try(Lanes(l), [WrongLength])
	from_list = |values| {
		var $vector = default()
		if values.len() != lane_count($vector) {
			return Err(WrongLength)
		}
		var $index = 0
		while $index < values.len() {
			$vector = with_lane($vector, $index, Classic.List.#getUnsafe(values, $index))
			$index = $index + 1
		}
		Ok($vector)
	}

	to_list : Lanes(l) -> List(Classic.Int(l))
	to_list = |vector| {
		var $values = List.with_capacity(lane_count(vector))
		while $values.len() < lane_count(vector) {
			$values = $values.append(get_lane(vector, $values.len()))
		}
		$values
	}

	is_eq : Lanes(l), Lanes(l) -> Bool
	is_eq = |a, b| bits(a) == bits(b)

	to_hash : Lanes(l), Hasher -> Hasher
	to_hash = |vector, hasher| bits(vector).to_hash(hasher)

	to_inspect : Lanes(l) -> Str
	to_inspect = |vector| {
		lanes = Classic.Str.join_with(to_list(vector).map(|value| Classic.Num.to_str(value)), ", ")
		name = Classic.Num.#typeName(Classic.Num.#typeIndex(lane(vector)))
		"${name}x${lane_count(vector).to_str()}(${lanes})"
	}

	to_u128_bits : Lanes(l) -> U128
	to_u128_bits = |vector| bits(vector)

	from_u128_bits : U128 -> Lanes(l)
	from_u128_bits = |all| Vector.(all)

	recast : Lanes(l) -> Lanes(w)
	recast = |vector| Vector.(bits(vector))

	get_lane : Lanes(l), U64 -> Classic.Int(l)
	get_lane = |vector, index| Classic.Num.int_cast(bits(vector).shr_wrap(lane_start(vector, index)))

	with_lane : Lanes(l), U64, Classic.Int(l) -> Lanes(l)
	with_lane = |vector, index, value| {
		mask = U128.shl_wrap(1, lane_width(vector)).minus_wrap(1).shl_wrap(lane_start(vector, index))
		bit_select(Vector.(mask), splat(value), vector)
	}

	broadcast_lane : Lanes(l), U64 -> Lanes(l)
	broadcast_lane = |vector, index| splat(get_lane(vector, index))

	load : List(U8), U64 -> Try(Lanes(l), [OutOfBounds])
	load = |bytes, index| Ok(Vector.(U128.from_le_bytes(bytes, index)?))

	store : Lanes(l), List(U8), U64 -> Try(List(U8), [OutOfBounds])
	store = |vector, bytes, index|
		if bytes.len().minus_saturated(index) < 16 Err(OutOfBounds) else Ok(Classic.Num.#storeBytes(bytes, index, bits(vector)))

	append_to : Lanes(l), List(U8) -> List(U8)
	append_to = |vector, bytes| Classic.Num.#appendBytes(bytes, bits(vector), 16)

	plus_wrap : Lanes(l), Lanes(l) -> Lanes(l)
	plus_wrap = |a, b| Vector.(Classic.Num.#lanesAdd(lane(a), bits(a), bits(b)))

	minus_wrap : Lanes(l), Lanes(l) -> Lanes(l)
	minus_wrap = |a, b| Vector.(Classic.Num.#lanesSub(lane(a), bits(a), bits(b)))

	times_wrap : Lanes(l), Lanes(l) -> Lanes(l)
	times_wrap = |a, b| Vector.(Classic.Num.#lanesMul(lane(a), bits(a), bits(b)))

	plus_saturated : Lanes(l), Lanes(l) -> Lanes(l)
	plus_saturated = |a, b| Vector.(Classic.Num.#lanesAddSaturated(lane(a), bits(a), bits(b)))

	minus_saturated : Lanes(l), Lanes(l) -> Lanes(l)
	minus_saturated = |a, b| Vector.(Classic.Num.#lanesSubSaturated(lane(a), bits(a), bits(b)))

	min : Lanes(l), Lanes(l) -> Lanes(l)
	min = |a, b| Vector.(Classic.Num.#lanesMin(lane(a), bits(a), bits(b)))

	max : Lanes(l), Lanes(l) -> Lanes(l)
	max = |a, b| Vector.(Classic.Num.#lanesMax(lane(a), bits(a), bits(b)))

	eq_lanes : Lanes(l), Lanes(l) -> Lanes(l)
	eq_lanes = |a, b| Vector.(Classic.Num.#lanesEqual(lane(a), bits(a), bits(b)))

	gt_lanes : Lanes(l), Lanes(l) -> Lanes(l)
	gt_lanes = |a, b| Vector.(Classic.Num.#lanesAbove(lane(a), bits(a), bits(b)))

	even_lanes : Lanes(l), Lanes(l) -> Lanes(l)
	even_lanes = |a, b| Vector.(Classic.Num.#lanesEven(lane(a), bits(a), bits(b)))

	lt_lanes : Lanes(l), Lanes(l) -> Lanes(l)
	lt_lanes = |a, b| gt_lanes(b, a)

	gte_lanes : Lanes(l), Lanes(l) -> Lanes(l)
	gte_lanes = |a, b| bitwise_not(gt_lanes(b, a))

	lte_lanes : Lanes(l), Lanes(l) -> Lanes(l)
	lte_lanes = |a, b| bitwise_not(gt_lanes(a, b))

	negate_wrap : Lanes(l) -> Lanes(l)
	negate_wrap = |vector| minus_wrap(default(), vector)

	abs_wrap : Lanes(l) -> Lanes(l)
	abs_wrap = |vector| max(vector, negate_wrap(vector))

	abs_diff : Lanes(l), Lanes(l) -> Lanes(l)
	abs_diff = |a, b| minus_wrap(max(a, b), min(a, b))

	avg_rounded : Lanes(l), Lanes(l) -> Lanes(l)
	avg_rounded = |a, b| minus_wrap(bitwise_or(a, b), shr_wrap(bitwise_xor(a, b), 1))

	bitwise_and : Lanes(l), Lanes(l) -> Lanes(l)
	bitwise_and = |a, b| Vector.(Classic.Num.#lanesAnd(lane(a), bits(a), bits(b)))

	bitwise_or : Lanes(l), Lanes(l) -> Lanes(l)
	bitwise_or = |a, b| Vector.(Classic.Num.#lanesOr(lane(a), bits(a), bits(b)))

	bitwise_xor : Lanes(l), Lanes(l) -> Lanes(l)
	bitwise_xor = |a, b| Vector.(Classic.Num.#lanesXor(lane(a), bits(a), bits(b)))

	bitwise_not : Lanes(l) -> Lanes(l)
	bitwise_not = |vector| bitwise_xor(vector, Vector.(U128.highest))

	bit_select : Lanes(l), Lanes(l), Lanes(l) -> Lanes(l)
	bit_select = |mask, ones, zeros| bitwise_or(bitwise_and(mask, ones), bitwise_and(bitwise_not(mask), zeros))

	wide_bitmask : Lanes(l) -> U16
	wide_bitmask = |vector| Classic.Num.#lanesTopBits(lane(vector), bits(vector))

	to_bitmask : Lanes(l) -> U8
	to_bitmask = |vector| wide_bitmask(vector).to_u8_wrap()

	any_lanes_set : Lanes(l) -> Bool
	any_lanes_set = |vector| wide_bitmask(vector) != 0

	all_lanes_set : Lanes(l) -> Bool
	all_lanes_set = |vector| !any_lanes_set(bitwise_not(vector))

	shl_wrap : Lanes(l), U8 -> Lanes(l)
	shl_wrap = |vector, count| Vector.(Classic.Num.#lanesShl(lane(vector), bits(vector), count))

	shr_wrap : Lanes(l), U8 -> Lanes(l)
	shr_wrap = |vector, count| Vector.(Classic.Num.#lanesShr(lane(vector), bits(vector), count))

	shr_zf_wrap : Lanes(l), U8 -> Lanes(l)
	shr_zf_wrap = |vector, count| Vector.(Classic.Num.#lanesShrZf(lane(vector), bits(vector), count))

	shift_right_rounded_by : Lanes(l), U8 -> Lanes(l)
	shift_right_rounded_by = |vector, count| if count == 0 {
		vector
	} else if count >= lane_width(vector) {
		default()
	} else {
		plus_wrap(shr_wrap(vector, count), bitwise_and(shr_wrap(vector, count - 1), splat(1)))
	}

	interleave_lo : Lanes(l), Lanes(l) -> Lanes(l)
	interleave_lo = |a, b| Vector.(Classic.Num.#lanesInterleave(lane(a), low_half(a), low_half(b)))

	widen_lo : Lanes(l) -> Lanes(w)
	widen_lo = |vector| Vector.(Classic.Num.#lanesWiden(lane(vector), low_half(vector)))

	times_wide_lo : Lanes(l), Lanes(l) -> Lanes(w)
	times_wide_lo = |a, b| times_wrap(widen_lo(a), widen_lo(b))

	carryless_times_lo : Vector(U64), Vector(U64) -> Vector(U64)
	carryless_times_lo = |a, b| Vector.(carryless_product(low_half(a), low_half(b)))

	interleave_hi : Lanes(l), Lanes(l) -> Lanes(l)
	interleave_hi = |a, b| Vector.(Classic.Num.#lanesInterleave(lane(a), high_half(a), high_half(b)))

	widen_hi : Lanes(l) -> Lanes(w)
	widen_hi = |vector| Vector.(Classic.Num.#lanesWiden(lane(vector), high_half(vector)))

	times_wide_hi : Lanes(l), Lanes(l) -> Lanes(w)
	times_wide_hi = |a, b| times_wrap(widen_hi(a), widen_hi(b))

	carryless_times_hi : Vector(U64), Vector(U64) -> Vector(U64)
	carryless_times_hi = |a, b| Vector.(carryless_product(high_half(a), high_half(b)))

	odd_lanes : Lanes(l), Lanes(l) -> Lanes(l)
	odd_lanes = |a, b| even_lanes(Vector.(bits(a).shr_wrap(lane_width(a))), Vector.(bits(b).shr_wrap(lane_width(b))))

	reverse_lanes : Lanes(l) -> Lanes(l)
	reverse_lanes = |vector| Vector.(Classic.Num.#lanesReverse(lane(vector), bits(vector)))

	pairwise_plus : Lanes(l) -> Lanes(w)
	pairwise_plus = |vector| plus_wrap(widen_lo(even_lanes(vector, vector)), widen_lo(odd_lanes(vector, vector)))

	narrow_wrap : Lanes(l), Lanes(l) -> Lanes(w)
	narrow_wrap = |a, b| even_lanes(recast(a), recast(b))

	narrow_saturated : Lanes(l), Lanes(l) -> Lanes(w)
	narrow_saturated = |a, b| narrow_like(default(), a, b)

	times_high : Lanes(l), Lanes(l) -> Lanes(l)
	times_high = |a, b| odd_lanes(recast(as_i32(times_wide_lo(a, b))), recast(as_i32(times_wide_hi(a, b))))

	times_fixed_q15_saturated : Vector(I16), Vector(I16) -> Vector(I16)
	times_fixed_q15_saturated = |a, b| {
		scaled = |products| shift_right_rounded_by(as_i32(products), 15)
		narrow_saturated(scaled(times_wide_lo(a, b)), scaled(times_wide_hi(a, b)))
	}

	dot_pairs : Vector(I16), Vector(I16) -> Vector(I32)
	dot_pairs = |a, b| {
		(low, high) = (times_wide_lo(a, b), times_wide_hi(a, b))
		plus_wrap(even_lanes(low, high), odd_lanes(low, high))
	}

	dot_pairs_saturated : Vector(U8), Vector(I8) -> Vector(I16)
	dot_pairs_saturated = |a, b| {
		(low, high) = (times_wrap(widen_lo(a), widen_lo(b)), times_wrap(widen_hi(a), widen_hi(b)))
		plus_saturated(even_lanes(low, high), odd_lanes(low, high))
	}

	sum_lanes : Lanes(l) -> Classic.Int(sum)
	sum_lanes = |vector| Classic.Num.int_cast(Classic.Num.#lanesSum(lane(vector), bits(vector)))

	sum_lanes_in_64 : Lanes(l) -> Classic.Int(sum)
	sum_lanes_in_64 = |vector| sum_lanes(vector)

	sum_lanes_wrap : Lanes(l) -> Classic.Int(l)
	sum_lanes_wrap = |vector| sum_lanes(vector)

	table_lookup : Vector(U8), Vector(U8) -> Vector(U8)
	table_lookup = |table, indices| Vector.(Classic.Num.#lanesLookup(bits(table), bits(indices)))

	concat_shift_bytes : Vector(U8), Vector(U8), U8 -> Vector(U8)
	concat_shift_bytes = |a, b, offset| match offset {
		0 => a
		16 => b
		_ if offset < 16 => Vector.(bits(a).shr_wrap(8 * offset).bitwise_or(bits(b).shl_wrap(128 - 8 * offset)))
		_ => crash "U8x16.concat_shift_bytes: the offset is over 16"
	}

	sums_of_abs_diffs : Vector(U8), Vector(U8) -> Vector(U64)
	sums_of_abs_diffs = |a, b| {
		distances = abs_diff(a, b)
		sum = |half| Classic.Num.#lanesSum(lane(a), U64.to_u128(half))
		with_lane(splat(sum(low_half(distances))), 1, sum(high_half(distances)))
	}

	iter_list : List(U8) -> { chunks : Iter(U8x16), tail : List(U8) }
	iter_list = |bytes| {
		count = bytes.len() // 16
		next = |index| match load(bytes, index) {
			Ok(vector) => Ok((U8x16.(vector), index + 16))
			Err(_) => Err(NoMore)
		}
		{ chunks: Iter.custom(0, Ok(count), next), tail: bytes.drop_first(16 * count) }
	}
}

bits : Vector(a) -> U128
bits = |Vector.(all)| all

## A number of the lanes' type, by which an op knows that type.
lane : Lanes(l) -> Classic.Int(l)
lane = |_| 0

lane_width : Lanes(l) -> U8
lane_width = |vector| Classic.Num.count_leading_zero_bits(lane(vector))

lane_count : Lanes(l) -> U64
lane_count = |vector| (128 // lane_width(vector)).to_u64()

lane_start : Lanes(l), U64 -> U8
lane_start = |vector, index| if index < lane_count(vector) {
	index.to_u8_wrap().times_wrap(lane_width(vector))
} else {
	crash "The vector has no lane with this index"
}

low_half : Vector(a) -> U64
low_half = |vector| bits(vector).to_u64_wrap()

high_half : Vector(a) -> U64
high_half = |vector| bits(vector).shr_wrap(64).to_u64_wrap()

as_i32 : Vector(I32) -> Vector(I32)
as_i32 = |vector| vector

narrow_like : Lanes(w), Lanes(l), Lanes(l) -> Lanes(w)
narrow_like = |witness, a, b| {
	lowest = Vector.splat(Classic.Num.int_cast(Classic.Num.#lowest(lane(witness))))
	highest = Vector.splat(Classic.Num.int_cast(Classic.Num.#highest(lane(witness))))
	Vector.narrow_wrap(Vector.min(Vector.max(a, lowest), highest), Vector.min(Vector.max(b, lowest), highest))
}

carryless_product : U64, U64 -> U128
carryless_product = |a, b| {
	var $product = 0.U128
	var $bits = b
	while $bits != 0 {
		$product = $product.bitwise_xor(a.to_u128().shl_wrap($bits.count_trailing_zero_bits()))
		$bits = $bits.bitwise_and($bits - 1)
	}
	$product
}
