# The formats that the library has, and the types that any format is handed.

Encoding :: [].{
	Json :: [].{
		a.Parseable(errs) : where [a.parser_for : JsonEncoding -> (JsonState -> Try({ value : a, rest : JsonState }, errs))]

		a.Encodable(err) : where [a.encoder_for : JsonEncoding -> (a, JsonEncodeState -> Try(JsonEncodeState, err))]

		invalid_json : [InvalidJson(Str)]
		invalid_json = InvalidJson("Invalid JSON")

		parse : Str -> Try(a, [InvalidJson(Str)]) where [a.Parseable([InvalidJson(Str)])]
		parse = |text| json_parser(Strict)(text)

		parse_trailing_commas : Str -> Try(a, [InvalidJson(Str)]) where [a.Parseable([InvalidJson(Str)])]
		parse_trailing_commas = |text| json_parser(TrailingCommas)(text)

		parser_camel : () -> (Str -> Try(a, [InvalidJson(Str)])) where [a.Parseable([InvalidJson(Str)])]
		parser_camel = || json_parser(CamelCase)

		to_str : a -> Str where [a.Encodable([])]
		to_str = |value| match to_str_try(value) {
			Ok(text) => text
		}

		to_str_try : a -> Try(Str, err) where [a.Encodable(err)]
		to_str_try = |value| {
			T : a
			Ok(T.encoder_for(JsonEncoding.Strict)(value, JsonEncodeState.{ text: "" })?.text)
		}
	}

	HttpHeader :: [].{
		output.Parseable(errs) : where [
			output.parser_for : HttpHeaderEncoding -> (HttpHeaderState -> Try({ value : output, rest : HttpHeaderState }, errs)),
		]

		parse : Str -> Try(output, [BadHeader, MissingHeader(Str)]) where [output.Parseable([BadHeader, MissingHeader(Str)])]
		parse = |text| parser_for()(text)

		parser_for : () -> (Str -> Try(output, [BadHeader, MissingHeader(Str)])) where [output.Parseable([BadHeader, MissingHeader(Str)])]
		parser_for = || {
			T : output
			read = T.parser_for(HttpHeaderEncoding.Headers)
			|text| Ok(read(HttpHeaderState.{ value: "", lines: text })?.value)
		}
	}

	FieldName(shape) :: { index : U64, text : Str }.{
		name : FieldName(_shape) -> Str
		name = |field| field.text

		#index : FieldName(_shape) -> U64
		#index = |field| field.index

		FieldNames(shape) :: { names : List(Str) }.{
			#new : List(Str) -> FieldNames(_shape)
			#new = |names| { names: names }

			iter : FieldNames(shape) -> Iter(FieldName(shape))
			iter = |fields| fields.names.iter().with_index().map(|(index, text)| FieldName.{ index, text })

			for_size : FieldNames(shape), U64 -> Iter(FieldName(shape))
			for_size = |fields, size| iter(fields).keep_if(|field| field.text.count_utf8_bytes() == size)

			shortest_name : FieldNames(_shape) -> U64
			shortest_name = |fields| fields.names.fold(longest_name(fields), |least, text| least.min(text.count_utf8_bytes()))

			longest_name : FieldNames(_shape) -> U64
			longest_name = |fields| fields.names.fold(0, |most, text| U64.max(most, text.count_utf8_bytes()))

			rename_fields : FieldNames(shape), (Str -> Str) -> FieldNames(shape)
			rename_fields = |fields, rename| { names: fields.names.map(rename) }
		}
	}

	ParseTagUnionSpec(shape, encoding, state, err) :: {
		tags : List(Str),
		payloads : (U64, PayloadSteps(state, err), state -> Parsed(shape, state, err)),
	}.{
		#new : List(Str), (U64, PayloadSteps(state, err), state -> Parsed(shape, state, err)) -> ParseTagUnionSpec(shape, encoding, state, err)
		#new = |tags, payloads| { tags, payloads }

		parse : ParseTagUnionSpec(shape, encoding, state, err), { tag : Str, encoding : encoding, state : state, start_payloads : (state, U64 -> Try(state, err)), next_payload : (state, U64, U64 -> Try(state, err)), finish_payloads : (state, U64 -> Try(state, err)), missing : err } -> Try({ value : shape, rest : state }, err)
		parse = |{ tags, payloads }, input| match tags.find_first_index(|tag| tag == input.tag) {
			Ok(index) => payloads(index, { start: input.start_payloads, next: input.next_payload, finish: input.finish_payloads }, input.state)
			Err(_) => Err(input.missing)
		}
	}
}

json_parser : JsonEncoding -> (Str -> Try(a, [InvalidJson(Str)])) where [a.Parses(JsonEncoding, JsonState, [InvalidJson(Str)])]
json_parser = |encoding| {
	T : a
	read = T.parser_for(encoding)
	|text| {
		{ value, rest } = read(JsonState.{ text, at: 0 })?
		if rest.#after_space().#is_at_end() Ok(value) else Err(Encoding.Json.invalid_json)
	}
}
