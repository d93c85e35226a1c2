# Multiplies polynomials by the fast Fourier transform, with operators on a complex number type.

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

Complex := { re : F64, im : F64 }.{
	from_angle : F64 -> Complex
	from_angle = |angle| { re: angle.cos(), im: angle.sin() }

	plus : Complex, Complex -> Complex
	plus = |a, b| { re: a.re + b.re, im: a.im + b.im }

	minus : Complex, Complex -> Complex
	minus = |a, b| { re: a.re - b.re, im: a.im - b.im }

	times : Complex, Complex -> Complex
	times = |a, b| { re: a.re * b.re - a.im * b.im, im: a.re * b.im + a.im * b.re }
}

bit_reversed : List(Complex) -> Try(List(Complex), [OutOfBounds])
bit_reversed = |values| {
	count = values.len()
	var $values = values
	var $j = 0.U64
	for i in 1..<count {
		var $bit = count // 2
		while $j.bitwise_and($bit) != 0 {
			$j = $j.bitwise_xor($bit)
			$bit = $bit // 2
		}
		$j = $j.bitwise_or($bit)
		if i < $j {
			$values = $values.swap(i, $j)?
		}
	}
	Ok($values)
}

transform : List(Complex), F64 -> Try(List(Complex), [OutOfBounds])
transform = |values, sign| {
	count = values.len()
	var $values = bit_reversed(values)?
	var $half = 1
	while $half < count {
		twiddles = (0..<$half).iter().map(|k| Complex.from_angle(sign * F64.pi * k.to_f64() / $half.to_f64())).collect()
		for start in (0..<count).step_by(2 * $half) {
			for k in 0..<$half {
				even = $values.get(start + k)?
				odd = $values.get(start + k + $half)? * List.get(twiddles, k)?
				$values = $values.set(start + k, even + odd)?.set(start + k + $half, even - odd)?
			}
		}
		$half = $half * 2
	}
	Ok($values)
}

## Both have the same number of coefficients, a power of two.
multiply : List(U64), List(U64) -> Try(List(U64), [OutOfBounds, OutOfRange])
multiply = |a, b| {
	padded = |coefficients| List.map(coefficients, |n| Complex.{ re: U64.to_f64(n), im: 0 }).concat(List.repeat(Complex.{ re: 0, im: 0 }, a.len()))
	spectrum = List.map2(transform(padded(a), -1)?, transform(padded(b), -1)?, Complex.times)
	count = spectrum.len().to_f64()
	transform(spectrum, 1)?.map_try(|value| (value.re / count).abs().round_to_u64_try())
}

main! : List(Str) => Try({}, _)
main! = |args| {
	rounds = U64.from_str(args.first()?)?
	var $hash = 0
	for round in 1..=rounds {
		a = generate(8192, round, |roll| roll % 1000)
		b = generate(8192, round + 1000, |roll| roll % 1000)
		$hash = multiply(a, b)?.fold($hash, mix)
	}
	echo!("checksum ${$hash.to_str()}\n")
	Ok({})
}
