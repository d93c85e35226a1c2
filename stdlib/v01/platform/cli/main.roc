## The built-in command-line platform, with the API of basic-cli 0.28. In its modules, a top-level annotation with no
## definition is a function of the runtime: `name!` is its `roc_fx_name`.
platform "cli"
	requires { main! : List(OsStr) => Try({}, [Exit(I32), Interrupted, ..]) }
	exposes [Cmd, Duration, Env, File, Header, Http, IOErr, Locale, Method, Monotonic, OsStr, Path, Random, Request, Response, Signal, Sleep, Sqlite, Stderr, Stdin, Stdout, System, Tcp, Tty, UnixSocket, Url, Utc]
	packages {}
	provides { "main": main_for_host! }

import OsStr
import Process

main_for_host! : {} => I32
main_for_host! = |{}| match main!(Process.words!().drop_first(1)) {
	Ok({}) => 0
	Err(Exit(code)) => code
	Err(Interrupted) => Process.interrupted!()
	Err(error) => Process.fail!(Str.inspect(error))
}
