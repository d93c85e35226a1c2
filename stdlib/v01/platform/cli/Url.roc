import UrlText

## A checked and normalised http or https URL. A string literal can have this type.
Url :: { is_secure : Bool, host : Str, port : [None, Some(U16)], path : Str, query : [None, Some(Str)], fragment : [None, Some(Str)] }.{
	ParseErr : [
		CredentialsNotAllowed,
		EmptyHost,
		InternationalHostUnsupported,
		InvalidCharacter(U8),
		InvalidHost(Str),
		InvalidIpv4(Str),
		InvalidIpv6(Str),
		InvalidPercentEncoding(U64),
		InvalidPort(Str),
		MissingAuthority,
		MissingScheme,
		PortOutOfRange(U64),
		UnsupportedScheme(Str),
	]

	is_eq : _

	to_hash : _

	## Lowers the scheme and the host, drops a default port, resolves `.` and `..`, and encodes bytes over 127.
	parse : Str -> Try(Url, ParseErr)
	parse = |text| {
		(name, rest) = split_scheme(text)?
		if name != "http" and name != "https" {
			return Err(UnsupportedScheme(name))
		}
		if !rest.starts_with("//") {
			return Err(MissingAuthority)
		}
		parts = split_reference(rest.drop_prefix("//"))
		(authority, _) = cut(parts.path, "/")
		if authority.contains("@") {
			return Err(CredentialsNotAllowed)
		}
		(written_host, written_port) = match authority.split_last(":") {
			Ok({ before, after }) if !after.contains("]") => (before, Some(after))
			_ => (authority, None)
		}
		is_secure = name == "https"
		base = Url.{
			is_secure,
			host: UrlText.host(written_host)?,
			port: to_port(written_port, if is_secure 443 else 80)?,
			path: "/",
			query: None,
			fragment: None,
		}
		with_parts(base, { ..parts, path: parts.path.drop_prefix(authority) })
	}

	## The whole URL. Its path is at least "/".
	to_str : Url -> Str
	to_str = |url| {
		shown_host = if url.host.contains(":") "[${url.host}]" else url.host
		shown_port = match url.port {
			Some(number) => ":${number.to_str()}"
			None => ""
		}
		start = if url.is_secure "https" else "http"
		"${start}://${shown_host}${shown_port}${url.path}${marked("?", url.query)}${marked("#", url.fragment)}"
	}

	to_inspect : Url -> Str
	to_inspect = |value| "Url(${Str.inspect(to_str(value))})"

	from_quote : Str -> Try(Url, [BadQuotedBytes(Str)])
	from_quote = |text| parse(text).map_err(|error| BadQuotedBytes("This is not a valid Url: ${Str.inspect(error)}."))

	parser_for : encoding -> (state -> Try({ value : Url, rest : state }, err))
		where [encoding.parse_str : encoding, state -> Try({ value : Str, rest : state }, err), encoding.invalid_value : encoding, state -> err]
	parser_for = |encoding| |state| match encoding.parse_str(state) {
		Ok({ value: text, rest }) => parse(text).map_both(|value| { value, rest }, |_| encoding.invalid_value(state))
		Err(error) => Err(error)
	}

	encoder_for : encoding -> (Url, state -> Try(state, err)) where [encoding.encode_str : Str, state -> Try(state, err)]
	encoder_for = |_| {
		Format : encoding
		|value, state| Format.encode_str(to_str(value), state)
	}

	## Whether it is http or https.
	scheme : Url -> [Http, Https]
	scheme = |url| if url.is_secure Https else Http

	## The host, with no brackets.
	host : Url -> Str
	host = |url| url.host

	## `None` for the scheme's default.
	port : Url -> [None, Some(U16)]
	port = |url| url.port

	## The path, still encoded.
	path : Url -> Str
	path = |url| url.path

	## Still encoded, and without its `?`.
	query : Url -> [None, Some(Str)]
	query = |url| url.query

	## Still encoded, and without its `#`.
	fragment : Url -> [None, Some(Str)]
	fragment = |url| url.fragment

	## Replaces the query with one that is encoded already.
	with_query : Url, [None, Some(Str)] -> Try(Url, ParseErr)
	with_query = |url, given| Ok({ ..url, query: checked_part(given)? })

	## Replaces the fragment with one that is encoded already.
	with_fragment : Url, [None, Some(Str)] -> Try(Url, ParseErr)
	with_fragment = |url, given| Ok({ ..url, fragment: checked_part(given)? })

	## Removes the fragment.
	without_fragment : Url -> Url
	without_fragment = |url| { ..url, fragment: None }

	## What a reference means in a page at this URL. One that starts with "//" is refused.
	resolve : Url, Str -> Try(Url, ParseErr)
	resolve = |base, reference| {
		parts = split_reference(reference)
		folder = base.path.split_last("/").map_ok(|pieces| pieces.before) ?? ""
		if split_scheme(reference).is_ok() or reference.starts_with("//") parse(reference)
		else if parts.path.is_empty() with_parts(base, { ..parts, path: base.path, query: if parts.query == None base.query else parts.query })
		else if parts.path.starts_with("/") with_parts(base, parts)
		else with_parts(base, { ..parts, path: "${folder}/${parts.path}" })
	}

	## Adds segments to the path. It encodes each, `/` too, and leaves out `.` and `..`, which no encoding makes names.
	append_path_segments : Url, List(Str) -> Url
	append_path_segments = |url, segments| match segments.drop_if(|segment| segment == "." or segment == "..") {
		[] => url
		names => { ..url, path: "${url.path.drop_suffix("/")}/${Str.join_with(names.map(UrlText.encoded), "/")}" }
	}

	## Adds a name and a value to the query, encoded as in a form.
	append_query_param : Url, Str, Str -> Url
	append_query_param = |url, name, value| {
		pair = "${UrlText.encoded(name)}=${UrlText.encoded(value)}".replace_each("%20", "+")
		match url.query {
			None | Some("") => { ..url, query: Some(pair) }
			Some(before) => { ..url, query: Some("${before}&${pair}") }
		}
	}

	## The names and values of the query, decoded and in order.
	query_pairs : Url -> List((Str, Str))
	query_pairs = |url| marked("", url.query).split_on("&").drop_if(Str.is_empty).map(|pair| {
		(name, value) = cut(pair, "=")
		(UrlText.decoded(name), UrlText.decoded(marked("", value)))
	})
}

Parts : { path : Str, query : [None, Some(Str)], fragment : [None, Some(Str)] }

marked : Str, [None, Some(Str)] -> Str
marked = |mark, part| match part {
	Some(text) => "${mark}${text}"
	None => ""
}

cut : Str, Str -> (Str, [None, Some(Str)])
cut = |text, mark| match text.split_first(mark) {
	Ok({ before, after }) => (before, Some(after))
	Err(NotFound) => (text, None)
}

split_scheme : Str -> Try((Str, Str), [MissingScheme])
split_scheme = |text| match cut(text, ":") {
	(name, Some(rest)) if !name.is_empty() and !name.to_utf8().any(|byte| ['/', '?', '#'].contains(byte)) =>
		Ok((name.with_ascii_lowercased(), rest))
	_ => Err(MissingScheme)
}

split_reference : Str -> Parts
split_reference = |text| {
	(rest, fragment) = cut(text, "#")
	(path, query) = cut(rest, "?")
	{ path, query, fragment }
}

with_parts : Url, Parts -> Try(Url, Url.ParseErr)
with_parts = |url, parts| Ok({
	..url,
	path: UrlText.without_dots(UrlText.checked(parts.path, [])?),
	query: checked_part(parts.query)?,
	fragment: checked_part(parts.fragment)?,
})

checked_part : [None, Some(Str)] -> Try([None, Some(Str)], [InvalidCharacter(U8), InvalidPercentEncoding(U64)])
checked_part = |part| match part {
	Some(text) => Ok(Some(UrlText.checked(text, ['#'])?))
	None => Ok(None)
}

to_port : [None, Some(Str)], U16 -> Try([None, Some(U16)], [InvalidPort(Str), PortOutOfRange(U64)])
to_port = |written, default| match written {
	None => Ok(None)
	Some(text) => match U64.from_str(text) {
		Ok(number) if UrlText.is_number(text) => {
			port = number.to_u16_try().map_err(|_| PortOutOfRange(number))?
			Ok(if port == default None else Some(port))
		}
		_ => Err(InvalidPort(text))
	}
}
