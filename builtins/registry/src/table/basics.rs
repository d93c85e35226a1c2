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

}
