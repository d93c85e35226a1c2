# A 128-bit argument of a closure, at each place where it may fall between registers and the stack.
module []

apply_all : List (U64, U64, U64, U64, I128, U8 -> I128), I128 -> List I128
apply_all = |functions, wide| List.map(functions, |function| function(1, 2, 3, 4, wide, 5))

expect
    add = |a, b, c, d, wide, e| wide + Num.to_i128(a + b + c + d) + Num.to_i128(e)
    negate = |_, _, _, _, wide, _| -wide
    apply_all([add, negate], 0x1_0000_0000_0000_0000) == [0x1_0000_0000_0000_000F, -0x1_0000_0000_0000_0000]

Round : [Round (Round, U64, Str, Dec, U8, Dec -> Dec)]

play : Round, U64, Str, Dec, U8, Dec -> Dec
play = |Round(next), left, label, total, extra, step|
    if left == 0 then total + Num.to_frac(extra) else next(Round(next), left - 1, label, total + step, extra, step)

expect play(Round(play), 1_000_000, "rounds", 0, 7, 0.5) == 500_007
