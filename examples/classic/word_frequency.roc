## Prints the commonest words of its input: `roc examples/classic/word_frequency.roc < README.md`.
##
## It shows a pipeline, a `Dict` that is updated in place, and errors that `?` passes up to the platform.
app [main!] { pf: platform "cli" }

import pf.Stdin
import pf.Stdout

main! : _ => Result {} _
main! = |_args|
    text = Stdin.read_to_end!({})? |> Str.from_utf8_lossy
    List.for_each_try!(commonest(text, 10), |(word, count)| Stdout.line!("${Num.to_str(count)} ${word}"))

## Words that are equally common keep the order in which they first appear.
commonest : Str, U64 -> List (Str, U64)
commonest = |text, limit|
    words(text)
    |> List.walk(Dict.empty({}), count_word)
    |> Dict.to_list
    |> List.sort_with(|(_, a), (_, b)| Num.compare(b, a))
    |> List.take_first(limit)

count_word : Dict Str U64, Str -> Dict Str U64
count_word = |counts, word|
    Dict.update(counts, word, |count| Ok((count ?? 0) + 1))

words : Str -> List Str
words = |text|
    Str.with_ascii_lowercased(text)
    |> Str.to_utf8
    |> List.map(|byte| if is_letter(byte) then byte else ' ')
    |> Str.from_utf8_lossy
    |> Str.split_on(" ")
    |> List.drop_if(Str.is_empty)

## Every byte of a character outside ASCII counts as a letter.
is_letter : U8 -> Bool
is_letter = |byte| (byte >= 'a' and byte <= 'z') or byte >= 128

expect words("It's a café.") == ["it", "s", "a", "café"]
expect commonest("To be, or not to be", 3) == [("to", 2), ("be", 2), ("or", 1)]
