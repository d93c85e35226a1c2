module [pick]

Style : { name : Str, width ?? U8 }

width_of : Style -> U8
width_of = |{ width ?? 1 }| width

# error: 11 optional
pick : U8, Style, Style -> U8
pick = |n, a, b|
    if n > 1 then pick(0, { name: "a" }, { name: "b", width: 2 }) else width_of(if n == 0 then a else b)
