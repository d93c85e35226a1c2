app [main!] { pf: platform "cli" }
# Deals five-card poker hands from shuffled decks, ranks them and counts the winning categories.

import pf.Arg exposing [Arg]
import pf.Stdout

Suit : [Clubs, Diamonds, Hearts, Spades]

Card : { rank : U8, suit : Suit }

Category : [HighCard, Pair, TwoPair, Trips, Straight, Flush, FullHouse, Quads, StraightFlush]

Group : { rank : U8, count : U8 }

next_seed : U64 -> U64
next_seed = |seed| (seed * 48_271) % 2_147_483_647

new_deck : List Card
new_deck =
    List.join_map([Clubs, Diamonds, Hearts, Spades], |suit| List.range({ start: At(2), end: At(14) }) |> List.map(|rank| { rank, suit }))

shuffle : List Card, U64 -> (List Card, U64)
shuffle = |deck, first_seed|
    List.range({ start: At(1), end: Before(List.len(deck)) })
    |> List.walk(
        (deck, first_seed),
        |(cards, seed), index|
            next = next_seed(seed)
            (List.swap(cards, index, next % (index + 1)), next),
    )

## Cards of equal rank together, the largest group first, then the highest.
groups_of : List Card -> List Group
groups_of = |hand|
    List.map(hand, .rank)
    |> List.sort_desc
    |> List.walk(
        [],
        |groups, rank|
            when groups is
                [.. as others, last] if last.rank == rank -> List.append(others, { rank, count: last.count + 1 })
                _ -> List.append(groups, { rank, count: 1 }),
    )
    |> List.sort_with(|a, b| if a.count == b.count then Num.compare(b.rank, a.rank) else Num.compare(b.count, a.count))

categorise : List Card, List Group -> Category
categorise = |hand, groups|
    is_flush =
        when hand is
            [first, .. as rest] -> List.all(rest, |card| card.suit == first.suit)
            [] -> Bool.false
    is_straight =
        when List.map(groups, .rank) is
            [14, 5, 4, 3, 2] -> Bool.true
            [high, _, _, _, low] -> high - low == 4
            _ -> Bool.false
    when List.map(groups, .count) is
        [4, 1] -> Quads
        [3, 2] -> FullHouse
        [3, ..] -> Trips
        [2, 2, 1] -> TwoPair
        [2, ..] -> Pair
        _ if is_straight and is_flush -> StraightFlush
        _ if is_flush -> Flush
        _ if is_straight -> Straight
        _ -> HighCard

strength : Category -> U64
strength = |category|
    when category is
        HighCard -> 0
        Pair -> 1
        TwoPair -> 2
        Trips -> 3
        Straight -> 4
        Flush -> 5
        FullHouse -> 6
        Quads -> 7
        StraightFlush -> 8

score : List Card -> { strength : U64, kickers : U64 }
score = |hand|
    groups = groups_of(hand)
    { strength: strength(categorise(hand, groups)), kickers: List.walk(groups, 0, |sum, group| sum * 15 + Num.to_u64(group.rank)) }

play : U64, U64, List U64, U64 -> (List U64, U64)
play = |deals, seed, wins, kickers|
    if deals == 0 then
        (wins, kickers)
    else
        (deck, next) = shuffle(new_deck, seed)
        best =
            List.take_first(deck, 40)
            |> List.chunks_of(5)
            |> List.map(score)
            |> List.walk({ strength: 0, kickers: 0 }, |a, b| if b.strength > a.strength or (b.strength == a.strength and b.kickers > a.kickers) then b else a)
        play(deals - 1, next, List.update(wins, best.strength, |count| count + 1), kickers + best.kickers)

read_size : List Arg -> Result U64 [BadSizeArgument]
read_size = |args|
    arg = List.get(args, 1) ? |_| BadSizeArgument
    Str.to_u64(Arg.display(arg)) |> Result.map_err(|_| BadSizeArgument)

main! : List Arg => Result {} _
main! = |args|
    (wins, kickers) = play(read_size(args)?, 42, List.repeat(0, 9), 0)
    Stdout.line!("wins ${List.map(wins, Num.to_str) |> Str.join_with(" ")}")?
    Stdout.line!("kickers ${Num.to_str(kickers)}")
