Job(a) := [Waiting, Paused({}), Done({}, a)].{
	map : _
	map! : _
	is_eq : _
}

expect Job.Done({}, {}).map(|{}| 1.U8) == Done({}, 1)
expect Job.Done({}, 2.U8).map(|n| n + 1) == Done({}, 3)
expect Some(2.U8).map(|n| n.to_str()) == Some("2")

main! = |_| {
	jobs = [Job.Waiting, Paused({}), Done({}, "built\n")]
	for job in jobs {
		_ = job.map!(|text| echo!(text))
	}
	Ok({})
}
