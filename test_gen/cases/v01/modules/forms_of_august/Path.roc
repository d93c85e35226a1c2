Path := [Text(Str)].{
	from_interpolation : Str, Iter((U8, Str)) -> Path
	from_interpolation = |first, rest| Text(rest.fold(first, |text, (n, piece)| "${text}<${n.to_str()}>${piece}"))

	show : Path -> Str
	show = |Text(text)| text
}
