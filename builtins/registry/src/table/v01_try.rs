// The methods of Roc 0.1's `Try` and `Bool` that classic lacks.
rows! { v01_try:

v01 Try {
    /// The `Err`'s payload, or else the second argument.
    err_or: Try(_ok, err), err -> err;
        example: r#"Try.err_or(Err("no"), "fine") == "no" and Try.err_or(Ok(1), "fine") == "fine""#;

    /// `map_ok` with an effectful function.
    map_ok!: Try(a, err), (a => b) => Try(b, err);
        example: "Try.map_ok!(Ok(1), |n| n + 1) == Ok(2)";

    /// `map_err` with an effectful function.
    map_err!: Try(ok, a), (a => b) => Try(ok, b);
        example: "Try.map_err!(Err(1), |n| n + 1) == Err(2)";

    /// `map_both` with effectful functions, of which one runs.
    map_both!: Try(a, b), (a => c), (b => d) => Try(c, d);
        example: "Try.map_both!(Err(3), |n| n + 1, |n| n * 2) == Err(6)";

    /// `map2` with an effectful function.
    map2!: Try(a, err), Try(b, err), (a, b => c) => Try(c, err);
        example: "Try.map2!(Ok(2), Ok(3), |a, b| a * b) == Ok(6)";

    /// What the first function gives for an `Err`, or the second for an `Ok`.
    catch: Try(ok, err), (err -> a), (ok -> a) -> a;
        example: "Try.catch(Err(3), |n| n * 2, |n| n + 1) == 6";

    /// `catch` with effectful functions, of which one runs.
    catch!: Try(ok, err), (err => a), (ok => a) => a;
        example: "Try.catch!(Ok(3), |n| n * 2, |n| n + 1) == 4";

    /// The payload, whichever the tag.
    collapse: Try(a, a) -> a;
        example: r#"Try.collapse(Err("a")) == "a""#;

    /// Feeds the tag and then the payload.
    to_hash: Try(ok, err), Hasher -> Hasher where [ok.to_hash : ok, Hasher -> Hasher, err.to_hash : err, Hasher ->
            Hasher];
        example: "{
    Key := Try(U8, Str).{
        is_eq : _
        to_hash = |Key.(value), hasher| Try.to_hash(value, hasher)
    }
    Set.single(Key.(Ok(1))).contains(Key.(Ok(1)))
}";
}

v01 Bool {
    /// Feeds the value.
    to_hash: Bool, Hasher -> Hasher;
        example: "{
    Key := Bool.{
        is_eq : _
        to_hash = |Key.(value), hasher| Bool.to_hash(value, hasher)
    }
    Set.single(Key.(True)).contains(Key.(1 < 2))
}";
}

}
