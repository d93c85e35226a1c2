import RawText

## Text of the operating system, which need not be valid Unicode. A string literal can have this type.
OsStr := [Utf8(Str), UnixBytes(List(U8)), WindowsU16s(List(U16))].{
	## The same as `utf8`.
	from_str : Str -> OsStr
	from_str = |text| Utf8(text)

	## The text, or the index of the first bad byte or unit.
	to_str_try : OsStr -> Try(Str, [InvalidStr(U64)])
	to_str_try = |OsStr.(raw)| RawText.to_str(raw)

	## Unix bytes as they are, and the other forms as UTF-8.
	to_bytes : OsStr -> List(U8)
	to_bytes = |OsStr.(raw)| RawText.to_bytes(raw)

	## The text as it is.
	utf8 : Str -> OsStr
	utf8 = |text| Utf8(text)

	## The text as UTF-8 bytes.
	unix : Str -> OsStr
	unix = |text| UnixBytes(text.to_utf8())

	## The text as UTF-16 units.
	windows : Str -> OsStr
	windows = |text| WindowsU16s(RawText.utf16(text))

	## The bytes, unchecked.
	unix_bytes : List(U8) -> OsStr
	unix_bytes = |bytes| UnixBytes(bytes)

	## The units, unchecked.
	windows_u16s : List(U16) -> OsStr
	windows_u16s = |units| WindowsU16s(units)

	## From its form and its data.
	from_raw : RawText.Raw -> OsStr
	from_raw = |raw| OsStr.(raw)

	## Its form and its data.
	to_raw : OsStr -> RawText.Raw
	to_raw = |OsStr.(raw)| raw

	## The text, with U+FFFD for what is invalid.
	display : OsStr -> Str
	display = |OsStr.(raw)| RawText.display(raw)

	## Valid text equals the same text in any form. Invalid data equals only the same data in the same form.
	is_eq : OsStr, OsStr -> Bool
	is_eq = |OsStr.(left), OsStr.(right)| RawText.are_equal(left, right)

	to_hash : OsStr, Hasher -> Hasher
	to_hash = |value, hasher| display(value).to_hash(hasher)

	to_inspect : OsStr -> Str
	to_inspect = |OsStr.(raw)| RawText.inspect(raw, "OsStr")

	from_quote : Str -> Try(OsStr, [BadQuotedBytes(Str)])
	from_quote = |text| Ok(utf8(text))

	from_interpolation : List(Str) -> Try((List(Str) -> OsStr), [InvalidInterpolation(Str)])
	from_interpolation = |pieces| Str.from_interpolation(pieces).map_ok(|fill| |values| utf8(fill(values)))
}
