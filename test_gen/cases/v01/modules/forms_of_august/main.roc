import Path

numbered : U8 -> Path.Path
numbered = |n| "logs/${n}${n + 1}.txt"

main! = |args| {
	echo!("${numbered(args.len().to_u8_wrap()).show()}\n")
	echo!("${Path.from_interpolation("by name ", [(7, "!")].iter()).show()}\n")
	Ok({})
}
