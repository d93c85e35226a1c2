# The parts of a record, a tuple or a union, as the compiler presents them: a balanced tree, in the order of the labels.
#
#     { a : U8, b : Str }     Both(RecordField(U8, Required), RecordField(Str, Required))
#     (U8, Str)               Both(TupleItem(U8), TupleItem(Str))
#     [A, B(U8)]              Either(Variant(NoParts), Variant(TupleItem(U8)))
#
# Each tree is first set up for a format. That gives a *plan*, which holds the parsers or the encoders of its leaves.

# Says which tree a method is about, where there is no value of it yet. With the state and the error known from the
# start, the checker can see that a type which contains itself needs the codec that is being derived.
Witness(tree, state, err) := [Witness]

# A plan, and how many leaves it is for.
Sized(plan) : { count : U64, plan : plan }

FieldWriter(inside, state, err) : inside, Str, Writer(state, err) -> Try(inside, err)

# It is given what goes between two items, and the index of its first.
ItemsParser(items, state, err) : Sized(((state, U64 -> Try(state, err)), U64, state -> Parsed(items, state, err)))

ItemsEncoder(items, inside, state, err) : Sized((items, inside, (inside, Writer(state, err) -> Try(inside, err)) -> Try(inside, err)))

PayloadSteps(state, err) : {
	start : (state, U64 -> Try(state, err)),
	next : (state, U64, U64 -> Try(state, err)),
	finish : (state, U64 -> Try(state, err)),
}

# It is given the index of the variant to read.
VariantsParser(variants, state, err) : Sized((U64, PayloadSteps(state, err), state -> Parsed(variants, state, err)))

Halves(left, right) : { left : left, left_count : U64, right : right }

join : Sized(left), Sized(right) -> Sized(Halves(left, right))
join = |left, right| { count: left.count + right.count, plan: { left: left.plan, left_count: left.count, right: right.plan } }

first_label : List(Str) -> Str
first_label = |labels| labels.first() ?? crash "each leaf has a label"

Both(l, r) := { left : l, right : r }.{
	unread : () -> Both(l, r) where [l.unread : () -> l, r.unread : () -> r]
	unread = || {
		L : l
		R : r
		{ left: L.unread(), right: R.unread() }
	}

	reader : Witness(Both(l, r), state, err), encoding, List(Str) -> Sized(Halves(p, q))
		where [l.reader : Witness(l, state, err), encoding, List(Str) -> Sized(p), r.reader : Witness(r, state, err), encoding, List(Str) -> Sized(q)]
	reader = |_, encoding, names| {
		L : l
		R : r
		left = L.reader(Witness, encoding, names)
		join(left, R.reader(Witness, encoding, names.drop_first(left.count)))
	}

	read : Both(l, r), Halves(p, q), U64, state -> Parsed(Both(l, r), state, err)
		where [l.read : l, p, U64, state -> Parsed(l, state, err), r.read : r, q, U64, state -> Parsed(r, state, err)]
	read = |{ left, right }, plan, index, state|
		if index < plan.left_count {
			{ value, rest } = left.read(plan.left, index, state)?
			Ok({ value: { left: value, right }, rest })
		} else {
			{ value, rest } = right.read(plan.right, index.minus_wrap(plan.left_count), state)?
			Ok({ value: { left, right: value }, rest })
		}

	complete : Both(l, r), Halves(p, q), encoding -> Try(Both(l, r), err)
		where [l.complete : l, p, encoding -> Try(l, err), r.complete : r, q, encoding -> Try(r, err)]
	complete = |{ left, right }, plan, encoding| Ok({ left: left.complete(plan.left, encoding)?, right: right.complete(plan.right, encoding)? })

	writer : Witness(Both(l, r), state, err), encoding, List(Str) -> Sized(Halves(p, q))
		where [l.writer : Witness(l, state, err), encoding, List(Str) -> Sized(p), r.writer : Witness(r, state, err), encoding, List(Str) -> Sized(q)]
	writer = |_, encoding, names| {
		L : l
		R : r
		left = L.writer(Witness, encoding, names)
		join(left, R.writer(Witness, encoding, names.drop_first(left.count)))
	}

	count_written : Both(l, r) -> U64 where [l.count_written : l -> U64, r.count_written : r -> U64]
	count_written = |{ left, right }| left.count_written().plus_wrap(right.count_written())

	write : Both(l, r), Halves(p, q), inside, entry -> Try(inside, err)
		where [l.write : l, p, inside, entry -> Try(inside, err), r.write : r, q, inside, entry -> Try(inside, err)]
	write = |{ left, right }, plan, inside, entry| right.write(plan.right, left.write(plan.left, inside, entry)?, entry)

	items_parser : encoding -> ItemsParser(Both(l, r), state, err)
		where [l.items_parser : encoding -> ItemsParser(l, state, err), r.items_parser : encoding -> ItemsParser(r, state, err)]
	items_parser = |encoding| {
		L : l
		R : r
		{ count, plan: { left, left_count, right } } = join(L.items_parser(encoding), R.items_parser(encoding))
		parse = |between, index, state| {
			first = left(between, index, state)?
			second = right(between, index + left_count, between(first.rest, index + left_count)?)?
			Ok({ value: Both.{ left: first.value, right: second.value }, rest: second.rest })
		}
		{ count, plan: parse }
	}

	items_encoder : encoding -> ItemsEncoder(Both(l, r), inside, state, err)
		where [l.items_encoder : encoding -> ItemsEncoder(l, inside, state, err), r.items_encoder : encoding -> ItemsEncoder(r, inside, state, err)]
	items_encoder = |encoding| {
		L : l
		R : r
		{ count, plan: { left, right, .. } } = join(L.items_encoder(encoding), R.items_encoder(encoding))
		{ count, plan: |both, inside, entry| right(both.right, left(both.left, inside, entry)?, entry) }
	}
}

NoParts := [NoParts].{
	unread : () -> NoParts
	unread = || NoParts

	reader : Witness(NoParts, state, err), encoding, List(Str) -> Sized({})
	reader = |_, _, _| { count: 0, plan: {} }

	read : NoParts, {}, U64, state -> Parsed(NoParts, state, err)
	read = |value, _, _, rest| Ok({ value, rest })

	complete : NoParts, {}, encoding -> Try(NoParts, err)
	complete = |nothing, _, _| Ok(nothing)

	writer : Witness(NoParts, state, err), encoding, List(Str) -> Sized({})
	writer = |_, _, _| { count: 0, plan: {} }

	count_written : NoParts -> U64
	count_written = |_| 0

	write : NoParts, {}, inside, entry -> Try(inside, err)
	write = |_, _, inside, _| Ok(inside)

	items_parser : encoding -> ItemsParser(NoParts, state, err)
	items_parser = |_| { count: 0, plan: |_, _, rest| Ok({ value: NoParts, rest }) }

	items_encoder : encoding -> ItemsEncoder(NoParts, inside, state, err)
	items_encoder = |_| { count: 0, plan: |_, inside, _| Ok(inside) }
}

# An element of a tuple, or a payload of a tag.
TupleItem(a) := { value : a }.{
	items_parser : encoding -> ItemsParser(TupleItem(a), state, err) where [a.Parses(encoding, state, err)]
	items_parser = |encoding| {
		T : a
		parse = Codec.then(T.parser_for(encoding), |value| TupleItem.{ value: value })
		{ count: 1, plan: |_, _, state| parse(state) }
	}

	items_encoder : encoding -> ItemsEncoder(TupleItem(a), inside, state, err) where [a.Encodes(encoding, state, err)]
	items_encoder = |encoding| {
		T : a
		write = T.encoder_for(encoding)
		{ count: 1, plan: |item, inside, entry| entry(inside, |state| write(item.value, state)) }
	}
}

# `a` is the type in which the field is stored, and `rule` is one of FieldRules.roc. It is `Absent` until it has been
# read. If it still is when the record is made, the field gets its default.
RecordField(a, rule) := [Absent, Present(a)].{
	unread : () -> RecordField(a, rule)
	unread = || Absent

	reader : Witness(RecordField(a, rule), state, err), encoding, List(Str) -> Sized({ name : Str, parse : Parser(a, state, err) })
		where [rule.parser : encoding -> Parser(a, state, err)]
	reader = |_, encoding, names| {
		Rule : rule
		{ count: 1, plan: { name: first_label(names), parse: Rule.parser(encoding) } }
	}

	read : RecordField(a, rule), { name : Str, parse : Parser(a, state, err) }, U64, state -> Parsed(RecordField(a, rule), state, err)
	read = |_, { parse, .. }, _, state| {
		{ value, rest } = parse(state)?
		Ok({ value: Present(value), rest })
	}

	complete : RecordField(a, rule), { name : Str, parse : parse }, encoding -> Try(RecordField(a, rule), err)
		where [rule.when_absent : encoding, Str -> Try(RecordField(a, rule), err)]
	complete = |field, plan, encoding| {
		Rule : rule
		match field {
			Absent => Rule.when_absent(encoding, plan.name)
			Present(_) => Ok(field)
		}
	}

	writer : Witness(RecordField(a, rule), state, err), encoding, List(Str) -> Sized({ name : Str, encode : Encoder(a, state, err) })
		where [rule.encoder : encoding -> Encoder(a, state, err)]
	writer = |_, encoding, names| {
		Rule : rule
		{ count: 1, plan: { name: first_label(names), encode: Rule.encoder(encoding) } }
	}

	count_written : RecordField(a, rule) -> U64 where [rule.is_written : a -> Bool]
	count_written = |field| {
		Rule : rule
		match field {
			Present(value) if Rule.is_written(value) => 1
			_ => 0
		}
	}

	write : RecordField(a, rule), { name : Str, encode : Encoder(a, state, err) }, inside, FieldWriter(inside, state, err) -> Try(inside, err)
		where [rule.is_written : a -> Bool]
	write = |field, { name, encode }, inside, entry| {
		Rule : rule
		match field {
			Present(value) if Rule.is_written(value) => entry(inside, name, |state| encode(value, state))
			_ => Ok(inside)
		}
	}
}

Either(l, r) := [Left(l), Right(r)].{
	variants_parser : encoding -> VariantsParser(Either(l, r), state, err)
		where [l.variants_parser : encoding -> VariantsParser(l, state, err), r.variants_parser : encoding -> VariantsParser(r, state, err)]
	variants_parser = |encoding| {
		L : l
		R : r
		{ count, plan: { left, left_count, right } } = join(L.variants_parser(encoding), R.variants_parser(encoding))
		parse = |index, steps, state|
			if index < left_count {
				{ value, rest } = left(index, steps, state)?
				Ok({ value: Either.Left(value), rest })
			} else {
				{ value, rest } = right(index - left_count, steps, state)?
				Ok({ value: Either.Right(value), rest })
			}
		{ count, plan: parse }
	}

	variants_encoder : encoding, List(Str) -> Sized(Encoder(Either(l, r), state, err))
		where [
			l.variants_encoder : encoding, List(Str) -> Sized(Encoder(l, state, err)),
			r.variants_encoder : encoding, List(Str) -> Sized(Encoder(r, state, err)),
		]
	variants_encoder = |encoding, tags| {
		L : l
		R : r
		first = L.variants_encoder(encoding, tags)
		{ count, plan: { left, right, .. } } = join(first, R.variants_encoder(encoding, tags.drop_first(first.count)))
		write = |either, state| match either {
			Either.Left(variant) => left(variant, state)
			Either.Right(variant) => right(variant, state)
		}
		{ count, plan: write }
	}

	bare_variants : () -> List(Either(l, r)) where [l.bare_variants : () -> List(l), r.bare_variants : () -> List(r)]
	bare_variants = || {
		L : l
		R : r
		L.bare_variants().map(|variant| Either.Left(variant)).concat(R.bare_variants().map(|variant| Either.Right(variant)))
	}

	namer : List(Str) -> Sized((Either(l, r) -> Str))
		where [l.namer : List(Str) -> Sized((l -> Str)), r.namer : List(Str) -> Sized((r -> Str))]
	namer = |tags| {
		L : l
		R : r
		first = L.namer(tags)
		{ count, plan: { left, right, .. } } = join(first, R.namer(tags.drop_first(first.count)))
		name_of = |either| match either {
			Either.Left(variant) => left(variant)
			Either.Right(variant) => right(variant)
		}
		{ count, plan: name_of }
	}
}

# A tag, with the tree of its payloads.
Variant(items) := { value : items }.{
	variants_parser : encoding -> VariantsParser(Variant(items), state, err)
		where [items.items_parser : encoding -> ItemsParser(items, state, err)]
	variants_parser = |encoding| {
		Items : items
		{ count, plan: parse } = Items.items_parser(encoding)
		payloads = |_, { start, next, finish }, state| {
			{ value, rest } = parse(|before, index| next(before, index, count), 0, start(state, count)?)?
			Ok({ value: Variant.{ value: value }, rest: finish(rest, count)? })
		}
		{ count: 1, plan: payloads }
	}

	variants_encoder : encoding, List(Str) -> Sized(Encoder(Variant(items), state, err))
		where [
			items.items_encoder : encoding -> ItemsEncoder(items, inside, state, err),
			encoding.encode_tag : state, Str, U64, Entries(inside, state, err) -> Try(state, err),
		]
	variants_encoder = |encoding, tags| {
		Items : items
		Format : encoding
		{ count, plan: write } = Items.items_encoder(encoding)
		tag = first_label(tags)
		{ count: 1, plan: |variant, state| Format.encode_tag(state, tag, count, |inside, entry| write(variant.value, inside, entry)) }
	}

	bare_variants : () -> List(Variant(NoParts))
	bare_variants = || [{ value: NoParts }]

	namer : List(Str) -> Sized((Variant(items) -> Str))
	namer = |tags| {
		tag = first_label(tags)
		{ count: 1, plan: |_| tag }
	}
}
