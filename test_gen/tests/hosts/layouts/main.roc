app [Model, program] { pf: platform "platform/main.roc" }

import pf.Host

Links := [Last, More(List(Links))]

Model : { counts : List(U64), names : Dict(U64, Str), links : Links, label : U64 -> Str }

program = { tour!, init, step, read, greeter }

show! = |value| Host.say!(Str.inspect(value))

long = "a text that is too long to be kept inline"

tour! : () => {}
tour! = || {
	show!(Host.narrow!(-3, 200, -300, True, C))
	show!(Host.crowd!(1, 2, 3, 4, 5, (6, 7), -36893488147419103232, 8))
	show!(Host.floats!(1, 2, 3, 4, 5, 6, 7, (8.5, 9.5), 0.25, { n: 3, x: 1.5 }))
	for sent in [Real(2.5), Whole(-4), Nothing] {
		show!(Host.either!(sent))
	}
	show!(Host.lanes!(U8x16.splat(3), 1.5).to_list())
	show!(Host.mixed!({}, { id: 1, body: long, done: True, wide: -2, half: 3 }))
	packed = Host.packed!({ a: 70000, b: 2 })
	show!((packed.a, packed.b))
	show!(to_list(Host.chain!(Link(1, Link(2, End)))))
	show!(Host.tree!(Node({ left: Leaf("ab"), right: Node({ left: Leaf(long), right: Leaf("") }) })))
	show!(Host.words!(["short", long], [{}, {}]))
	show!(Host.words!([], []))
	show!(Box.unbox(Host.named!(Box.box({ name: long, age: 41 }))))

	# The host keeps the first box, so this update must not be seen through it.
	first = Box.box([Host.allocations!().min(1), 2])
	_ = Host.keep!(first)
	changed = Box.unbox(first).set(0, 9) ?? []
	show!((changed, Box.unbox(Host.keep!(Box.box([0.U64])))))

	suffix = long.concat("!")
	add = Box.unbox(Host.apply!(Box.box(|text, count| text.repeat(count.to_u64()).concat(suffix))))
	show!((add(1), add(2)))
	show!((F64.sin(Host.allocations!().min(0).to_f64()), (1.5.Dec / 7), 340282366920938463463374607431768211455.U128 // 3))
}

to_list : Host.Chain -> List(U64)
to_list = |chain| match chain {
	End => []
	Link(first, rest) => to_list(rest).prepend(first)
}

init : U64 -> Model
init = |size| {
	var $links = Last
	for _ in 0..<size {
		$links = More([$links])
	}
	prefix = long.concat(" ${size.to_str()}")
	{ counts: List.repeat(0, size), names: Dict.single(0, prefix), links: $links, label: |n| "${prefix}/${n.to_str()}" }
}

step : Model -> Model
step = |model| { ..model, counts: model.counts.update(0, |count| count + 1) ?? [] }

# The threads race to compute this.
table : List(Str)
table = [1.U8, 2, 3].map(|n| long.concat(n.to_str()))

read : Model, U64 -> Str
read = |model, index| {
	name = (model.names.get(0) ?? "").drop_prefix("a ")
	parts = [(model.label)(model.counts.first() ?? 0), table.get(index % 3) ?? "", long].append(name)
	Str.join_with(parts.keep_if(|part| !part.is_empty()), "|")
}

greeter : Str -> (Str -> Str)
greeter = |greeting| |name| "${greeting}, ${name}"
