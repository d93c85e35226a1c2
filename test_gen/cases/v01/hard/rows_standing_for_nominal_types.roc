Pair(a) := { left : a, right : a }.{
	swap : Pair(a) -> Pair(a)
	swap = |pair| { left: pair.right, right: pair.left }
}

plain : List({ left : U8, right : U8 })
plain = [{ left: 1, right: 2 }]

results : U8 -> List([Err(Str), Ok(U8)])
results = |n| [Ok(n), Err("no")]

flags : List([False, True])
flags = [True, False]

Switch := Bool.{
	is_on : Switch -> Bool
	is_on = |Switch.(on)| on
}

without_x = |{ x: _, ..others }| others

expect plain.map(Pair.swap).map(|pair| pair.left) == [2]
expect results(3).map(Try.is_ok) == [True, False]
expect flags.count_if(|flag| flag) == 1 and flags.map(|flag| !flag) == [False, True]
expect Switch.(True).is_on() and !Switch.(1.U8 > 2).is_on()
expect without_x({ x: 1.U8, y: "y", z: 2.U8 }) == { y: "y", z: 2 }
expect Str.inspect([True, 1.U8 == 2]) == "[True, False]" and Str.inspect(True) == "True"

Style := { width : U8 ?? 1, label ?: Str }

styles : Dict(Str, Style)
styles = Dict.single("plain", {})

expect styles.get("plain").map_ok(|style| style.width) == Ok(1)
