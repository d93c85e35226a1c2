// Showing values.
rows! { inspect:

Inspect {
    /// A value as text, for people to read.
    to_str: val -> Str where val implements Inspect;
        stdlib;
        role: stays_call;
        example: r#"Inspect.to_str({ b: [1, 2], a: Ok("x") }) == "{a: (Ok \"x\"), b: [1, 2]}""#;
        v01: Str.inspect: _val -> Str;
            doc: "The value as text, written as in source code.";
            example: r#"Str.inspect({ b: [1.U8, 2], a: "x" }) == "{ a: \"x\", b: [1, 2] }""#;

    /// How a value shows itself.
    to_inspector: val -> Inspector f where val implements Inspect, f implements InspectFormatter;
        member: Inspect;
        example: r#"shown(Inspect.to_inspector((1u8, "a"))) == "tuple 1 a""#;

    /// A fresh formatter, after the value was shown to it.
    inspect: val -> f where val implements Inspect, f implements InspectFormatter;
        stdlib;
        example: r#"words(Inspect.inspect([1u8, 2])) == "list 1 2""#;

    /// An inspector that runs a function on the formatter.
    custom: (f -> f) -> Inspector f where f implements InspectFormatter;
        stdlib;
        example: r#"shown(Inspect.custom(|trace| say(trace, "hi"))) == "hi""#;

    /// Runs an inspector on a formatter.
    apply: Inspector f, f -> f where f implements InspectFormatter;
        stdlib;
        example: r#"words(Inspect.apply(Inspect.u8(2), @Trace(["1"]))) == "1 2""#;

    /// A formatter that has been shown nothing.
    init: {} -> f where f implements InspectFormatter;
        member: InspectFormatter;
        example: r#"words(Inspect.init({})) == """#;

    /// Shows a tag, given its name and payloads.
    tag: Str, List (Inspector f) -> Inspector f where f implements InspectFormatter;
        member: InspectFormatter;
        example: r#"shown(Inspect.tag("Some", [Inspect.u8(1)])) == "Some 1""#;

    /// Shows a tuple, given its parts.
    tuple: List (Inspector f) -> Inspector f where f implements InspectFormatter;
        member: InspectFormatter;
        example: r#"shown(Inspect.tuple([Inspect.u8(1), Inspect.str("a")])) == "tuple 1 a""#;

    /// Shows a record, given its fields.
    record: List { key : Str, value : Inspector f } -> Inspector f where f implements InspectFormatter;
        member: InspectFormatter;
        example: r#"shown(Inspect.record([{ key: "age", value: Inspect.u8(7) }])) == "record age 7""#;

    /// Shows a sequence, given a fold over it and a way to show an element.
    list: list, ElemWalker state list elem, (elem -> Inspector f) -> Inspector f where f implements InspectFormatter;
        member: InspectFormatter;
        example: r#"shown(Inspect.list([1, 2], List.walk, Inspect.u8)) == "list 1 2""#;

    /// Shows a set, given a fold over it and a way to show an element.
    set: set, ElemWalker state set elem, (elem -> Inspector f) -> Inspector f where f implements InspectFormatter;
        member: InspectFormatter;
        example: r#"shown(Inspect.set(Set.single(1), Set.walk, Inspect.u8)) == "set 1""#;

    /// Shows a dictionary, given a fold over it and ways to show a key and a value.
    dict: dict, KeyValWalker state dict key value, (key -> Inspector f), (value -> Inspector f) -> Inspector f where f
            implements InspectFormatter;
        member: InspectFormatter;
        example: r#"shown(Inspect.dict(Dict.single("a", 1), Dict.walk, Inspect.str, Inspect.u8)) == "dict a 1""#;

    /// Shows a Bool.
    bool: Bool -> Inspector f where f implements InspectFormatter;
        member: InspectFormatter;
        example: r#"shown(Inspect.bool(Bool.true)) == "yes""#;

    /// Shows a Str.
    str: Str -> Inspector f where f implements InspectFormatter;
        member: InspectFormatter;
        example: r#"shown(Inspect.str("a")) == "a""#;

    /// Shows a value whose content is private.
    opaque: * -> Inspector f where f implements InspectFormatter;
        member: InspectFormatter;
        example: r#"shown(Inspect.opaque(1u8)) == "opaque""#;

    /// Shows a function.
    function: * -> Inspector f where f implements InspectFormatter;
        member: InspectFormatter;
        example: r#"shown(Inspect.function(Str.trim)) == "function""#;

    /// Shows a U8.
    u8: U8 -> Inspector f where f implements InspectFormatter;
        member: InspectFormatter;
        example: r#"shown(Inspect.u8(7)) == "7""#;

    /// Shows a U16.
    u16: U16 -> Inspector f where f implements InspectFormatter;
        member: InspectFormatter;
        example: r#"shown(Inspect.u16(7)) == "7""#;

    /// Shows a U32.
    u32: U32 -> Inspector f where f implements InspectFormatter;
        member: InspectFormatter;
        example: r#"shown(Inspect.u32(7)) == "7""#;

    /// Shows a U64.
    u64: U64 -> Inspector f where f implements InspectFormatter;
        member: InspectFormatter;
        example: r#"shown(Inspect.u64(7)) == "7""#;

    /// Shows a U128.
    u128: U128 -> Inspector f where f implements InspectFormatter;
        member: InspectFormatter;
        example: r#"shown(Inspect.u128(7)) == "7""#;

    /// Shows an I8.
    i8: I8 -> Inspector f where f implements InspectFormatter;
        member: InspectFormatter;
        example: r#"shown(Inspect.i8(-7)) == "-7""#;

    /// Shows an I16.
    i16: I16 -> Inspector f where f implements InspectFormatter;
        member: InspectFormatter;
        example: r#"shown(Inspect.i16(-7)) == "-7""#;

    /// Shows an I32.
    i32: I32 -> Inspector f where f implements InspectFormatter;
        member: InspectFormatter;
        example: r#"shown(Inspect.i32(-7)) == "-7""#;

    /// Shows an I64.
    i64: I64 -> Inspector f where f implements InspectFormatter;
        member: InspectFormatter;
        example: r#"shown(Inspect.i64(-7)) == "-7""#;

    /// Shows an I128.
    i128: I128 -> Inspector f where f implements InspectFormatter;
        member: InspectFormatter;
        example: r#"shown(Inspect.i128(-7)) == "-7""#;

    /// Shows an F32.
    f32: F32 -> Inspector f where f implements InspectFormatter;
        member: InspectFormatter;
        example: r#"shown(Inspect.f32(1.5)) == "1.5""#;

    /// Shows an F64.
    f64: F64 -> Inspector f where f implements InspectFormatter;
        member: InspectFormatter;
        example: r#"shown(Inspect.f64(1.5)) == "1.5""#;

    /// Shows a Dec.
    dec: Dec -> Inspector f where f implements InspectFormatter;
        member: InspectFormatter;
        example: r#"shown(Inspect.dec(1.5)) == "1.5""#;

    /// The text followed by `to_str` of the value. Specialisation replaces it wherever Inspect is derived.
    #append: Str, val -> Str where val implements Inspect;
        stdlib;

    /// `#append` of a Str.
    #appendStr: Str, Str -> Str;
        stdlib;

    /// `#append` of a list.
    #appendList: Str, List a -> Str where a implements Inspect;
        stdlib;
}

}
