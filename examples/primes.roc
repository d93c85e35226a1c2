## Counts the primes below ten million with the sieve of Eratosthenes.
##
## Each `List.set` gives a new list, yet none copies: the promise below makes `roc check` prove that. See the proof with
## `roc explain examples/primes.roc`, and the count of copies with `roc run --stats examples/primes.roc`.
app [main!] { pf: platform "cli" }

import pf.Stdout

main! : _ => Result {} _
main! = |_args|
    Stdout.line!("There are ${Num.to_str(count_primes(10_000_000))} primes below ten million.")

count_primes : U64 -> U64
count_primes = |limit|
    List.repeat(Bool.true, limit)
    |> sieve(2)
    |> List.drop_first(2)
    |> List.count_if(|is_prime| is_prime)

# roc: in-place
sieve : List Bool, U64 -> List Bool
sieve = |flags, n|
    if n * n >= List.len(flags) then
        flags
    else if List.get(flags, n) == Ok(Bool.true) then
        sieve(cross_out(flags, n * n, n), n + 1)
    else
        sieve(flags, n + 1)

cross_out : List Bool, U64, U64 -> List Bool
cross_out = |flags, multiple, step|
    if multiple < List.len(flags) then
        cross_out(List.set(flags, multiple, Bool.false), multiple + step, step)
    else
        flags

expect List.map([0, 2, 3, 10, 100], count_primes) == [0, 0, 1, 4, 25]
