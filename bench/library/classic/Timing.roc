## Repeats and times calls, as ../serve.rs describes.
module [serve!, repeat!, keep!]

import pf.Arg exposing [Arg]
import pf.Stdin
import pf.Stdout
import pf.Utc
import Inputs exposing [Input]

serve! : List Arg, List (List Input, U64 => U64) => Result {} _
serve! = |args, calls|
    size = Str.to_u64(Arg.display(List.last(args)?))?
    answer!(List.map([0, 1, 2, 3], |seed| Inputs.input(size, seed)), calls)

answer! : List Input, List (List Input, U64 => U64) => Result {} _
answer! = |inputs, calls|
    when Str.split_first(Stdin.line!({}) ?? "", " ") is
        Err(NotFound) -> Ok({})
        Ok({ before, after }) ->
            call! = List.get(calls, Str.to_u64(before)?)?
            repeats = Str.to_u64(after)?
            start = Utc.now!({})
            checksum = call!(inputs, repeats)
            Stdout.line!("${Num.to_str(Utc.delta_as_nanos(Utc.now!({}), start))} ${Num.to_str(checksum)}")?
            answer!(inputs, calls)

turns : U64 -> List U64
turns = |repeats| List.range({ start: At(0), end: Before(repeats) })

input_for : List Input, U64 -> Input
input_for = |inputs, turn| List.get(inputs, turn % 4) ?? crash("There are four inputs.")

## Adds up the results.
repeat! : List Input, U64, (Input, U64 => U64) => U64
repeat! = |inputs, repeats, call!|
    List.walk!(turns(repeats), 0, |sum, turn| Num.add_wrap(sum, call!(input_for(inputs, turn), turn)))

## Stores each result, whatever its type.
keep! : List Input, U64, (Input => a) => U64
keep! = |inputs, repeats, call!|
    store! = |kept, turn|
        result = call!(input_for(inputs, turn))
        if List.is_empty(kept) then [result] else List.set(kept, 0, result)
    List.len(List.walk!(turns(repeats), [], store!))
