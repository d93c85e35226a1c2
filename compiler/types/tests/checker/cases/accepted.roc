### functions are generalised
id = |x| x
compose = |f, g| |x| g(f(x))
both = (id(1u8), id("a"))
### locals are generalised, but not over what they capture
f = |x|
    pair = |y| (x, y)
    (pair(1u8), pair("a"))
### literals
whole = 1
hex = 0xFF
fraction = 1.5
negative = -1
halves = 7 / 2
mixed = [1, 2.5]
uses = (whole + 1u8, whole + 1.5f32)
### a value has one type, fixed by its uses
empty = []
bytes = List.append(empty, 1u8)
### records and tuples are open where they are read
name = |person| person.name
second = |pair| pair.1
birthday = |person| { person & age: person.age + 1 }
sum = |{ a, b }| a + b
### optional fields
greet = |{ name, greeting ?? "hi" }| "${greeting} ${name}"
Options : { width : U8, fill ?? Str }
pad : Options -> Str
pad = |{ width, fill ?? " " }| Str.repeat(fill, Num.to_u64(width))
forward : Options -> Str
forward = |options| pad(options)
all = [greet({ name: "a" }), greet({ name: "a", greeting: "yo" }), forward({ width: 1 }), pad({ width: 1, fill: "x" })]
### a recursive call may give an optional field
count : { n : U8, total ?? U8 } -> U8
count = |{ n, total ?? 0 }| if n == 0 then total else count({ n: n - 1, total: total + 1 })
### one record serves two functions with different optional fields
a = |{ x, extra ?? 1u8 }| x + extra
b = |{ x, extra ?? "s" }| (x, Str.concat(extra, ""))
r = { x: 1u8 }
both = (a(r), b(r))
### patterns close a union unless something catches the rest
closed = |tag| when tag is
    A -> 1u8
    B(n) -> n
open = |tag| when tag is
    A -> 1u8
    _ -> 0
nested = |result| when result is
    Ok(Yes) | Ok(No) -> 1u8
    Err(_) -> 0
### errors accumulate through ?
parse = |a, b|
    x = Str.to_u8(a)?
    y = List.first(b)?
    z = Str.to_u8(a) ? Again
    Ok(x + y + z)
### callers widen an annotated result, at any depth
Color : [Red, Green]
same : Color -> Color
same = |color| color
many : {} -> { colors : List Color, pick : U8 -> Color }
many = |{}| { colors: [Red], pick: |_| Green }
wider = [same(Red), Blue]
deep = List.append(many({}).colors, Blue)
returned = [many({}).pick(1), Blue]
### a recursive function's own result widens
depth : U8 -> Result U8 [TooDeep]
depth = |n|
    if n > 9 then
        Err(TooDeep)
    else
        when (if n == 0 then Err(Zero) else depth(n + 1)) is
            Ok(m) -> Ok(m)
            Err(Zero) | Err(TooDeep) -> Ok(0)
### recursive unions are inferred, and equal declared ones
length = |list| when list is
    Nil -> 0u8
    Cons(_, rest) -> 1 + length(rest)
Chain a : [Nil, Cons a (Chain a)]
chain : Chain Str
chain = Cons("a", Cons("b", Nil))
n = length(chain)
### a recursive union widens all the way down
Small : [Lit U8, Add Small Small]
Big : [Lit U8, Add Big Big, Neg Big]
small : U8 -> Small
small = |n| Add(Lit(n), Lit(n))
big : Big
big = Neg(small(1))
### mutually recursive annotated functions keep their own variables
even : List a -> Bool
even = |items| List.is_empty(items) or odd(List.drop_first(items, 1))
odd : List b -> Bool
odd = |items| !List.is_empty(items) and even(List.drop_first(items, 1))
### so do ones with holes
even : List a -> Result U8 _
even = |items| if List.is_empty(items) then Err(Empty) else odd(List.drop_first(items, 1))
odd : List b -> Result U8 _
odd = |items| if List.len(items) == 1 then Ok(1) else even(List.drop_first(items, 1))
### a result that is matched and returned stays a result
first = |a, b|
    x = Str.to_u8(a)
    when (x, Str.to_u8(b)) is
        (Ok(_), Ok(_)) -> x
        (Err(_), _) | (_, Err(_)) -> Ok(0)
### bare tags are functions where one is needed
wrapped = List.map([1u8], Ok)
pairs = List.map2([1u8], ["a"], Pair)
either = |flag|
    make = if flag then Left else Right
    make(1u8)
### holes
f : _ -> Result _ _
f = |text| Str.to_u8(text)
### opaque types
Id tag := U32 implements [Eq, Hash]
make = @Id
unwrap = |@Id(n)| n
same = @Id(1) == @Id(2)
### abilities are inferred
contains = |items, item| List.any(items, |other| other == item)
show = |value| Inspect.to_str(value)
single = |key| Dict.single(key, {})
half = |x| x / 2 == x
### keys need no where clause
size : Dict k v, k -> Bool
size = |dict, key| Dict.contains(dict, key)
Cache k := Dict k U8
has : Cache k, k -> Bool
has = |@Cache(dict), key| Dict.contains(dict, key)
### a user's ability
Shape implements
    area : a -> U32 where a implements Shape
Square := U32 implements [Shape { area: square_area }]
square_area = |@Square(side)| side * side
total = |shapes| List.sum(List.map(shapes, area))
one = total([@Square(2)])
none = total([])
### an implementation may ask things of the type's arguments
Bag a := List a implements [Eq { is_eq: same_bag }]
same_bag = |@Bag(a), @Bag(b)| a == b
yes = @Bag(["a"]) == @Bag(["a"])
### an open union can be compared
is_a : [A]* -> Bool
is_a = |tag| tag == A
### a callback may return more tags if they are never looked at
succeeds : (Str -> Result a [Empty]), Str -> Bool
succeeds = |parse, text| Result.is_ok(parse(text))
yes = succeeds(Str.to_u8, "1")
### the pattern {} takes any record
unit = |{}| 1u8
n = unit({ a: "extra" })
### what is inferred for a number need not be declared
is_zero = |n| n == 0
empty : Int * -> Bool
empty = |size| is_zero(size)
### purity
log! : Str => {}
log! = |_| {}
twice! = |text|
    log!(text)
    log!(text)
apply! = |run!, x| run!(x)
apply = |run, x| run(x)
pure_will_do = |_| apply!
ping! = |n| if n == 0u8 then log!("done") else pong!(n - 1)
pong! = |n| ping!(n)
quiet : Str -> {}
quiet = |_| {}
choices = [quiet, log!]
use! = |_| apply!(quiet, "a")
### a tag with no values needs no branch
certain : U8 -> Result U8 []
certain = |n| Ok(n)
value = |n|
    Ok(m) = certain(n)
    m
### pairs of results
both = |a, b| when (Str.to_u8(a), Str.to_u8(b)) is
    (Ok(x), Ok(y)) -> Ok(x + y)
    (Err(e), _) | (_, Err(e)) -> Err(e)
### lists, booleans and tuples can be covered
f : List Bool, ([A, B], [A, B]) -> U8
f = |flags, pair| when (flags, pair) is
    ([], (A, _)) | ([], (B, A)) | ([], (B, B)) -> 0
    ([Bool.true, ..], _) -> 1
    ([Bool.false], _) -> 2
    ([Bool.false, .., _], _) -> 3
