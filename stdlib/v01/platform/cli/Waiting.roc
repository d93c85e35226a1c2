## The hosted functions of `Duration.sleep!`, one of which has its name.
Waiting :: [].{
	nanos! : U64 => Try({}, [Interrupted])
	nanos! = |count| {
		sleep!(0, count)
		if signal_is_pending!({}) Err(Interrupted) else Ok({})
	}
}

## Milliseconds, and nanoseconds more.
sleep! : U64, U64 => {}

signal_is_pending! : {} => Bool
