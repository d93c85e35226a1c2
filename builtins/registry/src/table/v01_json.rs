// JSON in Roc 0.1. The examples use `fixtures/codecs.roc`.
rows! { v01_json:

v01 Encoding.Json {
    /// The value that the whole text is, by RFC 8259. Unknown fields are skipped.
    parse: Str -> Try(a, [InvalidJson(Str)]) where [a.Parseable([InvalidJson(Str)])];
        example: r#"Json.parse("{\"ids\": [1, 2]}") == Ok({ ids: [1.U8, 2] })"#;

    /// `parse`, which also allows one comma before `]` or `}`.
    parse_trailing_commas: Str -> Try(a, [InvalidJson(Str)]) where [a.Parseable([InvalidJson(Str)])];
        example: r#"Json.parse_trailing_commas("[1, 2,]") == Ok([1.U8, 2])"#;

    /// A parser that looks for the names of fields in camel case.
    parser_camel: () -> (Str -> Try(a, [InvalidJson(Str)])) where [a.Parseable([InvalidJson(Str)])];
        example: r#"Json.parser_camel()("{\"topSpeed\": 9}") == Ok({ top_speed: 9.U8 })"#;

    /// The value as JSON, with no spaces. For a type that holds a float, use `to_str_try`.
    to_str: a -> Str where [a.Encodable([])];
        example: r#"Json.to_str({ b: [1.U8], a: "x" }) == "{\"a\":\"x\",\"b\":[1]}""#;

    /// `to_str`, where a float that is not finite is `Err(NaN)`, `Err(Infinity)` or `Err(NegativeInfinity)`.
    to_str_try: a -> Try(Str, err) where [a.Encodable(err)];
        example: r#"Json.to_str_try([1.5.F64]) == Ok("[1.5]") and Json.to_str_try(F64.nan) == Err(NaN)"#;

    /// The error for any text that is not JSON of the wanted type, unless a field is missing.
    invalid_json: [InvalidJson(Str)];
        example: r#"Json.invalid_json == InvalidJson("Invalid JSON")"#;
}

// What a parser that is written by hand calls on the format. `Json` has these under its own name too.
v01 Encoding.Json+JsonEncoding {
    /// A number with no sign, fraction or exponent.
    parse_<t>: JsonEncoding, JsonState -> Try({ value : T, rest : JsonState }, [InvalidJson(Str)]);
        targets: Unsigned;
        defined: JsonEncoding.parse_unsigned;
        example: r#"read("7", |json, state| json.parse_<t>(state)) == Ok(7) and read("-0", Json.parse_<t>).is_err()"#;

    /// A number with no fraction or exponent.
    parse_<t>: JsonEncoding, JsonState -> Try({ value : T, rest : JsonState }, [InvalidJson(Str)]);
        targets: Signed;
        defined: JsonEncoding.parse_signed;
        example: r#"read("-7", |json, state| json.parse_<t>(state)) == Ok(-7) and read("1e1", Json.parse_<t>).is_err()"#;

    /// A number. A Dec must be exact, and a float finite.
    parse_<t>: JsonEncoding, JsonState -> Try({ value : T, rest : JsonState }, [InvalidJson(Str)]);
        targets: Frac;
        defined: JsonEncoding.parse_fraction;
        example: r#"read("25e-2", |json, state| json.parse_<t>(state)) == Ok(0.25) and read("1e999", Json.parse_<t>).is_err()"#;

    /// A string.
    parse_str: JsonEncoding, JsonState -> Try({ value : Str, rest : JsonState }, [InvalidJson(Str)]);
        defined: JsonEncoding.parse_str;
        example: r#"read("\"a\"", Json.parse_str) == Ok("a")"#;

    /// `true` or `false`.
    parse_bool: JsonEncoding, JsonState -> Try({ value : Bool, rest : JsonState }, [InvalidJson(Str)]);
        defined: JsonEncoding.parse_bool;
        example: r#"read("true", Json.parse_bool) == Ok(True)"#;

    /// `null`.
    parse_null: JsonEncoding, JsonState -> Try(JsonState, [InvalidJson(Str)]);
        defined: JsonEncoding.parse_null;
        example: r#"passes("null", Json.parse_null) and !passes("nil", Json.parse_null)"#;

    /// The `[` of a list.
    parse_list_start: JsonEncoding, JsonState
            -> Try([Counted({ len : U64, rest : JsonState }), Uncounted(JsonState)], [InvalidJson(Str)]);
        defined: JsonEncoding.parse_list_start;
        example: r#"passes("[", Json.parse_list_start) and !passes("{", Json.parse_list_start)"#;

    /// The `]` of a list, if that comes next.
    parse_list_next: JsonEncoding, JsonState -> Try([Item(JsonState), Done(JsonState)], [InvalidJson(Str)]);
        defined: JsonEncoding.parse_list_next;
        example: r#"is_done("]", Json.parse_list_next) and !is_done("1", Json.parse_list_next)"#;

    /// The comma or the `]` after an item.
    parse_list_after_item: JsonEncoding, JsonState -> Try([Continue(JsonState), Done(JsonState)], [InvalidJson(Str)]);
        defined: JsonEncoding.parse_list_after_item;
        example: r#"is_done("]", Json.parse_list_after_item) and !passes(",]", Json.parse_list_after_item)"#;

    /// The `[` of a tuple of that many items.
    parse_tuple_start: JsonEncoding, JsonState, U64 -> Try(JsonState, [InvalidJson(Str)]);
        defined: JsonEncoding.parse_tuple_start;
        example: r#"passes("[", |json, state| Json.parse_tuple_start(json, state, 2))"#;

    /// The comma before a tuple's item, given its index and the count.
    parse_tuple_next: JsonEncoding, JsonState, U64, U64 -> Try(JsonState, [InvalidJson(Str)]);
        defined: JsonEncoding.parse_tuple_next;
        example: r#"passes(",", |json, state| Json.parse_tuple_next(json, state, 1, 2))"#;

    /// The `]` of a tuple of that many items.
    parse_tuple_end: JsonEncoding, JsonState, U64 -> Try(JsonState, [InvalidJson(Str)]);
        defined: JsonEncoding.parse_tuple_end;
        example: r#"passes("]", |json, state| Json.parse_tuple_end(json, state, 2))"#;
}

v01 JsonEncoding {
    /// A number in quotes, as the key of a dictionary.
    parse_key_<t>: JsonEncoding, JsonState -> Try({ value : T, rest : JsonState }, [InvalidJson(Str)]);
        targets: AllNum;
        defined: JsonEncoding.parse_key;
        example: r#"read("\"7\"", |json, state| json.parse_key_<t>(state)) == Ok(7)"#;

    /// `true` or `false` in quotes, as the key of a dictionary.
    parse_key_bool: JsonEncoding, JsonState -> Try({ value : Bool, rest : JsonState }, [InvalidJson(Str)]);
        defined: JsonEncoding.parse_key;
        example: r#"read("\"true\"", |json, state| json.parse_key_bool(state)) == Ok(True)"#;

    /// Writes the number as `to_str` gives it.
    encode_<t>: T, JsonEncodeState -> Try(JsonEncodeState, err);
        targets: Int+Dec;
        defined: JsonEncoding.encode_exact;
        example: r#"{
            write : format, state -> Try(state, err) where [format.encode_<t> : T, state -> Try(state, err)]
            write = |_, state| {
                Format : format
                Format.encode_<t>(7, state)
            }
            written(write).map_ok(|text| text.replace_each(".0", "")) == Ok("7")
        }"#;

    /// Writes the number as `to_str` gives it, if it is finite.
    encode_<t>: T, JsonEncodeState -> Try(JsonEncodeState, [Infinity, NaN, NegativeInfinity]);
        targets: Float;
        defined: JsonEncoding.encode_float;
        example: r#"{
            write : format, state -> Try(state, err) where [format.encode_<t> : T, state -> Try(state, err)]
            write = |_, state| {
                Format : format
                Format.encode_<t>(7, state)
            }
            written(write).map_ok(|text| text.replace_each(".0", "")) == Ok("7")
        }"#;

    /// Writes it in quotes, as the key of a dictionary.
    encode_key_<t>: JsonEncoding, T, JsonEncodeState -> Try(JsonEncodeState, err);
        targets: Int+Dec;
        defined: JsonEncoding.encode_key;
        example: r#"written(|json, state| json.encode_key_<t>(7, state)).map_ok(|text| text.replace_each(".0", "")) == Ok("\"7\"")"#;

    /// Writes it in quotes, as the key of a dictionary, if it is finite.
    encode_key_<t>: JsonEncoding, T, JsonEncodeState -> Try(JsonEncodeState, [Infinity, NaN, NegativeInfinity]);
        targets: Float;
        defined: JsonEncoding.encode_key;
        example: r#"written(|json, state| json.encode_key_<t>(7, state)).map_ok(|text| text.replace_each(".0", "")) == Ok("\"7\"")"#;

    /// Writes it in quotes, as the key of a dictionary.
    encode_key_<t>: JsonEncoding, T, JsonEncodeState -> Try(JsonEncodeState, err);
        targets: Bool;
        defined: JsonEncoding.encode_key;
        example: r#"written(|json, state| json.encode_key_<t>(True, state)) == Ok("\"true\"")"#;
}

// The methods that write, with an encoding in front.
v01 Encoding.Json {
    /// Writes the value.
    encode_<t>: JsonEncoding, T, JsonEncodeState -> Try(JsonEncodeState, err);
        targets: Int+Dec;
        defined: JsonEncoding.encode_value;
        example: r#"written(|json, state| Json.encode_<t>(json, 7, state)).map_ok(|text| text.replace_each(".0", "")) == Ok("7")"#;

    /// Writes the value, if it is finite.
    encode_<t>: JsonEncoding, T, JsonEncodeState -> Try(JsonEncodeState, [Infinity, NaN, NegativeInfinity]);
        targets: Float;
        defined: JsonEncoding.encode_value;
        example: r#"written(|json, state| Json.encode_<t>(json, 7, state)).map_ok(|text| text.replace_each(".0", "")) == Ok("7")"#;

    /// Writes the value.
    encode_<t>: JsonEncoding, T, JsonEncodeState -> Try(JsonEncodeState, err);
        targets: Bool;
        defined: JsonEncoding.encode_value;
        example: r#"written(|json, state| Json.encode_<t>(json, True, state)) == Ok("true")"#;

    /// Writes the value.
    encode_<t>: JsonEncoding, T, JsonEncodeState -> Try(JsonEncodeState, err);
        targets: Str;
        defined: JsonEncoding.encode_value;
        example: r#"written(|json, state| Json.encode_<t>(json, "a", state)) == Ok("\"a\"")"#;

    /// Writes `null`.
    encode_null: JsonEncoding, JsonEncodeState -> Try(JsonEncodeState, err);
        defined: JsonEncoding.forward_null;
        example: r#"written(Json.encode_null) == Ok("null")"#;

    /// Writes an array. The function is given a function that writes one item.
    encode_list: JsonEncoding, JsonEncodeState, U64,
            (JsonContainer, (JsonContainer, (JsonEncodeState -> Try(JsonEncodeState, err))
            -> Try(JsonContainer, err)) -> Try(JsonContainer, err)) -> Try(JsonEncodeState, err);
        defined: JsonEncoding.forward_list;
        example: r#"written(|json, state| Json.encode_list(json, state, 1, |array, item| item(array, |rest| Json.encode_null(json, rest)))) == Ok("[null]")"#;

    /// Writes an array. The function is given a function that writes one item.
    encode_tuple: JsonEncoding, JsonEncodeState, U64,
            (JsonContainer, (JsonContainer, (JsonEncodeState -> Try(JsonEncodeState, err))
            -> Try(JsonContainer, err)) -> Try(JsonContainer, err)) -> Try(JsonEncodeState, err);
        defined: JsonEncoding.forward_list;
        example: r#"written(|json, state| Json.encode_tuple(json, state, 1, |array, item| item(array, |rest| Json.encode_null(json, rest)))) == Ok("[null]")"#;

    /// Writes a tag: a string, or with payloads an object of one field.
    encode_tag: JsonEncoding, JsonEncodeState, Str, U64,
            (JsonContainer, (JsonContainer, (JsonEncodeState -> Try(JsonEncodeState, err))
            -> Try(JsonContainer, err)) -> Try(JsonContainer, err)) -> Try(JsonEncodeState, err);
        defined: JsonEncoding.forward_tag;
        example: r#"written(|json, state| Json.encode_tag(json, state, "A", 1, |tag, item| item(tag, |rest| Json.encode_null(json, rest)))) == Ok("{\"A\":null}")"#;

    /// Writes an object. The function is given a function that writes one field.
    encode_record: JsonEncoding, JsonEncodeState, U64,
            (JsonContainer, (JsonContainer, Str, (JsonEncodeState -> Try(JsonEncodeState, err))
            -> Try(JsonContainer, err)) -> Try(JsonContainer, err)) -> Try(JsonEncodeState, err);
        defined: JsonEncoding.forward_record;
        example: r#"written(|json, state| Json.encode_record(json, state, 1, |object, field| field(object, "a", |rest| Json.encode_null(json, rest)))) == Ok("{\"a\":null}")"#;

    /// Writes an object. The function is given a function that writes one key and its value.
    encode_dict: JsonEncoding, JsonEncodeState, U64,
            (JsonContainer, (JsonContainer, (JsonEncodeState -> Try(JsonEncodeState, err)),
            (JsonEncodeState -> Try(JsonEncodeState, err))
            -> Try(JsonContainer, err)) -> Try(JsonContainer, err)) -> Try(JsonEncodeState, err);
        defined: JsonEncoding.forward_dict;
        example: r#"written(|json, state| Json.encode_dict(json, state, 0, |object, _| Ok(object))) == Ok("{}")"#;
}

}
