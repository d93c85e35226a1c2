# exit: 1
# stderr: more items than its size hint allows
main! = |_| {
	for n in Iter.custom(1.U8, Ok(2), |n| Ok((n, n + 1))) {
		echo!("${n.to_str()}\n")
	}
	Ok({})
}
