//! What the mutations put into a program of each dialect. Semicolons separate the entries.

pub struct Words {
    /// Names and small terms that bring in types which the program may not have had.
    pub lowercase: &'static str,
    pub uppercase: &'static str,
    /// Each goes around a word, which the `§` stands for.
    pub wrappers: &'static str,
    pub lines: &'static str,
}

pub const CLASSIC: Words = Words {
    lowercase: r#"_; *; a; 1; 300; -1; 1.5; 1u8; 2f64; 'c'; "s"; []; {}; [1]; (1, 2); { a: 1 }; .a; .0; Ok; Ok(1);
        Err(E); (|q| q); (crash "c"); Bool.true; Inspect.to_str; Dict.empty({}); Box.box; List.first([])"#,
    uppercase: r#"Str; U8; F64; Dec; Bool; Ok; Err; A; []; [A, B]; [A]*; {}; { a ?? U8 }; (List _); (Num *); (Box Str);
        (Result U8 []); (U8 -> [A]); Eq; Hash; Inspect; Encoding; Decoding"#,
    wrappers: "[§]; Ok(§)?; (§, 1).0; { a: § }.a; (|w| w)(§); dbg(§); (if Bool.true then A else §); §?",
    lines: "a = 1; a : U8; expect a == a; A : [B]; A := U8 implements [Eq]",
};

pub const V01: Words = Words {
    lowercase: r#"_; a; $a; 1; 300; -1; 1.5; 1.U8; 2.F64; 1e30; 'c'; "s"; "${a}"; []; {}; [1]; (1, 2); { a: 1 };
        { a: _ }; { ..a, b: 1 }; Ok(1); Err(E); True; (|q| q); (|| {}); (crash "c"); (break); (return 1);
        ...; (0..<3); Str.inspect; Dict.empty(); Box.box; [].first(); is_eq; to_hash; to_inspect; to_str;
        map; plus; iter; from_numeral; from_quote; parser_for; encoder_for; echo!"#,
    uppercase: r#"Str; U8; F64; Dec; Bool; Ok; Err; A; _; a; []; [A, B]; [A, ..]; [A, ..r]; {}; { a ?: U8 };
        { a : U8 ?? 1 }; { a : U8, .. }; (U8, a); List(_); List(a); Box(Str); Try(U8, []); Iter(a);
        Dict(a, a); Range(U8); (U8 -> [A]); (() => {}); Json"#,
    wrappers: "[§]; Ok(§)?; (§, 1).0; { a: § }.a; (|w| w)(§); (|| §)(); (if a A else §); §?; §.?a; §.to_str(); (§ + 1);
        (§ == §); (§ ?? 1); A.(§); { var $w = § $w }; { w = || § w() }; (match § { w => w }); (§ |> Ok)",
    lines: "a = 1; a : U8; var $a = 1; var $a; $a = $a + 1; break; dbg a; expect a == a; for a in [1] { $a = a };
        while $a < 3 { $a = $a + 1 }; A : a; A := [B, C(A)]; is_eq : _; map : _; _ => 1; a.A : where [a.m : a -> b]",
};
