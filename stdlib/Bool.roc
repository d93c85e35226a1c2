module []

## Types whose values can be compared with `==`. Integers, Dec, Str and Bool have it, and so do lists, boxes, records,
## tuples and tags of such types. An opaque type lists it; floats and functions lack it.
Eq implements
    is_eq : a, a -> Bool where a implements Eq

is_not_eq : a, a -> Bool where a implements Eq
is_not_eq = |a, b| !(a == b)
