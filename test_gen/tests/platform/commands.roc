app [main!] { pf: platform "cli" }

import pf.Cmd
import pf.Stdout
import Check exposing [row]

shell : Str -> Cmd.Cmd
shell = |script| Cmd.new("/bin/sh") |> Cmd.arg("-c") |> Cmd.arg(script)

main! = |_|
    Stdout.line!("before")?
    Cmd.exec!("echo", ["child"])?
    Stdout.line!("after")?
    show = shell("echo $INHERITED $ADDED") |> Cmd.env("ADDED", "too")
    Check.all(
        [
            row(Cmd.exec_output!(shell("cat; printf out; printf err >&2")), "(Ok {stderr_utf8_lossy: \"err\", stdout_utf8: \"out\"})"),
            row(Cmd.exec_output!(Cmd.new("printf") |> Cmd.args(["%s", "$HOME *"]))?.stdout_utf8, "\"$HOME *\""),
            row(Cmd.exec_output!(show)?.stdout_utf8, "\"yes too\n\""),
            row(Cmd.exec_output!(Cmd.clear_envs(show))?.stdout_utf8, "\"too\n\""),
            row(
                Cmd.exec_output!(shell("printf x; exit 3")),
                "(Err (NonZeroExitCode {command: \"{ cmd: /bin/sh, args: -c printf x; exit 3 }\", exit_code: 3, stderr_utf8_lossy: \"\", stdout_utf8_lossy: \"x\"}))",
            ),
            row(Cmd.exec_output_bytes!(shell("printf '\\377'")), "(Ok {stderr_bytes: [], stdout_bytes: [255]})"),
            row(Result.is_err(Cmd.exec_output!(shell("printf '\\377'"))), "Bool.true"),
            row(Cmd.exec_exit_code!(shell("exit 7")), "(Ok 7)"),
            row(Cmd.status!(shell("exit 7")), "(Err (CmdStatusErr (Other \"Non-zero exit code: 7\")))"),
            row(Cmd.output!(shell("printf A; kill $$")), "{status: (Err (Other \"Killed by signal\")), stderr: [], stdout: [65]}"),
            row(Cmd.output!(Cmd.new("./absent")), "{status: (Err NotFound), stderr: [], stdout: []}"),
            row(Cmd.exec!("false", ["a", "b"]), "(Err (ExecFailed {command: \"false a b\", exit_code: 1}))"),
            row(
                Cmd.exec_cmd!(Cmd.new("./absent") |> Cmd.envs([("K", "V")]) |> Cmd.clear_envs),
                "(Err (FailedToGetExitCode {command: \"{ cmd: ./absent, args: envs: K V, clear_envs: true }\", err: NotFound}))",
            ),
            row(
                Cmd.exec_output_bytes!(shell("kill $$")),
                "(Err (FailedToGetExitCodeB (Other \"Process was killed by operating system signal.\")))",
            ),
        ],
    )
