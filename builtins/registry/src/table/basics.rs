// Truth values, boxes and results.
rows! { basics:

Bool {
    /// The value of a condition that holds.
    true: Bool;
        op: BoolTrue, total;
        role: constant true;
        example: "(1 < 2) == Bool.true";

    /// The value of a condition that does not hold.
    false: Bool;
        op: BoolFalse, total;
        role: constant false;
        example: "(2 < 1) == Bool.false";

    /// The opposite: `!a`.
    not: Bool -> Bool;
        op: BoolNot, total;
        role: not;
        example: "Bool.not(Bool.false)";
        v01: Bool.not: Bool -> Bool;
            example: "Bool.not(False) and !Bool.not(True)";

    /// Whether two values are equal: `a == b`. Floats and functions cannot be compared.
    is_eq: a, a -> Bool where a implements Eq;
        member: Eq;
        example: "Bool.is_eq({ a: [1, 2] }, { a: [1, 2] })";
        v01: Bool.is_eq: Bool, Bool -> Bool;
            doc: "Whether both are `True` or both are `False`.";
            example: "Bool.is_eq(True, True) and !Bool.is_eq(True, False)";
        v01: Try.is_eq: Try(ok, err), Try(ok, err) -> Bool
                where [ok.is_eq : ok, ok -> Bool, err.is_eq : err, err -> Bool];
            doc: "Whether they have the same tag and equal payloads.";
            example: "[7].get(0).is_eq(Ok(7)) and ![7].get(1).is_eq(Ok(7))";
        v01: Str.is_eq: Str, Str -> Bool;
            doc: "Whether they have the same bytes.";
            example: r#""ab".is_eq("ab") and !"ab".is_eq("a")"#;
        v01: List.is_eq: List(item), List(item) -> Bool where [item.is_eq : item, item -> Bool];
            doc: "Whether they have equal elements in the same order.";
            example: "[1, 2].is_eq([1, 2]) and ![1, 2].is_eq([1])";
        v01: Dict.is_eq: Dict(k, v), Dict(k, v) -> Bool
                where [k.is_eq : k, k -> Bool, k.to_hash : k, Hasher -> Hasher, v.is_eq : v, v -> Bool];
            doc: "Whether they have equal entries, in any order.";
            example: r#"Dict.from_list([("a", 1), ("b", 2)]).is_eq(Dict.from_list([("b", 2), ("a", 1)]))"#;
        v01: Set.is_eq: Set(a), Set(a) -> Bool where [a.is_eq : a, a -> Bool, a.to_hash : a, Hasher -> Hasher];
            doc: "Whether they have equal elements, in any order.";
            example: r#"Set.from_list(["a", "b"]).is_eq(Set.from_list(["b", "a"]))"#;
        v01: Int+Dec.is_eq: N, N -> Bool;
            doc: "`a == b`.";
            example: "N.is_eq(2, 2) and !N.is_eq(2, 3)";

    /// Whether two values differ: `a != b`.
    is_not_eq: a, a -> Bool where a implements Eq;
        stdlib;
        example: r#"Bool.is_not_eq("a", "b")"#;
}

Box {
    /// Moves a value to the heap, so that passing it around copies one pointer.
    box: a -> Box a;
        uniq: own u:a -> unique Box u:a;
        op: BoxBox, total;
        example: "Box.unbox(Box.box([1, 2])) == [1, 2]";
        v01: Box.box: item -> Box(item);

    /// The value in a box.
    unbox: Box a -> a;
        uniq: borrow Box a -> view a;
        op: BoxUnbox, total;
        example: r#"Box.unbox(Box.box("inside")) == "inside""#;
        v01: Box.unbox: Box(item) -> item;
}

Result {
    /// Whether it is an `Ok`.
    is_ok: Result ok err -> Bool;
        stdlib;
        example: r#"Result.is_ok(Str.to_u8("7"))"#;
        v01: Try.is_ok: Try(_ok, _err) -> Bool;
            example: r#"["a"].get(0).is_ok()"#;

    /// Whether it is an `Err`.
    is_err: Result ok err -> Bool;
        stdlib;
        example: r#"Result.is_err(Str.to_u8("seven"))"#;
        v01: Try.is_err: Try(_ok, _err) -> Bool;
            example: r#"["a"].get(1).is_err()"#;

    /// Transforms the value of an `Ok`, and leaves an `Err` alone.
    map_ok: Result a err, (a -> b) -> Result b err;
        stdlib;
        example: r#"Result.map_ok(Str.to_u8("7"), |n| n + 1) == Ok(8)"#;
        v01: Try.map_ok: Try(a, err), (a -> b) -> Try(b, err);
            example: r#"["a"].get(0).map_ok(|text| text.repeat(2)) == Ok("aa")"#;

    /// Transforms the value of an `Err`, and leaves an `Ok` alone.
    map_err: Result ok a, (a -> b) -> Result ok b;
        stdlib;
        example: r#"Result.map_err(Str.to_u8("x"), |_| BadAge) == Err(BadAge)"#;
        v01: Try.map_err: Try(ok, a), (a -> b) -> Try(ok, b);
            example: r#"["a"].get(1).map_err(|_| Absent) == Err(Absent)"#;

    /// Transforms an `Ok` with the first function, and an `Err` with the second.
    map_both: Result ok1 err1, (ok1 -> ok2), (err1 -> err2) -> Result ok2 err2;
        stdlib;
        example: r#"Result.map_both(Str.to_u8("7"), Num.to_str, |_| BadAge) == Ok("7")"#;
        v01: Try.map_both: Try(a, b), (a -> c), (b -> d) -> Try(c, d);
            example: r#"["a"].get(0).map_both(Str.count_utf8_bytes, |_| Absent) == Ok(1)"#;

    /// Combines two `Ok` values, or gives the first `Err`.
    map2: Result a err, Result b err, (a, b -> c) -> Result c err;
        stdlib;
        example: r#"Result.map2(Str.to_u8("7"), Str.to_u8("2"), Num.sub) == Ok(5)"#;
        v01: Try.map2: Try(a, err), Try(b, err), (a, b -> c) -> Try(c, err);
            example: r#"Try.map2(["a"].first(), ["b"].first(), Str.concat) == Ok("ab")"#;

    /// Goes on from an `Ok` with a step that may fail too.
    try: Result a err, (a -> Result b err) -> Result b err;
        stdlib;
        example: r#"Result.try(Str.to_u8("7"), |n| Num.add_checked(n, 250)) == Err(Overflow)"#;

    /// Recovers from an `Err` with a step that may fail too.
    on_err: Result a err, (err -> Result a other_err) -> Result a other_err;
        stdlib;
        example: r#"Result.on_err(Str.to_u8("x"), |_| Str.to_u8("0")) == Ok(0)"#;
        v01: Try.on_err: Try(ok, a), (a -> Try(ok, b)) -> Try(ok, b);
            example: r#"["a"].get(1).on_err(|_| ["b"].first()) == Ok("b")"#;

    /// `Result.on_err` with an effectful function.
    on_err!: Result a err, (err => Result a other_err) => Result a other_err;
        stdlib;
        example: r#"Result.on_err!(Str.to_u8("x"), |_| Str.to_u8("0")) == Ok(0)"#;
        v01: Try.on_err!: Try(ok, a), (a => Try(ok, b)) => Try(ok, b);
            doc: "`Try.on_err` with an effectful function.";
            example: r#"["a"].get(1).on_err!(|_| ["b"].first()) == Ok("b")"#;

    /// The value of an `Ok`, or else the default.
    with_default: Result ok err, ok -> ok;
        stdlib;
        example: r#"Result.with_default(Str.to_u8("x"), 1) == 1"#;
        v01: Try.ok_or: Try(ok, _err), ok -> ok;
            example: r#"["a"].get(1).ok_or("z") == "z""#;
}

}
