import IOErr
import IOResult

## The terminal. It is restored however the program ends.
Tty :: [].{
	## Turns off echo, line buffering and special keys such as Ctrl-C.
	enable_raw_mode! : () => Try({}, [TtyErr(IOErr)])
	enable_raw_mode! = || IOResult.from_host(set_raw_mode!(True), |error| TtyErr(error))

	## Restores the normal mode.
	disable_raw_mode! : () => Try({}, [TtyErr(IOErr)])
	disable_raw_mode! = || IOResult.from_host(set_raw_mode!(False), |error| TtyErr(error))
}

set_raw_mode! : Bool => ({}, U64, Str)
