### A misspelt method
f : List(U8) -> U64
f = |xs| xs.lenght()
### Another language's name for a method
f : List(U8) -> List(U8)
f = |xs| xs.filter(|x| x > 1)
### A classic name for a method
f : List(U8) -> U8
f = |xs| xs.walk(0, |sum, x| sum + x)
### A classic name for a method of Try
f : List(U8) -> U8
f = |xs| xs.first().with_default(0)
### A method of the value inside a Try
f : List(Str) -> Str
f = |xs| xs.first().trim()
### A method without its `!`
Log := [].{
    write! : Log => {}
    write! = |_| {}
}
f! : Log => {}
f! = |log| log.write()
### A type of one's own that lacks the method
Counter := U8.{
    up = |Counter.(n)| Counter.(n + 1)
    down = |Counter.(n)| Counter.(n - 1)
}
f : Counter -> Counter
f = |counter| counter.reset()
### A top-level function called as a method
double = |n| n * 2
f : U8 -> U8
f = |n| n.double()
### A field called as a method
run : { action : U8 -> U8 } -> U8
run = |job| job.action(1)
### A nominal record's field called as a method
Job := { name : Str }
f : Job -> Str
f = |job| job.name()
### A method read as a field
f : List(U8) -> U64
f = |xs| xs.len
### A nominal record's method read as a field
Pt := { x : U8 }.{
    norm : Pt -> U8
    norm = |p| p.x
}
f : Pt -> U8
f = |p| p.norm
### A method of the backing
Name := Str
shout : Name -> Str
shout = |name| name.trim()
### A method on a bare tag
Suit := [Clubs, Hearts].{
    rank : Suit -> U8
    rank = |_| 1
}
best = Clubs.rank()
### A method on a tag that nothing has made nominal
f = || Ok(1.U8).is_ok()
### A method on a record that nothing has made nominal
Pt := { x : U8 }.{
    norm : Pt -> U8
    norm = |p| p.x
}
f = || {
    p = { x: 1 }
    p.norm()
}
### `to_str` on a record
f : { x : U8 } -> Str
f = |p| p.to_str()
### A method on a function
count = || [1.U8]
f = || count.len()
### A method of an iterator on a range
f : U8 -> U64
f = |n| (0..<n).map(|i| i + 1).len()
### `for` over a string
f : Str -> {}
f = |text| {
    for _ in text {}
}
### `for` over a number
f : U64 -> {}
f = |count| {
    for _ in count {}
}
### `for` over a Try
f : List(List(U8)) -> {}
f = |rows| {
    for _ in rows.first() {}
}
### A number for a type with no `from_numeral`
Ticket := U64
first : Ticket
first = 1
### A string for a type with no `from_quote`
Name := Str
greet : Name -> {}
greet = |_| {}
a = greet("Ann")
### `+` on strings
f : Str, Str -> Str
f = |a, b| a + b
### `+` on a string literal
joined = "a" + "b"
### `+` on lists
f : List(U8) -> List(U8)
f = |xs| xs + xs
### `<` on strings
f : Str, Str -> Bool
f = |a, b| a < b
### An operator on a type of one's own
Money := U64
f : Money, Money -> Money
f = |a, b| a + b
### Negating an unsigned number
f : U8 -> U8
f = |n| -n
### `<` on tuples
f : (U8, U8) -> Bool
f = |a| a < a
### `==` on a type that has not asked for it
Coin := [Heads, Tails]
same : Coin, Coin -> Bool
same = |a, b| a == b
### `==` on a record whose field lacks it
Coin := [Heads, Tails]
same : { id : U8, coins : List(Coin) } -> Bool
same = |purse| purse == purse
### `==` on a record with a function
same : { id : U8, action : U8 -> U8 } -> Bool
same = |job| job == job
### A derived `is_eq` whose part lacks it
Coin := [Heads, Tails]
Toss := [Landed(Coin), Lost].{
    is_eq : _
}
same : Toss -> Bool
same = |toss| toss != toss
### A key with no `to_hash`
Id := U64.{
    is_eq : _
}
f : Id -> Dict(Id, Str)
f = |id| Dict.empty().insert(id, "a")
### A method that the `where` clause lacks
heaviness : a -> U64
heaviness = |thing| thing.weight()
### An operator that the `where` clause lacks
largest : a, a -> a
largest = |x, y| if x > y x else y
### A literal that the `where` clause lacks
next : a -> a where [a.plus : a, a -> a]
next = |x| x + 1
### An argument that lacks what a `where` clause asks
total : List(a) -> U64 where [a.weight : a -> U64]
total = |xs| xs.fold(0, |sum, x| sum + x.weight())
n = total(["a".trim()])
### An argument that lacks what an inferred function needs
size = |c| c.len()
n = size(1.U8)
### A method of another type than is needed
Crate := U8.{
    weight : Crate -> U8
    weight = |Crate.(n)| n
}
total : a -> U64 where [a.weight : a -> U64]
total = |x| x.weight()
sum = total(Crate.(1))
### A result type that nothing decides
blank : () -> a where [a.default : () -> a]
blank = || {
    T : a
    T.default()
}
f = || Str.inspect(blank())
### Too few arguments to a method
f : List(U8) -> List(U8)
f = |xs| xs.append()
### Too many arguments to a method
f : List(U8) -> U64
f = |xs| xs.len(1)
### A wrong argument to a method
f : List(U8) -> List(U8)
f = |xs| xs.append("a")
### `append` for `concat`
f : List(U8) -> List(U8)
f = |xs| xs.append(xs)
### An item that takes no receiver, called as a method
Pt := { x : U8 }.{
    new : U8 -> Pt
    new = |x| { x, }
}
f : Pt -> Pt
f = |p| p.new()
### `{}` for a function with no parameters
a : Dict(U8, U8)
a = Dict.empty({})
### A function with no parameters that is not called
a : Dict(U8, U8)
a = Dict.empty
### A number that defaulted to Dec
f = || {
    var $i = 0
    $i = $i + 1
    $i.nonsense()
}
### A tag as a function
f : List(U8) -> List([Wrapped(U8)])
f = |xs| xs.map(Wrapped)
### A Try from `set` assigned to a list
f : List(U8) -> List(U8)
f = |start| {
    var $xs = start
    $xs = $xs.set(0, 1)
    $xs
}
### A Try used as its value
f : List(U8) -> U8
f = |xs| xs.first()
### A Try in arithmetic
f : List(U8) -> U8
f = |xs| xs.first() + 1
### A value where a Try is needed
f : U8 -> Try(U8, Str)
f = |n| n
### `?` in a function that gives no Try
f : List(U8) -> U8
f = |xs| xs.first()? + 1
### `?` on what cannot fail
f : List(U8) -> Try(U64, [])
f = |xs| Ok(xs.len()?)
### An error that the annotation does not list
f : List(U8) -> Try(U8, [Zero])
f = |xs| Ok(xs.first()?)
### A default of the wrong type
f : List(U8) -> U8
f = |xs| xs.first() ?? "none"
### An `if` with no `else`
f : U8 -> Str
f = |n| if n > 1 "many"
### An `if` with no `else` whose body is a value, as a statement
f : U8 -> Str
f = |n| {
    if n > 1 { "many" }
    "few"
}
### Branches of different types
f = |flag| if flag 1 else "one"
### Branches of a `match` of different types
f = |t| match t {
    A => [1.U8]
    B => 2
}
### A number as a condition
f : U8 -> U8
f = |n| if n 1 else 2
### A number as the condition of a loop
f : U8 -> {}
f = |n| { while n {} }
### A block that ends in a definition
f : U8 -> U8
f = |n| {
    _double = n * 2
}
### A block that ends in a loop
f : U8 -> U8
f = |n| {
    var $n = n
    while $n > 1 { $n = $n // 2 }
}
### An ignored result
f : Str -> Str
f = |text| {
    text.trim()
    text
}
### An ignored Try
f : List(U8) -> {}
f = |xs| {
    xs.first()
    {}
}
### An assignment of another type
f = || {
    var $n = 0
    $n = "one"
    $n
}
### Integers of two sizes
f : U8, U16 -> U16
f = |small, large| large + small
### A large integer where a small one is needed
f : U64 -> U8
f = |n| n
### A fraction where an integer is needed
f : F64 -> U64
f = |x| x
### A fraction literal for an integer
n : U8
n = 1.5
### A literal out of range
n : U8
n = 256
### A literal out of range by way of a name
f = |xs| {
    n = 300
    List.append(xs, 1.U8).append(n)
}
### A number in a string
f : U8 -> Str
f = |n| "number ${n}"
### A number in a string that nothing expects
text = "number ${[1.U8].len()}"
### A number for a string
f = || Str.trim(1)
### A string for a number
f : U8 -> U8
f = |n| n + "1"
### A list of mixed literals
xs = [1, "two"]
### A number for a list
f = || List.len(1)
### A missing field
Pt := { x : U8, y : U8 }
p : Pt
p = { x: 1 }
### A misspelt field in a construction
Pt := { width : U8, height : U8 }
p = Pt.{ width: 1, heigth: 2 }
### A misspelt field of a nominal record
Pt := { width : U8, height : U8 }
f : Pt -> U8
f = |p| p.heigth
### A record pattern without its `..`
f : { width : U8, height : U8 } -> U8
f = |size| {
    { width } = size
    width
}
### A one-field record without its comma
f : U8 -> { x : U8 }
f = |x| { x }
### An optional field read directly
f : { tip ?: U8 } -> U8
f = |order| order.tip
### A required field read as an optional one
f : { tip : U8 } -> U8
f = |order| order.?tip ?? 0
### A record with a required field where it is optional
f : { tip ?: U8 } -> U8
f = |order| order.?tip ?? 0
g : { tip : U8 } -> U8
g = |order| f(order)
### An update that adds a field
f : { a : U8 } -> { a : U8 }
f = |r| { ..r, b: 1 }
### The backing where the nominal type is needed
Id := U64
f : U64 -> Id
f = |n| n
### The nominal type where its backing is needed
Id := U64
f : Id -> U64
f = |id| id
### The wrong backing
Id := U64
id = Id.("a")
### A tag that the type lacks
Colour := [Red, Green]
c : Colour
c = Gren
### A tag with too few payloads
Shape := [Rect(U8, U8)]
s = Shape.Rect(1)
### A tag that the annotation does not list
f : U8 -> [Small, Large]
f = |n| if n > 9 Large else Medium
### `Some` for a Try
f : List(U8) -> U8
f = |xs| match xs.first() {
    Some(n) => n
    _ => 0
}
### A missing branch
f : [Red, Green, Violet] -> U8
f = |colour| match colour {
    Red => 1
    Green => 2
}
### A missing branch inside nominal types
Flag := (Bool, U8)
f : Try(Flag, [Bad]) -> U8
f = |result| match result {
    Ok(Flag.(True, n)) => n
    Err(Bad) => 0
}
### A missing branch for a record and an open union
f : { kind : [A, ..], size : U8 } -> U8
f = |r| match r {
    { kind: A, .. } => 1
}
### A pattern that can fail
f : List(U8) -> U8
f = |xs| {
    Ok(n) = xs.first()
    n
}
### An annotation that is too general
f : a -> U8
f = |x| x
### A lowercase type
f : str -> Str
f = |text| text
### A list type in square brackets
f : [U8] -> U64
f = |xs| List.len(xs)
### A value with a type variable
none : List(a)
none = List.concat([], [])
### A value used at two types
empty = []
a = List.append(empty, 1.U8)
b = List.append(empty, "b".trim())
### A recursive union with no nominal type
build = |n| if n == 0.U8 End else Link(build(n - 1))
### An effect under a thin arrow
greet : Str -> {}
greet = |name| echo!(name)
main! = |_| Ok({})
### An effect in a pure callback
main! = |args| Ok(List.map(args, |arg| echo!(arg)))
### An effect in a top-level value
shown = echo!("hi")
main! = |_| Ok({})
### A `main!` that gives no Try
main! = |_| echo!("hi")
### A `main!` with no parameter
main! = || Ok({})
### A number for `echo!`
main! = |args| {
    echo!(List.len(args))
    Ok({})
}
### `crash` with a tag
f = || crash NotFound
### An `expect` that ends in a definition
expect {
    _n = 1
}
### A missing argument
add = |a, b| a + b
n = add(1)
### Arguments in the wrong order
f : List(U8) -> List(U8)
f = |xs| List.map(|x| x + 1, xs)
### A callback with the wrong number of parameters
f : List(U8) -> U8
f = |xs| xs.fold(0, |x| x)
### A callback that does not take a pair apart
f : List((U8, U8)) -> List(U8)
f = |pairs| pairs.map(|a, b| a + b)
### A value that is called
size = 1.U8
n = size()
### The tags of another language's order
f : List(U8) -> List(U8)
f = |xs| xs.sort_with(|a, b| if a < b LT else GT)

### a codec of a nominal type that does not ask for one
Plain := { a : U8 }
text = Json.to_str([Plain.{ a: 1 }])

### a float, which may not be finite, given to Json.to_str
text = Json.to_str({ x: 1.5.F64 })

### a shape that the format lacks
parsed : Try({ ids : List(U64) }, _)
parsed = Encoding.HttpHeader.parse("")

### a key that Json cannot write
text = Json.to_str(Dict.single((1.U8, 2.U8), 1.U8))

### a codec of an open union
text : [A, ..others] -> Str
text = |tag| Json.to_str(tag)

### a codec of a dictionary with any key
text : Dict(k, U8) -> Str where [k.Json.Encodable([])]
text = |dict| Json.to_str(dict)

### an error that an encoder would lose
record : { a : Try(U8, [Missing, Other]) }
record = { a: Err(Other) }
text = Json.to_str(record)

### map on a union with two payloads
Pair(a) := [Pair(a, a)].{
	map : _
}
doubled = Pair.Pair(1.U8, 2).map(|n| n * 2)

### a set whose keys would be hashed in two ways
Key := { id : U8 }.{
	is_eq = |a, b| a.id == b.id
	to_hash = |key, hasher| (key.id + 1).to_hash(hasher)
}
keys : Set(Key)
keys = Set.single(Key.{ id: 1 })
has_one : Set({ id : U8 }) -> Bool
has_one = |set| set.contains({ id: 1 })
found = has_one(keys)
### a destructuring line that lacks its `?`
g : U8 -> Try((U8, U8), [Bad])
g = |n| Ok((n, n))
f = |n| {
	(a, b) = g(n)
	Ok(a + b)
}
### two payloads for a tuple
f : U8 -> Try((U8, U8), [Bad])
f = |n| Ok(n, n)
### a mistyped tag far from where it is noticed
operator = |c| if c == '+' Add else Subtract
parse : U8 -> [Add, Sub]
parse = |byte| operator(byte)
### a tag after `?` that holds something else
lookup : Dict(Str, U64), Str -> Try(U64, [Unbound(Str), Other])
lookup = |env, name| {
	value = env.get(name) ? Unbound
	Ok(value)
}
### functions that differ only in the arrow
take : (List(Str), U8 -> Try(U8, [Bad])) -> U8
take = |_| 1
run! : List(Str), U8 => Try(U8, [Bad])
run! = |_, _| Ok(1)
n = take(run!)
### recursion at ever bigger types
deep : a, U64 -> U64
deep = |x, n| if n == 0 0 else deep([x], n - 1)
### recursion at ever bigger types, through a method and a function
Wrap(a) := [W(a)].{
	deep : Wrap(a), U64 -> U64
	deep = |w, n| if n == 0 0 else other(w, n)
}
other : b, U64 -> U64
other = |w, n| Wrap.W(w).deep(n - 1)
