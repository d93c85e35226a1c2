Id := U16.{
	parser_for : _
	encoder_for : _
	is_eq : _
	to_hash : _
}

Suit := [Clubs, Hearts, Spades].{
	parser_for : _
	encoder_for : _
	is_eq : _
	to_hash : _
}

## Written by hand, in terms of another type's codec.
Even := U8.{
	parser_for = |encoding| |state| {
		{ value, rest } = U8.parser_for(encoding)(state)?
		if value.is_even() Ok({ value: Even.(value), rest }) else Err(encoding.invalid_value(rest))
	}
	is_eq : _
}

read = |text| Json.parse(Str.replace_each(text, "'", "\""))

write = |value| Json.to_str(value).replace_each("\"", "'")

expect read("{'7':[8]}") == Ok(Dict.single(Id.(7), [Id.(8)]))
expect write(Dict.single(Id.(7), [Id.(8)])) == "{'7':[8]}"
expect read("{'Spades':1,'Clubs':2}") == Ok(Dict.from_list([(Suit.Spades, 1.U8), (Clubs, 2)]))
expect write(Dict.from_list([(Suit.Spades, 1.U8), (Hearts, 2)])) == "{'Spades':1,'Hearts':2}"
expect read("{'Cups':1}") == Try.Err(Json.invalid_json).map_ok(|_| Dict.single(Suit.Clubs, 1.U8))
expect read("{' 7':1}").map_ok(|dict| dict == Dict.single(7.U8, 1.U8)).is_err()
expect read("{'n':4}") == Ok({ n: Even.(4) })
expect read("{'n':5}").map_ok(|record| record == { n: Even.(4) }) == Err(Json.invalid_json)
expect read("{'n':1,'n':2}") == Ok({ n: 2.U8 })
expect read("[1,2,3,4,5]") == Ok((1.U8, 2.I16, 3.U64, 4.Dec, 5.F32))

# What is skipped may be nested deeper than any stack.
expect read("{'x':${"[".repeat(1_000_000)}${"]".repeat(1_000_000)},'n':1}") == Ok({ n: 1.U8 })
