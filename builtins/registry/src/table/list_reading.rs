// Looking at lists: elements, searches and folds.
rows! { list_reading:

List {
    /// How many elements it has.
    len: List * -> U64;
        uniq: borrow List * -> U64;
        op: ListLen, total;
        example: r#"List.len(["a", "b"]) == 2"#;

    /// The element at an index, counting from 0.
    get: List a, U64 -> Result a [OutOfBounds];
        stdlib;
        example: r#"List.get(["a", "b"], 1) == Ok("b") and List.get(["a"], 1) == Err(OutOfBounds)"#;

    /// Folds the elements into a state, from first to last.
    walk: List elem, state, (state, elem -> state) -> state;
        stdlib;
        example: r#"List.walk(["a", "b"], ">", Str.concat) == ">ab""#;

    /// Folds the elements into a state, from last to first.
    walk_backwards: List elem, state, (state, elem -> state) -> state;
        stdlib;
        example: r#"List.walk_backwards(["a", "b"], ">", Str.concat) == ">ba""#;

    /// Folds from last to first, like `walk_backwards`, with the element before the state.
    walk_right: List a, (a, b -> b), b -> b;
        uniq: own List u:a, borrow (own u:a, own v:b -> v:b), own v:b -> v:b;
        op: ListWalkRight, total;
        example: r#"List.walk_right(["a", "b"], Str.concat, ".") == "ab.""#;

    /// The element at an index, which must be in bounds.
    #getUnsafe: List a, U64 -> a;
        uniq: borrow List a, U64 -> view a;
        op: ListGetUnsafe, guarded;
}

}
