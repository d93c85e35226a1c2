app [Model, program] { pf: platform "platform/main.roc" }

import pf.Host

Model : { names : List(Str), title : Str }

program : { greet! : U64 => {}, init : U64 -> Model, size : Model -> U64 }
program = { greet!, init, size }

greet! : U64 => {}
greet! = |times| {
	for round in 0..<times {
		Host.touch!(if round % 2 == 0 "Hello" else "World!")
	}
}

init : U64 -> Model
init = |items| { names: List.repeat("a name", items), title: "names" }

size : Model -> U64
size = |model| model.names.len()
