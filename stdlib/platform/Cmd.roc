## Running other programs. No shell is involved, so arguments are passed as they are.
module [
    Cmd,
    Output,
    new,
    arg,
    args,
    env,
    envs,
    clear_envs,
    exec_output!,
    exec_output_bytes!,
    exec!,
    exec_cmd!,
    exec_exit_code!,
    status!,
    output!,
]

import Host
import IOResult exposing [IOErr]

## A program with its arguments and environment.
Cmd := { program : Str, arguments : List Str, variables : List (Str, Str), inherits_nothing : Bool }

## The program with this name, looked up in `PATH`.
new : Str -> Cmd
new = |program| @Cmd({ program, arguments: [], variables: [], inherits_nothing: Bool.false })

## Adds an argument.
arg : Cmd, Str -> Cmd
arg = |command, argument| args(command, [argument])

## Adds arguments.
args : Cmd, List Str -> Cmd
args = |@Cmd(command), more| @Cmd({ command & arguments: List.concat(command.arguments, more) })

## Adds a variable, by name and value, to the inherited environment.
env : Cmd, Str, Str -> Cmd
env = |command, name, value| envs(command, [(name, value)])

## Adds variables, by name and value, to the inherited environment.
envs : Cmd, List (Str, Str) -> Cmd
envs = |@Cmd(command), more| @Cmd({ command & variables: List.concat(command.variables, more) })

## Inherits no variables. Those from `env` and `envs` stay.
clear_envs : Cmd -> Cmd
clear_envs = |@Cmd(command)| @Cmd({ command & inherits_nothing: Bool.true })

## Runs it with no input, and captures its output as text.
exec_output! :
    Cmd
    => Result
        { stdout_utf8 : Str, stderr_utf8_lossy : Str }
        [
            StdoutContainsInvalidUtf8 { cmd_str : Str, err : [BadUtf8 { index : U64, problem : Str.Utf8Problem }] },
            NonZeroExitCode { command : Str, exit_code : I32, stdout_utf8_lossy : Str, stderr_utf8_lossy : Str },
            FailedToGetExitCode { command : Str, err : IOErr },
        ]
exec_output! = |command|
    (stdout, stderr, exit_code) = run!(command, Bool.true, |err| FailedToGetExitCode({ command: describe(command), err }))?
    stderr_utf8_lossy = Str.from_utf8_lossy(stderr)
    if exit_code == 0 then
        stdout_utf8 = Str.from_utf8(stdout) ? |err| StdoutContainsInvalidUtf8({ cmd_str: describe(command), err })
        Ok({ stdout_utf8, stderr_utf8_lossy })
    else
        stdout_utf8_lossy = Str.from_utf8_lossy(stdout)
        Err(NonZeroExitCode({ command: describe(command), exit_code, stdout_utf8_lossy, stderr_utf8_lossy }))

## Runs it with no input, and captures its output as bytes.
exec_output_bytes! :
    Cmd
    => Result
        { stderr_bytes : List U8, stdout_bytes : List U8 }
        [FailedToGetExitCodeB IOErr, NonZeroExitCodeB { exit_code : I32, stderr_bytes : List U8, stdout_bytes : List U8 }]
exec_output_bytes! = |command|
    (stdout_bytes, stderr_bytes, exit_code) = run!(command, Bool.true, FailedToGetExitCodeB)?
    if exit_code == 0 then
        Ok({ stdout_bytes, stderr_bytes })
    else
        Err(NonZeroExitCodeB({ exit_code, stdout_bytes, stderr_bytes }))

## Runs a program with these arguments on our own streams. An exit code other than zero is an error.
exec! : Str, List Str => Result {} [ExecFailed { command : Str, exit_code : I32 }, FailedToGetExitCode { command : Str, err : IOErr }]
exec! = |program, arguments|
    exit_code = exec_exit_code!(args(new(program), arguments))?
    if exit_code == 0 then
        Ok({})
    else
        Err(ExecFailed({ command: Str.concat("${program} ", Str.join_with(arguments, " ")), exit_code }))

## Runs it on our own streams. An exit code other than zero is an error.
exec_cmd! : Cmd => Result {} [ExecCmdFailed { command : Str, exit_code : I32 }, FailedToGetExitCode { command : Str, err : IOErr }]
exec_cmd! = |command|
    exit_code = exec_exit_code!(command)?
    if exit_code == 0 then Ok({}) else Err(ExecCmdFailed({ command: describe(command), exit_code }))

## Runs it on our own streams, and gives its exit code.
exec_exit_code! : Cmd => Result I32 [FailedToGetExitCode { command : Str, err : IOErr }]
exec_exit_code! = |command|
    (_, _, exit_code) = run!(command, Bool.false, |err| FailedToGetExitCode({ command: describe(command), err }))?
    Ok(exit_code)

## How a program ended, and what it wrote. An exit code other than zero is an error.
Output : { status : Result I32 IOErr, stdout : List U8, stderr : List U8 }

## Runs it with no input, and captures its output. From basic-cli 0.19.
output! : Cmd => Output
output! = |command|
    when finish!(command, Bool.true) is
        Ok((stdout, stderr, exit_code)) -> { status: status_of(exit_code), stdout, stderr }
        Err(error) -> { status: Err(error), stdout: [], stderr: [] }

## Runs it on our own streams. An exit code other than zero is an error. From basic-cli 0.19.
status! : Cmd => Result I32 [CmdStatusErr IOErr]
status! = |command|
    (_, _, exit_code) = finish!(command, Bool.false) ? CmdStatusErr
    Result.map_err(status_of(exit_code), CmdStatusErr)

status_of : I32 -> Result I32 IOErr
status_of = |exit_code|
    if exit_code == 0 then
        Ok(0)
    else if exit_code < 0 then
        Err(Other("Killed by signal"))
    else
        Err(Other("Non-zero exit code: ${Num.to_str(exit_code)}"))

run! : Cmd, Bool, (IOErr -> err) => Result (List U8, List U8, I32) err
run! = |command, captures, wrap|
    finished = finish!(command, captures) ? wrap
    if finished.2 < 0 then Err(wrap(Other("Process was killed by operating system signal."))) else Ok(finished)

finish! : Cmd, Bool => Result (List U8, List U8, I32) IOErr
finish! = |@Cmd({ program, arguments, variables, inherits_nothing }), captures|
    words = List.map(List.prepend(arguments, program), Str.to_utf8)
    pairs = List.map(variables, |(name, value)| (Str.to_utf8(name), Str.to_utf8(value)))
    IOResult.from_host(Host.command_run!(words, pairs, inherits_nothing, captures), |error| error)
    |> Result.map_ok(|(stdout, stderr, state, number)| (stdout, stderr, if state == 1 then number else -1))

describe : Cmd -> Str
describe = |@Cmd({ program, arguments, variables, inherits_nothing })|
    words = Str.join_with(arguments, " ")
    settings = variables |> List.map(|(name, value)| "${name} ${value}") |> Str.join_with(" ")
    environment = if List.is_empty(variables) then "" else "envs: ${settings}"
    clearing = if inherits_nothing then ", clear_envs: true" else ""
    "{ cmd: ${program}, args: ${words}${environment}${clearing} }"
