# exit: 1
# stderr: crash: reached 3
# A fold that stops early must not hide a crash in the map before it.
app [main!] { pf: platform "cli" }

import pf.Stdout

main! = |args|
    Stdout.line!("before")?
    List.range({ start: At(0), end: At(4 * List.len(args)) })
    |> List.map(|d| if d == 3 then crash("reached 3") else d)
    |> List.for_each_try!(|d| if d == 0 then Stdout.line!("too early") else Err(Stopped))
