# error: 8
outer : [Nil, ..r], U8 -> Bool
outer = |tag, n| inner(tag, n)

inner : [Nil, ..r], U8 -> Bool
inner = |tag, n| if n > 0 outer(tag, n - 1) else tag == Nil

expect outer(Function(|x| x), 1)

main! = |_args| Ok({})
