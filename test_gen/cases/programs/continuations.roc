# Control flow as data: closures inside recursive types, at several payload types.
module []

Script a : [Done a, Say Str ({} -> Script a), Ask (Str -> Script a)]

and_then : Script a, (a -> Script b) -> Script b
and_then = |script, next|
    when script is
        Done(value) -> next(value)
        Say(text, rest) -> Say(text, |{}| and_then(rest({}), next))
        Ask(rest) -> Ask(|answer| and_then(rest(answer), next))

perform : Script a, List Str, List Str -> (a, List Str)
perform = |script, answers, said|
    when (script, answers) is
        (Done(value), _) -> (value, said)
        (Say(text, rest), _) -> perform(rest({}), answers, List.append(said, text))
        (Ask(rest), [first, .. as later]) -> perform(rest(first), later, said)
        (Ask(rest), []) -> perform(rest(""), [], said)

expect
    ask_number = |prompt| Say(prompt, |{}| Ask(|answer| Done(Str.to_dec(answer) ?? 0)))
    script = and_then(ask_number("x?"), |x| and_then(ask_number("y?"), |y| Done((x, x * y))))
    perform(script, ["1.5", "-2"], []) == ((1.5, -3), ["x?", "y?"])

Cont r a := (a -> r) -> r

pure = |value| @Cont(|resume| resume(value))
run = |@Cont(body), resume| body(resume)
bind = |first, next| @Cont(|resume| run(first, |value| run(next(value), resume)))
with_exit = |body| @Cont(|resume| run(body(|value| @Cont(|_| resume(value))), resume))

expect
    halve = |n| with_exit(|exit| bind(if Num.is_odd(n) then exit("odd") else pure(n // 2), |half| pure(Num.to_str(half))))
    (run(halve(7u8), List.single), run(halve(Num.max_i128 - 1), Str.count_utf8_bytes)) == (["odd"], 38)

bounce = |step|
    when step is
        More(next) -> bounce(next({}))
        Finished(value) -> value

sum_to = |n, resume| if n == 0 then resume(0u128) else More(|{}| sum_to(n - 1, |sum| More(|{}| resume(sum + n))))

expect bounce(sum_to(100_000, Finished)) == 5_000_050_000

fix = |define|
    unroll = |Roll(self)| define(|argument| self(Roll(self))(argument))
    unroll(Roll(unroll))

expect fix(|factorial| |n| if n <= 1 then 1u128 else n * factorial(n - 1))(25) == 15_511_210_043_330_985_984_000_000

Machine input output := [Step (input -> (output, Machine input output)), Halt]

running_total = |total| @Machine(Step(|n| (total + n, running_total(total + n))))
first_few = |count| @Machine(if count == 0 then Halt else Step(|n| (Num.to_str(n), first_few(count - 1))))

chain = |@Machine(left), @Machine(right)|
    when (left, right) is
        (Step(first), Step(second)) ->
            both = |input|
                (middle, later_left) = first(input)
                (output, later_right) = second(middle)
                (output, chain(later_left, later_right))
            @Machine(Step(both))

        _ -> @Machine(Halt)

feed = |@Machine(machine), inputs|
    when (machine, inputs) is
        (Step(step), [input, .. as rest]) ->
            (output, later) = step(input)
            List.prepend(feed(later, rest), output)

        _ -> []

expect feed(chain(running_total(0i16), first_few(3)), [1, 2, -7, 9]) == ["1", "3", "-4"]
