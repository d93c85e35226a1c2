## Instants on the wall clock.
module [
    Utc,
    now!,
    to_millis_since_epoch,
    from_millis_since_epoch,
    to_nanos_since_epoch,
    from_nanos_since_epoch,
    delta_as_millis,
    delta_as_nanos,
    to_iso_8601,
]

import Host

## An instant, to the nanosecond.
Utc := I128 implements [Inspect]

nanos_per_milli : I128
nanos_per_milli = 1_000_000

## The time now. The clock may be set back, so it is not monotonic.
now! : {} => Utc
now! = |{}| @Utc(Host.now!({}))

## The milliseconds since 1970 began, cut toward zero.
to_millis_since_epoch : Utc -> I128
to_millis_since_epoch = |@Utc(nanos)| nanos // nanos_per_milli

## The instant this many milliseconds after 1970 began.
from_millis_since_epoch : I128 -> Utc
from_millis_since_epoch = |millis| @Utc(millis * nanos_per_milli)

## The nanoseconds since 1970 began.
to_nanos_since_epoch : Utc -> I128
to_nanos_since_epoch = |@Utc(nanos)| nanos

## The instant this many nanoseconds after 1970 began.
from_nanos_since_epoch : I128 -> Utc
from_nanos_since_epoch = |nanos| @Utc(nanos)

## The whole milliseconds between two instants, in either order.
delta_as_millis : Utc, Utc -> U128
delta_as_millis = |first, second| delta_as_nanos(first, second) // Num.to_u128(nanos_per_milli)

## The nanoseconds between two instants, in either order.
delta_as_nanos : Utc, Utc -> U128
delta_as_nanos = |@Utc(first), @Utc(second)|
    Num.to_u128(Num.sub_wrap(Num.max(first, second), Num.min(first, second)))

## `YYYY-MM-DDThh:mm:ssZ`, without the fraction of a second.
to_iso_8601 : Utc -> Str
to_iso_8601 = |@Utc(nanos)|
    (seconds, _) = floored_division(nanos, 1_000_000_000)
    (days, second_of_day) = floored_division(seconds, 86_400)
    { year, month, day } = civil_date(days)
    date = "${padded(year, 4)}-${padded(month, 2)}-${padded(day, 2)}"
    hour = second_of_day // 3600
    minute = (second_of_day // 60) % 60
    "${date}T${padded(hour, 2)}:${padded(minute, 2)}:${padded(second_of_day % 60, 2)}Z"

## The Gregorian date of a day counted from 1970-01-01. It works in eras of 400 years, and in years that start in
## March, so that the leap day comes last.
civil_date : I128 -> { year : I128, month : I128, day : I128 }
civil_date = |days|
    (era, day_of_era) = floored_division(days + 719_468, 146_097)
    year_of_era = (day_of_era - day_of_era // 1460 + day_of_era // 36_524 - day_of_era // 146_096) // 365
    day_of_year = day_of_era - (365 * year_of_era + year_of_era // 4 - year_of_era // 100)
    months_since_march = (5 * day_of_year + 2) // 153
    {
        year: era * 400 + year_of_era + months_since_march // 10,
        month: (months_since_march + 2) % 12 + 1,
        day: day_of_year - (153 * months_since_march + 2) // 5 + 1,
    }

floored_division : I128, I128 -> (I128, I128)
floored_division = |dividend, divisor|
    remainder = dividend % divisor
    if remainder < 0 then (dividend // divisor - 1, remainder + divisor) else (dividend // divisor, remainder)

padded : I128, U64 -> Str
padded = |number, width|
    digits = Num.to_str(Num.abs(number))
    sign = if number < 0 then "-" else ""
    zeros = Str.repeat("0", Num.sub_saturated(width, Str.count_utf8_bytes(digits)))
    "${sign}${zeros}${digits}"
