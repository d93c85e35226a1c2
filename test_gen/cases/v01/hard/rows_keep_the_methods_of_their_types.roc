Word := { text : Str }.{
	is_eq : Word, Word -> Bool
	is_eq = |a, b| a.text.caseless_ascii_equals(b.text)

	to_hash : Word, Hasher -> Hasher
	to_hash = |word, hasher| word.text.with_ascii_lowercased().to_hash(hasher)

	to_inspect : Word -> Str
	to_inspect = |word| "<${word.text}>"

	size : Word -> U64
	size = |word| word.text.count_utf8_bytes()
}

same_words : List(Word), List(Word) -> Bool
same_words = |a, b| a == b

records : Str -> List({ text : Str })
records = |text| [{ text, }]

# One use as a nominal type does not change what the annotation means at another.
expect same_words(records("a"), records("A"))
expect records("a") != records("A")

# Reading a field makes the parameter a record, but its argument is still a `Word`.
set_of = |word| if word.text == "" Set.empty() else Set.single(word)

shown = |word| if word.text == "" "" else Str.inspect(word)

is_among = |word, words| word.text != "" and words.contains(word)

expect set_of(Word.{ text: "ABC" }).contains({ text: "abc" })
expect shown(Word.{ text: "a" }) == "<a>"
expect shown({ text: "a" }) == "{ text: \"a\" }"
expect is_among(Word.{ text: "a" }, [{ text: "A" }])

Ruler := [Ruler].{
	measure = |_, thing| thing.size()

	sample : Ruler -> Word
	sample = |_| { text: "four" }

	triple = |_| (1.U8, "a", [2.I8])

	second = |_, tuple| tuple.1
}

of_parameter = |ruler, word| {
	paired = |other| (other, ruler.measure(word))
	paired(word.text)
}

of_method_result = |ruler| {
	word = ruler.sample()
	(word.text, ruler.measure(word))
}

of_own_result = |ruler, text| {
	word = { text, }
	(word, ruler.measure(word))
}

of_hole : _, _ -> (Str, U64)
of_hole = |ruler, word| (word.text, ruler.measure(word))

expect of_hole(Ruler.Ruler, Word.{ text: "a" }) == ("a", 1)
expect of_parameter(Ruler.Ruler, Word.{ text: "ab" }) == ("ab", 2)
expect of_method_result(Ruler.Ruler) == ("four", 4)
expect of_own_result(Ruler.Ruler, "abc") == (Word.{ text: "ABC" }, 3)

# Tuples of which only methods know the other elements.
first_and_all = |ruler| {
	tuple = ruler.triple()
	Str.inspect((tuple.0, tuple))
}

first_and_second = |ruler, tuple| Str.inspect((tuple.0, ruler.second(tuple)))

expect first_and_all(Ruler.Ruler) == "(1, (1, \"a\", [2]))"
expect first_and_second(Ruler.Ruler, (1.U8, "a")) == "(1, \"a\")"

Maybe(a) := [No, Yes(a)].{
	map : Maybe(a), U8 -> U8
	map = |_, n| n
}

derived_map = |maybe| match maybe {
	No => No
	Yes(_) => maybe.map(|n| n + 1)
}

expect derived_map(Maybe.Yes(1.U8)) == Yes(2)

# A row that an annotation spells out stays one, so a method can hand its work to such a function.
as_record : { item : a } -> Str
as_record = |record| Str.inspect(record)

Holder(a) := { item : a }.{
	to_inspect : Holder(a) -> Str
	to_inspect = |holder| "Holder${as_record(holder)}"
}

expect Str.inspect(Holder.{ item: 1.U8 }) == "Holder{ item: 1 }"
