## The built-in command-line platform. It has the API of basic-cli 0.20.
platform "cli"
    requires {} { main! : List Arg.Arg => Result {} [Exit I32 Str]_ }
    exposes [Arg, Cmd, Dir, Env, File, Http, Locale, Path, Sleep, Sqlite, Stderr, Stdin, Stdout, Tcp, Tty, Url, Utc]
    packages {}
    imports []
    provides [main_for_host!]

import Arg
import Host

main_for_host! : {} => I32
main_for_host! = |{}|
    when main!(List.map(Host.arguments!({}), |bytes| Arg.from_os_raw(Unix(bytes)))) is
        Ok({}) -> 0
        Err(Exit(code, message)) ->
            if Str.is_empty(message) then code else exit_with!(code, message)

        Err(error) ->
            exit_with!(1, "\nProgram exited with error:\n\n❌ ${without_parentheses(Inspect.to_str(error))}")

exit_with! : I32, Str => I32
exit_with! = |code, message|
    _ = Host.stderr_write_bytes!(Str.to_utf8("${message}\n"))
    code

without_parentheses : Str -> Str
without_parentheses = |text|
    if Str.starts_with(text, "(") then
        text |> Str.drop_prefix("(") |> Str.drop_suffix(")")
    else
        text
