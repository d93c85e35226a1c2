module []

with_one : Int a, U64, Int a -> List (Int a)
with_one = |usual, index, odd| List.repeat(usual, 3000) |> List.set(index, odd)

# Lengths on both sides of the fewest rounds and of a whole batch.
expect List.all([0, 1, 32, 33, 34, 1023, 1024, 1025, 1056, 1057, 2048, 5000], |n| List.sum(List.repeat(-3i32, n)) == -3 * Num.to_i32(n))

# One large term sends the loop back to its tests, wherever it lies.
expect List.all([0, 1023, 1024, 2047, 2999], |at| List.sum(with_one(1i32, at, 2_000_000_000)) == 2_000_002_999)
expect List.all([0, 1024, 2999], |at| List.sum(with_one(1u64, at, Num.max_u64 - 2999)) == Num.max_u64)

# Small terms, and a total that ends at the very edge.
expect List.walk(List.repeat(1i32, 3000), Num.max_i32 - 3000, Num.add) == Num.max_i32
expect List.walk(List.repeat(1i64, 3000), Num.min_i64 + 3000, Num.sub) == Num.min_i64

expect List.map2(with_one(3i32, 1500, 46_000), with_one(-2, 1500, 46_000), Num.mul) |> List.sum == 2_116_000_000 - 6 * 2999
expect List.map2(with_one(3i64, 5, -40), List.repeat(10, 3000), |x, y| Num.abs(x - y)) |> List.sum == 7 * 2999 + 50
expect List.map2(List.repeat(9u32, 3000), with_one(4, 2500, 9), Num.sub) |> List.sum == 5 * 2999

# A term that is passed over may be of any size.
expect with_one(2u64, 1200, Num.max_u64) |> List.keep_if(|n| n < 10) |> List.sum == 2 * 2999

expect
    tally = |{ count, places }, n, index| if n > 1 then { count: count + 1, places: places + index } else { count, places }
    List.walk_with_index(List.set(with_one(0u8, 7, 2), 2900, 2), { count: 0u64, places: 0 }, tally) == { count: 2, places: 2907 }
