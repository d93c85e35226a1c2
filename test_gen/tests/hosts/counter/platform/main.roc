platform "counter"
	requires {
		[State : state] for program : { start! : List(Str) => state, answer! : state, U64 => Str, finish : state -> Try(List(U32), [Empty]) }
	}
	exposes [Host]
	packages {}
	provides { "counter_start": start_for_host!, "counter_answer": answer_for_host!, "counter_finish": finish_for_host }
	hosted {
		"host_describe": Host.describe!,
		"host_find": Host.find!,
		"host_open": Host.open!,
		"host_read": Host.read!,
		"host_scale": Host.scale!,
	}
	targets: {}

import Host

start_for_host! : List(Str) => Box(State)
start_for_host! = |words| Box.box((program.start!)(words))

answer_for_host! : Box(State), U64 => Str
answer_for_host! = |boxed, request| (program.answer!)(Box.unbox(boxed), request)

finish_for_host : Box(State) -> Try(List(U32), [Empty])
finish_for_host = |boxed| (program.finish)(Box.unbox(boxed))
