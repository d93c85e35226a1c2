// Roc 0.1's numbers to and from text and digits, its literals, and its hasher.
rows! { v01_number_text:

Num {
    /// The shortest text that reads back as the same number. It has an exponent from 10^16 up and below 0.0001.
    #f32Text: F32 -> Str;
        uniq: F32 -> unique Str;
        runtime: roc_num_f32_text, total;
        v01: F32.to_str: F32 -> Str;
            example: r#"F32.to_str(0.25) == "0.25" and F32.to_str(2.5e-7) == "2.5e-7""#;

    /// The shortest text that reads back as the same number. It has an exponent from 10^16 up and below 0.0001.
    #f64Text: F64 -> Str;
        uniq: F64 -> unique Str;
        runtime: roc_num_f64_text, total;
        v01: F64.to_str: F64 -> Str;
            example: r#"F64.to_str(12) == "12" and F64.to_str(1e16) == "1e16""#;

    /// The number that a whole text spells, if it fits.
    #fromStr: Str -> Result (Num *) [BadNumStr];
        stdlib;
        v01: Int.from_str: Str -> Try(N, [BadNumStr]);
            doc: "Reads a sign, and digits with an exponent or after `0x`, `0o` or `0b`. A `_` may stand between two digits.";
            example: r#"N.from_str("1e2") == Ok(100) and N.from_str("0x1_f") == Ok(31) and N.from_str("1.0").is_err()"#;
        v01: Dec.from_str: Str -> Try(Dec, [BadNumStr]);
            doc: "Reads a sign, digits with a point, and an exponent. The value must be exact in 18 places.";
            example: r#"Dec.from_str("15e-1") == Ok(1.5) and Dec.from_str("1e-19") == Err(BadNumStr)"#;
        v01: Float.from_str: Str -> Try(N, [BadNumStr]);
            doc: "Reads the nearest float to a decimal or hexadecimal number that is in range, or `inf` or `nan`.";
            example: r#"N.from_str("25e-2") == Ok(0.25) and N.from_str("1e400") == Err(BadNumStr)"#;

    /// Reads the longest start of the text that has the syntax of `from_str`.
    #fromStrPrefix: Str -> Result { value : Num *, rest : Str } [OutOfRange, NotANumber];
        stdlib;
        v01: AllNum.from_str_prefix: Str -> Try({ value : N, rest : Str }, [OutOfRange, NotANumber]);
            example: r#"N.from_str_prefix("12 kg") == Ok({ value: 12, rest: " kg" })"#;

    /// As `from_str_prefix`. Any bytes may follow the number.
    #fromUtf8Prefix: List U8 -> Result { value : Num *, rest : List U8 } [OutOfRange, NotANumber];
        stdlib;
        v01: AllNum.from_utf8_prefix: List(U8) -> Try({ value : N, rest : List(U8) }, [OutOfRange, NotANumber]);
            example: "N.from_utf8_prefix(['1', '2', 0xFF]) == Ok({ value: 12, rest: [0xFF] })";

    /// The number with these decimal digits, each from 0 to 9, if it fits.
    #fromIntDigits: List U8 -> Result (Num *) [OutOfRange];
        stdlib;
        v01: AllNum.from_int_digits: List(U8) -> Try(N, [OutOfRange]);
            example: "N.from_int_digits([1, 2]) == Ok(12) and N.from_int_digits([10]) == Err(OutOfRange)";

    /// The number with these decimal digits before and after its point, if it fits.
    #fromDecDigits: (List U8, List U8) -> Result (Frac *) [OutOfRange];
        stdlib;
        v01: Frac.from_dec_digits: (List(U8), List(U8)) -> Try(N, [OutOfRange]);
            example: "N.from_dec_digits(([1, 2], [2, 5])) == Ok(12.25)";

    /// The number that a literal stands for, if it fits. A type that wraps a number can pass its literals on to this.
    #fromNumeral: Str -> Result (Num *) [InvalidNumeral Str];
        stdlib;
        v01: AllNum.from_numeral: Numeral -> Try(N, [InvalidNumeral(Str)]);
            example: r#"{
    Probe := N.{
        from_numeral = |numeral| N.from_numeral(numeral).map_ok(|n| Probe.(n))
    }
    Probe.(found) = 12.Probe
    found == 12
}"#;

    /// Whether a minus sign was written.
    #numeralIsNegative: Str -> Bool;
        stdlib;
        v01: Num.Numeral.is_negative: Numeral -> Bool;
            example: r#"{
    Probe := Bool.{
        from_numeral = |numeral| Ok(Probe.(numeral.is_negative()))
    }
    Probe.(found) = -258.050.Probe
    found == True
}"#;

    /// The whole part, as one number in base 256 with its most significant byte first.
    #numeralWhole: Str -> List U8;
        stdlib;
        v01: Num.Numeral.digits_before_pt: Numeral -> List(U8);
            example: r#"{
    Probe := List(U8).{
        from_numeral = |numeral| Ok(Probe.(numeral.digits_before_pt()))
    }
    Probe.(found) = -258.050.Probe
    found == [1, 2]
}"#;

    /// The digits after the point, read as one whole number, in the form of `digits_before_pt`.
    #numeralFraction: Str -> List U8;
        stdlib;
        v01: Num.Numeral.digits_after_pt: Numeral -> List(U8);
            example: r#"{
    Probe := List(U8).{
        from_numeral = |numeral| Ok(Probe.(numeral.digits_after_pt()))
    }
    Probe.(found) = -258.050.Probe
    found == [50]
}"#;

    /// How many decimal digits were written after the point.
    #numeralPlaces: Str -> U64;
        stdlib;
        v01: Num.Numeral.digits_after_pt_count: Numeral -> U64;
            example: r#"{
    Probe := U64.{
        from_numeral = |numeral| Ok(Probe.(numeral.digits_after_pt_count()))
    }
    Probe.(found) = -258.050.Probe
    found == 3
}"#;

    /// The index of the number's type in the table's list of them.
    #typeIndex: Num * -> U8;
        op: NumTypeIndex, total;

    /// The number of the first's type that has these bits.
    #withBits: Num a, U128 -> Num a;
        op: NumWithBits, total;

    /// The name of the type with this index.
    #typeName: U8 -> Str;
        uniq: U8 -> unique Str;
        runtime: roc_num_type_name, guarded;

    /// The bits of the number that a text spells, at the type with this index, and whether there is one.
    #read: Str, U8 -> (U128, Bool);
        uniq: borrow Str, U8 -> (U128, Bool);
        runtime: roc_num_read, guarded;

    /// `#read` of as many bytes at the start as have the type's syntax, with their count.
    #readPrefix: Str, U8 -> (U128, U64, Bool);
        uniq: borrow Str, U8 -> (U128, U64, Bool);
        runtime: roc_num_read_prefix, guarded;

    /// `#readPrefix` of any bytes.
    #readPrefixOfBytes: List U8, U8 -> (U128, U64, Bool);
        uniq: borrow List U8, U8 -> (U128, U64, Bool);
        runtime: roc_num_read_prefix_of_bytes, guarded;
}

Hash {
    /// Feeds the value to a hasher. Equal values feed it alike.
    #toHash: a, TableHasher -> TableHasher where a implements Hash;
        stdlib;
        v01: AllNum.to_hash: N, Hasher -> Hasher;
            example: r#"{
    Key := N.{
        is_eq : _
        to_hash = |Key.(value), hasher| value.to_hash(hasher)
    }
    Set.from_list([Key.(1), Key.(2), Key.(1)]).len() == 2
}"#;

    /// Feeds it a T. The two zeros of a float feed it alike, and so do all NaNs.
    #write: TableHasher, a -> TableHasher where a implements Hash;
        stdlib;
        v01: Hasher.write_<t>: Hasher, T -> Hasher;
            targets: AllNum;
            example: r#"{
    Key := T.{
        is_eq : _
        to_hash = |Key.(value), hasher| hasher.write_<t>(value)
    }
    Set.from_list([Key.(1), Key.(2), Key.(1)]).len() == 2
}"#;
        v01: Hasher.write_<t>: Hasher, T -> Hasher;
            targets: Bool;
            example: r#"{
    Key := T.{
        is_eq : _
        to_hash = |Key.(value), hasher| hasher.write_<t>(value)
    }
    Set.from_list([Key.(True), Key.(False), Key.(True)]).len() == 2
}"#;
        v01: Hasher.write_<t>: Hasher, T -> Hasher;
            targets: Str;
            example: r#"{
    Key := T.{
        is_eq : _
        to_hash = |Key.(value), hasher| hasher.write_<t>(value)
    }
    Set.from_list([Key.("a"), Key.("b"), Key.("a")]).len() == 2
}"#;

    /// Feeds it some bytes, and their count.
    #writeBytes: TableHasher, List U8 -> TableHasher;
        stdlib;
        v01: Hasher.write_bytes: Hasher, List(U8) -> Hasher;
            example: r#"{
    Key := List(U8).{
        is_eq : _
        to_hash = |Key.(value), hasher| hasher.write_bytes(value)
    }
    Set.from_list([Key.([1]), Key.([1, 2]), Key.([1])]).len() == 2
}"#;
}

}
