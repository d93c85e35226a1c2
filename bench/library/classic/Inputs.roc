## What the timed calls work on, and the helpers that keep their results from being optimised away.
module [Input, input, seen, count, total, length, ends, entries, members, flag, widen, mix, below, mix_try, mix_until, xor_until, one_more]

Input : {
    size : U64,
    numbers : List U64,
    others : List U64,
    sorted : List U64,
    ones : List U64,
    indices : List U64,
    absent : U64,
    limit : U64,
    narrow : List I32,
    floats : List F64,
    bytes : List U8,
    same_bytes : List U8,
    units16 : List U16,
    units32 : List U32,
    lists : List (List U64),
    byte_lists : List (List U8),
    words : List Str,
    same_words : List Str,
    absent_word : Str,
    lines : List Str,
    absent_line : Str,
    padded : List Str,
    digits : List Str,
    integers : List Str,
    fractions : List Str,
    text : Str,
    text_bytes : List U8,
    upper_text : Str,
    pairs : List (U64, U64),
    dict : Dict U64 U64,
    same_dict : Dict U64 U64,
    other_dict : Dict U64 U64,
    line_dict : Dict Str U64,
    word_dict : Dict Str U64,
    set : Set U64,
    other_set : Set U64,
    bytes_set : Set (List U8),
}

random : U64, U64 -> List U64
random = |size, seed|
    grow = |all, n|
        next = (n * 48_271) % 2_147_483_647
        if List.len(all) == size then all else grow(List.append(all, next), next)
    grow([], seed * 123_456_789)

as_line : Str -> Str
as_line = |word| "${word} and enough text to need a buffer "

## Each list has `size` items. From seed 0 to seed 3, `limit` goes from below all the numbers to above them.
input : U64, U64 -> Input
input = |size, seed|
    (numbers, others) = (random(size, seed + 1), random(size, seed + 11))
    words = List.map(numbers, |n| "word-${Num.to_str(n % 1_000_000)}")
    lines = List.map(words, as_line)
    byte_lists = List.map(words, Str.to_utf8)
    bytes = List.map(numbers, |n| 'a' + Num.to_u8(n % 26))
    pairs = List.map(numbers, |n| (n, n % 100))
    half_shared = List.concat(List.take_first(numbers, size // 2), List.drop_first(others, size // 2))
    text = Str.join_with(words, ",")
    {
        size,
        numbers,
        others,
        sorted: List.sort_asc(numbers),
        ones: List.repeat(1, size),
        indices: List.map(numbers, |n| n % size),
        absent: 3_000_000_000 + seed,
        limit: seed * 800_000_000,
        narrow: List.map(numbers, |n| Num.to_i32(n % 1000)),
        floats: List.map(numbers, |n| Num.to_f64(n % 100_000) / 7),
        bytes,
        same_bytes: List.release_excess_capacity(bytes),
        units16: List.map(bytes, Num.to_u16),
        units32: List.map(bytes, Num.to_u32),
        lists: List.map(numbers, |n| [n, n + 1]),
        byte_lists,
        words,
        same_words: List.release_excess_capacity(words),
        absent_word: "word-500${Num.to_str(seed)}0x",
        lines,
        absent_line: as_line("word-500${Num.to_str(seed)}0x"),
        digits: List.map(numbers, |n| Num.to_str(n % 128)),
        padded: List.map(words, |word| " ${word}  "),
        integers: List.map(numbers, Num.to_str),
        fractions: List.map(numbers, |n| "${Num.to_str(n % 1000)}.${Num.to_str(n % 97)}"),
        text,
        text_bytes: Str.to_utf8(text),
        upper_text: Str.with_ascii_uppercased(text),
        pairs,
        dict: Dict.from_list(pairs),
        same_dict: Dict.from_list(List.reverse(pairs)),
        line_dict: Dict.from_list(List.map(lines, |line| (line, 1))),
        other_dict: Dict.from_list(List.map(half_shared, |n| (n, n % 100))),
        word_dict: Dict.from_list(List.map(words, |word| (word, 1))),
        set: Set.from_list(numbers),
        other_set: Set.from_list(half_shared),
        bytes_set: Set.from_list(byte_lists),
    }

count : List a, U64, (a -> U64) -> U64
count = |list, turn, measure| List.len(list) + (Result.map_ok(List.get(list, turn % 4), measure) ?? 0)

seen : List U64, U64 -> U64
seen = |list, turn| count(list, turn, |n| n)

total : List a, (a -> U64) -> U64
total = |list, measure| List.walk(list, 0, |sum, item| Num.add_wrap(sum, measure(item)))

length : Str -> U64
length = |text| Str.count_utf8_bytes(text) + Num.from_bool(Str.starts_with(text, "w"))

ends : List U64 -> U64
ends = |list| List.len(list) + (List.last(list) ?? 0)

entries : Dict U64 U64 -> U64
entries = |dict| Dict.len(dict) + (Dict.get(dict, 1) ?? 0)

members : Set U64 -> U64
members = |set| Set.len(set) + flag(Set.contains(set, 1))

flag : Bool -> U64
flag = |condition| if condition then 1 else 0

widen : U8 -> U64
widen = |byte| Num.to_u64(byte)

mix : U64, U64 -> U64
mix = |state, n| Num.add_wrap(Num.mul_wrap(state, 31), n)

below : U64, U64 -> Result U64 U64
below = |n, limit| if n < limit then Ok(n) else Err(n)

mix_try : U64, U64, U64 -> Result U64 U64
mix_try = |state, n, limit| Ok(mix(state, below(n, limit)?))

mix_until : U64, U64, U64 -> [Continue U64, Break U64]
mix_until = |state, n, limit| if n < limit then Continue(mix(state, n)) else Break(0)

xor_until : U64, U64, U64 -> [Continue U64, Break U64]
xor_until = |state, n, limit| if n < limit then Continue(Num.bitwise_xor(state, n)) else Break(0)

one_more : Result U64 [Missing] -> Result U64 [Missing]
one_more = |old| Ok((old ?? 0) + 1)
