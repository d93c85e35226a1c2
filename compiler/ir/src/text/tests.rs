//! What is written by hand. `test_gen` reads back what the compiler prints of real programs.

use crate::{Form, Program, verify};

#[test]
fn the_example_at_the_head_of_the_module_is_well_formed() {
    let lines = include_str!("mod.rs").split("```").nth(1).unwrap().lines().skip(1);
    let example: String = lines.map(|line| format!("{}\n", line.trim_start_matches("//!"))).collect();
    let program: Program = (example + "fn make_empty() -> (List U64)\n return []").parse().unwrap();
    verify(&program, Form::Counted).unwrap();
    let printed = "\
type T1 = [Cons Str T1, Nil]
root main = first

fn first(borrow chain%0: T1, xs%1: List U64) -> (Str, List U64)
    switch chain%0: Cons -> b1, _ -> b2
  b1:
    head%2 = chain%0.Cons.0
    retain head%2
    jump b3(head%2)
  b2:
    jump b3(\"\")
  b3(text%3: Str):
    ys%4 = List.set(xs%1, 0, 7) in-place
    return text%3, ys%4
";
    assert_eq!(program.to_string(), printed);
}

#[test]
fn awkward_constants_and_names_come_back_as_they_were() {
    let text = r#"fn "a b"() -> (I8, I128, U128, F32, F64, F64, Dec, Str, List U8, (Bool,), U8)
    %0: {} = hosted log(<I16>-3, <[A (List U8), B]>A([1]), @3:4/2, <( -> U8)>closure f())
    return -128, -1, 340282366920938463463374607431768211455, 0x7fc00001, -0.0, -inf, -5e-18, "\"é\n # %", bytes[0, 255], (true), 0

fn f() -> (U8) lambda
    return 1
"#;
    assert_eq!(text.parse::<Program>().unwrap().to_string(), text);
}

#[test]
fn a_mistake_is_reported_with_its_line() {
    for (body, error) in [
        ("return %y", "line 2: there is no variable above that is `%y`"),
        ("return 256", "line 2: there is no U8 `256`"),
        ("return %x %x", "line 2: expected the end of the line before `%x`"),
        ("%x = Num.add(%x, 1)\nreturn %x", "line 2: `%x` is assigned twice"),
        ("%y = [%x]\nreturn %x", "line 2: `%y` needs its type, as in `%y: Str`"),
        ("%y: Tree = Leaf()\nreturn %x", "line 2: there is no type `Tree`"),
        ("%y = Num.nothing(%x)\nreturn %x", "line 2: there is no builtin `Num.nothing`"),
        ("%y = Num.add(%x, 1)", "line 2: expected the block's exit before `%y = Num.add(%x, 1)`"),
        ("jump out()\nout:", "line 3: this block has no exit"),
    ] {
        assert_eq!(format!("fn f(%x: U8) -> (U8)\n{body}").parse::<Program>().unwrap_err().to_string(), error);
    }
}
