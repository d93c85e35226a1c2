import Duration

## A reading of the clock that is never set back.
Monotonic :: { nanos : U64 }.{
	## The reading now.
	now! : () => Monotonic
	now! = || Monotonic.{ nanos: monotonic_now!({}) }

	## The time from the second to the first, or zero if the second is later.
	since : Monotonic, Monotonic -> Duration
	since = |later, earlier| Duration.nanos(later.nanos.minus_saturated(earlier.nanos))

	## The time since the reading.
	elapsed! : Monotonic => Duration
	elapsed! = |start| since(now!(), start)
}

monotonic_now! : {} => U64
