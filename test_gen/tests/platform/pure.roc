app [main!] { pf: platform "cli" }

import pf.Path
import pf.Url
import pf.Utc
import Check exposing [row]

text : Str, Str -> Check.Row
text = |actual, expected| (actual, expected)

date : I128 -> Str
date = |millis| Utc.to_iso_8601(Utc.from_millis_since_epoch(millis))

extension : Str -> Str
extension = |path| Path.from_str(path) |> Path.with_extension("md") |> Path.display

main! = |_|
    full = Url.from_str("https://h:80/a?x=1&y&x=2=3#top")
    bare = Url.from_str("https://h/")
    Check.all(
        [
            text(Url.to_str(Url.append(full, "/b c/d-e")), "https://h:80/a/b%20c/d-e?x=1&y&x=2=3#top"),
            text(Url.to_str(bare |> Url.append("/b") |> Url.append("")), "https://h/b"),
            text(Url.to_str(bare |> Url.append_param("é", "a&b") |> Url.append_param("–", "~")), "https://h/?%C3%A9=a%26b&%E2%80%93=~"),
            text(Url.to_str(Url.append_param(full, "k", "v")), "https://h:80/a?x=1&y&x=2=3&k=v#top"),
            text(Url.to_str(full |> Url.with_query("") |> Url.with_fragment("end")), "https://h:80/a#end"),
            text(Url.to_str(full |> Url.with_query("q") |> Url.with_fragment("")), "https://h:80/a?q"),
            row((Url.path(full), Url.query(bare), Url.fragment(full)), "(\"h:80/a\", \"\", \"top\")"),
            row((Url.has_query(full), Url.has_fragment(bare), Url.reserve(bare, 99)), "(Bool.true, Bool.false, (@Url \"https://h/\"))"),
            row((Url.query_params(full), Url.query_params(bare)), "({\"x\": \"2=3\", \"y\": \"\"}, {\"\": \"\"})"),
            text(extension("a.tar.gz"), "a.tar.md"),
            text(extension("v1.2/notes"), "v1.2/notes.md"),
            text(Path.display(Path.from_bytes(['a', 0xFF, 'b'])), "a\u(FFFD)b"),
            text(date(0), "1970-01-01T00:00:00Z"),
            text(date(-1), "1969-12-31T23:59:59Z"),
            text(date(951_827_696_789), "2000-02-29T12:34:56Z"),
            text(date(4_107_542_400_000), "2100-03-01T00:00:00Z"),
            text(date(-62_135_596_800_000), "0001-01-01T00:00:00Z"),
            row(Utc.to_millis_since_epoch(Utc.from_nanos_since_epoch(-1_999_999)), "-1"),
            row(Utc.from_millis_since_epoch(2), "(@Utc 2000000)"),
            row(Utc.delta_as_nanos(Utc.from_nanos_since_epoch(Num.min_i128), Utc.from_nanos_since_epoch(Num.max_i128)) == Num.max_u128, "Bool.true"),
        ],
    )
