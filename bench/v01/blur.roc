# Filters an image of bytes with a 3 by 3 kernel, and takes its histogram.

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

Image := { width : U64, height : U64, pixels : List(U8) }.{
	at : Image, U64, U64 -> U32
	at = |image, x, y| (image.pixels.get(y * image.width + x) ?? 0).to_u32()

	blur : Image, List(U32) -> Image
	blur = |image, kernel| {
		total = kernel.sum()
		var $pixels = image.pixels
		for y in 1..<image.height - 1 {
			for x in 1..<image.width - 1 {
				var $sum = 0
				for dy in 0..<3 {
					for dx in 0..<3 {
						$sum = $sum + image.at(x + dx - 1, y + dy - 1) * (kernel.get(dy * 3 + dx) ?? 0)
					}
				}
				$pixels = $pixels.set(y * image.width + x, ($sum // total).to_u8_wrap()) ?? $pixels
			}
		}
		{ ..image, pixels: $pixels }
	}

	histogram : Image -> List(U64)
	histogram = |image| {
		var $counts = List.repeat(0, 256)
		for pixel in image.pixels {
			$counts = $counts.update(pixel.to_u64(), |count| count + 1) ?? $counts
		}
		$counts
	}
}

main! : List(Str) => Try({}, _)
main! = |args| {
	rounds = U64.from_str(args.first()?)?
	width = 400 + rounds
	image = Image.{ width, height: 400, pixels: generate(width * 400, 42, U64.to_u8_wrap) }
	var $hash = 0
	for round in 1..=rounds {
		kernel = generate(9, round, |roll| (1 + roll % 7).to_u32_wrap())
		$hash = image.blur(kernel).histogram().fold($hash, mix)
	}
	echo!("checksum ${$hash.to_str()}\n")
	Ok({})
}
