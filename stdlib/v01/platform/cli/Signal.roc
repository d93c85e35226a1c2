import IOErr
import System

## Signals, as something that the program asks about. A program that catches none never sees `Interrupted`.
Signal :: [].{
	## `SIGINT`, `SIGTERM`, `SIGUSR1`, `SIGUSR2` and `SIGWINCH`.
	Request : [Interrupt, Terminate(System.Unix), User1(System.Unix), User2(System.Unix), WindowResize(System.Unix)]

	Kind : [Interrupt, Terminate, User1, User2, WindowResize]

	## Catches these for the rest of the process. While one is pending, each effect that can wait gives `Interrupted`.
	## A read then loses nothing, and a write may be partial.
	catch! : List(Request) => Try({}, [SignalErr(IOErr)])
	catch! = |requests| Ok(signal_catch!(requests.fold(0, |set, request| set.bitwise_or(bit(kind_of(request))))))

	## Each kind that is pending, once and in the order of `Kind`. They are then pending no more.
	poll! : () => List(Kind)
	poll! = || {
		set = signal_take!({})
		[Interrupt, Terminate, User1, User2, WindowResize].keep_if(|kind| set.bitwise_and(bit(kind)) != 0)
	}
}

kind_of : Signal.Request -> Signal.Kind
kind_of = |request| match request {
	Interrupt => Interrupt
	Terminate(_) => Terminate
	User1(_) => User1
	User2(_) => User2
	WindowResize(_) => WindowResize
}

## As the runtime has them.
bit : Signal.Kind -> U8
bit = |kind| match kind {
	Interrupt => 1
	Terminate => 2
	User1 => 4
	User2 => 8
	WindowResize => 16
}

signal_catch! : U8 => {}

signal_take! : {} => U8
