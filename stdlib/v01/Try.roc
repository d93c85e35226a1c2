## A value, or the reason why there is none.
Try(ok, err) := [Ok(ok), Err(err)]

## How an optional field is stored.
Optional(a) :: Try(a, [MissingField])
