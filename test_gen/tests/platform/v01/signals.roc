app [main!] { pf: platform "cli" }

import pf.Cmd
import pf.Duration
import pf.Http
import pf.Request
import pf.Signal
import pf.Sqlite
import pf.Stdin
import pf.Stdout
import pf.System
import pf.Tcp
import pf.UnixSocket
import Check exposing [row]

## Runs something that would wait for ever, while a child sends a signal.
interrupted! = |wait!| {
	child = Cmd.spawn!("sh", ["-c", "sleep 0.05; kill -USR1 $PPID"])
	outcome = Str.inspect(wait!())
	pending = Signal.poll!()
	(outcome, pending, child.is_ok())
}

## Its input is a pipe that it can write to itself.
main! = |_| {
	unix = match System.target!().os() {
		Linux(linux) => linux.unix()
		_ => return Err(NotLinux)
	}
	Signal.catch!([Interrupt, Terminate(unix), User1(unix), WindowResize(unix)])?
	long = Duration.minutes(10)
	timeouts = { connect_timeout: long, io_timeout: long }
	listener = UnixSocket.listen!("socket")?
	client = UnixSocket.connect!("socket", timeouts)?
	server = listener.accept!({ accept_timeout: NoTimeout, io_timeout: long })?
	silent = Tcp.listen!("127.0.0.1", 0, long)?
	request = Request.from_method(GET).with_uri("http://127.0.0.1:${silent.local_port!()?.to_str()}")
	db = Sqlite.open_in_memory!()?
	client.write_utf8!("ha")?
	Cmd.call!("sh", ["-c", "printf ha >input"])?
	ended = "('Err(Interrupted)', [User1], True)"
	Check.all!([
		row(Signal.poll!(), "[]"),
		row(interrupted!(|| long.sleep!()), ended),
		row(interrupted!(|| Cmd.run!("sleep", ["600"])), ended),
		row(interrupted!(|| Http.send!(request, {})), ended),
		row(interrupted!(|| Http.send_streaming!(request, {})), ended),
		row(interrupted!(|| listener.accept!({ accept_timeout: NoTimeout, io_timeout: long })), ended),
		row(interrupted!(|| db.transaction!(|| db.execute_script!("WITH r(n) AS (VALUES (1) UNION ALL SELECT n FROM r) SELECT max(n) FROM r"))), ended),
		row(db.transaction!(|| Ok({})), "Ok({})"),
		row(interrupted!(|| server.read_line!()), ended),
		row((client.write_utf8!("lf\n"), server.read_line!()), "(Ok({}), Ok('half'))"),
		row((interrupted!(Stdin.line!), interrupted!(Stdin.read_to_end!)), "(${ended}, ${ended})"),
		row((Cmd.call!("sh", ["-c", "echo lf >input"]), Stdin.line!()), "(Ok({}), Ok('half'))"),
		row(interrupted!(|| (long.sleep!(), Stdout.line!("held back")).1), ended),
		row(silent.close!(), "Ok({})"),
	])?
	Stdout.line!("done")?
	Cmd.call!("sh", ["-c", "kill -TERM $PPID; exec sleep 600"])
}
