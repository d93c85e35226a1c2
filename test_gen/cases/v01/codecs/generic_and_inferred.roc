Wrap(a) := { item : a, more : List(a) ?? [] }.{
	parser_for : _
	encoder_for : _
}

Flag := Bool.{
	parser_for : _
	encoder_for : _
}

Pt := (U8, U8).{
	parser_for : _
	encoder_for : _
}

Empty := {}.{
	parser_for : _
	encoder_for : _
}

boxed : a -> Str where [a.Json.Encodable([])]
boxed = |x| Json.to_str({ x, y: [x] })
inferred = |x| Json.to_str((x, Wrap.{ item: x }))
same : Str -> Try(a, [InvalidJson(Str)]) where [a.Json.Parseable([InvalidJson(Str)])]
same = |t| Json.parse(t).map_ok(|{ v }| v)
age = |t| Ok(Json.parse(t)?.age + 1.U8)
w : Str -> Try(Wrap(Flag), _)
w = |t| Json.parse(t)
p : Str -> Try((Pt, Empty, Box(Set(Str))), _)
p = |t| Json.parse(t)
h : Str -> Try({ a : Try(U8, _), b : Try(U8, [Missing, Other]) }, _)
h = |t| Json.parse(t)

expect boxed("a") == "{\"x\":\"a\",\"y\":[\"a\"]}"
expect inferred(1.U8) == "[1,{\"item\":1,\"more\":[]}]"
expect same("{\"v\":[1]}") == Ok([1.U8])
expect age("{\"age\":1}") == Ok(2)
expect w("{\"item\":true}").map_ok(Json.to_str) == Ok("{\"item\":true,\"more\":[]}")
expect p("[[1,2],{},[\"a\",\"a\"]]").map_ok(Json.to_str) == Ok("[[1,2],{},[\"a\"]]")
expect h("{}") == Ok({ a: Err(Missing), b: Err(Missing) })
expect Json.to_str({ a: 1, b: "x", c: [], d: Red, e: Bool.True }) == "{\"a\":1.0,\"b\":\"x\",\"c\":[],\"d\":\"Red\",\"e\":true}"
expect Json.to_str([True, False]) == "[true,false]"
expect Json.to_str(Dict.single(Red, 1.U8)) == "{\"Red\":1}"
expect Json.to_str(Dict.single("a", [Ok(1.U8), Err("x")])) == "{\"a\":[{\"Ok\":1},{\"Err\":\"x\"}]}"

# A union with just the tags of a `Bool` is written as one, so this format need not know tags.
Bits := [Bits].{
	encode_bool = |bit, out| Ok(Str.concat(out, if bit "1" else "0"))
}

bit : a -> Try(Str, []) where [a.encoder_for : Bits -> (a, Str -> Try(Str, []))]
bit = |value| {
	T : a
	T.encoder_for(Bits.Bits)(value, "")
}

expect [False, True].map(bit) == [Ok("0"), Ok("1")]
expect Json.to_str(Dict.from_list([(True, 1.U8), (False, 0)])) == "{\"true\":1,\"false\":0}"
