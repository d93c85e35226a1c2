import Clock
import Duration

## An instant on the wall clock, to the nanosecond.
Utc :: { nanos : I128 }.{
	## The time now. The clock may be set back.
	now! : () => Utc
	now! = || from_nanos_since_epoch(Clock.nanos!())

	## The instant this many nanoseconds after 1970 began.
	from_nanos_since_epoch : I128 -> Utc
	from_nanos_since_epoch = |nanos| Utc.{ nanos }

	## The instant this many milliseconds after 1970 began, or the nearest one that there is.
	from_millis_since_epoch : I128 -> Utc
	from_millis_since_epoch = |millis| from_nanos_since_epoch(millis.times_saturated(1_000_000))

	## The nanoseconds since 1970 began.
	to_nanos_since_epoch : Utc -> I128
	to_nanos_since_epoch = |time| time.nanos

	## The milliseconds since 1970 began, rounded down.
	to_millis_since_epoch : Utc -> I128
	to_millis_since_epoch = |time| time.nanos.div_floor_by(1_000_000)

	## The time from the second to the first, or zero if the second is later.
	since : Utc, Utc -> Duration
	since = |later, earlier| Duration.nanos(later.nanos.minus_saturated(earlier.nanos).max(0).to_u64_try() ?? U64.highest)

	is_eq : _

	is_lt : Utc, Utc -> Bool
	is_lt = |left, right| left.nanos < right.nanos

	is_lte : Utc, Utc -> Bool
	is_lte = |left, right| left.nanos <= right.nanos

	is_gt : Utc, Utc -> Bool
	is_gt = |left, right| left.nanos > right.nanos

	is_gte : Utc, Utc -> Bool
	is_gte = |left, right| left.nanos >= right.nanos

	order_relative_to : Utc, Utc -> [Before, Same, After]
	order_relative_to = |left, right| left.nanos.order_relative_to(right.nanos)

	## `YYYY-MM-DDTHH:MM:SSZ`. A year outside 0000 to 9999 has a sign.
	to_iso_8601 : Utc -> Str
	to_iso_8601 = |time| {
		seconds = time.nanos.div_floor_by(1_000_000_000)
		{ year, month, day } = civil_date(seconds.div_floor_by(86_400))
		sign = if year < 0 "-" else if year > 9999 "+" else ""
		of_day = seconds.mod_by(86_400)
		clock = [of_day // 3600, of_day // 60 % 60, of_day % 60].map(|part| padded(part, 2))
		"${sign}${padded(year.abs(), 4)}-${padded(month, 2)}-${padded(day, 2)}T${Str.join_with(clock, ":")}Z"
	}

	to_inspect : Utc -> Str
	to_inspect = |time| "Utc(${to_iso_8601(time)})"
}

## The Gregorian date of a day counted from 1970-01-01. It works in eras of 400 years, and in years that start in
## March, so that the leap day comes last.
civil_date : I128 -> { year : I128, month : I128, day : I128 }
civil_date = |days| {
	(era, day_of_era) = ((days + 719_468).div_floor_by(146_097), (days + 719_468).mod_by(146_097))
	year_of_era = (day_of_era - day_of_era // 1460 + day_of_era // 36_524 - day_of_era // 146_096) // 365
	day_of_year = day_of_era - (365 * year_of_era + year_of_era // 4 - year_of_era // 100)
	months_since_march = (5 * day_of_year + 2) // 153
	{
		year: era * 400 + year_of_era + months_since_march // 10,
		month: (months_since_march + 2) % 12 + 1,
		day: day_of_year - (153 * months_since_march + 2) // 5 + 1,
	}
}

padded : I128, U64 -> Str
padded = |number, width| Str.repeat("0", width.minus_saturated(number.to_str().count_utf8_bytes())).concat(number.to_str())
