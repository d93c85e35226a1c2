# The codecs among which the compiler chooses, by a type's structure. See Codec.roc.

RecordCodec :: [].{
	parser : encoding -> Parser(a, state, err)
		where [
			a.#labels : () -> List(Str),
			a.#from_parts : fields -> a,
			fields.unread : () -> fields,
			fields.reader : Witness(fields, state, err), encoding, List(Str) -> Sized(plan),
			fields.read : fields, plan, U64, state -> Parsed(fields, state, err),
			fields.complete : fields, plan, encoding -> Try(fields, err),
			encoding.rename_field : encoding, Str -> Str,
			encoding.parse_record_start : encoding, state -> Try(Opened(state), err),
			encoding.parse_record_field : encoding, Encoding.FieldName.FieldNames(a), state -> Try(NextField(a, state), err),
			encoding.skip_record_field : encoding, state -> Try(state, err),
			encoding.parse_record_after_field : encoding, state -> Try([Continue(state), Done(state)], err),
		]
	parser = |encoding| {
		T : a
		Fields : fields
		names = T.#labels().map(|label| encoding.rename_field(label))
		plan = Fields.reader(Witness, encoding, names).plan
		handles = Encoding.FieldName.FieldNames.#new(names)
		|state| {
			(is_counted, len, first) = match encoding.parse_record_start(state)? {
				Counted(start) => (Bool.True, start.len, start.rest)
				Uncounted(rest) => (Bool.False, U64.highest, rest)
			}
			var $fields = Fields.unread()
			var $rest = first
			var $left = len
			while $left > 0 {
				$left = $left - 1
				match locate(names, encoding.parse_record_field(handles, $rest)?) {
					Passed(rest) => {
						$rest = rest
					}
					Ended(rest) => {
						$rest = rest
						$left = 0
					}
					Value(index, start) => {
						if index < names.len() {
							{ value, rest } = $fields.read(plan, index, start)?
							$fields = value
							$rest = rest
						} else {
							$rest = encoding.skip_record_field(start)?
						}
						if !is_counted {
							match encoding.parse_record_after_field($rest)? {
								Continue(rest) => {
									$rest = rest
								}
								Done(rest) => {
									$rest = rest
									$left = 0
								}
							}
						}
					}
				}
			}
			Ok({ value: T.#from_parts($fields.complete(plan, encoding)?), rest: $rest })
		}
	}

	encoder : encoding -> Encoder(a, state, err)
		where [
			a.#labels : () -> List(Str),
			a.#to_parts : a -> fields,
			fields.writer : Witness(fields, state, err), encoding, List(Str) -> Sized(plan),
			fields.count_written : fields -> U64,
			fields.write : fields, plan, inside, FieldWriter(inside, state, err) -> Try(inside, err),
			encoding.rename_field : encoding, Str -> Str,
			encoding.encode_record : state, U64, (inside, FieldWriter(inside, state, err) -> Try(inside, err)) -> Try(state, err),
		]
	encoder = |encoding| {
		T : a
		Fields : fields
		Format : encoding
		plan = Fields.writer(Witness, encoding, T.#labels().map(|label| encoding.rename_field(label))).plan
		|record, state| {
			fields = T.#to_parts(record)
			Format.encode_record(state, fields.count_written(), |inside, entry| fields.write(plan, inside, entry))
		}
	}
}

NextField(a, state) : [
	Field({ field : Encoding.FieldName(a), rest : state }),
	TryField({ name : Str, rest : state }),
	TryFieldCaseless({ name : Str, rest : state }),
	Continue(state),
	Done(state),
]

# The value of a field that the record lacks has an index beyond all the names.
locate : List(Str), NextField(a, state) -> [Value(U64, state), Passed(state), Ended(state)]
locate = |names, next| match next {
	Field({ field, rest }) => Value(field.#index(), rest)
	TryField({ name, rest }) => Value(names.find_first_index(|own| own == name) ?? U64.highest, rest)
	TryFieldCaseless({ name, rest }) => Value(names.find_first_index(|own| own.caseless_ascii_equals(name)) ?? U64.highest, rest)
	Continue(rest) => Passed(rest)
	Done(rest) => Ended(rest)
}

TupleCodec :: [].{
	parser : encoding -> Parser(a, state, err)
		where [
			a.#from_parts : items -> a,
			items.items_parser : encoding -> ItemsParser(items, state, err),
			encoding.parse_tuple_start : encoding, state, U64 -> Try(state, err),
			encoding.parse_tuple_next : encoding, state, U64, U64 -> Try(state, err),
			encoding.parse_tuple_end : encoding, state, U64 -> Try(state, err),
		]
	parser = |encoding| {
		T : a
		Items : items
		{ count, plan: parse } = Items.items_parser(encoding)
		between = |state, index| encoding.parse_tuple_next(state, index, count)
		|state| {
			{ value, rest } = parse(between, 0, encoding.parse_tuple_start(state, count)?)?
			Ok({ value: T.#from_parts(value), rest: encoding.parse_tuple_end(rest, count)? })
		}
	}

	encoder : encoding -> Encoder(a, state, err)
		where [
			a.#to_parts : a -> items,
			items.items_encoder : encoding -> ItemsEncoder(items, inside, state, err),
			encoding.encode_tuple : state, U64, Entries(inside, state, err) -> Try(state, err),
		]
	encoder = |encoding| {
		T : a
		Items : items
		Format : encoding
		{ count, plan: write } = Items.items_encoder(encoding)
		|tuple, state| Format.encode_tuple(state, count, |inside, entry| write(T.#to_parts(tuple), inside, entry))
	}
}

UnionCodec :: [].{
	parser : encoding -> Parser(a, state, err)
		where [
			a.#labels : () -> List(Str),
			a.#from_parts : variants -> a,
			variants.variants_parser : encoding -> VariantsParser(variants, state, err),
			encoding.parse_tag_union : encoding, Encoding.ParseTagUnionSpec(a, encoding, state, err), state -> Parsed(a, state, err),
		]
	parser = |encoding| {
		T : a
		Variants : variants
		parse = Variants.variants_parser(encoding).plan
		payloads = |index, steps, state| {
			{ value, rest } = parse(index, steps, state)?
			Ok({ value: T.#from_parts(value), rest })
		}
		spec = Encoding.ParseTagUnionSpec.#new(T.#labels(), payloads)
		|state| encoding.parse_tag_union(spec, state)
	}

	encoder : encoding -> Encoder(a, state, err)
		where [
			a.#labels : () -> List(Str),
			a.#to_parts : a -> variants,
			variants.variants_encoder : encoding, List(Str) -> Sized(Encoder(variants, state, err)),
		]
	encoder = |encoding| {
		T : a
		Variants : variants
		write = Variants.variants_encoder(encoding, T.#labels()).plan
		|union, state| write(T.#to_parts(union), state)
	}
}

# A nominal type whose backing is no record, tuple or union. Its one part is that backing.
WrapperCodec :: [].{
	parser : encoding -> Parser(a, state, err) where [a.#from_parts : backing -> a, backing.Parses(encoding, state, err)]
	parser = |encoding| {
		T : a
		Backing : backing
		Codec.then(Backing.parser_for(encoding), |backing| T.#from_parts(backing))
	}

	encoder : encoding -> Encoder(a, state, err) where [a.#to_parts : a -> backing, backing.Encodes(encoding, state, err)]
	encoder = |encoding| {
		T : a
		Backing : backing
		write = Backing.encoder_for(encoding)
		|value, state| write(T.#to_parts(value), state)
	}
}

# The rest are for the keys of dictionaries. The types of `#key_parsing` and `#key_encoding` choose among them.

# A string, a `Bool` or a number.
ScalarKey :: [].{
	parser : encoding -> Parser(a, state, err) where [a.#format_parse_key : encoding, encoding, state -> Parsed(a, state, err)]
	parser = |encoding| {
		T : a
		|state| T.#format_parse_key(encoding, encoding, state)
	}

	encoder : encoding -> Encoder(a, state, err) where [a.#format_encode_key : encoding, encoding, a, state -> Try(state, err)]
	encoder = |encoding| {
		T : a
		|key, state| T.#format_encode_key(encoding, encoding, key, state)
	}
}

# A union with no payloads.
TagKey :: [].{
	parser : encoding -> Parser(a, state, err)
		where [
			a.#labels : () -> List(Str),
			a.#from_parts : variants -> a,
			variants.bare_variants : () -> List(variants),
			encoding.parse_key_str : encoding, state -> Parsed(Str, state, err),
			encoding.invalid_value : encoding, state -> err,
		]
	parser = |encoding| {
		T : a
		Variants : variants
		tags = T.#labels().map2(Variants.bare_variants(), |label, variant| (label, T.#from_parts(variant)))
		|state| {
			{ value: name, rest } = encoding.parse_key_str(state)?
			match tags.find_first(|(label, _)| label == name) {
				Ok((_, value)) => Ok({ value, rest })
				Err(_) => Err(encoding.invalid_value(rest))
			}
		}
	}

	encoder : encoding -> Encoder(a, state, err)
		where [
			a.#to_parts : a -> variants,
			a.#labels : () -> List(Str),
			variants.namer : List(Str) -> Sized((variants -> Str)),
			encoding.encode_key_str : encoding, Str, state -> Try(state, err),
		]
	encoder = |encoding| {
		T : a
		Variants : variants
		name_of = Variants.namer(T.#labels()).plan
		|key, state| encoding.encode_key_str(name_of(T.#to_parts(key)), state)
	}
}

# A type with the derived codec of a backing that is no record, tuple or union.
WrapperKey :: [].{
	parser : encoding -> Parser(a, state, err)
		where [a.#from_parts : backing -> a, backing.#key_parsing : () -> key, key.parser : encoding -> Parser(backing, state, err)]
	parser = |encoding| {
		T : a
		Key : key
		Codec.then(Key.parser(encoding), |backing| T.#from_parts(backing))
	}

	encoder : encoding -> Encoder(a, state, err)
		where [a.#to_parts : a -> backing, backing.#key_encoding : () -> key, key.encoder : encoding -> Encoder(backing, state, err)]
	encoder = |encoding| {
		T : a
		Key : key
		write = Key.encoder(encoding)
		|value, state| write(T.#to_parts(value), state)
	}
}

OtherKey :: [].{
	parser : encoding -> Parser(a, state, err)
		where [a.Parses(encoding, state, err), encoding.parse_key_start : encoding, state -> Try(state, err)]
	parser = |encoding| {
		T : a
		parse = T.parser_for(encoding)
		|state| parse(encoding.parse_key_start(state)?)
	}

	encoder : encoding -> Encoder(a, state, err)
		where [a.Encodes(encoding, state, err), encoding.encode_key_start : encoding, state -> Try(state, err)]
	encoder = |encoding| {
		T : a
		write = T.encoder_for(encoding)
		|key, state| write(key, encoding.encode_key_start(state)?)
	}
}
