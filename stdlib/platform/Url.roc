## Building URLs and taking them apart. Nothing here checks or decodes one.
module [
    Url,
    append,
    from_str,
    to_str,
    append_param,
    has_query,
    has_fragment,
    query,
    fragment,
    reserve,
    with_query,
    with_fragment,
    query_params,
    path,
]

## The text of a URL.
Url := Str implements [Inspect]

## The URL with this text, as it is.
from_str : Str -> Url
from_str = |text| @Url(text)

## The URL's text.
to_str : Url -> Str
to_str = |@Url(text)| text

## Makes room for this many more bytes.
reserve : Url, U64 -> Url
reserve = |@Url(text), extra| @Url(Str.reserve(text, extra))

## Adds to the path, with one "/" at the joint. Keeps each "/", and encodes the rest as `append_param` does.
append : Url, Str -> Url
append = |@Url(text), suffix|
    (before_fragment, fragment_part) = cut(text, "#", Str.split_first)
    (base, query_part) = cut(before_fragment, "?", Str.split_first)
    encoded = Str.split_on(suffix, "/") |> List.map(percent_encode) |> Str.join_with("/")
    joined =
        if Str.is_empty(base) or Str.is_empty(encoded) then
            Str.concat(base, encoded)
        else
            Str.drop_suffix(base, "/") |> Str.concat("/") |> Str.concat(Str.drop_prefix(encoded, "/"))
    @Url("${joined}${query_part}${fragment_part}")

## Adds a key and its value to the query. Bytes other than ASCII letters, digits and `-._~` become `%XX`.
append_param : Url, Str, Str -> Url
append_param = |@Url(text), key, value|
    (base, fragment_part) = cut(text, "#", Str.split_last)
    separator = if Str.contains(base, "?") then "&" else "?"
    @Url("${base}${separator}${percent_encode(key)}=${percent_encode(value)}${fragment_part}")

## Whether it has a "?" anywhere.
has_query : Url -> Bool
has_query = |@Url(text)| Str.contains(text, "?")

## Whether it has a "#" anywhere.
has_fragment : Url -> Bool
has_fragment = |@Url(text)| Str.contains(text, "#")

## What is between the first "?" and the fragment, or "".
query : Url -> Str
query = |url| Str.drop_prefix(parts(url).query_part, "?")

## What follows the last "#", or "".
fragment : Url -> Str
fragment = |url| Str.drop_prefix(parts(url).fragment_part, "#")

## Replaces the query, without encoding it. "" removes the "?" too.
with_query : Url, Str -> Url
with_query = |url, text|
    { base, fragment_part } = parts(url)
    query_part = marked("?", text)
    @Url("${base}${query_part}${fragment_part}")

## Replaces the fragment, without encoding it. "" removes the "#" too.
with_fragment : Url, Str -> Url
with_fragment = |url, text|
    { base, query_part } = parts(url)
    fragment_part = marked("#", text)
    @Url("${base}${query_part}${fragment_part}")

## The query's keys and values. The last of a repeated key wins.
query_params : Url -> Dict Str Str
query_params = |url|
    Str.split_on(query(url), "&")
    |> List.map(|pair| cut(pair, "=", Str.split_first))
    |> List.map(|(key, value)| (key, Str.drop_prefix(value, "=")))
    |> Dict.from_list

## The host and the path: "http://h/a?q" gives "h/a".
path : Url -> Str
path = |url|
    { base } = parts(url)
    when Str.split_first(base, ":") is
        Ok({ before, after }) if !Str.contains(before, "/") -> Str.drop_prefix(after, "//")
        _ -> base

## The query and the fragment keep their marks, so that the three parts make up the whole.
parts : Url -> { base : Str, query_part : Str, fragment_part : Str }
parts = |@Url(text)|
    (before_fragment, fragment_part) = cut(text, "#", Str.split_last)
    (base, query_part) = cut(before_fragment, "?", Str.split_first)
    { base, query_part, fragment_part }

## What is before the mark, and the rest with the mark.
cut : Str, Str, (Str, Str -> Result { before : Str, after : Str } [NotFound]) -> (Str, Str)
cut = |text, mark, split|
    when split(text, mark) is
        Ok({ before, after }) -> (before, Str.concat(mark, after))
        Err(NotFound) -> (text, "")

marked : Str, Str -> Str
marked = |mark, text| if Str.is_empty(text) then "" else Str.concat(mark, text)

percent_encode : Str -> Str
percent_encode = |text| Str.walk_utf8(text, [], append_encoded) |> Str.from_utf8_lossy

append_encoded : List U8, U8 -> List U8
append_encoded = |bytes, byte|
    is_letter = (byte >= 'a' and byte <= 'z') or (byte >= 'A' and byte <= 'Z')
    if is_letter or (byte >= '0' and byte <= '9') or List.contains(['-', '.', '_', '~'], byte) then
        List.append(bytes, byte)
    else
        bytes |> List.append('%') |> List.append(hex_digit(byte // 16)) |> List.append(hex_digit(byte % 16))

hex_digit : U8 -> U8
hex_digit = |value| if value < 10 then '0' + value else 'A' + value - 10
