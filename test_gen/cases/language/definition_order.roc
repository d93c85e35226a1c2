app [main!] { pf: platform "cli" }

import pf.Stdout

{ greeting, pair: (one, two) } = { greeting: "start", pair: (1, 2) }

say! = |text|
    _ = Stdout.line!(text)
    Str.count_utf8_bytes(text)

add = |left, right, combine| combine(left, right)

main! = |_args|
    _ = say!(greeting)
    total = say!("total") + later + latest
    _ = say!("between")
    later = say!("later")
    latest = say!("latest")
    built = { add <- z: say!("z"), _: say!("skipped"), m: say!("m"), a: say!("a") }
    Stdout.line!(Inspect.to_str((total + one + two, built)))
