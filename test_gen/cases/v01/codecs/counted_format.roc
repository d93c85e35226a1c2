# A format that gives the size of each container first, and names a field by its position.
Problem : [Short, Absent(Str), Unknown]

Step(a) : Try({ value : a, rest : List(U64) }, Problem)

Sized := [Sized].{
	parse_u64 : Sized, List(U64) -> Step(U64)
	parse_u64 = |_, words| Ok({ value: words.first() ? |_| Short, rest: words.drop_first(1) })

	parse_list_start = |format, words| {
		{ value, rest } = Sized.parse_u64(format, words)?
		Ok(Counted({ len: value, rest }))
	}
	parse_list_next = |_, _| crash "the list is counted"
	parse_list_after_item = |_, _| crash "the list is counted"

	rename_field = |_, name| name
	missing_field = |_, name| Absent(name)
	parse_record_start = parse_list_start
	parse_record_field = |format, names, words| {
		{ value, rest } = Sized.parse_u64(format, words)?
		match List.from_iter(names.iter()).get(value) {
			Ok(field) => Ok(Field({ field, rest }))
			Err(_) => Ok(Continue(rest))
		}
	}
	skip_record_field = |_, _| crash "each field is named outright"
	parse_record_after_field = |_, _| crash "the record is counted"

	parse_dict_start = parse_list_start
	parse_dict_next = parse_list_next
	parse_dict_after_entry = parse_list_after_item
	parse_key_start = |_, words| Ok(words)
	parse_dict_after_key = |_, words| Ok(words)

	parse_tuple_start = |_, words, _| Ok(words)
	parse_tuple_next = |_, words, _, _| Ok(words)
	parse_tuple_end = |_, words, _| Ok(words)
}

read : List(U64) -> Try(a, Problem) where [a.parser_for : Sized -> (List(U64) -> Step(a))]
read = |words| {
	T : a
	Ok(T.parser_for(Sized.Sized)(words)?.value)
}

pair : List(U64) -> Try({ a : U64, b : List(U64) }, Problem)
pair = |words| read(words)

expect pair([3, 1, 2, 8, 9, 99, 0, 7]) == Ok({ a: 7, b: [8, 9] })
expect pair([1, 0, 7]) == Err(Absent("b"))
expect pair([1, 1, U64.highest, 1]) == Err(Short)
expect read([1, 2, 3, 4]) == Ok(Dict.single((2.U64, 3.U64), 4.U64))
