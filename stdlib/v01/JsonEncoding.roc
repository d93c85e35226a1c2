# The format of `Encoding.Json`. The table gives it its methods for each number type, which are the generic ones here.

JsonStep : Try(JsonState, JsonProblem)

JsonNext : Try([Continue(JsonState), Done(JsonState)], JsonProblem)

JsonWritten(err) : Try(JsonEncodeState, err)

# An array or an object that is being written, and what goes before its next entry.
JsonContainer :: { state : JsonEncodeState, is_empty : Bool }

JsonEntries(err) : Entries(JsonContainer, JsonEncodeState, err)

JsonFields(err) : JsonContainer, FieldWriter(JsonContainer, JsonEncodeState, err) -> Try(JsonContainer, err)

JsonPairs(err) : JsonContainer, (JsonContainer, Writer(JsonEncodeState, err), Writer(JsonEncodeState, err) -> Try(JsonContainer, err)) -> Try(JsonContainer, err)

JsonEncoding :: [Strict, TrailingCommas, CamelCase].{
	rename_field : JsonEncoding, Str -> Str
	rename_field = |encoding, name| match encoding {
		CamelCase => camel_case(name)
		Strict | TrailingCommas => name
	}

	missing_field : JsonEncoding, Str -> JsonProblem
	missing_field = |_, name| InvalidJson("Missing field: ${name}")

	invalid_value : JsonEncoding, JsonState -> JsonProblem
	invalid_value = |_, _| Encoding.Json.invalid_json

	parse_str : JsonEncoding, JsonState -> JsonRead(Str)
	parse_str = |_, state| state.#string()

	parse_bool : JsonEncoding, JsonState -> JsonRead(Bool)
	parse_bool = |_, state| {
		value = state.#after_space().#peek() == 't'
		Ok({ value, rest: state.#word(if value "true" else "false")? })
	}

	parse_null : JsonEncoding, JsonState -> JsonStep
	parse_null = |_, state| state.#word("null")

	parse_unsigned : JsonEncoding, JsonState -> JsonRead(n) where [n.from_str : Str -> Try(n, [BadNumStr])]
	parse_unsigned = |_, state| number(state, |{ digits, is_integer }| is_integer and !digits.starts_with("-"))

	parse_signed : JsonEncoding, JsonState -> JsonRead(n) where [n.from_str : Str -> Try(n, [BadNumStr])]
	parse_signed = |_, state| number(state, |token| token.is_integer)

	parse_fraction : JsonEncoding, JsonState -> JsonRead(n) where [n.from_str : Str -> Try(n, [BadNumStr])]
	parse_fraction = |_, state| number(state, |_| True)

	# A number or a `Bool` in quotes, with no space around it.
	parse_key : JsonEncoding, JsonState -> JsonRead(a) where [a.Parses(JsonEncoding, JsonState, JsonProblem)]
	parse_key = |encoding, state| {
		T : a
		{ value: text, rest } = state.#string()?
		key = T.parser_for(encoding)(JsonState.{ text, at: 0 })?
		if key.rest.#is_at_end() and text.trim_start() == text Ok({ value: key.value, rest }) else Err(Encoding.Json.invalid_json)
	}

	parse_key_str : JsonEncoding, JsonState -> JsonRead(Str)
	parse_key_str = |_, state| state.#string()

	parse_list_start : JsonEncoding, JsonState -> Try(Opened(JsonState), JsonProblem)
	parse_list_start = |_, state| Ok(Uncounted(state.#expect('[')?))

	parse_list_next : JsonEncoding, JsonState -> Try([Item(JsonState), Done(JsonState)], JsonProblem)
	parse_list_next = |_, state| match state.#before_entry(']') {
		Continue(rest) => Ok(Item(rest))
		Done(rest) => Ok(Done(rest))
	}

	parse_list_after_item : JsonEncoding, JsonState -> JsonNext
	parse_list_after_item = |encoding, state| state.#after_entry(']', encoding)

	parse_tuple_start : JsonEncoding, JsonState, U64 -> JsonStep
	parse_tuple_start = |_, state, _| state.#expect('[')

	parse_tuple_next : JsonEncoding, JsonState, U64, U64 -> JsonStep
	parse_tuple_next = |_, state, _, _| state.#expect(',')

	parse_tuple_end : JsonEncoding, JsonState, U64 -> JsonStep
	parse_tuple_end = |encoding, state, _| state.#close(']', encoding)

	parse_record_start : JsonEncoding, JsonState -> Try(Opened(JsonState), JsonProblem)
	parse_record_start = |_, state| Ok(Uncounted(state.#expect('{')?))

	parse_record_field : JsonEncoding, Encoding.FieldName.FieldNames(shape), JsonState -> Try(NextField(shape, JsonState), JsonProblem)
	parse_record_field = |_, _, state| match state.#before_entry('}') {
		Done(rest) => Ok(Done(rest))
		Continue(start) => {
			{ value: name, rest } = start.#string()?
			Ok(TryField({ name, rest: rest.#expect(':')? }))
		}
	}

	skip_record_field : JsonEncoding, JsonState -> JsonStep
	skip_record_field = |encoding, state| state.#skip_value(encoding)

	parse_record_after_field : JsonEncoding, JsonState -> JsonNext
	parse_record_after_field = |encoding, state| state.#after_entry('}', encoding)

	parse_dict_start = parse_record_start

	parse_dict_next : JsonEncoding, JsonState -> Try([Entry(JsonState), Done(JsonState)], JsonProblem)
	parse_dict_next = |_, state| match state.#before_entry('}') {
		Continue(rest) => Ok(Entry(rest))
		Done(rest) => Ok(Done(rest))
	}

	parse_dict_after_key : JsonEncoding, JsonState -> JsonStep
	parse_dict_after_key = |_, state| state.#expect(':')

	parse_dict_after_entry = parse_record_after_field

	parse_tag_union : JsonEncoding, Encoding.ParseTagUnionSpec(shape, JsonEncoding, JsonState, JsonProblem), JsonState -> JsonRead(shape)
	parse_tag_union = |encoding, spec, state| {
		start = state.#after_space()
		is_object = start.#peek() == '{'
		{ value: tag, rest } = (if is_object start.#advance() else start).#string()?
		start_payloads = |before, count| match (is_object, count) {
			(False, 0) => Ok(before)
			(False, _) => Err(Encoding.Json.invalid_json)
			(True, 0) => JsonState.#expect(before, ':')?.#expect('{')?.#expect('}')
			(True, 1) => JsonState.#expect(before, ':')
			(True, _) => JsonState.#expect(before, ':')?.#expect('[')
		}
		finish_payloads = |after, count| {
			closed = if count > 1.U64 JsonState.#close(after, ']', encoding)? else after
			if is_object JsonState.#close(closed, '}', encoding) else Ok(closed)
		}
		next_payload = |between, _, _| JsonState.#expect(between, ',')
		spec.parse({ tag, encoding, state: rest, start_payloads, next_payload, finish_payloads, missing: Encoding.Json.invalid_json })
	}

	encode_str : Str, JsonEncodeState -> JsonWritten(err)
	encode_str = |text, state| Ok(state.#add_string(text))

	encode_bool : Bool, JsonEncodeState -> JsonWritten(err)
	encode_bool = |value, state| Ok(state.#add(if value "true" else "false"))

	encode_null : JsonEncodeState -> JsonWritten(err)
	encode_null = |state| Ok(state.#add("null"))

	encode_exact : n, JsonEncodeState -> JsonWritten(err) where [n.to_str : n -> Str]
	encode_exact = |number, state| Ok(state.#add(number.to_str()))

	encode_float : n, JsonEncodeState -> JsonWritten([Infinity, NaN, NegativeInfinity])
		where [n.to_str : n -> Str, n.to_f64 : n -> F64]
	encode_float = |float, state| match float.to_f64() {
		wide if wide.is_finite() => Ok(state.#add(float.to_str()))
		wide if wide.is_nan() => Err(NaN)
		wide => Err(if wide.is_negative() NegativeInfinity else Infinity)
	}

	encode_value : JsonEncoding, a, JsonEncodeState -> JsonWritten(err) where [a.Encodes(JsonEncoding, JsonEncodeState, err)]
	encode_value = |encoding, value, state| {
		T : a
		T.encoder_for(encoding)(value, state)
	}

	encode_key : JsonEncoding, a, JsonEncodeState -> JsonWritten(err) where [a.Encodes(JsonEncoding, JsonEncodeState, err)]
	encode_key = |encoding, key, state| Ok(encoding.encode_value(key, state.#add("\""))?.#add("\""))

	encode_key_str : JsonEncoding, Str, JsonEncodeState -> JsonWritten(err)
	encode_key_str = |_, key, state| encode_str(key, state)

	encode_list : JsonEncodeState, U64, JsonEntries(err) -> JsonWritten(err)
	encode_list = |state, _, entries| Ok(entries(open(state, "["), add_entry)?.state.#add("]"))

	encode_tuple = encode_list

	encode_record : JsonEncodeState, U64, JsonFields(err) -> JsonWritten(err)
	encode_record = |state, _, fields| {
		add_field = |container, name, value| add_entry(container, |start| value(JsonEncodeState.#add_string(start, name).#add(":")))
		Ok(fields(open(state, "{"), add_field)?.state.#add("}"))
	}

	encode_dict : JsonEncodeState, U64, JsonPairs(err) -> JsonWritten(err)
	encode_dict = |state, _, pairs| {
		add_pair = |container, key, value| add_entry(container, |start| value(JsonEncodeState.#add(key(start)?, ":")))
		Ok(pairs(open(state, "{"), add_pair)?.state.#add("}"))
	}

	encode_tag : JsonEncodeState, Str, U64, JsonEntries(err) -> JsonWritten(err)
	encode_tag = |state, tag, count, payloads| match count {
		0 => encode_str(tag, state)
		1 => Ok(payloads(open(state.#add("{").#add_string(tag), ":"), add_entry)?.state.#add("}"))
		_ => Ok(encode_list(state.#add("{").#add_string(tag).#add(":"), count, payloads)?.#add("}"))
	}

	# `Encoding.Json` has the methods that write with an unused encoding first.

	forward_null : JsonEncoding, JsonEncodeState -> JsonWritten(err)
	forward_null = |_, state| encode_null(state)

	forward_list : JsonEncoding, JsonEncodeState, U64, JsonEntries(err) -> JsonWritten(err)
	forward_list = |_, state, count, entries| encode_list(state, count, entries)

	forward_record : JsonEncoding, JsonEncodeState, U64, JsonFields(err) -> JsonWritten(err)
	forward_record = |_, state, count, fields| encode_record(state, count, fields)

	forward_dict : JsonEncoding, JsonEncodeState, U64, JsonPairs(err) -> JsonWritten(err)
	forward_dict = |_, state, count, pairs| encode_dict(state, count, pairs)

	forward_tag : JsonEncoding, JsonEncodeState, Str, U64, JsonEntries(err) -> JsonWritten(err)
	forward_tag = |_, state, tag, count, payloads| encode_tag(state, tag, count, payloads)
}

number : JsonState, ({ digits : Str, is_integer : Bool } -> Bool) -> JsonRead(n) where [n.from_str : Str -> Try(n, [BadNumStr])]
number = |state, is_allowed| {
	N : n
	{ value: token, rest } = state.#number()?
	match N.from_str(token.digits) {
		Ok(value) if is_allowed(token) => Ok({ value, rest })
		_ => Err(Encoding.Json.invalid_json)
	}
}

open : JsonEncodeState, Str -> JsonContainer
open = |state, opener| { state: state.#add(opener), is_empty: True }

add_entry : JsonContainer, Writer(JsonEncodeState, err) -> Try(JsonContainer, err)
add_entry = |{ state, is_empty }, write| Ok({ state: write(if is_empty state else state.#add(","))?, is_empty: False })

camel_case : Str -> Str
camel_case = |name| {
	var $bytes = []
	var $follows_underscore = Bool.False
	for byte in name.to_utf8() {
		if byte != '_' {
			$bytes = $bytes.append(if $follows_underscore and byte >= 'a' and byte <= 'z' (byte - 'a' + 'A') else byte)
		}
		$follows_underscore = byte == '_'
	}
	Str.from_utf8_lossy($bytes)
}
