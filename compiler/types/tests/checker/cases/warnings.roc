### redundant branch
f = |n| when n is
    _ -> 0u8
    1u8 -> 1
### redundant catch-all after a result
f = |text| when Str.to_u8(text) is
    Ok(n) -> n
    Err(_) -> 0
    _ -> 1
### needless wildcard
f : U8 -> [A]*
f = |_| A
### useless statement
f = |n|
    _ = n + 1u8
    n
### effect in a pure function
log! : Str => {}
log! = |_| {}
quiet : Str -> {}
quiet = |text| log!(text)
### effect in a top-level value
log! : Str => {}
log! = |_| {}
done = log!("a")
### a missing !
log! : Str => {}
log! = |_| {}
greet = |name| log!(name)
### a missing ! through recursion
log! : Str => {}
log! = |_| {}
ping! = |n| if n == 0u8 then log!("done") else pong(n - 1)
pong = |n| ping!(n)
### a missing ! on a field
log! : Str => {}
log! = |_| {}
tools = { log: log! }
### a needless !
double! = |n| n * 2u8
