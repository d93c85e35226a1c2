import Env
import OsStr

## A language tag, such as "en-GB", spelled as it was given. A string literal can have this type.
Locale :: { tag : Str }.{
	ParseErr : [Empty, EmptySubtag, InvalidCharacter, InvalidLanguage, MissingExtensionValue, SubtagTooLong]

	## Checks the shape of the tag, against no registry.
	parse : Str -> Try(Locale, ParseErr)
	parse = |tag| {
		subtags = tag.with_ascii_lowercased().to_utf8().split_on('-')
		language = subtags.first() ?? []
		if tag.is_empty() Err(Empty)
		else if subtags.any(List.is_empty) Err(EmptySubtag)
		else if !subtags.join().all(|byte| is_letter(byte) or (byte >= '0' and byte <= '9')) Err(InvalidCharacter)
		else if subtags.any(|subtag| subtag.len() > 8) Err(SubtagTooLong)
		else if !language.all(is_letter) or (language.len() == 1 and language != ['x'] and language != ['i']) Err(InvalidLanguage)
		else if lacks_value(subtags) Err(MissingExtensionValue)
		else Ok(Locale.{ tag })
	}

	## The tag.
	to_str : Locale -> Str
	to_str = |locale| locale.tag

	## Ignores ASCII case.
	is_eq : Locale, Locale -> Bool
	is_eq = |left, right| left.tag.caseless_ascii_equals(right.tag)

	to_hash : Locale, Hasher -> Hasher
	to_hash = |locale, hasher| locale.tag.with_ascii_lowercased().to_hash(hasher)

	to_inspect : Locale -> Str
	to_inspect = |value| "Locale(${Str.inspect(to_str(value))})"

	from_quote : Str -> Try(Locale, [BadQuotedBytes(Str)])
	from_quote = |text| parse(text).map_err(|error| BadQuotedBytes("This is not a valid Locale: ${Str.inspect(error)}."))

	parser_for : encoding -> (state -> Try({ value : Locale, rest : state }, err))
		where [encoding.parse_str : encoding, state -> Try({ value : Str, rest : state }, err), encoding.invalid_value : encoding, state -> err]
	parser_for = |encoding| |state| match encoding.parse_str(state) {
		Ok({ value: text, rest }) => parse(text).map_both(|value| { value, rest }, |_| encoding.invalid_value(state))
		Err(error) => Err(error)
	}

	encoder_for : encoding -> (Locale, state -> Try(state, err)) where [encoding.encode_str : Str, state -> Try(state, err)]
	encoder_for = |_| {
		Format : encoding
		|value, state| Format.encode_str(to_str(value), state)
	}

	## The user's most preferred language.
	get! : () => Try(Locale, [NotAvailable])
	get! = || all!().first().map_err(|_| NotAvailable)

	## The user's languages, most preferred first.
	all! : () => List(Locale)
	all! = || setting!("LANGUAGE").split_on(":")
		.concat([setting!("LC_ALL"), setting!("LC_MESSAGES"), setting!("LANG")])
		.keep_oks(|posix| parse(up_to(up_to(posix, "."), "@").replace_each("_", "-")))
		.fold([], |found, locale| if found.contains(locale) or locale.tag == "POSIX" found else found.append(locale))
}

is_letter : U8 -> Bool
is_letter = |byte| byte >= 'a' and byte <= 'z'

## A subtag of one character opens an extension, which needs a longer one after it. Anything may follow `x`.
lacks_value : List(List(U8)) -> Bool
lacks_value = |subtags| match subtags {
	[] | [['x'], _, ..] => False
	[[_]] | [[_], [_], ..] => True
	[_, .. as rest] => lacks_value(rest)
}

setting! : OsStr => Str
setting! = |name| Env.var_str!(name) ?? ""

up_to : Str, Str -> Str
up_to = |text, separator| text.split_first(separator).map_ok(|parts| parts.before) ?? text
