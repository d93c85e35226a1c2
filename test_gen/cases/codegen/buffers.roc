module []

text : U64 -> Str
text = |number| "a text that is too long to be stored inline: ${Num.to_str(number)}"

numbers : U64 -> List U64
numbers = |count| List.range({ start: At(0), end: Before(count) })

## Called through a list, a function is not fused with its neighbours and nothing is proved about its argument.
opaquely : a, (a -> b) -> List b
opaquely = |value, function| List.map(List.repeat(function, 1), |stored| stored(value))

# A buffer of uncounted elements is reused for counted ones of the same size, after its front was cut off.
expect List.map(List.drop_first(numbers(4), 2), Box.box) == [Box.box(2), Box.box(3)]
expect List.map(List.map(numbers(3), Box.box), Box.unbox) == [0, 1, 2]
expect List.map(List.map(numbers(3), text), Str.count_utf8_bytes) == [46, 46, 46]

expect
    texts = List.map(numbers(4), text)
    kept = opaquely(List.drop_last(texts, 1), |list| List.keep_if(list, |each| each != text(1)))
    (kept, List.len(texts)) == ([[text(0), text(2)]], 4)

# The view's buffer is unique again, but still holds the elements outside the view.
expect
    whole = List.map(numbers(4), text)
    part = List.sublist(whole, { start: 1, len: 2 })
    extra = text(List.len(whole))
    List.append(part, extra) == [text(1), text(2), text(4)]

expect List.walk_right(List.map(numbers(3), text), |each, all| List.append(all, each), []) == [text(2), text(1), text(0)]

# Elements of no size.
expect List.len(List.append(List.keep_if(List.repeat({}, 5), |_| Bool.true), {})) == 6
expect List.map(List.map(numbers(2), |_| {}), |_| 1) == [1, 1]

# Static buffers are never changed.
literal : List Str
literal = ["a", "b"]

expect (List.set(literal, 0, "c"), List.swap(literal, 0, 1), List.append(literal, "c"), literal) == (["c", "b"], ["b", "a"], ["a", "b", "c"], ["a", "b"])
expect List.set([], 0, text(0)) == []
