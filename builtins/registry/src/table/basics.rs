// Truth values, boxes and results.
rows! { basics:

Bool {
    /// The value of a condition that holds.
    true: Bool;
        op: BoolTrue, total;
        example: "(1 < 2) == Bool.true";

    /// The value of a condition that does not hold.
    false: Bool;
        op: BoolFalse, total;
        example: "(2 < 1) == Bool.false";

    /// The opposite: `!a`.
    not: Bool -> Bool;
        op: BoolNot, total;
        example: "Bool.not(Bool.false)";

    /// Whether two values are equal: `a == b`. Floats and functions cannot be compared.
    is_eq: a, a -> Bool where a implements Eq;
        member: Eq;
        example: "Bool.is_eq({ a: [1, 2] }, { a: [1, 2] })";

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

    /// The value in a box.
    unbox: Box a -> a;
        uniq: borrow Box a -> view a;
        op: BoxUnbox, total;
        example: r#"Box.unbox(Box.box("inside")) == "inside""#;
}

Result {
    /// Whether it is an `Ok`.
    is_ok: Result ok err -> Bool;
        stdlib;
        example: r#"Result.is_ok(Str.to_u8("7"))"#;

    /// Whether it is an `Err`.
    is_err: Result ok err -> Bool;
        stdlib;
        example: r#"Result.is_err(Str.to_u8("seven"))"#;

    /// Transforms the value of an `Ok`, and leaves an `Err` alone.
    map_ok: Result a err, (a -> b) -> Result b err;
        stdlib;
        example: r#"Result.map_ok(Str.to_u8("7"), |n| n + 1) == Ok(8)"#;

    /// Transforms the value of an `Err`, and leaves an `Ok` alone.
    map_err: Result ok a, (a -> b) -> Result ok b;
        stdlib;
        example: r#"Result.map_err(Str.to_u8("x"), |_| BadAge) == Err(BadAge)"#;

    /// Transforms an `Ok` with the first function, and an `Err` with the second.
    map_both: Result ok1 err1, (ok1 -> ok2), (err1 -> err2) -> Result ok2 err2;
        stdlib;
        example: r#"Result.map_both(Str.to_u8("7"), Num.to_str, |_| BadAge) == Ok("7")"#;

    /// Combines two `Ok` values, or gives the first `Err`.
    map2: Result a err, Result b err, (a, b -> c) -> Result c err;
        stdlib;
        example: r#"Result.map2(Str.to_u8("7"), Str.to_u8("2"), Num.sub) == Ok(5)"#;

    /// Goes on from an `Ok` with a step that may fail too.
    try: Result a err, (a -> Result b err) -> Result b err;
        stdlib;
        example: r#"Result.try(Str.to_u8("7"), |n| Num.add_checked(n, 250)) == Err(Overflow)"#;

    /// Recovers from an `Err` with a step that may fail too.
    on_err: Result a err, (err -> Result a other_err) -> Result a other_err;
        stdlib;
        example: r#"Result.on_err(Str.to_u8("x"), |_| Str.to_u8("0")) == Ok(0)"#;

    /// `Result.on_err` with an effectful function.
    on_err!: Result a err, (err => Result a other_err) => Result a other_err;
        stdlib;
        example: r#"Result.on_err!(Str.to_u8("x"), |_| Str.to_u8("0")) == Ok(0)"#;

    /// The value of an `Ok`, or else the default.
    with_default: Result ok err, ok -> ok;
        stdlib;
        example: r#"Result.with_default(Str.to_u8("x"), 1) == 1"#;
}

}
