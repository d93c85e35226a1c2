bad16 = |problem, index| Err(BadUtf16({ problem, index }))

bad32 = |problem, index| Err(BadUtf32({ problem, index }))

expect Str.from_utf16_be([0xD8, 0x3D, 0xDE, 0, 0x20, 0xAC]) == Ok("😀€") and Str.from_utf16_le([]) == Ok("")
expect Str.from_utf16_le([0xFF, 0xFE]) == Ok("\u(FEFF)")
expect Str.from_utf16_be([0xD8, 0x3D]) == bad16(UnpairedHighSurrogate, 0)
expect Str.from_utf16_be([0xD8, 0x3D, 0, 0x61]) == bad16(UnpairedHighSurrogate, 0)
expect Str.from_utf16_be([0, 0x61, 0]) == bad16(UnexpectedEndOfSequence, 2)
expect Str.from_utf16_bom([0xFF, 0xFE, 0, 0xDC]) == bad16(UnpairedLowSurrogate, 2)
expect Str.from_utf16_bom([0xFF, 0xFE, 0xFF, 0xFE]) == Ok("\u(FEFF)")
expect Str.from_utf16_be_lossy([0xD8, 0x3D, 0xD8, 0x3D, 0xDE, 0, 0xDE, 0, 1]) == "\u(FFFD)😀\u(FFFD)\u(FFFD)"
expect Str.from_utf16_bom_lossy([0x61, 0]) == Err(MissingByteOrderMark)
expect Str.from_utf32_be([0, 0, 0xD8, 0]) == bad32(SurrogateCodePoint, 0)
expect Str.from_utf32_be([0xFF, 0xFF, 0xFF, 0xFF]) == bad32(CodePointTooLarge, 0)
expect Str.from_utf32_bom([0, 0, 0xFE, 0xFF, 0, 0, 0]) == bad32(UnexpectedEndOfSequence, 4)
expect Str.from_utf32_bom([0xFF, 0xFE, 0x61, 0]) == Err(MissingByteOrderMark)
expect Str.from_utf32_le_lossy([0, 0, 0x11, 0, 0x61, 0, 0, 0, 1, 2, 3]) == "\u(FFFD)a\u(FFFD)"
expect match Str.from_utf8([0x80]) {
	Err(BadUtf8({ problem, .. })) => problem.is_eq(Str.Utf8Problem.InvalidStartByte)
	Ok(_) => False
}
