## Puts numbered parameters between the pieces of an interpolated query.
SqlText :: [].{
	## The error is for a hole that SQLite would not see as a parameter, and for a `?` that no hole would fill.
	with_parameters : List(Str) -> Try(Str, [InvalidInterpolation(Str)])
	with_parameters = |pieces| {
		var $sql = ""
		var $holes = 0.U64
		for piece in pieces {
			bytes = piece.to_utf8()
			is_last = $holes + 1 == pieces.len()
			match scan(bytes) {
				Marker => return Err(InvalidInterpolation("A query with interpolation cannot also have a `?`."))
				Inside(what) if !is_last => return Err(InvalidInterpolation("A value cannot go inside ${what}. It is bound as a whole, so it needs no quotes."))
				_ => {}
			}
			# A digit would become part of the parameter's number.
			gap = if bytes.first().map_ok(|byte| byte >= '0' and byte <= '9') ?? False " " else ""
			$sql = if $holes == 0 piece else "${$sql}?${$holes.to_str()}${gap}${piece}"
			$holes = $holes + 1
		}
		Ok($sql)
	}
}

## Where the text ends, unless a `?` comes first. A doubled quote reads as the end of one text and the start of the next.
scan : List(U8) -> [Code, Marker, Inside(Str)]
scan = |bytes| {
	(rest, end, what) = match bytes {
		[] => return Code
		['?', ..] => return Marker
		['-', '-', .. as after] => (after, ['\n'], "an SQL comment")
		['/', '*', .. as after] => (after, ['*', '/'], "an SQL comment")
		['[', .. as after] => (after, [']'], "SQL brackets")
		[quote, .. as after] if ['\'', '"', '`'].contains(quote) => (after, [quote], "SQL quotes")
		[_, .. as after] => return scan(after)
	}
	match skip_past(rest, end) {
		Ok(after) => scan(after)
		Err(NotFound) => Inside(what)
	}
}

skip_past : List(U8), List(U8) -> Try(List(U8), [NotFound])
skip_past = |bytes, end|
	if bytes.starts_with(end) Ok(bytes.drop_first(end.len()))
	else if bytes.is_empty() Err(NotFound)
	else skip_past(bytes.drop_first(1), end)
