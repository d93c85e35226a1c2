module []

fill : List U64, U64, U64, U64, U64 -> List U64
fill = |cells, row, j, n, step| if j < n then fill(List.set(cells, row + j, j), row, j + step, n, step) else cells

gather : List I64, I64, I64, I64, I64 -> I64
gather = |cells, shift, j, last, total|
    if j >= last then gather(cells, shift, j - 1, last, total * 2 + (List.get(cells, Num.to_u64(j + shift)) ?? 100)) else total

zeros = List.repeat(0, 12)

expect fill(zeros, 2, 0, 10, 1) == [0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9]

# The last index is one too many, or all of them are.
expect fill(zeros, 3, 0, 10, 1) == [0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8]
expect fill(zeros, 12, 0, 10, 1) == zeros
expect fill(zeros, 0, 1, 100, 5) == [0, 1, 0, 0, 0, 0, 6, 0, 0, 0, 0, 11]
expect fill(zeros, 0, 9, 3, 1) == zeros

# The last sum would overflow, were the stride not to step over it.
expect fill(zeros, Num.max_u64 - 8, 0, 10, 4) == zeros

ones = List.repeat(1, 8)

expect gather(ones, 0, 7, 0, 0) == 255
expect gather(ones, -1, 7, 0, 0) == 254 + 100
expect gather(ones, 1, 7, 0, 0) == 127 + 128 * 100
expect gather(ones, 10, -3, -10, 0) == 255

collatz : I64, I64, U64 -> U64
collatz = |x, y, steps| if steps == 5 then Num.to_u64(x) else collatz(if x % 2 == 0 then x // 2 else x + y, y, steps + 1)

# The arm that is not taken overflows.
expect collatz(Num.shift_left_by(1, 62), Num.max_i64, 0) == Num.shift_left_by(1, 57)
expect collatz(7, 3, 0) == 2
