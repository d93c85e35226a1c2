module []

opening = |flips|
    when flips is
        [Heads, Tails, ..] -> "mixed"
        [..] -> "other"

ending = |flips|
    when flips is
        [] -> "none"
        [.., Heads] -> "heads"
        [Heads, .., Tails] -> "turned"
        [.., Tails] -> "tails"

expect List.map([[Heads, Tails], [Edge]], opening) == ["mixed", "other"]
expect List.map([[Heads, Tails], [Tails], [Heads]], ending) == ["turned", "tails", "heads"]
