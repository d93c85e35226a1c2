## Counts the primes below ten million with the sieve of Eratosthenes.
##
## Each `set` gives a new list, yet none copies: the promise below makes `roc check` prove that. See the proof with
## `roc explain examples/primes.roc`, and the count of copies with `roc run --stats examples/primes.roc`.
main! : List(Str) => Try({}, [Exit(I8)])
main! = |_args| {
	echo!("There are ${count_primes(10_000_000).to_str()} primes below ten million.\n")
	Ok({})
}

# roc: in-place
count_primes : U64 -> U64
count_primes = |limit| {
	var $is_prime = List.repeat(True, limit)
	var $count = 0
	for n in 2..<limit {
		if $is_prime.get(n) == Ok(True) {
			$count = $count + 1
			for multiple in (n * n..<limit).step_by(n) {
				$is_prime = $is_prime.set(multiple, False) ?? $is_prime
			}
		}
	}
	$count
}

expect [0, 2, 3, 10, 100].map(count_primes) == [0, 0, 1, 4, 25]
