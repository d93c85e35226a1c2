### A dropped update
f : List(U8) -> List(U8)
f = |start| {
    var $xs = start
    $xs.append(1)
    $xs
}
### An effectful function without its `!`
greet = |name| echo!(name)
main! = |_| Ok(greet("a"))
### A branch that cannot be reached
f : Bool -> U8
f = |flag| match flag {
    True | False => 1
    _ => 2
}
### A default that narrows a function
f = |x| 1.plus(x).to_str()
