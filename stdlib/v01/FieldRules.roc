# What it means for a record's field to be absent from the input or the output. The compiler chooses one for each field.

RequiredField :: [].{
	parser : encoding -> Parser(a, state, err) where [a.Parses(encoding, state, err)]
	parser = |encoding| {
		T : a
		T.parser_for(encoding)
	}

	when_absent : encoding, Str -> Try(field, err) where [encoding.missing_field : encoding, Str -> err]
	when_absent = |encoding, name| Err(encoding.missing_field(name))

	encoder : encoding -> Encoder(a, state, err) where [a.Encodes(encoding, state, err)]
	encoder = |encoding| {
		T : a
		T.encoder_for(encoding)
	}

	is_written : a -> Bool
	is_written = |_| True
}

# `name : a ?? default`
DefaultedField :: [].{
	parser = RequiredField.parser

	when_absent : encoding, Str -> Try(RecordField(a, rule), err)
	when_absent = |_, _| Ok(Absent)

	encoder = RequiredField.encoder

	is_written = RequiredField.is_written
}

# `name ?: a`
OptionalField :: [].{
	parser = MissableField.parser

	when_absent : encoding, Str -> Try(RecordField(Try(a, [MissingField]), rule), err)
	when_absent = |_, _| Ok(Present(Err(MissingField)))

	encoder = MissableField.encoder

	is_written = Try.is_ok
}

# `name : Try(a, [Missing])`. To be parsed it may have further errors.
MissableField :: [].{
	parser : encoding -> Parser(Try(a, problem), state, err) where [a.Parses(encoding, state, err)]
	parser = |encoding| Codec.then(RequiredField.parser(encoding), |value| Ok(value))

	when_absent : encoding, Str -> Try(RecordField(Try(a, [Missing, ..others]), rule), err)
	when_absent = |_, _| Ok(Present(Err(Missing)))

	encoder : encoding -> Encoder(Try(a, problem), state, err) where [a.Encodes(encoding, state, err)]
	encoder = |encoding| {
		write = RequiredField.encoder(encoding)
		|field, state| match field {
			Ok(value) => write(value, state)
			Err(_) => Ok(state)
		}
	}

	is_written : Try(a, [Missing]) -> Bool
	is_written = |value| value.is_ok()
}

# `name : Try(a, [Missing, Null])`
NullableField :: [].{
	parser : encoding -> Parser(Try(a, [Null, ..others]), state, err)
		where [a.Parses(encoding, state, err), encoding.parse_null : encoding, state -> Try(state, err)]
	parser = |encoding| Codec.or_null(encoding, Null)

	when_absent = MissableField.when_absent

	encoder = Codec.null_for_err

	is_written : Try(a, [Missing, Null]) -> Bool
	is_written = |value| match value {
		Err(Missing) => False
		Ok(_) | Err(Null) => True
	}
}
