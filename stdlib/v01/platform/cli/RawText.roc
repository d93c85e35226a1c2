## What `OsStr` and `Path` share: text in one of three forms, two of which may be invalid.
RawText :: [].{
	Raw : [Utf8(Str), UnixBytes(List(U8)), WindowsU16s(List(U16))]

	to_str : Raw -> Try(Str, [InvalidStr(U64)])
	to_str = |raw| match raw {
		Utf8(text) => Ok(text)
		UnixBytes(bytes) => Str.from_utf8(bytes).map_err(|BadUtf8({ index, .. })| InvalidStr(index))
		WindowsU16s(units) => Str.from_utf16_le(little_endian(units)).map_err(|BadUtf16({ index, .. })| InvalidStr(index // 2))
	}

	display : Raw -> Str
	display = |raw| match raw {
		Utf8(text) => text
		UnixBytes(bytes) => Str.from_utf8_lossy(bytes)
		WindowsU16s(units) => Str.from_utf16_le_lossy(little_endian(units))
	}

	to_bytes : Raw -> List(U8)
	to_bytes = |raw| match raw {
		UnixBytes(bytes) => bytes
		_ => display(raw).to_utf8()
	}

	are_equal : Raw, Raw -> Bool
	are_equal = |left, right| match (to_str(left), to_str(right)) {
		(Ok(first), Ok(second)) => first == second
		_ => left == right
	}

	## The call that would make it, on the type of this name.
	inspect : Raw, Str -> Str
	inspect = |raw, type| match (raw, to_str(raw)) {
		(Utf8(text), _) => "${type}.utf8(${Json.to_str(text)})"
		(UnixBytes(_), Ok(text)) => "${type}.unix(${Json.to_str(text)})"
		(WindowsU16s(_), Ok(text)) => "${type}.windows(${Json.to_str(text)})"
		(UnixBytes(bytes), Err(_)) => "${type}.unix_bytes(${Str.inspect(bytes)})"
		(WindowsU16s(units), Err(_)) => "${type}.windows_u16s(${Str.inspect(units)})"
	}

	utf16 : Str -> List(U16)
	utf16 = |text| {
		var $units = []
		var $point = 0.U32
		var $missing = 0.U8
		for byte in text.to_utf8() {
			($point, $missing) =
				if byte < 0x80 (byte.to_u32(), 0)
				else if byte < 0xC0 ($point * 64 + (byte - 0x80).to_u32(), $missing - 1)
				else if byte < 0xE0 ((byte - 0xC0).to_u32(), 1)
				else if byte < 0xF0 ((byte - 0xE0).to_u32(), 2)
				else ((byte - 0xF0).to_u32(), 3)
			if $missing == 0 {
				pair = |above| [0xD800 + above // 1024, 0xDC00 + above % 1024]
				$units = $units.concat((if $point < 0x10000 [$point] else pair($point - 0x10000)).map(U32.to_u16_wrap))
			}
		}
		$units
	}
}

little_endian : List(U16) -> List(U8)
little_endian = |units| units.join_map(|unit| [unit.to_u8_wrap(), (unit // 256).to_u8_wrap()])
