twice = |step, x| step(step(x))

both = |f, g| {
	f()
	g()
}

shout! = |text| {
	echo!(text)
	text.concat("!")
}

constant = twice(|n| n + 1, 0.U8)

main! = |_| {
	echo!("${twice(shout!, "a")} ${Str.inspect(constant)}\n")
	both(|| {}, || echo!("second\n"))
	Ok({})
}
