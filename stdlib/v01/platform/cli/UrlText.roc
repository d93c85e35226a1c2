## The spelling of a URL's parts: hosts, percent-encoding and dot segments.
UrlText :: [].{
	## Lowers a name, and writes an IPv6 address, which is in brackets, as all eight groups without them.
	host : Str -> Try(Str, [EmptyHost, InternationalHostUnsupported, InvalidHost(Str), InvalidIpv4(Str), InvalidIpv6(Str)])
	host = |text| {
		bytes = text.with_ascii_lowercased().to_utf8()
		labels = (if bytes.ends_with(['.']) bytes.drop_last(1) else bytes).split_on('.')
		match bytes {
			[] => Err(EmptyHost)
			['[', .. as inner, ']'] => ipv6(Str.from_utf8_lossy(inner)).map_err(|_| InvalidIpv6(Str.from_utf8_lossy(inner)))
			['[', ..] => Err(InvalidIpv6(text))
			_ if bytes.any(|byte| byte > 127) => Err(InternationalHostUnsupported)
			_ if bytes.all(|byte| is_digit(byte) or byte == '.') => ipv4(text).map_ok(|_| text).map_err(|_| InvalidIpv4(text))
			_ if labels.all(is_label) => Ok(Str.from_utf8_lossy(bytes))
			_ => Err(InvalidHost(text))
		}
	}

	is_number : Str -> Bool
	is_number = |text| !text.is_empty() and text.to_utf8().all(is_digit)

	## Checks a path, a query or a fragment, and encodes its bytes over 127. It may not hold the bytes of `banned`.
	checked : Str, List(U8) -> Try(Str, [InvalidCharacter(U8), InvalidPercentEncoding(U64)])
	checked = |text, banned| {
		bytes = text.to_utf8()
		for (index, byte) in bytes.iter().with_index() {
			if byte <= ' ' or ['"', '<', '>', '\\', 127].contains(byte) or banned.contains(byte) {
				return Err(InvalidCharacter(byte))
			}
			if byte == '%' and escape_at(bytes, index).is_err() {
				return Err(InvalidPercentEncoding(index))
			}
		}
		Ok(Str.from_utf8_lossy(bytes.join_map(|byte| if byte > 127 escaped(byte) else [byte])))
	}

	## Encodes all but letters, digits and `-._~`.
	encoded : Str -> Str
	encoded = |text| Str.from_utf8_lossy(text.to_utf8().join_map(|byte| {
		if is_alphanumeric(byte) or ['-', '.', '_', '~'].contains(byte) [byte] else escaped(byte)
	}))

	## Undoes the encoding of a form, where `+` is a space.
	decoded : Str -> Str
	decoded = |text| {
		bytes = text.to_utf8()
		var $plain = []
		var $index = 0
		while $index < bytes.len() {
			(byte, width) = match (bytes.get($index) ?? 0, escape_at(bytes, $index)) {
				('%', Ok(value)) => (value, 3)
				('+', _) => (' ', 1)
				(other, _) => (other, 1)
			}
			$plain = $plain.append(byte)
			$index = $index + width
		}
		Str.from_utf8_lossy($plain)
	}

	## Resolves the `.` and `..` of a path that is empty or starts with `/`.
	without_dots : Str -> Str
	without_dots = |path| {
		segments = path.split_on("/").drop_first(1)
		kept = segments.fold([], |before, segment| match dots(segment) {
			"." => before
			".." => before.drop_last(1)
			_ => before.append(segment)
		})
		is_folder = [".", ".."].contains(dots(segments.last() ?? ""))
		"/${Str.join_with(if is_folder kept.append("") else kept, "/")}"
	}
}

dots : Str -> Str
dots = |segment| segment.with_ascii_lowercased().replace_each("%2e", ".")

is_digit : U8 -> Bool
is_digit = |byte| byte >= '0' and byte <= '9'

is_alphanumeric : U8 -> Bool
is_alphanumeric = |byte| is_digit(byte) or (byte >= 'a' and byte <= 'z') or (byte >= 'A' and byte <= 'Z')

is_label : List(U8) -> Bool
is_label = |label| match label {
	[] | ['-', ..] | [.., '-'] => False
	_ => label.len() <= 63 and label.all(|byte| is_alphanumeric(byte) or byte == '-' or byte == '_')
}

hex_digit : U8 -> U8
hex_digit = |value| if value < 10 '0' + value else 'A' + value - 10

escaped : U8 -> List(U8)
escaped = |byte| ['%', hex_digit(byte // 16), hex_digit(byte % 16)]

## Of one to four digits.
from_hex : List(U8) -> Try(U16, [Invalid])
from_hex = |digits| {
	values = digits.keep_oks(|digit| {
		lower = digit.bitwise_or(0x20)
		if is_digit(digit) Ok(digit - '0') else if lower >= 'a' and lower <= 'f' Ok(lower - 'a' + 10) else Err(Invalid)
	})
	if digits.is_empty() or digits.len() > 4 or values.len() < digits.len() Err(Invalid)
	else Ok(values.fold(0, |sum, value| sum * 16 + value.to_u16()))
}

to_hex : U16 -> List(U8)
to_hex = |value| (if value < 16 [] else to_hex(value // 16)).append(hex_digit((value % 16).to_u8_wrap()))

escape_at : List(U8), U64 -> Try(U8, [Invalid])
escape_at = |bytes, index| match bytes.sublist({ start: index + 1, len: 2 }) {
	[high, low] => from_hex([high, low]).map_ok(U16.to_u8_wrap)
	_ => Err(Invalid)
}

## As two groups of an IPv6 address. A leading zero is refused, since some read it as octal.
ipv4 : Str -> Try(List(U16), [Invalid])
ipv4 = |text| match text.split_on(".").map(|part| U8.from_str(part).map_ok(U8.to_u16)) {
	[Ok(a), Ok(b), Ok(c), Ok(d)] if Str.join_with([a, b, c, d].map(U16.to_str), ".") == text => Ok([a * 256 + b, c * 256 + d])
	_ => Err(Invalid)
}

groups : Str -> Try(List(U16), [Invalid])
groups = |text| match text.split_on(":") {
	[""] => Ok([])
	[.. as first, last] if last.contains(".") => Ok(first.map_try(|part| from_hex(part.to_utf8()))?.concat(ipv4(last)?))
	parts => parts.map_try(|part| from_hex(part.to_utf8()))
}

ipv6 : Str -> Try(Str, [Invalid])
ipv6 = |text| {
	all = match text.split_on("::") {
		[whole] => groups(whole)?
		[start, end] if !start.contains(".") => {
			(before, after) = (groups(start)?, groups(end)?)
			before.concat(List.repeat(0, U64.minus_saturated(8, before.len() + after.len()).max(1))).concat(after)
		}
		_ => []
	}
	spelled = all.map(|group| Str.from_utf8_lossy(to_hex(group)).with_ascii_lowercased())
	if all.len() == 8 Ok(Str.join_with(spelled, ":")) else Err(Invalid)
}
