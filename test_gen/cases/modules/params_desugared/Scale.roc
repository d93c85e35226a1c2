module { factor, name ?? "scale" } -> [apply, twice, label, plain, is_even, low, handler]

Handler : I64 -> I64

apply = |n| n * factor

twice : I64 -> I64
twice = |n| List.walk([apply, apply], n, |sum, f| f(sum))

label : Str
label = "${name} ${Num.to_str(high)}"

(low, high) = (factor - 1, factor + 1)

plain = |n| n + 1

is_even = |n| if n < factor then n == 0 else is_odd(n - factor)
is_odd = |n| if n < factor then Bool.false else is_even(n - factor)

handler : Handler
handler = |n| n + factor

expect plain(1) == 2
