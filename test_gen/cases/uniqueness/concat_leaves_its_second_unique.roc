# `concat` takes its second argument, but one that is still needed is as unique afterwards as it was before.
# stats: copies=0
app [main!] { pf: platform "cli" }

import pf.Stdout

# roc: in-place
both : List U64, Str -> (List U64, List U64, Str, Str)
both = |list, text|
    longer = List.concat([0], list)
    quoted = Str.concat("> ", text)
    (longer, List.append(list, List.len(longer)), quoted, Str.concat(text, Num.to_str(Str.count_utf8_bytes(quoted))))

main! = |args| Stdout.line!(Inspect.to_str(both(List.repeat(7, List.len(args) + 1), Str.repeat("ab", 12 + List.len(args)))))
