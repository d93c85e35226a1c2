## The methods of structural types, and what generated code calls.
Derived :: [].{
	is_eq : a, a -> Bool
	is_eq = |a, b| Classic.Bool.is_eq(a, b)

	to_hash : a, Hasher -> Hasher
	to_hash = |value, Hasher.(hasher)| Hasher.(Classic.Hash.hash(hasher, value))

	## Adding zero makes `-0.0`, which equals `0.0`, the same bits. All NaNs hash alike too.
	hash_float : Classic.Hash.TableHasher, Classic.Frac(a) -> Classic.Hash.TableHasher
	hash_float = |hasher, number| Classic.Hash.add_u64(hasher, Classic.Num.#f64CanonicalBits(Classic.Num.to_f64(number) + 0))

	## Makes a `from_interpolation` of one that takes the first piece, and then each value with the piece after it.
	in_two_stages : (Str, Iter((item, Str)) -> t), List(Str) -> Try((List(item) -> t), [InvalidInterpolation(Str)])
	in_two_stages = |at_once, pieces| Ok(
		|values| at_once(pieces.first() ?? "", values.map2(pieces.drop_first(1), |value, piece| (value, piece)).iter()),
	)

	## Appends the text in quotes.
	inspect_str : Str, Str -> Str
	inspect_str = |out, text| {
		escaped = Classic.Str.replace_each(Classic.Str.replace_each(text, "\\", "\\\\"), "\"", "\\\"")
		out.concat("\"").concat(escaped).concat("\"")
	}
}
