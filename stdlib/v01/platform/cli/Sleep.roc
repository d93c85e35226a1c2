import Duration

## Waiting.
Sleep :: [].{
	## Waits at least this many milliseconds.
	millis! : U64 => Try({}, [Interrupted])
	millis! = |count| Duration.millis(count).sleep!()

	## Waits this many seconds, cut to whole milliseconds. It does not wait for a negative number or NaN.
	seconds! : F64 => Try({}, [Interrupted])
	seconds! = |count| if count > 0 millis!((count * 1000).floor_to_u64_try() ?? U64.highest) else Ok({})
}
