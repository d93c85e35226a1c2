# Parsing and encoding, for any format: what the library's own types and the derived methods do.
#
# The compiler gives every record, tuple, union and nominal type a few hidden methods. The type of `#codec` says which
# of the codecs below the type has, and `#to_parts` and `#from_parts` convert it to and from a tree of the types in
# Parts.roc. So a shape that a format lacks is an ordinary missing method.

Parsed(a, state, err) : Try({ value : a, rest : state }, err)

Parser(a, state, err) : state -> Parsed(a, state, err)

Writer(state, err) : state -> Try(state, err)

Encoder(a, state, err) : a, state -> Try(state, err)

# What a format is given to write the entries of a list, a tuple or a tag's payload.
Entries(inside, state, err) : inside, (inside, Writer(state, err) -> Try(inside, err)) -> Try(inside, err)

Opened(state) : [Counted({ len : U64, rest : state }), Uncounted(state)]

a.Parses(encoding, state, err) : where [a.parser_for : encoding -> Parser(a, state, err)]

a.Encodes(encoding, state, err) : where [a.encoder_for : encoding -> Encoder(a, state, err)]

encoding.ParsesLists(state, err) : where [
	encoding.parse_list_start : encoding, state -> Try(Opened(state), err),
	encoding.parse_list_next : encoding, state -> Try([Item(state), Done(state)], err),
	encoding.parse_list_after_item : encoding, state -> Try([Continue(state), Done(state)], err),
]

encoding.EncodesLists(inside, state, err) : where [
	encoding.encode_list : state, U64, Entries(inside, state, err) -> Try(state, err),
]

Derived :: [].{
	# A type that contains itself is set up as far as its values go.
	parser_for : encoding -> Parser(a, state, err)
		where [a.#codec : () -> codec, a.#is_recursive : () -> Bool, codec.parser : encoding -> Parser(a, state, err)]
	parser_for = |encoding| {
		T : a
		C : codec
		if T.#is_recursive() (|state| C.parser(encoding)(state)) else C.parser(encoding)
	}

	encoder_for : encoding -> Encoder(a, state, err)
		where [a.#codec : () -> codec, a.#is_recursive : () -> Bool, codec.encoder : encoding -> Encoder(a, state, err)]
	encoder_for = |encoding| {
		T : a
		C : codec
		if T.#is_recursive() (|value, state| C.encoder(encoding)(value, state)) else C.encoder(encoding)
	}
}

Codec :: [].{
	# On a `U8`, `#format_parse` is the format's `parse_u8`, and so on.
	scalar_parser : encoding -> Parser(a, state, err) where [a.#format_parse : encoding, encoding, state -> Parsed(a, state, err)]
	scalar_parser = |encoding| {
		T : a
		|state| T.#format_parse(encoding, encoding, state)
	}

	scalar_encoder : encoding -> Encoder(a, state, err) where [a.#format_encode : encoding, a, state -> Try(state, err)]
	scalar_encoder = |encoding| {
		T : a
		|value, state| T.#format_encode(encoding, value, state)
	}

	encode : a, fmt -> Try(encoded, err) where [a.#format_encode : fmt, fmt, a -> Try(encoded, err)]
	encode = |value, fmt| {
		T : a
		T.#format_encode(fmt, fmt, value)
	}

	decode : src, fmt -> (Try(a, err), src) where [a.#format_decode : fmt, fmt, src -> (Try(a, err), src)]
	decode = |src, fmt| {
		T : a
		T.#format_decode(fmt, fmt, src)
	}

	decode_list : src, fmt -> (Try(List(item), err), src)
		where [
			fmt.decode_list : fmt, src, (src, fmt -> (Try(item, err), src)) -> (Try(List(item), err), src),
			item.decode : src, fmt -> (Try(item, err), src),
		]
	decode_list = |src, fmt| {
		T : item
		fmt.decode_list(src, |rest, format| T.decode(rest, format))
	}

	box_parser : encoding -> Parser(Box(a), state, err) where [a.Parses(encoding, state, err)]
	box_parser = |encoding| {
		T : a
		Codec.then(T.parser_for(encoding), Box.box)
	}

	box_encoder : encoding -> Encoder(Box(a), state, err) where [a.Encodes(encoding, state, err)]
	box_encoder = |encoding| {
		T : a
		write = T.encoder_for(encoding)
		|box, state| write(Box.unbox(box), state)
	}

	nullable_parser : encoding -> Parser(Try(a, [Null]), state, err)
		where [a.Parses(encoding, state, err), encoding.parse_null : encoding, state -> Try(state, err)]
	nullable_parser = |encoding| Codec.or_null(encoding, Null)

	or_null : encoding, null -> Parser(Try(a, null), state, err)
		where [a.Parses(encoding, state, err), encoding.parse_null : encoding, state -> Try(state, err)]
	or_null = |encoding, null| {
		T : a
		parse = Codec.then(T.parser_for(encoding), |value| Ok(value))
		|state| match encoding.parse_null(state) {
			Ok(rest) => Ok({ value: Err(null), rest })
			Err(_) => parse(state)
		}
	}

	nullable_encoder : encoding -> Encoder(Try(a, [Null]), state, err)
		where [a.Encodes(encoding, state, err), encoding.encode_null : Writer(state, err)]
	nullable_encoder = |encoding| Codec.null_for_err(encoding)

	null_for_err : encoding -> Encoder(Try(a, null), state, err)
		where [a.Encodes(encoding, state, err), encoding.encode_null : Writer(state, err)]
	null_for_err = |encoding| {
		T : a
		Format : encoding
		write = T.encoder_for(encoding)
		|nullable, state| match nullable {
			Ok(value) => write(value, state)
			Err(_) => Format.encode_null(state)
		}
	}

	list_parser : encoding -> Parser(List(a), state, err) where [a.Parses(encoding, state, err), encoding.ParsesLists(state, err)]
	list_parser = |encoding| {
		T : a
		parse = T.parser_for(encoding)
		|state| Codec.gather(
			encoding.parse_list_start(state)?,
			|rest| encoding.parse_list_next(rest),
			parse,
			|rest| encoding.parse_list_after_item(rest),
		)
	}

	list_encoder : encoding -> Encoder(List(a), state, err)
		where [a.Encodes(encoding, state, err), encoding.EncodesLists(inside, state, err)]
	list_encoder = |encoding| {
		T : a
		Format : encoding
		write = T.encoder_for(encoding)
		|list, state| Format.encode_list(
			state,
			list.len(),
			|start, entry| list.fold_try(start, |inside, item| entry(inside, |rest| write(item, rest))),
		)
	}

	set_parser : encoding -> Parser(Set(a), state, err)
		where [a.Parses(encoding, state, err), a.is_eq : a, a -> Bool, a.to_hash : a, Hasher -> Hasher, encoding.ParsesLists(state, err)]
	set_parser = |encoding| Codec.then(Codec.list_parser(encoding), Set.from_list)

	set_encoder : encoding -> Encoder(Set(a), state, err)
		where [a.Encodes(encoding, state, err), encoding.EncodesLists(inside, state, err)]
	set_encoder = |encoding| {
		write = Codec.list_encoder(encoding)
		|set, state| write(Set.to_list(set), state)
	}

	dict_parser : encoding -> Parser(Dict(k, v), state, err)
		where [
			k.#key_parsing : () -> key,
			key.parser : encoding -> Parser(k, state, err),
			k.is_eq : k, k -> Bool,
			k.to_hash : k, Hasher -> Hasher,
			v.Parses(encoding, state, err),
			encoding.parse_dict_start : encoding, state -> Try(Opened(state), err),
			encoding.parse_dict_next : encoding, state -> Try([Entry(state), Done(state)], err),
			encoding.parse_dict_after_key : encoding, state -> Try(state, err),
			encoding.parse_dict_after_entry : encoding, state -> Try([Continue(state), Done(state)], err),
		]
	dict_parser = |encoding| {
		Key : key
		V : v
		parse_key = Key.parser(encoding)
		parse_value = V.parser_for(encoding)
		next = |state| match encoding.parse_dict_next(state)? {
			Entry(rest) => Ok(Item(rest))
			Done(rest) => Ok(Done(rest))
		}
		entry = |state| {
			first = parse_key(state)?
			{ value, rest } = parse_value(encoding.parse_dict_after_key(first.rest)?)?
			Ok({ value: (first.value, value), rest })
		}
		entries = |state| Codec.gather(encoding.parse_dict_start(state)?, next, entry, |rest| encoding.parse_dict_after_entry(rest))
		Codec.then(entries, Dict.from_list)
	}

	dict_encoder : encoding -> Encoder(Dict(k, v), state, err)
		where [
			k.#key_encoding : () -> key,
			key.encoder : encoding -> Encoder(k, state, err),
			v.Encodes(encoding, state, err),
			encoding.encode_dict : state, U64, (inside, (inside, Writer(state, err), Writer(state, err) -> Try(inside, err)) -> Try(inside, err)) -> Try(state, err),
		]
	dict_encoder = |encoding| {
		Key : key
		V : v
		Format : encoding
		write_key = Key.encoder(encoding)
		write_value = V.encoder_for(encoding)
		|dict, state| Format.encode_dict(
			state,
			Dict.len(dict),
			|start, entry| Dict.fold(dict, Ok(start), |inside, k, v| entry(inside?, |rest| write_key(k, rest), |rest| write_value(v, rest))),
		)
	}

	then : Parser(a, state, err), (a -> b) -> Parser(b, state, err)
	then = |parse, convert| |state| {
		{ value, rest } = parse(state)?
		Ok({ value: convert(value), rest })
	}

	# The items of a list or a dictionary. A count comes from the input, so no room is set aside for it.
	gather : Opened(state), (state -> Try([Item(state), Done(state)], err)), Parser(a, state, err), (state -> Try([Continue(state), Done(state)], err)) -> Parsed(List(a), state, err)
	gather = |opened, before, parse, after| match opened {
		Counted({ len, rest }) => gather_counted([], len, rest, parse)
		Uncounted(rest) => gather_until_done([], rest, before, parse, after)
	}
}

gather_counted : List(a), U64, state, Parser(a, state, err) -> Parsed(List(a), state, err)
gather_counted = |items, len, state, parse|
	if items.len() == len {
		Ok({ value: items, rest: state })
	} else {
		{ value, rest } = parse(state)?
		gather_counted(items.append(value), len, rest, parse)
	}

gather_until_done : List(a), state, (state -> Try([Item(state), Done(state)], err)), Parser(a, state, err), (state -> Try([Continue(state), Done(state)], err)) -> Parsed(List(a), state, err)
gather_until_done = |items, state, before, parse, after| match before(state)? {
	Done(rest) => Ok({ value: items, rest })
	Item(start) => {
		item = parse(start)?
		match after(item.rest)? {
			Continue(rest) => gather_until_done(items.append(item.value), rest, before, parse, after)
			Done(rest) => Ok({ value: items.append(item.value), rest })
		}
	}
}
