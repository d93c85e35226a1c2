# Renders Markdown as HTML, with patterns over strings.

next_seed : U64 -> U64
next_seed = |seed| seed * 48_271 % 2_147_483_647

mix : U64, U64 -> U64
mix = |hash, value| hash.times_wrap(1_000_003).plus_wrap(value)

generate : U64, U64, (U64 -> a) -> List(a)
generate = |count, first_seed, make| {
	var $items = List.with_capacity(count)
	var $seed = first_seed
	for _ in 0..<count {
		$seed = next_seed($seed)
		$items = $items.append(make($seed))
	}
	$items
}

Block : [Heading(U8, Str), Bullets(List(Str)), Quote(Str), Paragraph(List(Str))]

parse_block : Str -> Block
parse_block = |text|
	match text {
		"# ${title}" => Heading(1, title)
		"## ${title}" => Heading(2, title)
		"> ${quoted}" => Quote(quoted)
		_ if text.starts_with("- ") => Bullets(text.split_on("\n").map(|line| line.drop_prefix("- ")))
		_ => Paragraph(text.split_on("\n").map(Str.trim))
	}

escape : Str -> Str
escape = |text| text.replace_each("&", "&amp;").replace_each("<", "&lt;").replace_each(">", "&gt;")

## Puts a tag around every second piece between the markers.
wrap_spans : Str, Str, Str -> Str
wrap_spans = |text, marker, tag| {
	var $html = ""
	for (index, piece) in text.split_on(marker).iter().with_index() {
		$html = $html.concat(if index.is_odd() "<${tag}>${piece}</${tag}>" else piece)
	}
	$html
}

render_links : Str -> Str
render_links = |text| {
	var $html = ""
	var $rest = text
	while True {
		match $rest {
			"${before}[${label}](${url})${after}" => {
				$html = $html.concat("${before}<a href=\"${url}\">${label}</a>")
				$rest = after
			}
			_ => break
		}
	}
	$html.concat($rest)
}

render_inline : Str -> Str
render_inline = |text| escape(text) |> wrap_spans("`", "code") |> wrap_spans("**", "strong") |> wrap_spans("_", "em") |> render_links

render_block : Block -> Str
render_block = |block|
	match block {
		Heading(level, title) => {
			anchor = title.with_ascii_lowercased().replace_each(" ", "-")
			"<h${level.to_str()} id=\"${anchor}\">${render_inline(title)}</h${level.to_str()}>"
		}
		Bullets(items) => "<ul>\n${Str.join_with(items.map(|item| "<li>${render_inline(item)}</li>"), "\n")}\n</ul>"
		Quote(text) => "<blockquote>${render_inline(text)}</blockquote>"
		Paragraph(lines) => "<p>${render_inline(Str.join_with(lines, " "))}</p>"
	}

to_html : Str -> Str
to_html = |source| Str.join_with(source.split_on("\n\n").map(parse_block).map(render_block), "\n")

random_word : U64 -> Str
random_word = |roll|
	match roll % 30 {
		0 => "**very important**"
		1 => "_perhaps_"
		2 => "`a < b && c`"
		3 => "[page ${(roll % 97).to_str()}](https://example.com/docs)"
		_ => Str.from_utf8_lossy(generate(2 + roll % 7, roll + 1, |r| 'a' + (r % 26).to_u8_wrap()))
	}

random_block : U64 -> Str
random_block = |roll| {
	line = |seed| Str.join_with(generate(10, seed + 1, random_word), " ")
	match roll % 8 {
		0 => "# Chapter ${(roll % 100).to_str()}"
		1 => "## Notes On Part ${(roll % 100).to_str()}"
		2 => "> ${line(roll)}"
		3 | 4 => Str.join_with(generate(4, roll + 1, |r| "- ${line(r)}"), "\n")
		_ => Str.join_with(generate(5, roll + 1, line), "\n")
	}
}

main! : List(Str) => Try({}, _)
main! = |args| {
	rounds = U64.from_str(args.first()?)?
	body = Str.join_with(generate(1000, 42, random_block), "\n\n")
	var $hash = 0
	for round in 0..<rounds {
		html = to_html("# Edition ${round.to_str()}\n\n${body}")
		$hash = html.iter_utf8().fold($hash, |hash, byte| mix(hash, byte.to_u64()))
	}
	echo!("checksum ${$hash.to_str()}\n")
	Ok({})
}
