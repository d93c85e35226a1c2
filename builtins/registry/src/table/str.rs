// Building, searching and cutting text.
rows! { str:

Str {
    /// The length in bytes of UTF-8.
    count_utf8_bytes: Str -> U64;
        uniq: borrow Str -> U64;
        op: StrCountUtf8Bytes, total;
        example: r#"Str.count_utf8_bytes("né") == 3"#;
        v01: Str.count_utf8_bytes: Str -> U64;

    /// The first text followed by the second. If both are unique, it costs what the shorter does, on average.
    concat: Str, Str -> Str;
        uniq: update Str, own Str -> unique Str;
        runtime: roc_str_concat, total;
        example: r#"Str.concat("ab", "cd") == "abcd""#;
        v01: Str.concat: Str, Str -> Str;

    /// The same text, with room to append that many more bytes.
    reserve: Str, U64 -> Str;
        uniq: update Str, U64 -> unique Str;
        runtime: roc_str_reserve, total;
        example: r#"Str.reserve("ab", 100) == "ab""#;
        v01: Str.reserve: Str, U64 -> Str;

    /// The same text, holding no more memory than it needs.
    release_excess_capacity: Str -> Str;
        uniq: update Str -> unique Str;
        runtime: roc_str_release_excess_capacity, total;
        example: r#"Str.release_excess_capacity(Str.reserve("ab", 100)) == "ab""#;
        v01: Str.release_excess_capacity: Str -> Str;

    /// The texts in order, with the separator between them.
    join_with: List Str, Str -> Str;
        uniq: borrow List Str, borrow Str -> unique Str;
        runtime: roc_str_join_with, total;
        example: r#"Str.join_with(["a", "b", "c"], ", ") == "a, b, c""#;
        v01: Str.join_with: List(Str), Str -> Str;

    /// The text, that many times over.
    repeat: Str, U64 -> Str;
        uniq: borrow Str, U64 -> unique Str;
        runtime: roc_str_repeat, total;
        example: r#"Str.repeat("ab", 3) == "ababab""#;
        v01: Str.repeat: Str, U64 -> Str;

    /// The pieces between the separators, empty ones included. An empty separator gives the whole text as one piece.
    split_on: Str, Str -> List Str;
        uniq: borrow Str, borrow Str -> unique List Str;
        runtime: roc_str_split_on, total;
        example: r#"Str.split_on("a,,b", ",") == ["a", "", "b"]"#;
        v01: Str.split_on: Str, Str -> List(Str);

    /// Whether the first text begins with the second.
    starts_with: Str, Str -> Bool;
        uniq: borrow Str, borrow Str -> Bool;
        op: StrStartsWith, total;
        example: r#"Str.starts_with("abc", "ab")"#;
        v01: Str.starts_with: Str, Str -> Bool;

    /// Whether the first text ends with the second.
    ends_with: Str, Str -> Bool;
        uniq: borrow Str, borrow Str -> Bool;
        op: StrEndsWith, total;
        example: r#"Str.ends_with("abc", "bc")"#;
        v01: Str.ends_with: Str, Str -> Bool;

    /// Without the white space at its start.
    trim_start: Str -> Str;
        stdlib;
        example: r#"Str.trim_start("  a ") == "a ""#;
        v01: Str.trim_start: Str -> Str;

    /// Without the white space at its end.
    trim_end: Str -> Str;
        stdlib;
        example: r#"Str.trim_end("  a ") == "  a""#;
        v01: Str.trim_end: Str -> Str;

    /// Whether it is `""`.
    is_empty: Str -> Bool;
        stdlib;
        example: r#"Str.is_empty("") and !Str.is_empty(" ")"#;
        v01: Str.is_empty: Str -> Bool;

    /// Orders two texts by their code points, with no regard to language or case.
    compare: Str, Str -> [LT, EQ, GT];
        stdlib;
        example: r#"List.sort_with(["b", "ab", "B", "a"], Str.compare) == ["B", "a", "ab", "b"]"#;

    /// An empty text with room for that many bytes.
    with_capacity: U64 -> Str;
        stdlib;
        example: r#"Str.concat(Str.with_capacity(100), "a") == "a""#;
        v01: Str.with_capacity: U64 -> Str;

    /// The second text followed by the first.
    with_prefix: Str, Str -> Str;
        stdlib;
        example: r#"Str.with_prefix("happy", "un") == "unhappy""#;
        v01: Str.with_prefix: Str, Str -> Str;

    /// Puts the fill, repeated and cut as needed, in front of a text that has fewer code points than the width.
    pad_start: Str, U64, Str -> Str;
        stdlib;
        example: r#"Str.pad_start("7", 3, "0") == "007" and Str.pad_start("é", 4, "αβ") == "αβαé""#;

    /// Puts the fill, repeated and cut as needed, after a text that has fewer code points than the width.
    pad_end: Str, U64, Str -> Str;
        stdlib;
        example: r#"Str.pad_end("ab", 4, ".") == "ab.." and Str.pad_end("abc", 2, ".") == "abc""#;

    /// Whether the second text occurs in the first.
    contains: Str, Str -> Bool;
        stdlib;
        example: r#"Str.contains("abc", "bc") and !Str.contains("abc", "ac")"#;
        v01: Str.contains: Str, Str -> Bool;

    /// Without the white space at either end.
    trim: Str -> Str;
        stdlib;
        example: r#"Str.trim("\t a b \n") == "a b""#;
        v01: Str.trim: Str -> Str;

    /// Without the second text at its start, if it is there.
    drop_prefix: Str, Str -> Str;
        stdlib;
        example: r#"Str.drop_prefix("--flag", "-") == "-flag""#;
        v01: Str.drop_prefix: Str, Str -> Str;

    /// Without the second text at its end, if it is there.
    drop_suffix: Str, Str -> Str;
        stdlib;
        example: r#"Str.drop_suffix("main.roc", ".roc") == "main""#;
        v01: Str.drop_suffix: Str, Str -> Str;

    /// What is before and after the first occurrence of the separator.
    split_first: Str, Str -> Result { before : Str, after : Str } [NotFound];
        stdlib;
        example: r#"Str.split_first("a=b=c", "=") == Ok({ before: "a", after: "b=c" })"#;
        v01: Str.split_first: Str, Str -> Try({ before : Str, after : Str }, [NotFound]);

    /// What is before and after the last occurrence of the separator.
    split_last: Str, Str -> Result { before : Str, after : Str } [NotFound];
        stdlib;
        example: r#"Str.split_last("a=b=c", "=") == Ok({ before: "a=b", after: "c" })"#;
        v01: Str.split_last: Str, Str -> Try({ before : Str, after : Str }, [NotFound]);

    /// Replaces each occurrence of the second text by the third, from left to right. An empty pattern changes nothing.
    replace_each: Str, Str, Str -> Str;
        stdlib;
        example: r#"Str.replace_each("a-b-c", "-", "+") == "a+b+c""#;
        v01: Str.replace_each: Str, Str, Str -> Str;

    /// Replaces the first occurrence of the second text by the third.
    replace_first: Str, Str, Str -> Str;
        stdlib;
        example: r#"Str.replace_first("a-b-c", "-", "+") == "a+b-c""#;

    /// Replaces the last occurrence of the second text by the third.
    replace_last: Str, Str, Str -> Str;
        stdlib;
        example: r#"Str.replace_last("a-b-c", "-", "+") == "a-b+c""#;

    /// With A to Z in lower case.
    with_ascii_lowercased: Str -> Str;
        uniq: update Str -> unique Str;
        runtime: roc_str_with_ascii_lowercased, total;
        example: r#"Str.with_ascii_lowercased("CAFÉ") == "cafÉ""#;
        v01: Str.with_ascii_lowercased: Str -> Str;

    /// With a to z in upper case.
    with_ascii_uppercased: Str -> Str;
        uniq: update Str -> unique Str;
        runtime: roc_str_with_ascii_uppercased, total;
        example: r#"Str.with_ascii_uppercased("café") == "CAFé""#;
        v01: Str.with_ascii_uppercased: Str -> Str;

    /// Whether two texts are equal but for the case of A to Z.
    caseless_ascii_equals: Str, Str -> Bool;
        uniq: borrow Str, borrow Str -> Bool;
        runtime: roc_str_caseless_ascii_equals, total;
        example: r#"Str.caseless_ascii_equals("Café", "CAFé") and !Str.caseless_ascii_equals("é", "É")"#;
        v01: Str.caseless_ascii_equals: Str, Str -> Bool;

    /// Whether the bytes are equal.
    #isEq: Str, Str -> Bool;
        uniq: borrow Str, borrow Str -> Bool;
        op: StrIsEq, total;

    /// The slow path of `#isEq`, for when a text is on the heap.
    #sameBytes: Str, Str -> Bool;
        uniq: borrow Str, borrow Str -> Bool;
        runtime: roc_str_same_bytes, total;

    /// -1, 0 or 1 as the first text's bytes sort before, with or after the second's.
    #order: Str, Str -> I8;
        uniq: borrow Str, borrow Str -> I8;
        op: StrOrder, total;

    /// The slow path of `#order`, for when a text is on the heap.
    #orderOfBytes: Str, Str -> I8;
        uniq: borrow Str, borrow Str -> I8;
        runtime: roc_str_order_of_bytes, total;

    /// How many bytes of white space it starts with.
    #spaceAtStart: Str -> U64;
        uniq: borrow Str -> U64;
        runtime: roc_str_space_at_start, total;

    /// How many bytes of white space it ends with.
    #spaceAtEnd: Str -> U64;
        uniq: borrow Str -> U64;
        runtime: roc_str_space_at_end, total;

    /// The byte at an index, which must be in bounds.
    #byteAt: Str, U64 -> U8;
        uniq: borrow Str, U64 -> U8;
        op: StrByteAt, guarded;

    /// The bytes with this start and length, which must be in bounds and cut no character.
    #slice: Str, U64, U64 -> Str;
        uniq: own u:Str, U64, U64 -> u:Str;
        op: StrSlice, guarded;

    /// All but so many bytes at the start. There must be that many, and they must cut no character.
    #dropBytes: Str, U64 -> Str;
        uniq: own u:Str, U64 -> u:Str;
        op: StrDropBytes, guarded;

    /// The slow path of `#slice`, for when bytes may have to leave their buffer.
    #sliceOfBuffer: Str, U64, U64 -> Str;
        uniq: own u:Str, U64, U64 -> u:Str;
        runtime: roc_str_slice_of_buffer, guarded;

    /// Where the second text first occurs in the first, and whether it does. An empty one is found at the start.
    #find: Str, Str -> (U64, Bool);
        uniq: borrow Str, borrow Str -> (U64, Bool);
        op: StrFind, total;

    /// The slow path of `#find`, for all but one byte in a short text.
    #findInBytes: Str, Str -> (U64, Bool);
        uniq: borrow Str, borrow Str -> (U64, Bool);
        runtime: roc_str_find_in_bytes, total;

    /// Where the second text last occurs in the first, and whether it does. An empty one is found at the end.
    #findLast: Str, Str -> (U64, Bool);
        uniq: borrow Str, borrow Str -> (U64, Bool);
        runtime: roc_str_find_last, total;
}

}
