import Waiting

## A length of time, in nanoseconds. A result that would not fit is the nearest one that does.
Duration :: { count : U64 }.{
	## No time. As a timeout, it expires at once.
	zero : Duration
	zero = Duration.{ count: 0 }

	## This many nanoseconds.
	nanos : U64 -> Duration
	nanos = |count| Duration.{ count }

	## This many milliseconds.
	millis : U64 -> Duration
	millis = |count| nanos(count.times_saturated(1_000_000))

	## This many seconds.
	seconds : U64 -> Duration
	seconds = |count| millis(count.times_saturated(1000))

	## This many minutes.
	minutes : U64 -> Duration
	minutes = |count| seconds(count.times_saturated(60))

	## In nanoseconds.
	to_nanos : Duration -> U64
	to_nanos = |time| time.count

	## In milliseconds, rounded down.
	to_millis : Duration -> U64
	to_millis = |time| time.count // 1_000_000

	## In seconds, rounded down.
	to_seconds : Duration -> U64
	to_seconds = |time| time.count // 1_000_000_000

	plus : Duration, Duration -> Duration
	plus = |left, right| nanos(left.count.plus_saturated(right.count))

	minus : Duration, Duration -> Duration
	minus = |left, right| nanos(left.count.minus_saturated(right.count))

	is_eq : _

	is_lt : Duration, Duration -> Bool
	is_lt = |left, right| left.count < right.count

	is_lte : Duration, Duration -> Bool
	is_lte = |left, right| left.count <= right.count

	is_gt : Duration, Duration -> Bool
	is_gt = |left, right| left.count > right.count

	is_gte : Duration, Duration -> Bool
	is_gte = |left, right| left.count >= right.count

	order_relative_to : Duration, Duration -> [Before, Same, After]
	order_relative_to = |left, right| left.count.order_relative_to(right.count)

	## Such as "250ns", "3ms" or "1.5s".
	to_str : Duration -> Str
	to_str = |time| {
		whole = to_millis(time)
		if whole == 0 "${time.count.to_str()}ns"
		else if whole < 1000 "${whole.to_str()}ms"
		else "${(whole.to_dec() / 1000).to_str().drop_suffix(".0")}s"
	}

	to_inspect : Duration -> Str
	to_inspect = |time| "Duration(${to_str(time)})"

	## Waits at least this long.
	sleep! : Duration => Try({}, [Interrupted])
	sleep! = |time| Waiting.nanos!(time.count)
}
