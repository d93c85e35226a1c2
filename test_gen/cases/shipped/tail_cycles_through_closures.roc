# Each loop makes more rounds than the stack has frames for, and passes more than fits in registers.
app [main!] { pf: platform "cli" }

import pf.Stdout

Wide : [Wide (U64, I128, F32, Str, U8, F64, List Wide -> (U64, I128, F32, Str, U8, F64))]

wide : U64, I128, F32, Str, U8, F64, List Wide -> (U64, I128, F32, Str, U8, F64)
wide = |n, big, small, text, byte, real, steps|
    when List.get(steps, n % 3) is
        Ok(Wide(step)) if n > 0 -> step(n - 1, big - 1, small, text, Num.add_wrap(byte, 1), real + 1, steps)
        _ -> (n, big, small, text, byte, real)

# A direct cycle inside the cycle through closures, with still more arguments.
wider = |n, big, small, text, byte, real, steps, other, turns|
    if turns == 0u8 then wide(n, big, small, text, byte, real, steps) else widest(n, big, small, other, byte, real, steps, text, turns - 1, big)

widest = |n, big, small, text, byte, real, steps, other, turns, same|
    if same != big then
        crash "${text} and ${other} differ in ${Num.to_str(same)}, ${Num.to_str(big)} and ${Num.to_str(real)}"
    else if turns > 100 then
        widest(n, big, small, text, byte, real, steps, other, 0, same)
    else
        wider(n, big, small, other, byte, real, steps, text, turns)

Tree : [Leaf U64, Fork Tree Tree, Later ({} -> U64)]

# LLVM would like to keep the maximum in an accumulator, and apply it after the closure's call.
largest : Tree -> U64
largest = |tree|
    when tree is
        Leaf(n) -> n
        Fork(a, b) -> Num.max(largest(a), largest(b))
        Later(thunk) -> thunk({})

later : U64 -> Tree
later = |n| if n == 0 then Leaf(7) else Later(|{}| largest(later(n - 1)))

main! = |args|
    rounds = List.len(args) * 30_000_000
    steps = [
        Wide(wide),
        Wide(|n, big, small, text, byte, real, all| wider(n, big, small, text, byte, real, all, "other", Num.to_u8(n % 2))),
        Wide(|n, big, small, text, byte, real, all| widest(n, big, small, "other", byte, real, all, text, 0, big)),
    ]
    Stdout.line!(Inspect.to_str(wide(rounds, -18446744073709551616, 1.5, "a text that is too long to be short", 0, 0.5, steps)))?
    Stdout.line!(Num.to_str(largest(Fork(Leaf(3), later(rounds)))))
