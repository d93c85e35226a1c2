app [main!] { pf: platform "cli" }

import pf.Duration
import pf.Locale
import pf.OsStr
import pf.Path
import pf.Url
import pf.Utc
import Check exposing [row]

url = |text| Url.parse(text).map_ok(Url.to_str)

main! = |_| {
	base : Url
	base = "https://example.com/a/b?x=1#top"
	decoded : Try(List(Url), _)
	decoded = Json.parse("[\"HTTP://Example.com\"]")
	Check.all!([
		row((OsStr.windows("é😀").to_raw(), OsStr.windows("é😀") == OsStr.unix("é😀")), "(WindowsU16s([233, 55357, 56832]), True)"),
		row((OsStr.unix_bytes([97, 255]).to_str_try(), OsStr.windows_u16s([97, 0xD800]).to_str_try()), "(Err(InvalidStr(1)), Err(InvalidStr(1)))"),
		row((Path.unix_bytes([255]), Path.utf8("a").join("b")), "(Path.unix_bytes([255]), Path.utf8('a/b'))"),
		row((Path.ext("é/.a.tar.gz"), Path.ext("a"), Path.filename("a/"), Path.filename("a/..")), "(Ok(Path.utf8('tar.gz')), Ok(Path.utf8('')), Err(IsDirPath), Err(EndsInDots))"),
		row(Path.windows("a").join("b").filename(), "Ok(Path.windows('b'))"),
		row([999, 1_999_999, 1_500_900_000, 60_000_000_000].map(Duration.nanos), "[Duration(999ns), Duration(1ms), Duration(1.5s), Duration(60s)]"),
		row((Duration.zero - Duration.millis(1), Duration.minutes(U64.highest).to_nanos() == U64.highest), "(Duration(0ns), True)"),
		row([-1, 951_782_400_000, 253_402_300_800_000].map(Utc.from_millis_since_epoch), "[Utc(1969-12-31T23:59:59Z), Utc(2000-02-29T00:00:00Z), Utc(+10000-01-01T00:00:00Z)]"),
		row((Locale.parse("en-US") == Locale.parse("EN-us"), Locale.parse("en-u-x-a"), Locale.parse("en--US")), "(True, Err(MissingExtensionValue), Err(EmptySubtag))"),
		row(url("HTTP://Example.COM:80/a/./b/../é?q#"), "Ok('http://example.com/a/%C3%A9?q#')"),
		row(url("https://[::FFFF:1.2.3.4]:8"), "Ok('https://[0:0:0:0:0:ffff:102:304]:8/')"),
		row(["ftp://a", "http:a", "http://u@a", "http://", "http://1.2.3"].map(url), "[Err(UnsupportedScheme('ftp')), Err(MissingAuthority), Err(CredentialsNotAllowed), Err(EmptyHost), Err(InvalidIpv4('1.2.3'))]"),
		row(["http://a:99999", "http://a/ b", "http://a/%z"].map(url), "[Err(PortOutOfRange(99999)), Err(InvalidCharacter(32)), Err(InvalidPercentEncoding(1))]"),
		row(["../c", "#f", "//b"].map(|reference| base.resolve(reference)), "[Ok(Url('https://example.com/c')), Ok(Url('https://example.com/a/b?x=1#f')), Err(MissingScheme)]"),
		row(base.append_path_segments(["c/d"]).append_query_param("a b", "&"), "Url('https://example.com/a/b/c%2Fd?x=1&a+b=%26#top')"),
		row(base.append_query_param("a b", "é&").query_pairs(), "[('x', '1'), ('a b', 'é&')]"),
		row((decoded, Json.to_str(base) == "\"${base.to_str()}\""), "(Ok([Url('http://example.com/')]), True)"),
	])
}
