platform "calls"
	requires {
		[Model : model] for program : { greet! : U64 => {}, init : U64 -> model, size : model -> U64 }
	}
	exposes [Host]
	packages {}
	provides { "roc_greet": greet!, "roc_init": init, "roc_size": size }
	hosted { "host_touch": Host.touch! }
	targets: { x64glibc: { inputs: ["Scrt1.o", "crti.o", "host.o", "twin.o", app, "libc.so.6", "crtn.o"] } }

greet! : U64 => {}
greet! = |times| (program.greet!)(times)

init : U64 -> Box(Model)
init = |items| Box.box((program.init)(items))

size : Box(Model) -> U64
size = |boxed| (program.size)(Box.unbox(boxed))
