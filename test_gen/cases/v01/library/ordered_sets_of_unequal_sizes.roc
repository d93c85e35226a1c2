# When one side is much the smaller, only its keys are looked up. The first side still decides the order.
big : Set(U64)
big = (0..<3000).iter().map(|n| n * 7 % 3000).collect()

few : Set(U64)
few = Set.from_list([21, 5000, 0, 14])

ranked : List(a) -> List(a) where [a.Sort]
ranked = |items| items.sort()

expect big.intersection(few).to_list() == [0, 14, 21] and few.intersection(big).to_list() == [21, 0, 14]
expect few.difference(big).to_list() == [5000] and big.difference(few).to_list().take_first(2) == [7, 28]
expect few.union(big).to_list().take_first(6) == [21, 5000, 0, 14, 7, 28]
expect {
	kept = big.keep_if(|n| n % 1000 == 0)
	kept.to_list() == [0, 1000, 2000] and kept.capacity() < 100 and kept.contains(2000) and !kept.contains(7)
}
expect big.drop_if(|_| True).insert(1).to_list() == [1]
expect ranked(few.to_list()) == [0, 14, 21, 5000]
