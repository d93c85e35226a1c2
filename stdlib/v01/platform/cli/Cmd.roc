import Disk
import Duration
import Env
import IOErr
import IOResult
import Input
import OsStr
import Path
import System

## Child processes. No shell is involved.
Cmd :: [].{
	## `Pipe` is `Null` except with `spawn!`.
	StdinMode : [Inherit, Null, Bytes(List(U8)), Pipe]

	## `Tee` captures and passes on. `Pipe` is `Capture` except with `spawn!`.
	StdoutMode : [Inherit, InheritStderr, Null, Capture, Tee, Pipe]

	StderrMode : [Inherit, Null, Capture, Tee, Pipe, MergeWithStdout]

	ExitStatus : [Exited(I32), Signaled(I32)]

	PartialOutput : { stdout_bytes : List(U8), stderr_bytes : List(U8) }

	## Why a command did not run to its end.
	Err := [StartFailed(IOErr, OsStr), TimedOut(PartialOutput), OutputLimitExceeded(PartialOutput), IOErr(IOErr)].{
		is_eq : _

		## A short description.
		to_str : Err -> Str
		to_str = |error| match error {
			StartFailed(cause, program) => "could not start ${program.display()}: ${cause.to_str()}"
			TimedOut(_) => "command timed out"
			OutputLimitExceeded(_) => "command exceeded its output limit"
			IOErr(cause) => cause.to_str()
		}

		to_inspect : Err -> Str
		to_inspect = |error| match error {
			StartFailed(cause, program) => Str.inspect(StartFailed(cause, program))
			TimedOut(partial) => Str.inspect(TimedOut(as_text(partial)))
			OutputLimitExceeded(partial) => Str.inspect(OutputLimitExceeded(as_text(partial)))
			IOErr(cause) => Str.inspect(IOErr(cause))
		}
	}

	## How a command ended, and what was captured.
	Output := { command : Str, status : ExitStatus, stdout_bytes : List(U8), stderr_bytes : List(U8) }.{
		is_eq : _

		to_inspect : Output -> Str
		to_inspect = |output| Str.inspect({
			command: output.command,
			status: output.status,
			stdout: stdout_utf8_lossy(output),
			stderr: stderr_utf8_lossy(output),
		})

		## Anything but `Exited(0)` is an error.
		require_success : Output -> Try(Output, [BadExitStatus(Output)])
		require_success = |output| if output.status == Exited(0) Ok(output) else Err(BadExitStatus(output))

		## Standard output, which must be valid text.
		stdout_utf8 : Output -> Try(Str, [BadUtf8(Input.Utf8Err)])
		stdout_utf8 = |output| Str.from_utf8(output.stdout_bytes)

		## Standard output, with U+FFFD for what is invalid.
		stdout_utf8_lossy : Output -> Str
		stdout_utf8_lossy = |output| Str.from_utf8_lossy(output.stdout_bytes)

		## Standard error, with U+FFFD for what is invalid.
		stderr_utf8_lossy : Output -> Str
		stderr_utf8_lossy = |output| Str.from_utf8_lossy(output.stderr_bytes)
	}

	## A program, and how to run it.
	Command :: {
		program : OsStr,
		arguments : List(OsStr),
		variables : List((OsStr, OsStr)),
		clears_envs : Bool,
		folder : [Inherit, Set(Path)],
		stdin : [Default, Set(StdinMode)],
		stdout : [Default, Set(StdoutMode)],
		stderr : [Default, Set(StderrMode)],
		timeout : [NoTimeout, After(Duration)],
		output_limit : [NoLimit, MaxBytes(U64)],
		pending_limit : U64,
		manages_tree : Bool,
	}.{
		## Adds an argument.
		arg : Command, OsStr -> Command
		arg = |command, word| args(command, [word])

		## Adds arguments.
		args : Command, List(OsStr) -> Command
		args = |command, words| { ..command, arguments: command.arguments.concat(words) }

		## Sets a variable.
		env : Command, OsStr, OsStr -> Command
		env = |command, name, value| envs(command, [(name, value)])

		## Sets variables.
		envs : Command, List((OsStr, OsStr)) -> Command
		envs = |command, pairs| { ..command, variables: command.variables.concat(pairs) }

		## Drops the variables that would be inherited.
		clear_envs : Command -> Command
		clear_envs = |command| { ..command, clears_envs: True }

		## The directory to run in.
		cwd : Command, Path -> Command
		cwd = |command, path| { ..command, folder: Set(path) }

		## Where its input comes from.
		stdin : Command, StdinMode -> Command
		stdin = |command, mode| { ..command, stdin: Set(mode) }

		## Where its output goes.
		stdout : Command, StdoutMode -> Command
		stdout = |command, mode| { ..command, stdout: Set(mode) }

		## Where its errors go.
		stderr : Command, StderrMode -> Command
		stderr = |command, mode| { ..command, stderr: Set(mode) }

		## `Inherit` for all three streams.
		inherit_stdio : Command -> Command
		inherit_stdio = |command| command.stdin(Inherit).stdout(Inherit).stderr(Inherit)

		## For the whole run, after which the child is killed.
		timeout : Command, Duration -> Command
		timeout = |command, time| { ..command, timeout: After(time) }

		## On the captured bytes of both streams, past which the child is killed. It starts at 16 MiB.
		output_limit : Command, [NoLimit, MaxBytes(U64)] -> Command
		output_limit = |command, limit| { ..command, output_limit: limit }

		## The same for piped bytes that are not read yet. It starts at 1 MiB.
		pending_limit : Command, U64 -> Command
		pending_limit = |command, limit| { ..command, pending_limit: limit }

		## Whether the child leads a process group, all of which is killed with it.
		manage_tree : Command, Bool -> Command
		manage_tree = |command, manages_tree| { ..command, manages_tree }

		## Runs it, with the streams that are not set inherited. It must exit with 0.
		call! : Command => Try({}, [CmdErr(Err), BadExitStatus(Output), Interrupted])
		call! = |command| {
			_ = finish!(command, Inherited)?.require_success()?
			Ok({})
		}

		## As `call!`, but gives its standard output, untrimmed.
		capture! : Command => Try(Str, [CmdErr(Err), BadExitStatus(Output), BadUtf8(Input.Utf8Err), Interrupted])
		capture! = |command| {
			captured = if command.stdout == Set(Tee) command else command.stdout(Capture)
			Ok(finish!(captured, Inherited)?.require_success()?.stdout_utf8()?)
		}

		## Runs it, by default with no input and both outputs captured. Any status is `Ok`.
		run! : Command => Try(Output, [CmdErr(Err), Interrupted])
		run! = |command| finish!(command, Captured)

		## Starts it, with the streams that are not set inherited.
		spawn! : Command => Try(Child, [CmdErr(Err), Interrupted])
		spawn! = |command| start!(command, Spawned)

		## The program and its arguments, quoted where they would be unclear.
		to_str : Command -> Str
		to_str = |command| Str.join_with(command.arguments.prepend(command.program).map(|word| quoted(word.display())), " ")

		## It shows no variable's value.
		to_inspect : Command -> Str
		to_inspect = |command| {
			Command.{ variables, ..settings } = command
			"Cmd.Command(${Str.inspect(settings)}, variables: ${Str.inspect(variables.map(|(name, _)| name.display()))})"
		}
	}

	## A child that was started. If it is still running when its last reference goes, it is killed.
	Child :: { handle : List(U8), id : U32, command : Str }.{
		to_inspect : Child -> Str
		to_inspect = |_| "Cmd.Child(<opaque>)"

		## The number of its process.
		pid : Child -> U32
		pid = |child| child.id

		## Closes a piped input, and waits for its end. It can be repeated.
		wait! : Child => Try(Output, [CmdErr(Err), Closed, Interrupted])
		wait! = |child| Ok(to_output(child, after_waiting(child_wait!(child.handle))?)?)

		## Whether it has ended, without waiting.
		poll! : Child => Try([Running, Finished(Output)], [CmdErr(Err), Closed])
		poll! = |child| match if_open(child_poll!(child.handle))? {
			(_, _, 0, _) => Ok(Running)
			report => Ok(Finished(to_output(child, report)?))
		}

		## Kills it, and does not wait.
		kill! : Child => Try({}, [CmdErr(Err), Closed])
		kill! = |child| if_open(child_kill!(child.handle))

		## Ends its piped input.
		close_stdin! : Child => Try({}, [CmdErr(Err), Closed])
		close_stdin! = |child| if_open(child_close_stdin!(child.handle))

		## Kills it and waits. The other methods then give `Closed`.
		close! : Child => Try({}, [CmdErr(Err)])
		close! = |child| Ok(handle_close!(child.handle))

		## The next piped chunk. Running out of time leaves the child alone.
		read! : Child, Duration => Try([Stdout(List(U8)), Stderr(List(U8))], [EndOfInput, CmdErr(Err), Closed, Interrupted])
		read! = |child, time| match after_waiting(child_read!(child.handle, time.to_nanos()))? {
			(bytes, 0) => Ok(Stdout(bytes))
			(bytes, 1) => Ok(Stderr(bytes))
			(_, 2) => Err(EndOfInput)
			_ => {
				_ = wait!(child)?
				Err(EndOfInput)
			}
		}

		## Writes to its piped input.
		write_bytes! : Child, List(U8), Duration => Try({}, [CmdErr(Err), Closed, Interrupted])
		write_bytes! = |child, bytes, time| {
			has_overrun = after_waiting(child_write!(child.handle, bytes, time.to_nanos()))? != 0
			if has_overrun wait!(child).map_ok(|_| {}) else Ok({})
		}

		## Writes to its piped input.
		write_utf8! : Child, Str, Duration => Try({}, [CmdErr(Err), Closed, Interrupted])
		write_utf8! = |child, text, time| write_bytes!(child, text.to_utf8(), time)
	}

	## The program of this name, with no arguments.
	new : OsStr -> Command
	new = |program| Command.{
		program,
		arguments: [],
		variables: [],
		clears_envs: False,
		folder: Inherit,
		stdin: Default,
		stdout: Default,
		stderr: Default,
		timeout: NoTimeout,
		output_limit: MaxBytes(16 * 1_048_576),
		pending_limit: 1_048_576,
		manages_tree: False,
	}

	## `Command.call!` for a program and its arguments.
	call! : OsStr, List(OsStr) => Try({}, [CmdErr(Err), BadExitStatus(Output), Interrupted])
	call! = |program, words| new(program).args(words).call!()

	## `Command.capture!` for a program and its arguments.
	capture! : OsStr, List(OsStr) => Try(Str, [CmdErr(Err), BadExitStatus(Output), BadUtf8(Input.Utf8Err), Interrupted])
	capture! = |program, words| new(program).args(words).capture!()

	## `Command.run!` for a program and its arguments.
	run! : OsStr, List(OsStr) => Try(Output, [CmdErr(Err), Interrupted])
	run! = |program, words| new(program).args(words).run!()

	## `Command.spawn!` for a program and its arguments.
	spawn! : OsStr, List(OsStr) => Try(Child, [CmdErr(Err), Interrupted])
	spawn! = |program, words| new(program).args(words).spawn!()

	## Replaces this process with the program in this file, which is not searched for. Writers are not flushed.
	exec! : System.Unix, Path, List(OsStr) => Try(a, [CmdErr(Err), Interrupted])
	exec! = |_unix, path, words| {
		program = path.to_os_str()
		name = program.to_bytes()
		file = if name.contains('/') name else ['.', '/'].concat(name)
		IOResult.after_waiting(command_replace!(file, words.prepend(program).map(OsStr.to_bytes)), |cause| CmdErr(StartFailed(cause, program)))?
		Err(CmdErr(StartFailed(Unsupported, program)))
	}

	## Whether an executable of this name is on `PATH`, or at this path if it has a `/`.
	check_available! : Str => Bool
	check_available! = |program| {
		name = program.to_utf8()
		folders = Env.var!("PATH").map_ok(|list| list.to_bytes().split_on(':')) ?? []
		files = if name.contains('/') [name] else folders.map(|folder| if folder.is_empty() name else folder.append('/').concat(name))
		for file in files {
			if Disk.kind!(file, True) == Ok(IsFile) and Path.unix_bytes(file).is_executable!() == Ok(True) {
				return True
			}
		}
		False
	}
}

## How a command is run, which decides the streams that are not set.
Way : [Inherited, Captured, Spawned]

## Standard output, standard error, the runtime's `State`, and the exit code or the signal.
Report : (List(U8), List(U8), U64, I32)

## The numbers of the streams are those of the runtime's `Settings`.
start! : Cmd.Command, Way => Try(Cmd.Child, [CmdErr(Cmd.Err), Interrupted])
start! = |command, way| {
	(stdin, input) = match command.stdin {
		Default => (if way == Captured 1 else 0, [])
		Set(Inherit) => (0, [])
		Set(Null) => (1, [])
		Set(Bytes(bytes)) => (2, bytes)
		Set(Pipe) => (if way == Spawned 3 else 1, [])
	}
	stdout = match command.stdout {
		Default => if way == Captured 2 else 0
		Set(Inherit) => 0
		Set(Null) => 1
		Set(Capture) => 2
		Set(Pipe) => if way == Spawned 3 else 2
		Set(Tee) => 4
		Set(InheritStderr) => 5
	}
	stderr = match command.stderr {
		Default => if way == Captured 2 else 0
		Set(Inherit) => 0
		Set(Null) => 1
		Set(Capture) => 2
		Set(Pipe) => if way == Spawned 3 else 2
		Set(Tee) => 4
		Set(MergeWithStdout) => 5
	}
	timeout = match command.timeout {
		NoTimeout => U64.highest
		After(time) => time.to_nanos()
	}
	output_limit = match command.output_limit {
		NoLimit => U64.highest
		MaxBytes(most) => most
	}
	folder = match command.folder {
		Inherit => []
		Set(path) => [path.to_os_str().to_bytes()]
	}
	words = command.arguments.prepend(command.program).map(OsStr.to_bytes)
	variables = command.variables.map(|(name, value)| (name.to_bytes(), value.to_bytes()))
	settings = (stdin, stdout, stderr, timeout, output_limit, command.pending_limit, if command.manages_tree 1 else 0)
	started = child_start!(words, variables, command.clears_envs, folder, input, settings)
	IOResult.after_waiting(started, |cause| CmdErr(Cmd.Err.StartFailed(cause, command.program)))
		.map_ok(|(handle, id)| Cmd.Child.{ handle, id: id.to_u32_wrap(), command: command.to_str() })
}

finish! : Cmd.Command, Way => Try(Cmd.Output, [CmdErr(Cmd.Err), Interrupted])
finish! = |command, way| {
	child = start!(command, way)?
	to_output(child, IOResult.after_waiting(child_wait!(child.handle), |cause| CmdErr(Cmd.Err.IOErr(cause)))?)
}

to_output : Cmd.Child, Report -> Try(Cmd.Output, [CmdErr(Cmd.Err)])
to_output = |child, (stdout_bytes, stderr_bytes, state, number)| match state {
	1 => Ok(Cmd.Output.{ command: child.command, status: Exited(number), stdout_bytes, stderr_bytes })
	2 => Ok(Cmd.Output.{ command: child.command, status: Signaled(number), stdout_bytes, stderr_bytes })
	3 => Err(CmdErr(TimedOut({ stdout_bytes, stderr_bytes })))
	_ => Err(CmdErr(OutputLimitExceeded({ stdout_bytes, stderr_bytes })))
}

if_open : (value, U64, Str) -> Try(value, [CmdErr(Cmd.Err), Closed])
if_open = |outcome| IOResult.unless_closed(outcome, Closed, |cause| CmdErr(Cmd.Err.IOErr(cause)))

after_waiting : (value, U64, Str) -> Try(value, [CmdErr(Cmd.Err), Closed, Interrupted])
after_waiting = |outcome| IOResult.unless_closed(outcome, Closed, IOResult.or_interrupted(|cause| CmdErr(Cmd.Err.IOErr(cause))))

as_text : Cmd.PartialOutput -> { stdout : Str, stderr : Str }
as_text = |partial| { stdout: Str.from_utf8_lossy(partial.stdout_bytes), stderr: Str.from_utf8_lossy(partial.stderr_bytes) }

quoted : Str -> Str
quoted = |word| if word.is_empty() or word.to_utf8().any(|byte| [' ', '\t', '\n', '"'].contains(byte)) Str.inspect(word) else word

child_start! : List(List(U8)), List((List(U8), List(U8))), Bool, List(List(U8)), List(U8), (U64, U64, U64, U64, U64, U64, U64) => ((List(U8), U64), U64, Str)

child_wait! : List(U8) => (Report, U64, Str)

child_poll! : List(U8) => (Report, U64, Str)

child_read! : List(U8), U64 => ((List(U8), U64), U64, Str)

child_write! : List(U8), List(U8), U64 => (U64, U64, Str)

child_close_stdin! : List(U8) => ({}, U64, Str)

child_kill! : List(U8) => ({}, U64, Str)

command_replace! : List(U8), List(List(U8)) => ({}, U64, Str)

handle_close! : List(U8) => {}
