# A constant keeps a buffer that was made for it, even an empty one, and even beside parts that are literals.
# error: 9 start
module [add]

start = { items: List.with_capacity(8), seen: Set.empty({}) }

# roc: in-place
add : U64 -> (List U64, Set U64)
add = |n| (List.append(start.items, n), Set.insert(start.seen, n))
