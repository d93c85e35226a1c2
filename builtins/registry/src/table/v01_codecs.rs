// Parsing and encoding in Roc 0.1, for any format. The examples use `fixtures/codecs.roc`.
rows! { v01_codecs:

v01 AllNum {
    /// A parser that calls the format's `parse_<n>`.
    parser_for: encoding -> (state -> Try({ value : N, rest : state }, err))
            where [encoding.parse_<n> : encoding, state -> Try({ value : N, rest : state }, err)];
        defined: Codec.scalar_parser;
        example: r#"read("7", |json, state| N.parser_for(json)(state)) == Ok(7)"#;

    /// An encoder that calls the format's `encode_<n>`.
    encoder_for: encoding -> (N, state -> Try(state, err))
            where [encoding.encode_<n> : N, state -> Try(state, err)];
        defined: Codec.scalar_encoder;
        example: r#"written(|json, state| N.encoder_for(json)(7, state)).map_ok(|text| text.replace_each(".0", "")) == Ok("7")"#;

    /// Calls the format's `encode_<n>`. Derived encoders do not use it.
    encode: N, fmt -> Try(encoded, err) where [fmt.encode_<n> : fmt, N -> Try(encoded, err)];
        defined: Codec.encode;
        example: "N.encode(7, Mirror.Mirror) == Ok(7)";

    /// Calls the format's `decode_<n>`. Derived parsers do not use it.
    decode: src, fmt -> (Try(N, err), src) where [fmt.decode_<n> : fmt, src -> (Try(N, err), src)];
        defined: Codec.decode;
        example: "N.decode([7], Mirror.Mirror) == (Ok(7), [])";
}

v01 Bool {
    /// A parser that calls the format's `parse_bool`.
    parser_for: encoding -> (state -> Try({ value : Bool, rest : state }, err))
            where [encoding.parse_bool : encoding, state -> Try({ value : Bool, rest : state }, err)];
        defined: Codec.scalar_parser;
        example: r#"read("true", |json, state| Bool.parser_for(json)(state)) == Ok(True)"#;

    /// An encoder that calls the format's `encode_bool`.
    encoder_for: encoding -> (Bool, state -> Try(state, err))
            where [encoding.encode_bool : Bool, state -> Try(state, err)];
        defined: Codec.scalar_encoder;
        example: r#"written(|json, state| Bool.encoder_for(json)(True, state)) == Ok("true")"#;

    /// Calls the format's `encode_bool`. Derived encoders do not use it.
    encode: Bool, fmt -> Try(encoded, err) where [fmt.encode_bool : fmt, Bool -> Try(encoded, err)];
        defined: Codec.encode;
        example: "Bool.encode(True, Mirror.Mirror) == Ok(True)";

    /// Calls the format's `decode_bool`. Derived parsers do not use it.
    decode: src, fmt -> (Try(Bool, err), src) where [fmt.decode_bool : fmt, src -> (Try(Bool, err), src)];
        defined: Codec.decode;
        example: "Bool.decode([True], Mirror.Mirror) == (Ok(True), [])";
}

v01 Str {
    /// A parser that calls the format's `parse_str`.
    parser_for: encoding -> (state -> Try({ value : Str, rest : state }, err))
            where [encoding.parse_str : encoding, state -> Try({ value : Str, rest : state }, err)];
        defined: Codec.scalar_parser;
        example: r#"read("\"a\"", |json, state| Str.parser_for(json)(state)) == Ok("a")"#;

    /// An encoder that calls the format's `encode_str`.
    encoder_for: encoding -> (Str, state -> Try(state, err))
            where [encoding.encode_str : Str, state -> Try(state, err)];
        defined: Codec.scalar_encoder;
        example: r#"written(|json, state| Str.encoder_for(json)("a", state)) == Ok("\"a\"")"#;

    /// Calls the format's `encode_str`. Derived encoders do not use it.
    encode: Str, fmt -> Try(encoded, err) where [fmt.encode_str : fmt, Str -> Try(encoded, err)];
        defined: Codec.encode;
        example: r#"Str.encode("a", Mirror.Mirror) == Ok("a")"#;

    /// Calls the format's `decode_str`. Derived parsers do not use it.
    decode: src, fmt -> (Try(Str, err), src) where [fmt.decode_str : fmt, src -> (Try(Str, err), src)];
        defined: Codec.decode;
        example: r#"Str.decode(["a"], Mirror.Mirror) == (Ok("a"), [])"#;
}

v01 List {
    /// A parser of the items that the format gives.
    parser_for: _;
        defined: Codec.list_parser;
        example: r#"read("[1,2]", |json, state| List.parser_for(json)(state)) == Ok([1.U8, 2])"#;

    /// An encoder that gives the format's `encode_list` the length, and then the items in order.
    encoder_for: _;
        defined: Codec.list_encoder;
        example: r#"written(|json, state| List.encoder_for(json)([1.U8, 2], state)) == Ok("[1,2]")"#;

    /// Gives the item's `decode` to the format's `decode_list`. Derived parsers do not use it.
    decode: _;
        defined: Codec.decode_list;
        example: "List.decode([7.U8], Mirror.Mirror) == (Ok([7.U8]), [])";
}

v01 Set {
    /// A parser that reads a list, and inserts its items in order.
    parser_for: _;
        defined: Codec.set_parser;
        example: r#"read("[2,1]", |json, state| Set.parser_for(json)(state)) == Ok(Set.from_list([2.U8, 1]))"#;

    /// An encoder that writes the items as a list, in the set's order.
    encoder_for: _;
        defined: Codec.set_encoder;
        example: r#"written(|json, state| Set.encoder_for(json)(Set.from_list([2.U8, 1]), state)) == Ok("[2,1]")"#;
}

v01 Dict {
    /// A parser of the entries that the format gives. Of two equal keys the later wins.
    parser_for: _;
        defined: Codec.dict_parser;
        example: r#"read("{\"a\":1}", |json, state| Dict.parser_for(json)(state)) == Ok(Dict.single("a", 1.U8))"#;

    /// An encoder that writes the entries in the dictionary's order.
    encoder_for: _;
        defined: Codec.dict_encoder;
        example: r#"written(|json, state| Dict.encoder_for(json)(Dict.single("a", 1.U8), state)) == Ok("{\"a\":1}")"#;
}

v01 Box {
    /// A parser of the content.
    parser_for: _;
        defined: Codec.box_parser;
        example: r#"read("7", |json, state| Box.parser_for(json)(state)).map_ok(Box.unbox) == Ok(7.U8)"#;

    /// An encoder of the content.
    encoder_for: _;
        defined: Codec.box_encoder;
        example: r#"written(|json, state| Box.encoder_for(json)(Box.box(7.U8), state)) == Ok("7")"#;
}

v01 Try {
    /// A parser of `Try(a, [Null])`: `Err(Null)` where the format has a null, and otherwise an `a`.
    parser_for: _;
        defined: Codec.nullable_parser;
        example: r#"read("null", |json, state| Try.parser_for(json)(state)) == Ok(nothing)"#;

    /// An encoder of `Try(a, [Null])`, which writes a null for `Err(Null)`.
    encoder_for: _;
        defined: Codec.nullable_encoder;
        example: r#"written(|json, state| Try.encoder_for(json)(nothing, state)) == Ok("null")"#;
}

v01 Encoding.FieldName {
    /// The field's name, after the format's `rename_field`.
    name: FieldName(_shape) -> Str;
        example: r#"field_names().iter().fold("", |text, field| Str.concat(text, field.name())) == "idtitle""#;
}

v01 Encoding.FieldName.FieldNames {
    /// All the fields of the record that is being parsed.
    iter: FieldNames(shape) -> Iter(FieldName(shape));
        example: r#"names_of(field_names().iter()) == ["id", "title"]"#;

    /// The fields whose name has that many bytes.
    for_size: FieldNames(shape), U64 -> Iter(FieldName(shape));
        example: r#"names_of(field_names().for_size(5)) == ["title"]"#;

    /// The bytes in the shortest name, or 0 if there is none.
    shortest_name: FieldNames(_shape) -> U64;
        example: "field_names().shortest_name() == 2";

    /// The bytes in the longest name, or 0 if there is none.
    longest_name: FieldNames(_shape) -> U64;
        example: "field_names().longest_name() == 5";

    /// The same fields under other names.
    rename_fields: FieldNames(shape), (Str -> Str) -> FieldNames(shape);
        example: r#"names_of(field_names().rename_fields(Str.with_ascii_uppercased).iter()) == ["ID", "TITLE"]"#;
}

v01 Encoding.ParseTagUnionSpec {
    /// Reads the payloads of the named tag, with the given steps around them. An unknown tag gives `missing`.
    parse: ParseTagUnionSpec(shape, encoding, state, err), { tag : Str, encoding : encoding, state : state,
            start_payloads : (state, U64 -> Try(state, err)), next_payload : (state, U64, U64 -> Try(state, err)),
            finish_payloads : (state, U64 -> Try(state, err)), missing : err }
            -> Try({ value : shape, rest : state }, err);
        example: r#"light(|encoding, spec| spec.parse({
            tag: "Red", encoding, state: {}, missing: Unknown, start_payloads: |state, _| Ok(state),
            next_payload: |state, _, _| Ok(state), finish_payloads: |state, _| Ok(state),
        })) == Ok(Red)"#;
}

v01 Encoding.HttpHeader {
    /// Header lines as a record of `Str` and `U64` fields. A field's `_` stands for `-`, and ASCII case is ignored.
    parse: Str -> Try(output, [BadHeader, MissingHeader(Str)])
            where [output.Parseable([BadHeader, MissingHeader(Str)])];
        example: r#"Encoding.HttpHeader.parse("Content-Length: 7\r\n\r\n") == Ok({ content_length: 7.U64 })"#;

    /// `parse`, set up once.
    parser_for: () -> (Str -> Try(output, [BadHeader, MissingHeader(Str)]))
            where [output.Parseable([BadHeader, MissingHeader(Str)])];
        example: r#"Encoding.HttpHeader.parser_for()("host: here") == Ok({ host: "here" })"#;
}

}
