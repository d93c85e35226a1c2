### Inferred `where` clauses
size = |c| c.len()
inc = |x| x + 1
same = |a, b| a == b
shown = |x| x.convert().to_str()
greet = |name| "Hello, ${name}"
### Records, tuples and unions
name_of = |r| r.name
tip_of = |order| order.?tip
rename = |r| { ..r, name: "a".trim() }
swap = |(a, b)| (b, a)
light = |go| if go Green else Red
keep = |t| match t {
    Old => New
    other => other
}
first = |xs| Ok(List.first(xs)?)
### Functions
nothing = || {}
adder = |a| |b| U8.plus(a, b)
apply = |f, x| f(x)
ignore = |_| {}
handlers : List((U8, U8 -> U8)), [On(() => {})] -> {}
handlers = |_, _| {}
### Nominal types and defaults
Geo :: [].{
    Pt(a) := { x : a }
}
origin = Geo.Pt.{ x: 0.U8 }
half = 1 / 2
text = "a"
### recursion at other types that do not grow
swap : a, b, U64 -> U64
swap = |x, y, n| if n == 0 0 else swap(y, x, n - 1) + swap([1.U8], x, n - 1)
once : a, b, U64 -> U64
once = |x, _, n| if n == 0 0 else once(x, [x], n - 1)
