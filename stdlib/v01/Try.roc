## A value, or the reason why there is none.
Try(ok, err) := [Ok(ok), Err(err)].{
	err_or : Try(_ok, err), err -> err
	err_or = |result, fallback| catch(result, |problem| problem, |_| fallback)

	map_ok! : Try(a, err), (a => b) => Try(b, err)
	map_ok! = |result, change!| map_both!(result, change!, |problem| problem)

	map_err! : Try(ok, a), (a => b) => Try(ok, b)
	map_err! = |result, change!| map_both!(result, |value| value, change!)

	map_both! : Try(a, b), (a => c), (b => d) => Try(c, d)
	map_both! = |result, on_ok!, on_error!| catch!(result, |problem| Err(on_error!(problem)), |value| Ok(on_ok!(value)))

	map2! : Try(a, err), Try(b, err), (a, b => c) => Try(c, err)
	map2! = |one, other, combine!| Ok(combine!(one?, other?))

	catch : Try(ok, err), (err -> a), (ok -> a) -> a
	catch = |result, on_error, on_ok| match result {
		Ok(value) => on_ok(value)
		Err(problem) => on_error(problem)
	}

	catch! : Try(ok, err), (err => a), (ok => a) => a
	catch! = |result, on_error!, on_ok!| match result {
		Ok(value) => on_ok!(value)
		Err(problem) => on_error!(problem)
	}

	collapse : Try(a, a) -> a
	collapse = |result| catch(result, |problem| problem, |value| value)

	to_hash : Try(ok, err), Hasher -> Hasher where [ok.to_hash : ok, Hasher -> Hasher, err.to_hash : err, Hasher -> Hasher]
	to_hash = |result, hasher| Derived.to_hash(result, hasher)
}

## How an optional field is stored.
Optional(a) :: Try(a, [MissingField])

Bool :: [].{
	to_hash : Bool, Hasher -> Hasher
	to_hash = |condition, hasher| Derived.to_hash(condition, hasher)
}
