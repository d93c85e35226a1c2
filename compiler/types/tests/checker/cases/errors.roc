### argument
loud = Str.concat("a", 1u8)
### swapped arguments
doubled = List.map(|n| n * 2, [1, 2])
### piped value
n = [1u8] |> Str.count_utf8_bytes
### too few arguments
partial = Str.concat("a")
### too many arguments
size = "a" |> Str.count_utf8_bytes("b")
### not a function
f = |n|
    m = n + 1u8
    m -1
### a forgotten comma
names = [
    "a"
    "b",
]
### adding strings
joined = "a" + "b"
### comparing strings
before = "a" < "b"
### dividing integers
half : U8 -> U8
half = |n| n / 2
### mixed integers
sum = 1u8 + 1u16
### True
flag : Bool
flag = True
### True as a pattern
f = |n| when n > 1u8 is
    True -> 1
    False -> 0
### condition
f = if 1u8 then 1 else 2
### operand of and
f = Bool.true and "yes"
### guard
f = |n| when n is
    0 if "yes" -> 1
    _ -> 2
### expect
expect 1u8 + 1
### interpolation
label = "count: ${3u8}"
### crash
f = |_| crash 1u8
### branches of if
f = |flag| if flag then "one" else 2u8
### branches of when
f = |n| when n is
    0 -> "zero"
    1 -> 1u8
    _ -> 2u8
### elements
items = ["a", 1u8, 2u8]
### early return
f = |n|
    if n > 1u8 then
        return "big"
    else
        n
### a field deep in an alias
UserId : U64
User : { id : UserId, name : Str, tags : List Str, address : { street : Str, city : Str, zip : U32 } }
save : List User -> U8
save = |_| 0
users = [{ id: 1u64, name: "a", tags: ["b"], address: { street: "c", city: "d", zip: "12345" } }]
n = save(users)
### the user's alias is kept
UserId : U64
id : UserId
id = "7"
### misspelt field in a literal
size : { width : U8, height : U8 }
size = { width: 1, heigth: 2 }
### missing field of a wide record
Wide : { a : U8, b : U8, c : U8, d : U8, e : U8, f : U8, g : U8, h : U8, i : U8, j : U8, k : U8, l : U8, m : U8, n : U8 }
wide : Wide
wide = { a: 1, b: 1, c: 1, d: 1, e: 1, f: 1, g: 1, h: 1, i: 1, j: 1, k: 1, l: 1, n: 1 }
### misspelt field in an access
size = { width: 1u8, height: 2u8 }
tall = size.heigth > 1
### a method call
n = [1u8].len
### field of an opaque
Point := { x : U8 }
x = @Point({ x: 1 }).x
### tuple too short
third = (1u8, 2u8).2
### update adds a field
f : { a : U8 } -> { a : U8 }
f = |r| { r & b: 1 }
### update changes a type
f : { a : U8 } -> { a : U8 }
f = |r| { r & a: "one" }
### reading an optional field
f : { a ?? U8 } -> U8
f = |r| r.a
### default of the wrong type
f : { a ?? U8 } -> U8
f = |{ a ?? "one" }| a
### misspelt tag
code : [Red, Green] -> U8
code = |_| 1
green = code(Gren)
### the body adds a tag
pick : U8 -> [Low, High]
pick = |n| if n > 9 then High else Middle
### a parameter does not widen
widen : [A] -> [A, B]
widen = |tag| tag
### a callback's errors do not widen
run : ({} -> Result U8 [A]) -> Result U8 [A, B]
run = |f| Ok(f({})?)
### payload count
f : [Pair U8 U8] -> U8
f = |_| 0
n = f(Pair(1))
### pattern outside the union
f : [A, B] -> U8
f = |tag| when tag is
    C -> 1
    _ -> 0
### alternatives disagree
f : [A U8, B Str] -> U8
f = |tag| when tag is
    A(x) | B(x) -> 0
### rigid variable
convert : a -> a
convert = |_| "text"
### two rigid variables
first : a, b -> a
first = |_, y| y
### two wildcards
id : * -> *
id = |x| x
### open record returned as closed
f : { a : U8 }* -> { a : U8 }
f = |r| r
### lambda takes too many
n = List.map([1u8], |a, b| a + b)
### a variable on a value
empty : List *
empty = []
### a variable tied to the outside
empty = []
add : a -> List a
add = |x| List.append(empty, x)
### a value at two types
empty = []
both = (List.append(empty, 1u8), List.append(empty, "a"))
### a result used as its value
n = List.first([1u8]) + 1
### a value used as a result
f : U8 -> Result U8 [Bad]
f = |n| n
### an uncalled function
f : Str -> Str
f = |_| Str.trim
### opaque used as its payload
Age := U8
next = Num.add(@Age(1), 1u8)
### wrong payload
Age := U8
age = @Age("old")
### ? on a plain value
f = |text| Ok(Str.trim(text)?)
### ? after a pipe
f = |text|
    n = text |> Str.to_u8 ? Bad
    Ok(n)
### ? in a function with no result
f : Str -> U8
f = |text| Str.to_u8(text)? + Str.to_u8(text)?
### ? with an unlisted error
f : Str -> Result U8 [Empty]
f = |text| Ok(Str.to_u8(text)?)
### ?? default
n = Str.to_u8("1") ?? "none"
### literal out of range
byte : U8
byte = 256
### literal out of range, through a function
add = |x| x + 300
n = add(1u8)
### not a range
f : Num Str -> U8
f = |_| 0
### not an extension
f : [A]Str -> U8
f = |_| 0
### a tag twice
Base : [A, B]
More : [A, C]Base
### infinite type
nest = |x| nest([x])
### polymorphic recursion
nest : a, U8 -> U8
nest = |x, n| if n == 0 then 0 else nest([x], n - 1)
### polymorphic recursion through another function
f : a -> U8
f = |x| g([x])
g : b -> U8
g = |x| f(x)
### a hole that holds a variable, in mutual recursion
f : a -> _
f = |x| if Bool.true then [x] else List.repeat(x, g(1u8))
g : b -> U64
g = |y| List.len(f(y))
### a recursive use inherits what the body needs
f : [A]a, U8 -> Bool
f = |tag, n| if n == 0 then tag == A else g(n - 1)
g : U8 -> Bool
g = |n| f(Run(|x| x), n)
### a recursive use cannot leave out what the body returns
f : U8 -> { a ?? U8 }
f = |n| if n == 0 then { a: 1 } else if List.len([f(0), {}]) > 1 then { a: 2 } else { a: 3 }
### a value that uses itself
numbers = List.map([1u8], |n| n + List.sum(numbers))
### missing tags
f : [Red, Amber, Green U8] -> U8
f = |light| when light is
    Red -> 0
### missing lists
f : List U8 -> U8
f = |items| when items is
    [only] -> only
### missing nested cases
f : { a : Result [X, Y] Str, b : Bool } -> U8
f = |r| when r is
    { a: Ok(X) } -> 0
    { a: Err(_), b: Bool.true } -> 1
### guards do not count
f = |n| when n is
    m if m > 1u8 -> 0
### an open union needs a catch-all
f = |pair| when pair is
    (Ok(_), Ok(_)) -> 0
    (Err(_), _) | (_, Err(_)) -> 1
### refutable definition
f = |text|
    Ok(n) = Str.to_u8(text)
    n
### ignored result
check = |text|
    Str.to_u8(text)
    text
### effectful callback
log! : Str => {}
log! = |_| {}
log_all! = |lines| List.map(lines, log!)
### effectful lambda
log! : Str => {}
log! = |_| {}
log_all! = |lines| List.map(lines, |line| log!(line))
### comparing floats
same : F64, F64 -> Bool
same = |a, b| a == b
### comparing functions inside a record
f = { run: |x| x + 1u8 } == { run: |x| x }
### undeclared ability
same : a, a -> Bool
same = |a, b| a == b
### opaque without Eq
Id := U32
same = @Id(1) == @Id(2)
### float keys
f : Dict F64 Str -> U8
f = |_| 0
### underivable
Callback := (U8 -> U8) implements [Eq]
### a derived ability needs it of the arguments
Pair a := (a, a) implements [Eq]
same = @Pair((1f64, 2)) == @Pair((1, 2))
### an implementation needs it of the arguments
Bag a := List a implements [Eq { is_eq: same_bag }]
same_bag = |@Bag(a), @Bag(b)| a == b
no = @Bag([1f64]) == @Bag([])
### a user's ability on a number
Shape implements
    area : a -> U32 where a implements Shape
n = area(1u8)
### implementation of the wrong type
Shape implements
    area : a -> U32 where a implements Shape
Square := U32 implements [Shape { area: square_area }]
square_area = |@Square(_)| "big"
### implementation that ties two variables
Holder implements
    put : h, a -> h where h implements Holder
Cell a := a implements [Holder { put: cell_put }]
cell_put = |@Cell(_), x| @Cell(x)
### a walker with a fixed state
walk_bytes : List U8, Str, (Str, U8 -> Str) -> Str
walk_bytes = |bytes, start, step| List.walk(bytes, start, step)
show = |bytes| Inspect.list(bytes, walk_bytes, Inspect.u8)
### ambiguous implementation
Default implements
    default : {} -> a where a implements Default
    size : a -> U8 where a implements Default
n = size(default({}))
### types that double
f0 = |x| (x, [x])
f1 = |x| f0(f0(x))
f2 = |x| f1(f1(f1(f1(f1(f1(f1(f1(x))))))))
f3 = |x| f2(f2(f2(f2(f2(f2(f2(f2(x))))))))
f4 = |x| f3(f3(f3(f3(f3(f3(f3(f3(x))))))))
f5 = |x| f4(f4(f4(f4(f4(f4(f4(f4(x))))))))
f6 = |x| f5(f5(f5(f5(f5(f5(f5(f5(x))))))))
f7 = |x| f6(f6(x))
f8 = |x| f7(f7(x))
### adding several strings
f : Str, Str -> Str
f = |a, b| a + " " + b
### a piped call before `?`
f = |items|
    first = items |> List.get(0) ? Missing
    Ok(first)
### a function before `?`
f = |_| Ok(Str.to_u64?)
### a `?` on the last line
f : Str -> Result U64 [InvalidNumStr]
f = |text| Str.to_u64(text)?
### a `?` in a callback
f = |texts| List.map(texts, |text| Str.to_u64(text)? + 1)
### two sizes of integer in a division
mean : List I64 -> I64
mean = |xs| List.sum(xs) // List.len(xs)
### a payload written like a call
Shape : [Rect(F64, F64)]
shape : Shape
shape = Rect(1, 2)
### a list type in brackets
bytes : [U8]
bytes = [1]
### a type in lowercase
f : str -> Str
f = |text| text
### the tags of an option
f = |xs|
    when List.first(xs) is
        Some(x) -> x
        None -> 0
### indexing
f : List U8 -> U8
f = |xs| xs[0]
### a space before the arguments
larger = Num.max (1, 2)
### a forgotten comma between arguments
joined = Str.concat(
    "a"
    "b",
)
### too few arguments, of which one takes whatever type is expected
partial = Str.concat(if Bool.true then "a" else crash("b"))
### appending a list
f : List U8, List U8 -> List U8
f = |a, b| List.append(a, b)
### sorting strings
sorted = List.sort_asc(["b", "a"])
### a statement whose branches differ
f = |text|
    if text == "" then Str.to_u8(text) else {}
    text
### a destructuring line that lacks its `?`
g : U8 -> Result (U8, U8) [Bad]
g = |n| Ok((n, n))
f = |n|
    (a, b) = g(n)
    Ok(a + b)
### a field of a result
g : U8 -> Result { a : U8 } [Bad]
g = |n| Ok({ a: n })
f = |n| g(n).a
### two payloads for a tuple
f : U8 -> Result (U8, U8) [Bad]
f = |n| Ok(n, n)
### a tuple for two payloads
p : [P U8 U8]
p = P((1, 2))
### a mistyped tag far from where it is noticed
Expr : [Leaf, Binary [Add, Sub] Expr Expr]

operator = |c|
    if c == '+' then Ok(Add) else if c == '-' then Ok(Subtract) else Err(NotOp)

parse : List U8 -> Expr
parse = |bytes| climb(Leaf, bytes)

climb = |left, bytes|
    when List.first(bytes) |> Result.try(operator) is
        Ok(op) -> climb(Binary(op, left, parse(List.drop_first(bytes, 1))), [])
        Err(_) -> left
### a mistyped field far from where it is noticed
origin = |{}| { x: 0u8, heigth: 0u8 }
f : {} -> { x : U8, height : U8 }
f = |{}| origin({})
### a tag after `?` that holds something else
lookup : Dict Str U64, Str -> Result U64 [Unbound Str, Other]
lookup = |env, name|
    value = Dict.get(env, name) ? Unbound
    Ok(value)
### functions that differ only in the arrow, inside a record
take : { run : List Str, U8 -> Result U8 [Bad] } -> U8
take = |_| 1
f : { run : List Str, U8 => Result U8 [Bad] } -> U8
f = |it| take(it)
### a float deep in a record
same = { at: { x: 1f64 }, n: 1u8 } == { at: { x: 1f64 }, n: 2u8 }
