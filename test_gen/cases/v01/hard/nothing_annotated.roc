Stack(a) :: { items : List(a) }.{
	empty = || Stack.{ items: [] }
	push = |stack, item| Stack.{ items: stack.items.append(item) }
	pop = |stack| match stack.items {
		[] => Err(Empty)
		[.. as rest, last] => Ok((Stack.{ items: rest }, last))
	}
	len = |Stack.{ items }| items.len()
}

limit = 10
table = (1..=limit).iter().map(|n| (n, n * n)).collect()
lookup : U64 -> Try(U64, [KeyNotFound])
lookup = |k| Dict.get(table, k)

mean = |xs| xs.sum() / xs.len().to_f64()
words = |text| text.split_on(" ").keep_if(|w| !w.is_empty()).map(|w| w.with_ascii_lowercased())
count_words = |text| {
	var $d = Dict.empty()
	for w in words(text) {
		$d = $d.insert(w, ($d.get(w) ?? 0) + 1)
	}
	$d.to_list()
}
fib = |n| if n < 2 n else fib(n - 1) + fib(n - 2)
gcd = |a, b| if b == 0 a else gcd(b, a % b)
compose = |f, g| |x| g(f(x))
greet = |{ name, age }| "${name} is ${age.to_str()}"
people = [{ name: "a", age: 3 }, { name: "b", age: 40 }]
oldest = |ps| ps.fold(0, |best, p| best.max(p.age))
transpose = |rows| {
	width = rows.first().map_ok(|r| r.len()) ?? 0
	(0..<width).iter().map(|c| rows.keep_oks(|r| r.get(c))).collect()
}
swap_pair = |p| (p.1, p.0)
apply_all = |fs, x| fs.map(|f| f(x))
parse_all = |xs| xs.map_try(|s| I64.from_str(s))
tokens = |s| {
	var $out = []
	var $cur = ""
	for b in s.to_utf8() {
		match b {
			' ' | '\t' => {
				if !$cur.is_empty() { $out = $out.append(Word($cur)) }
				$cur = ""
			}
			'0' => { $out = $out.append(Zero) }
			_ => { $cur = $cur.concat(Str.from_utf8_lossy([b])) }
		}
	}
	$out
}
expect Stack.empty().push(1).push(2).len() == 2
expect match Stack.empty().push("a").pop() { Ok((s, x)) => x == "a" and s.len() == 0, Err(_) => False }
expect lookup(3) == Ok(9)
expect mean([1.0, 2.0]) == 1.5
expect count_words("a B b  c") == [("a", 1), ("b", 2), ("c", 1)]
expect fib(10) == 55 and fib(10.U8) == 55
expect gcd(12, 18) == 6
expect compose(|x| x + 1, |x| x.to_str())(1.U8) == "2"
expect people.map(greet) == ["a is 3.0", "b is 40.0"]
expect oldest(people) == 40
expect transpose([[1, 2], [3, 4]]) == [[1, 3], [2, 4]]
expect swap_pair((1, "a")) == ("a", 1)
expect apply_all([|x| x + 1, |x| x * 2], 5) == [6, 10]
expect parse_all(["1", "x"]) == Err(BadNumStr)
expect tokens("ab 0c d") == [Word("ab"), Zero, Word("c")]
expect [] == [].map(|x| x)
expect [3, 1, 2].sort() == [1, 2, 3]
expect [].sort() == []
expect 2.pow(10).is_even()
expect { k = 2  1.shl_wrap(k).to_str() == "4" and k.to_str() == "2" }
expect Set.from_list([(1, "a"), (1, "a")]).len() == 1
expect Dict.single(1.5.F64, 1).get(1.5) == Ok(1)
expect [Ok(1), Err("x")].keep_oks(|r| r) == [1]
expect ["b", "aa"].sort_by(|s| s.count_utf8_bytes()).first() == Ok("b")
expect Str.inspect({ a: [Some(1.5)], b: Dict.single("k", Box.box({})) , f: |x| x }) == "{ a: [Some(1.5)], b: Dict.from_list([(\"k\", Box({}))]), f: <function> }"
expect { x = if 1 < 2 Ok(1) else Err(No)  x ?? 0 } == 1
expect 1.to(4).fold(0, |a, b| a + b) == 10
expect "a,b".split_on(",").map(|s| "${s}!") == ["a!", "b!"]
expect (0..<3).iter().with_index().map(|(i, x)| i.to_str().concat(x.to_str())).collect() == ["00.0", "11.0", "22.0"]
