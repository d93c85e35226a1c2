# error: 6 xs
module [outer]

outer = |n|
    # roc: in-place
    inner = |xs| (List.append(xs, 1), xs)
    inner(List.repeat(0u64, n))
