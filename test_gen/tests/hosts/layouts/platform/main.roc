platform "layouts"
	requires {
		[Model : model] for program : {
			tour! : () => {},
			init : U64 -> model,
			step : model -> model,
			read : model, U64 -> Str,
			greeter : Str -> (Str -> Str),
		}
	}
	exposes [Host]
	packages {}
	provides {
		"tour": tour_for_host!,
		"init": init_for_host,
		"step": step_for_host,
		"read_model": read_for_host,
		"greeter": greeter_for_host,
		"spread": spread,
		"settings": settings,
		"roc_free": divide,
	}
	hosted {
		"say": Host.say!,
		"allocations": Host.allocations!,
		"narrow": Host.narrow!,
		"crowd": Host.crowd!,
		"floats": Host.floats!,
		"either": Host.either!,
		"lanes": Host.lanes!,
		"mixed": Host.mixed!,
		"packed": Host.packed!,
		"chain": Host.chain!,
		"tree": Host.tree!,
		"words": Host.words!,
		"named": Host.named!,
		"roc_allocate": Host.keep!,
		"apply": Host.apply!,
		"never_called": Host.never_called!,
	}
	targets: {}

tour_for_host! : () => {}
tour_for_host! = || (program.tour!)()

init_for_host : U64 -> Box(Model)
init_for_host = |size| Box.box((program.init)(size))

step_for_host : Box(Model) -> Box(Model)
step_for_host = |boxed| Box.box((program.step)(Box.unbox(boxed)))

read_for_host : Box(Model), U64 -> Str
read_for_host = |boxed, index| (program.read)(Box.unbox(boxed), index)

greeter_for_host : Str -> Box(Str -> Str)
greeter_for_host = |greeting| Box.box((program.greeter)(greeting))

spread : I8, U64, U64, U64, U64, (U64, U64), I128, { x : F32, y : F32 }, Str, U16 -> Str
spread = |a, b, c, d, e, pair, wide, point, text, last| Str.inspect((a, b + c + d + e, pair, wide, point, text, last))

settings : { name : Str, sizes : List(U16), next : Try(Box(U64), [None]) }
settings = { name: "computed ${"ab".repeat(12)}", sizes: [1, 2, 3].map(|n| n * 7), next: Ok(Box.box(9)) }

divide : U64, U64 -> U64
divide = |a, b| {
	dbg (a, b)
	expect a > b
	if b == 0 {
		crash "nothing to divide by"
	}
	a // b
}
