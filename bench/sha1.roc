app [main!] { pf: platform "cli" }
# Hashes messages with SHA-1 and prints the digests in base64, as a WebSocket handshake does.

import pf.Arg exposing [Arg]
import pf.Stdout

State : { a : U32, b : U32, c : U32, d : U32, e : U32 }

next_seed : U64 -> U64
next_seed = |seed| (seed * 48_271) % 2_147_483_647

rotate_left : U32, U8 -> U32
rotate_left = |word, bits| Num.bitwise_or(Num.shift_left_by(word, bits), Num.shift_right_zf_by(word, 32 - bits))

to_bytes : U32 -> List U8
to_bytes = |word| List.map([24, 16, 8, 0], |shift| Num.to_u8(Num.shift_right_zf_by(word, shift)))

from_bytes : List U8 -> U32
from_bytes = |bytes| List.walk(bytes, 0, |word, byte| Num.bitwise_or(Num.shift_left_by(word, 8), Num.to_u32(byte)))

pad : List U8 -> List U8
pad = |message|
    length = List.len(message)
    zeros = (119 - length % 64) % 64
    message
    |> List.append(0x80)
    |> List.concat(List.repeat(0, zeros + 4))
    |> List.concat(to_bytes(Num.to_u32(length * 8)))

schedule : List U8 -> List U32
schedule = |block|
    List.range({ start: At(16), end: Before(80) })
    |> List.walk(
        List.chunks_of(block, 4) |> List.map(from_bytes),
        |words, i|
            back = |distance| List.get(words, i - distance) ?? 0
            mixed = back(3) |> Num.bitwise_xor(back(8)) |> Num.bitwise_xor(back(14)) |> Num.bitwise_xor(back(16))
            List.append(words, rotate_left(mixed, 1)),
    )

round : State, U32, U64 -> State
round = |{ a, b, c, d, e }, word, i|
    (f, k) =
        if i < 20 then
            (Num.bitwise_or(Num.bitwise_and(b, c), Num.bitwise_and(Num.bitwise_not(b), d)), 0x5A827999)
        else if i < 40 then
            (b |> Num.bitwise_xor(c) |> Num.bitwise_xor(d), 0x6ED9EBA1)
        else if i < 60 then
            (Num.bitwise_or(Num.bitwise_and(b, c), Num.bitwise_and(Num.bitwise_or(b, c), d)), 0x8F1BBCDC)
        else
            (b |> Num.bitwise_xor(c) |> Num.bitwise_xor(d), 0xCA62C1D6)
    sum = rotate_left(a, 5) |> Num.add_wrap(f) |> Num.add_wrap(e) |> Num.add_wrap(k) |> Num.add_wrap(word)
    { a: sum, b: a, c: rotate_left(b, 30), d: c, e: d }

compress : State, List U8 -> State
compress = |old, block|
    new = List.walk_with_index(schedule(block), old, round)
    {
        a: Num.add_wrap(old.a, new.a),
        b: Num.add_wrap(old.b, new.b),
        c: Num.add_wrap(old.c, new.c),
        d: Num.add_wrap(old.d, new.d),
        e: Num.add_wrap(old.e, new.e),
    }

sha1 : List U8 -> List U8
sha1 = |message|
    initial = { a: 0x67452301, b: 0xEFCDAB89, c: 0x98BADCFE, d: 0x10325476, e: 0xC3D2E1F0 }
    { a, b, c, d, e } = pad(message) |> List.chunks_of(64) |> List.walk(initial, compress)
    List.join_map([a, b, c, d, e], to_bytes)

alphabet : List U8
alphabet = Str.to_utf8("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")

base64 : List U8 -> Str
base64 = |bytes|
    digit = |group, shift| List.get(alphabet, Num.to_u64(Num.shift_right_zf_by(group, shift) % 64)) ?? '?'
    encode = |chunk|
        group = from_bytes(chunk)
        when chunk is
            [_] -> [digit(group, 2), digit(group * 16, 0), '=', '=']
            [_, _] -> [digit(group, 10), digit(group, 4), digit(group * 4, 0), '=']
            _ -> [digit(group, 18), digit(group, 12), digit(group, 6), digit(group, 0)]
    List.chunks_of(bytes, 3) |> List.join_map(encode) |> Str.from_utf8_lossy

read_size : List Arg -> Result U64 [BadSizeArgument]
read_size = |args|
    arg = List.get(args, 1) ? |_| BadSizeArgument
    Str.to_u64(Arg.display(arg)) |> Result.map_err(|_| BadSizeArgument)

main! : List Arg => Result {} _
main! = |args|
    count = read_size(args)?
    last =
        List.range({ start: At(1), end: At(count) })
        |> List.walk("abc", |key, i| Str.repeat(key, 1 + next_seed(i) % 40) |> Str.to_utf8 |> sha1 |> base64)
    Stdout.line!("abc ${base64(sha1(Str.to_utf8("abc")))}")?
    Stdout.line!("last ${last}")
