# Peels clouds of points into nested convex hulls, with Andrew's monotone chain.

Point := { x : I64, y : I64 }.{
	minus : Point, Point -> Point
	minus = |a, b| { x: a.x - b.x, y: a.y - b.y }

	cross : Point, Point -> I64
	cross = |a, b| a.x * b.y - a.y * b.x

	is_eq : _
	to_hash : _
}

next_seed : U64 -> U64
next_seed = |seed| (seed * 48_271) % 2_147_483_647

random_cloud : U64, U64 -> List(Point)
random_cloud = |count, first_seed|
	Iter.custom(
		first_seed,
		Err(Unknown),
		|seed| {
			a = next_seed(seed)
			b = next_seed(a)
			Ok((Point.{ x: (a % 100_000).to_i64_wrap(), y: (b % 100_000).to_i64_wrap() }, b))
		},
	)
		.take_first(count)
		.collect()

push : List(Point), Point -> List(Point)
push = |chain, point|
	match chain {
		[.., a, b] if (b - a).cross(point - a) <= 0 => push(chain.drop_last(1), point)
		_ => chain.append(point)
	}

hull : List(Point) -> List(Point)
hull = |sorted| {
	lower = sorted.fold([], push)
	upper = sorted.rev().fold([], push)
	lower.drop_last(1).concat(upper.drop_last(1))
}

double_area : List(Point) -> I64
double_area = |corners| List.map2(corners, corners.drop_first(1).concat(corners.take_first(1)), Point.cross).sum()

layers : List(Point) -> List(List(Point))
layers = |cloud| {
	var $remaining = cloud.sort_with(|a, b| if a.x == b.x a.y.order_relative_to(b.y) else a.x.order_relative_to(b.x))
	var $layers = []
	while $remaining.len() >= 3 {
		corners = hull($remaining)
		taken = Set.from_list(corners)
		$remaining = $remaining.drop_if(|point| taken.contains(point))
		$layers = $layers.append(corners)
	}
	$layers
}

main! : List(Str) => Try({}, _)
main! = |args| {
	count = U64.from_str(args.first()?)?
	var $depth = 0
	var $area = 0
	for seed in 1..=count {
		onion = layers(random_cloud(2000, seed))
		$depth = $depth + onion.len()
		$area = $area + onion.map(double_area).sum()
	}
	echo!("layers ${$depth.to_str()} area ${$area.to_str()}\n")
	Ok({})
}
