// Writing values to bytes and reading them back, in any format.
rows! { serialization:

Encode {
    /// A value's bytes in a format.
    to_bytes: val, fmt -> List U8 where val implements Encoding, fmt implements EncoderFormatting;
        stdlib;
        example: r#"Encode.to_bytes([1u8, 2], @Words({})) == Str.to_utf8("2;1;2;")"#;

    /// The bytes followed by a value's.
    append: List U8, val, fmt -> List U8 where val implements Encoding, fmt implements EncoderFormatting;
        stdlib;
        example: "Encode.append([0], 7u8, @Words({})) == [0, '7', ';']";

    /// The bytes followed by those that an encoder writes.
    append_with: List U8, Encoder fmt, fmt -> List U8 where fmt implements EncoderFormatting;
        stdlib;
        example: "Encode.append_with([0], Encode.u8(7), @Words({})) == [0, '7', ';']";

    /// An encoder from a function that appends to the bytes so far.
    custom: (List U8, fmt -> List U8) -> Encoder fmt where fmt implements EncoderFormatting;
        stdlib;
        example: r#"encoded(Encode.custom(|bytes, _| List.append(bytes, '!'))) == "!""#;

    /// How a value writes itself. A record's fields go in the order of their names.
    to_encoder: val -> Encoder fmt where val implements Encoding, fmt implements EncoderFormatting;
        member: Encoding;
        example: r#"encoded(Encode.to_encoder({ b: 1u8, a: "x" })) == "2;a;x;b;1;""#;

    /// Writes a Bool.
    bool: Bool -> Encoder fmt where fmt implements EncoderFormatting;
        member: EncoderFormatting;
        example: r#"encoded(Encode.bool(Bool.true)) == "yes;""#;

    /// Writes a Str.
    string: Str -> Encoder fmt where fmt implements EncoderFormatting;
        member: EncoderFormatting;
        example: r#"encoded(Encode.string("a")) == "a;""#;

    /// Writes a list, given a way to write an element.
    list: List elem, (elem -> Encoder fmt) -> Encoder fmt where fmt implements EncoderFormatting;
        member: EncoderFormatting;
        example: r#"encoded(Encode.list([7, 8], Encode.u8)) == "2;7;8;""#;

    /// Writes a record, given its fields.
    record: List { key : Str, value : Encoder fmt } -> Encoder fmt where fmt implements EncoderFormatting;
        member: EncoderFormatting;
        example: r#"encoded(Encode.record([{ key: "age", value: Encode.u8(7) }])) == "1;age;7;""#;

    /// Writes a tuple, given its parts.
    tuple: List (Encoder fmt) -> Encoder fmt where fmt implements EncoderFormatting;
        member: EncoderFormatting;
        example: r#"encoded(Encode.tuple([Encode.u8(7), Encode.string("a")])) == "7;a;""#;

    /// Writes a tag, given its name and payloads.
    tag: Str, List (Encoder fmt) -> Encoder fmt where fmt implements EncoderFormatting;
        member: EncoderFormatting;
        example: r#"encoded(Encode.tag("Some", [Encode.u8(7)])) == "Some;7;""#;

    /// Writes a U8.
    u8: U8 -> Encoder fmt where fmt implements EncoderFormatting;
        member: EncoderFormatting;
        example: r#"encoded(Encode.u8(7)) == "7;""#;

    /// Writes a U16.
    u16: U16 -> Encoder fmt where fmt implements EncoderFormatting;
        member: EncoderFormatting;
        example: r#"encoded(Encode.u16(7)) == "7;""#;

    /// Writes a U32.
    u32: U32 -> Encoder fmt where fmt implements EncoderFormatting;
        member: EncoderFormatting;
        example: r#"encoded(Encode.u32(7)) == "7;""#;

    /// Writes a U64.
    u64: U64 -> Encoder fmt where fmt implements EncoderFormatting;
        member: EncoderFormatting;
        example: r#"encoded(Encode.u64(7)) == "7;""#;

    /// Writes a U128.
    u128: U128 -> Encoder fmt where fmt implements EncoderFormatting;
        member: EncoderFormatting;
        example: r#"encoded(Encode.u128(7)) == "7;""#;

    /// Writes an I8.
    i8: I8 -> Encoder fmt where fmt implements EncoderFormatting;
        member: EncoderFormatting;
        example: r#"encoded(Encode.i8(-7)) == "-7;""#;

    /// Writes an I16.
    i16: I16 -> Encoder fmt where fmt implements EncoderFormatting;
        member: EncoderFormatting;
        example: r#"encoded(Encode.i16(-7)) == "-7;""#;

    /// Writes an I32.
    i32: I32 -> Encoder fmt where fmt implements EncoderFormatting;
        member: EncoderFormatting;
        example: r#"encoded(Encode.i32(-7)) == "-7;""#;

    /// Writes an I64.
    i64: I64 -> Encoder fmt where fmt implements EncoderFormatting;
        member: EncoderFormatting;
        example: r#"encoded(Encode.i64(-7)) == "-7;""#;

    /// Writes an I128.
    i128: I128 -> Encoder fmt where fmt implements EncoderFormatting;
        member: EncoderFormatting;
        example: r#"encoded(Encode.i128(-7)) == "-7;""#;

    /// Writes an F32.
    f32: F32 -> Encoder fmt where fmt implements EncoderFormatting;
        member: EncoderFormatting;
        example: r#"encoded(Encode.f32(1.5)) == "1.5;""#;

    /// Writes an F64.
    f64: F64 -> Encoder fmt where fmt implements EncoderFormatting;
        member: EncoderFormatting;
        example: r#"encoded(Encode.f64(1.5)) == "1.5;""#;

    /// Writes a Dec.
    dec: Dec -> Encoder fmt where fmt implements EncoderFormatting;
        member: EncoderFormatting;
        example: r#"encoded(Encode.dec(1.5)) == "1.5;""#;
}

Decode {
    /// The value in these bytes. Any that are left over are an error.
    from_bytes: List U8, fmt -> Result val [Leftover (List U8)]DecodeError where val implements Decoding, fmt implements
            DecoderFormatting;
        stdlib;
        example: r#"Decode.from_bytes(Str.to_utf8("2;7;8;"), @Words({})) == Ok([7u8, 8])"#;

    /// The value at the front of these bytes, and the rest of them.
    from_bytes_partial: List U8, fmt -> DecodeResult val where val implements Decoding, fmt implements
            DecoderFormatting;
        stdlib;
        example: r#"Decode.from_bytes_partial(Str.to_utf8("7;!"), @Words({})) == { result: Ok(7u8), rest: ['!'] }"#;

    /// Runs a decoder on the front of these bytes.
    decode_with: List U8, Decoder val fmt, fmt -> DecodeResult val where fmt implements DecoderFormatting;
        stdlib;
        example: r#"Decode.decode_with(Str.to_utf8("7;!"), Decode.u8, @Words({})) == { result: Ok(7), rest: ['!'] }"#;

    /// A decoder from a function that reads the front of the bytes.
    custom: (List U8, fmt -> DecodeResult val) -> Decoder val fmt where fmt implements DecoderFormatting;
        stdlib;
        example: r#"decoded("abc", Decode.custom(|bytes, _| { result: Ok(List.len(bytes)), rest: [] })) == Ok(3)"#;

    /// Transforms a decoded value, and keeps the rest of the bytes.
    map_result: DecodeResult a, (a -> b) -> DecodeResult b;
        stdlib;
        example: r#"Decode.map_result({ result: Ok(7), rest: [0] }, Num.to_str) == { result: Ok("7"), rest: [0] }"#;

    /// How a type reads itself. A record skips unknown fields, and reads an absent one from no bytes.
    decoder: Decoder val fmt where val implements Decoding, fmt implements DecoderFormatting;
        member: Decoding;
        example: r#"decoded("1;age;7;", Decode.decoder) == Ok({ age: 7u8 })"#;

    /// Reads a Bool.
    bool: Decoder Bool fmt where fmt implements DecoderFormatting;
        member: DecoderFormatting;
        example: r#"decoded("yes;", Decode.bool) == Ok(Bool.true)"#;

    /// Reads a Str.
    string: Decoder Str fmt where fmt implements DecoderFormatting;
        member: DecoderFormatting;
        example: r#"decoded("a;", Decode.string) == Ok("a")"#;

    /// Reads a list, given a decoder of its elements.
    list: Decoder elem fmt -> Decoder (List elem) fmt where fmt implements DecoderFormatting;
        member: DecoderFormatting;
        example: r#"decoded("2;7;8;", Decode.list(Decode.u8)) == Ok([7, 8])"#;

    /// Reads a record: from a first state, a step that keeps or skips each field by its name, and a function that
    /// finishes.
    record: state, (state, Str -> [Keep (Decoder state fmt), Skip]), (state, fmt -> Result val DecodeError) -> Decoder
            val fmt where fmt implements DecoderFormatting;
        member: DecoderFormatting;
        example: r#"decoded("1;age;7;", Decode.record(0, |_, _| Keep(Decode.u8), |age, _| Ok({ age }))) == Ok({ age: 7 })"#;

    /// Reads a tuple: from a first state, a step for each index, and a function that finishes.
    tuple: state, (state, U64 -> [Next (Decoder state fmt), TooLong]), (state -> Result val DecodeError) -> Decoder val
            fmt where fmt implements DecoderFormatting;
        member: DecoderFormatting;
        example: r#"decoded("7;", Decode.tuple(0, |_, i| if i == 0 then Next(Decode.u8) else TooLong, |n| Ok((n, n)))) == Ok((7, 7))"#;

    /// Reads a U8.
    u8: Decoder U8 fmt where fmt implements DecoderFormatting;
        member: DecoderFormatting;
        example: r#"decoded("7;", Decode.u8) == Ok(7)"#;

    /// Reads a U16.
    u16: Decoder U16 fmt where fmt implements DecoderFormatting;
        member: DecoderFormatting;
        example: r#"decoded("7;", Decode.u16) == Ok(7)"#;

    /// Reads a U32.
    u32: Decoder U32 fmt where fmt implements DecoderFormatting;
        member: DecoderFormatting;
        example: r#"decoded("7;", Decode.u32) == Ok(7)"#;

    /// Reads a U64.
    u64: Decoder U64 fmt where fmt implements DecoderFormatting;
        member: DecoderFormatting;
        example: r#"decoded("7;", Decode.u64) == Ok(7)"#;

    /// Reads a U128.
    u128: Decoder U128 fmt where fmt implements DecoderFormatting;
        member: DecoderFormatting;
        example: r#"decoded("7;", Decode.u128) == Ok(7)"#;

    /// Reads an I8.
    i8: Decoder I8 fmt where fmt implements DecoderFormatting;
        member: DecoderFormatting;
        example: r#"decoded("-7;", Decode.i8) == Ok(-7)"#;

    /// Reads an I16.
    i16: Decoder I16 fmt where fmt implements DecoderFormatting;
        member: DecoderFormatting;
        example: r#"decoded("-7;", Decode.i16) == Ok(-7)"#;

    /// Reads an I32.
    i32: Decoder I32 fmt where fmt implements DecoderFormatting;
        member: DecoderFormatting;
        example: r#"decoded("-7;", Decode.i32) == Ok(-7)"#;

    /// Reads an I64.
    i64: Decoder I64 fmt where fmt implements DecoderFormatting;
        member: DecoderFormatting;
        example: r#"decoded("-7;", Decode.i64) == Ok(-7)"#;

    /// Reads an I128.
    i128: Decoder I128 fmt where fmt implements DecoderFormatting;
        member: DecoderFormatting;
        example: r#"decoded("-7;", Decode.i128) == Ok(-7)"#;

    /// Reads an F32.
    f32: Decoder F32 fmt where fmt implements DecoderFormatting;
        member: DecoderFormatting;
        example: r#"Result.map_ok(decoded("1.5;", Decode.f32), Num.to_str) == Ok("1.5")"#;

    /// Reads an F64.
    f64: Decoder F64 fmt where fmt implements DecoderFormatting;
        member: DecoderFormatting;
        example: r#"Result.map_ok(decoded("1.5;", Decode.f64), Num.to_str) == Ok("1.5")"#;

    /// Reads a Dec.
    dec: Decoder Dec fmt where fmt implements DecoderFormatting;
        member: DecoderFormatting;
        example: r#"decoded("1.5;", Decode.dec) == Ok(1.5)"#;

    /// Reads an `a`, and gives what the function makes of it.
    #into: (a -> b) -> Decoder b fmt where a implements Decoding, fmt implements DecoderFormatting;
        stdlib;

    /// What a field that is not in the input decodes to.
    #absent: fmt -> Result a DecodeError where a implements Decoding, fmt implements DecoderFormatting;
        stdlib;
}

}
