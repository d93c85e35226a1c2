# The pieces of JSON's grammar (RFC 8259). Those that read a token pass the space before it.

JsonProblem : [InvalidJson(Str)]

JsonRead(a) : Parsed(a, JsonState, JsonProblem)

JsonState :: { text : Str, at : U64 }.{
	#is_at_end : JsonState -> Bool
	#is_at_end = |state| state.at >= state.text.count_utf8_bytes()

	#after_space : JsonState -> JsonState
	#after_space = |{ text, at }| { text, at: pass(text, at, is_space) }

	# The next byte, or 0 at the end.
	#peek : JsonState -> U8
	#peek = |state| byte_at(state.text, state.at)

	#advance : JsonState -> JsonState
	#advance = |{ text, at }| { text, at: at.plus_wrap(1) }

	#expect : JsonState, U8 -> Try(JsonState, JsonProblem)
	#expect = |state, byte| {
		start = state.#after_space()
		if start.#peek() == byte Ok(start.#advance()) else invalid()
	}

	#word : JsonState, Str -> Try(JsonState, JsonProblem)
	#word = |state, word| {
		{ text, at } = state.#after_space()
		len = word.count_utf8_bytes()
		var $matched = 0
		while $matched < len and byte_at(text, at + $matched) == byte_at(word, $matched) {
			$matched = $matched + 1
		}
		if $matched == len and ends_token(text, at + len) Ok({ text, at: at + len }) else invalid()
	}

	# The text of a number, and whether that is only a sign and digits.
	#number : JsonState -> JsonRead({ digits : Str, is_integer : Bool })
	#number = |state| {
		{ text, at } = state.#after_space()
		first = if byte_at(text, at) == '-' (at + 1) else at
		whole = if byte_at(text, first) == '0' (first + 1) else pass_digits(text, first)?
		fraction = if byte_at(text, whole) == '.' pass_digits(text, whole + 1)? else whole
		end = match byte_at(text, fraction) {
			'e' | 'E' => match byte_at(text, fraction + 1) {
				'+' | '-' => pass_digits(text, fraction + 2)?
				_ => pass_digits(text, fraction + 1)?
			}
			_ => fraction
		}
		if ends_token(text, end) {
			Ok({ value: { digits: slice(text, at, end), is_integer: end == whole }, rest: { text, at: end } })
		} else {
			invalid()
		}
	}

	#string : JsonState -> JsonRead(Str)
	#string = |state| {
		{ text, at } = state.#expect('"')?
		end = pass(text, at, is_plain)
		if byte_at(text, end) == '"' {
			Ok({ value: slice(text, at, end), rest: { text, at: end + 1 } })
		} else {
			unescape(text, end, slice(text, at, end).to_utf8())
		}
	}

	# Before the first entry of an array or an object, or after a comma.
	#before_entry : JsonState, U8 -> [Continue(JsonState), Done(JsonState)]
	#before_entry = |state, closer| {
		start = state.#after_space()
		if start.#peek() == closer Done(start.#advance()) else Continue(start)
	}

	#after_entry : JsonState, U8, JsonEncoding -> Try([Continue(JsonState), Done(JsonState)], JsonProblem)
	#after_entry = |state, closer, encoding| match state.#before_entry(closer) {
		Done(rest) => Ok(Done(rest))
		Continue(comma) => match (comma.#expect(',')?.#before_entry(closer), encoding) {
			(Continue(rest), _) => Ok(Continue(rest))
			(Done(rest), TrailingCommas) => Ok(Done(rest))
			(Done(_), _) => invalid()
		}
	}

	# After what must be the last entry.
	#close : JsonState, U8, JsonEncoding -> Try(JsonState, JsonProblem)
	#close = |state, closer, encoding| match state.#after_entry(closer, encoding)? {
		Done(rest) => Ok(rest)
		Continue(_) => invalid()
	}

	#skip_value : JsonState, JsonEncoding -> Try(JsonState, JsonProblem)
	#skip_value = |state, encoding| skip_from_value(state, [], encoding)
}

# These three keep the closers of the open containers in a list, so no nesting can exhaust the stack.
skip_from_value : JsonState, List(U8), JsonEncoding -> Try(JsonState, JsonProblem)
skip_from_value = |state, closers, encoding| {
	start = state.#after_space()
	match start.#peek() {
		'[' | '{' => {
			closer = if start.#peek() == '[' ']' else '}'
			skip_from_entry(start.#advance().#before_entry(closer), closer, closers, encoding)
		}
		'"' => skip_after_value(start.#string()?.rest, closers, encoding)
		't' => skip_after_value(start.#word("true")?, closers, encoding)
		'f' => skip_after_value(start.#word("false")?, closers, encoding)
		'n' => skip_after_value(start.#word("null")?, closers, encoding)
		_ => skip_after_value(start.#number()?.rest, closers, encoding)
	}
}

skip_from_entry : [Continue(JsonState), Done(JsonState)], U8, List(U8), JsonEncoding -> Try(JsonState, JsonProblem)
skip_from_entry = |next, closer, outer, encoding| match next {
	Done(rest) => skip_after_value(rest, outer, encoding)
	Continue(rest) => skip_from_value(if closer == '}' rest.#string()?.rest.#expect(':')? else rest, outer.append(closer), encoding)
}

skip_after_value : JsonState, List(U8), JsonEncoding -> Try(JsonState, JsonProblem)
skip_after_value = |state, closers, encoding| match closers.last() {
	Ok(closer) => skip_from_entry(state.#after_entry(closer, encoding)?, closer, closers.drop_last(1), encoding)
	Err(_) => Ok(state)
}

# The rest of a string that has an escape or is invalid.
unescape : Str, U64, List(U8) -> JsonRead(Str)
unescape = |text, at, bytes| match (byte_at(text, at), byte_at(text, at + 1)) {
	('"', _) => Ok({ value: Str.from_utf8_lossy(bytes), rest: { text, at: at + 1 } })
	('\\', 'u') => {
		unit = code_unit(text, at)?
		if unit < 0xD800 or unit > 0xDFFF {
			unescape(text, at + 6, append_utf8(bytes, unit))
		} else {
			low = code_unit(text, at + 6)?
			if unit > 0xDBFF or low < 0xDC00 or low > 0xDFFF {
				invalid()
			} else {
				unescape(text, at + 12, append_utf8(bytes, 0x10000 + (unit - 0xD800) * 0x400 + (low - 0xDC00)))
			}
		}
	}
	('\\', letter) => unescape(text, at + 2, bytes.append(escaped_byte(letter)?))
	(byte, _) => if is_plain(byte) unescape(text, at + 1, bytes.append(byte)) else invalid()
}

escaped_byte : U8 -> Try(U8, JsonProblem)
escaped_byte = |letter| match letter {
	'"' | '\\' | '/' => Ok(letter)
	'b' => Ok(8)
	't' => Ok(9)
	'n' => Ok(10)
	'f' => Ok(12)
	'r' => Ok(13)
	_ => invalid()
}

# The number in `\uXXXX`.
code_unit : Str, U64 -> Try(U32, JsonProblem)
code_unit = |text, at| {
	hex = |offset| match byte_at(text, at + offset) {
		digit if is_digit(digit) => Ok((digit - '0').to_u32())
		letter if letter >= 'a' and letter <= 'f' => Ok((letter - 'a' + 10).to_u32())
		letter if letter >= 'A' and letter <= 'F' => Ok((letter - 'A' + 10).to_u32())
		_ => invalid()
	}
	if byte_at(text, at) == '\\' and byte_at(text, at + 1) == 'u' Ok(((hex(2)? * 16 + hex(3)?) * 16 + hex(4)?) * 16 + hex(5)?) else invalid()
}

append_utf8 : List(U8), U32 -> List(U8)
append_utf8 = |bytes, point| bytes.concat((Classic.Str.from_utf32_lossy([point])).to_utf8())

invalid : () -> Try(a, JsonProblem)
invalid = || Err(Encoding.Json.invalid_json)

byte_at : Str, U64 -> U8
byte_at = |text, at| if at < text.count_utf8_bytes() Classic.Str.#byteAt(text, at) else 0

# Both ends must be beside an ASCII byte.
slice : Str, U64, U64 -> Str
slice = |text, start, end| Classic.Str.#slice(text, start, end - start)

# The first position from `at` on whose byte fails the test, as 0 must.
pass : Str, U64, (U8 -> Bool) -> U64
pass = |text, at, test| if test(byte_at(text, at)) pass(text, at.plus_wrap(1), test) else at

pass_digits : Str, U64 -> Try(U64, JsonProblem)
pass_digits = |text, at| if is_digit(byte_at(text, at)) Ok(pass(text, at, is_digit)) else invalid()

ends_token : Str, U64 -> Bool
ends_token = |text, at| match byte_at(text, at) {
	',' | ']' | '}' => True
	byte => is_space(byte) or at == text.count_utf8_bytes()
}

is_space : U8 -> Bool
is_space = |byte| byte == ' ' or byte == '\n' or byte == '\t' or byte == '\r'

is_digit : U8 -> Bool
is_digit = |byte| byte >= '0' and byte <= '9'

# Whether it stands for itself in a string.
is_plain : U8 -> Bool
is_plain = |byte| byte >= ' ' and byte != '"' and byte != '\\'

JsonEncodeState :: { text : Str }.{
	#add : JsonEncodeState, Str -> JsonEncodeState
	#add = |state, piece| { text: state.text.concat(piece) }

	#add_string : JsonEncodeState, Str -> JsonEncodeState
	#add_string = |state, text| add_escaped(state.#add("\""), text, 0).#add("\"")
}

add_escaped : JsonEncodeState, Str, U64 -> JsonEncodeState
add_escaped = |state, text, at| {
	end = pass(text, at, is_plain)
	if end == text.count_utf8_bytes() {
		state.#add(if at == 0 text else slice(text, at, end))
	} else {
		add_escaped(state.#add(slice(text, at, end)).#add(escape(byte_at(text, end))), text, end + 1)
	}
}

escape : U8 -> Str
escape = |byte| match byte {
	'"' => "\\\""
	'\\' => "\\\\"
	8 => "\\b"
	9 => "\\t"
	10 => "\\n"
	12 => "\\f"
	13 => "\\r"
	_ => {
		hex = |digit| slice("0123456789abcdef", U8.to_u64(digit), U8.to_u64(digit) + 1)
		"\\u00${hex(byte // 16)}${hex(byte % 16)}"
	}
}
