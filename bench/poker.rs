// Deals five-card poker hands from shuffled decks, ranks them and counts the winning categories.

#[derive(Clone, Copy, PartialEq)]
enum Suit { Clubs, Diamonds, Hearts, Spades }

#[derive(Clone, Copy)]
struct Card { rank: u8, suit: Suit }

enum Category { HighCard, Pair, TwoPair, Trips, Straight, Flush, FullHouse, Quads, StraightFlush }

struct Group { rank: u8, count: u8 }

fn next_seed(seed: u64) -> u64 {
    seed * 48_271 % 2_147_483_647
}

fn groups_of(hand: &[Card]) -> Vec<Group> {
    let mut ranks: Vec<u8> = hand.iter().map(|card| card.rank).collect();
    ranks.sort_by(|a, b| b.cmp(a));
    let mut groups: Vec<Group> = Vec::new();
    for rank in ranks {
        match groups.last_mut() {
            Some(last) if last.rank == rank => last.count += 1,
            _ => groups.push(Group { rank, count: 1 }),
        }
    }
    groups.sort_by(|a, b| b.count.cmp(&a.count).then(b.rank.cmp(&a.rank)));
    groups
}

fn categorise(hand: &[Card], groups: &[Group]) -> Category {
    let is_flush = hand.iter().all(|card| card.suit == hand[0].suit);
    let is_straight = match groups {
        [high, second, _, _, low] => high.rank - low.rank == 4 || (high.rank == 14 && second.rank == 5),
        _ => false,
    };
    match (groups[0].count, groups[1].count) {
        (4, _) => Category::Quads,
        (3, 2) => Category::FullHouse,
        (3, _) => Category::Trips,
        (2, 2) => Category::TwoPair,
        (2, _) => Category::Pair,
        _ if is_straight && is_flush => Category::StraightFlush,
        _ if is_flush => Category::Flush,
        _ if is_straight => Category::Straight,
        _ => Category::HighCard,
    }
}

fn score(hand: &[Card]) -> (usize, u64) {
    let groups = groups_of(hand);
    (categorise(hand, &groups) as usize, groups.iter().fold(0, |sum, group| sum * 15 + u64::from(group.rank)))
}

fn read_size() -> u64 {
    std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument")
}

fn main() {
    let suits = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];
    let new_deck: Vec<Card> = suits.into_iter().flat_map(|suit| (2..=14).map(move |rank| Card { rank, suit })).collect();
    let (mut seed, mut wins, mut kickers) = (42, [0u64; 9], 0);
    for _ in 0..read_size() {
        let mut deck = new_deck.clone();
        for index in 1..deck.len() {
            seed = next_seed(seed);
            deck.swap(index, seed as usize % (index + 1));
        }
        let best = deck[..40].chunks(5).map(score).max().unwrap();
        wins[best.0] += 1;
        kickers += best.1;
    }
    println!("wins {}", wins.map(|count| count.to_string()).join(" "));
    println!("kickers {kickers}");
}
