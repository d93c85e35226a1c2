module []

mod : Int a, Int a -> Int a
mod = |dividend, divisor|
    remainder = dividend % divisor
    if Num.is_zero(remainder) or (remainder < 0) == (divisor < 0) then remainder else Num.add_wrap(remainder, divisor)
