app [main!] { pf: platform "cli" }

import pf.Cmd
import pf.Duration
import pf.Path
import pf.Stdout
import Check exposing [row]

sh = |script| Cmd.new("sh").args(["-c", script])

why = |outcome| outcome.map_err(|error| match error {
	CmdErr(cause) => Cmd.Err.to_str(cause)
	_ => "other"
})

main! = |_| {
	long = Duration.minutes(2)
	Stdout.line!("before")?
	Cmd.call!("echo", ["child"])?
	teed = sh("echo tee").stdout(Tee).run!()?
	Stdout.line!("after")?
	cat = Cmd.new("cat").stdin(Pipe).stdout(Pipe).spawn!()?
	sleeper = Cmd.spawn!("sleep", ["600"])?
	released = Cmd.spawn!("sleep", ["600"])?.pid()
	Check.all!([
		row(Path.exists!("/proc/${released.to_str()}"), "Ok(False)"),
		row(teed.stdout_bytes, "[116, 101, 101, 10]"),
		row(sh("printf a; printf b >&2; exit 3").run!().map_ok(|it| (it.status, it.stdout_bytes, it.stderr_bytes)), "Ok((Exited(3), [97], [98]))"),
		row(sh("printf a; printf b >&2").stderr(MergeWithStdout).capture!(), "Ok('ab')"),
		row(Cmd.call!("false", []), "Err(BadExitStatus({ command: 'false', status: Exited(1), stderr: '', stdout: '' }))"),
		row(why(Cmd.run!("no-such-program", [])), "Err('could not start no-such-program: entity was not found')"),
		row(Cmd.new("/bin/sh").args(["-c", "printf $A$HOME$PWD"]).clear_envs().env("A", "1").cwd("/").capture!(), "Ok('1/')"),
		row(Cmd.new("cat").stdin(Bytes(List.repeat('x', 500_000))).run!().map_ok(|it| it.stdout_bytes.len()), "Ok(500000)"),
		row(why(sh("sleep 600; true").timeout(Duration.millis(20)).manage_tree(True).run!()), "Err('command timed out')"),
		row(why(Cmd.new("yes").output_limit(MaxBytes(10)).run!()), "Err('command exceeded its output limit')"),
		row(why(Cmd.new("yes").stdout(Pipe).spawn!()?.wait!()), "Err('command exceeded its output limit')"),
		row((cat.read!(Duration.zero), cat.poll!()), "(Err(CmdErr(IOErr(TimedOut))), Ok(Running))"),
		row((cat.write_utf8!("hi", long), cat.read!(long)), "(Ok({}), Ok(Stdout([104, 105])))"),
		row((cat.close_stdin!(), cat.read!(long), cat.write_utf8!("x", long)), "(Ok({}), Err(EndOfInput), Err(CmdErr(IOErr(BrokenPipe))))"),
		row((cat.wait!() == cat.wait!(), cat.close!(), cat.kill!()), "(True, Ok({}), Err(Closed))"),
		row((sleeper.kill!(), sleeper.wait!().map_ok(|it| it.status)), "(Ok({}), Ok(Signaled(9)))"),
		row((Cmd.check_available!("sh"), Cmd.check_available!("/")), "(True, False)"),
		row(sh("a b").to_str() == "sh -c \"a b\"", "True"),
		row(Str.inspect(sh("").env("KEY", "secret")).contains("secret"), "False"),
	])
}
