import IOErr

## Reads the `(value, code, message)` of a hosted function that can fail. The codes are those of the runtime's `Outcome`.
IOResult :: [].{
	## `wrap` puts the error in the caller's own tag.
	from_host : (value, U64, Str), (IOErr -> err) -> Try(value, err)
	from_host = |(value, code, message), wrap| if code == 0 Ok(value) else Err(wrap(to_error(code, message)))

	## For an effect that a caught signal can end.
	after_waiting : (value, U64, Str), (IOErr -> [Interrupted, ..err]) -> Try(value, [Interrupted, ..err])
	after_waiting = |outcome, wrap| from_host(outcome, or_interrupted(wrap))

	or_interrupted : (IOErr -> [Interrupted, ..err]) -> (IOErr -> [Interrupted, ..err])
	or_interrupted = |wrap| |error| match error {
		Interrupted => Interrupted
		_ => wrap(error)
	}

	## For a handle that the program can close.
	unless_closed : (value, U64, Str), err, (IOErr -> err) -> Try(value, err)
	unless_closed = |outcome, closed, wrap| if outcome.1 == 16 Err(closed) else from_host(outcome, wrap)

	## For a read that has a limit.
	unless_too_long : (value, U64, Str), err, (IOErr -> err) -> Try(value, err)
	unless_too_long = |outcome, too_long, wrap| if outcome.1 == 17 Err(too_long) else from_host(outcome, wrap)
}

to_error : U64, Str -> IOErr
to_error = |code, message| match code {
	1 => NotFound
	2 => PermissionDenied
	3 => BrokenPipe
	4 => AlreadyExists
	5 => Interrupted
	6 => Unsupported
	7 => OutOfMemory
	8 => AddrInUse
	9 => AddrNotAvailable
	10 => ConnectionRefused
	11 => ConnectionReset
	12 => IsADirectory
	13 => NotADirectory
	14 => TimedOut
	_ => Other(message)
}
