# Each recursion is far deeper than the stack.
# args: 30000000

count_down : U64, U64 -> U64
count_down = |left, sum| {
	for step in [2, 1] {
		var $tries = 0.U8
		while $tries < 2 {
			if $tries == 1 and left >= step {
				return if step == 2 count_down(left - 2, sum + 1) else count_down(left - 1, sum + 100)
			}
			$tries = $tries + 1
		}
	}
	sum
}

Walker := { names : List(Str) }.{
	walk : Walker, U64 -> Try(U64, [Empty])
	walk = |walker, left| {
		for name in walker.names {
			if left == 0 {
				return Ok(name.count_utf8_bytes())
			}
			return walker.walk(left - 1)
		}
		Err(Empty)
	}
}

main! = |args| {
	depth = U64.from_str(args.first()?)?
	local = |left| {
		for _ in 0..<left {
			return local(left - 1)
		}
		depth
	}
	walked = Walker.{ names: ["four"] }.walk(depth) ?? 0
	echo!("${count_down(depth + 1, 0).to_str()} ${walked.to_str()} ${local(depth).to_str()}\n")
	Ok({})
}
