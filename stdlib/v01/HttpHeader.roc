# The format of `Encoding.HttpHeader`.

# `value` is that of the header whose name was read last.
HttpHeaderState :: { value : Str, lines : Str }

HeaderProblem : [BadHeader, MissingHeader(Str)]

HttpHeaderEncoding :: [Headers].{
	rename_field : HttpHeaderEncoding, Str -> Str
	rename_field = |_, name| name.replace_each("_", "-")

	missing_field : HttpHeaderEncoding, Str -> HeaderProblem
	missing_field = |_, name| MissingHeader(name)

	invalid_value : HttpHeaderEncoding, HttpHeaderState -> HeaderProblem
	invalid_value = |_, _| BadHeader

	parse_record_start : HttpHeaderEncoding, HttpHeaderState -> Try(Opened(HttpHeaderState), HeaderProblem)
	parse_record_start = |_, state| Ok(Uncounted(state))

	parse_record_field : HttpHeaderEncoding, Encoding.FieldName.FieldNames(shape), HttpHeaderState -> Try(NextField(shape, HttpHeaderState), HeaderProblem)
	parse_record_field = |_, _, state| {
		{ before: line, after: lines } = state.lines.split_first("\r\n") ?? { before: state.lines, after: "" }
		match line.split_first(":") {
			Ok({ before, after }) => Ok(TryFieldCaseless({ name: before, rest: { value: after.trim(), lines } }))
			Err(_) => if line.is_empty() Ok(Done({ value: "", lines: "" })) else Err(BadHeader)
		}
	}

	skip_record_field : HttpHeaderEncoding, HttpHeaderState -> Try(HttpHeaderState, HeaderProblem)
	skip_record_field = |_, state| Ok(state)

	parse_record_after_field : HttpHeaderEncoding, HttpHeaderState -> Try([Continue(HttpHeaderState), Done(HttpHeaderState)], HeaderProblem)
	parse_record_after_field = |_, state| Ok(Continue(state))

	parse_str : HttpHeaderEncoding, HttpHeaderState -> Parsed(Str, HttpHeaderState, HeaderProblem)
	parse_str = |_, state| Ok({ value: state.value, rest: state })

	parse_u64 : HttpHeaderEncoding, HttpHeaderState -> Parsed(U64, HttpHeaderState, HeaderProblem)
	parse_u64 = |_, state| Ok({ value: U64.from_str(state.value) ? |_| BadHeader, rest: state })
}
