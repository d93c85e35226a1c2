//! Calling Roc from Rust.

use crate::sandbox::Sandbox;
use pretty_assertions::assert_eq;
use roc_driver::{Dialect, Engine, Error, Fault, FromRoc, IntoRoc, Shown};
use std::fmt::Debug;
use test_gen::{Dec, Level, Tag, WAYS, assert_crashes, assert_evals_to, engine};

#[path = "../../examples/rust-host/main.rs"]
mod example;

const LONG: &str = "a text too long to be kept inline: é, 日本語";

#[test]
fn the_example_host_runs() {
    example::main().unwrap();
}

#[test]
fn values_come_back_as_rust_types() {
    assert_evals_to(
        "(200 + 55, -128, 2 * 3, 1 / 4, 1 / 4, 1 < 2, {})",
        (255_u8, -128_i8, 6_u128, 0.25_f32, 0.25, true, ()),
    );
    assert_evals_to("1.5", Dec(1_500_000_000_000_000_000));
    assert_evals_to(r#"Str.split_on("a,,b", ",")"#, vec!["a".to_owned(), String::new(), "b".to_owned()]);
    assert_evals_to("[List.first([7]), List.first([])]", vec![Ok(7_i64), Err(Tag("ListWasEmpty".to_owned()))]);
    assert_evals_to("List.drop_first(List.repeat([1, 2], 2), 1)", vec![vec![1_u16, 2]]);
}

#[test]
fn an_engine_can_be_told_to_take_roc_0_1() {
    for way in WAYS {
        let mut engine = way.engine().with_dialect(Dialect::V01);
        engine.define("discount = |percent| |cents| cents - (cents * percent) // 100\nbase = 500").unwrap();
        assert_eq!(engine.eval::<(u64, f32)>("(discount(10)(base), base / 8)").unwrap(), (450, 62.5));
        let sale = engine.function::<(u64,), u64>("discount(20)").unwrap();
        assert_eq!((sale.call((1000,)).unwrap(), sale.close().is_ok()), (800, true));

        let firsts =
            engine.function::<(&[Vec<String>],), Vec<Result<String, Tag>>>("|all| all.map(List.first)").unwrap();
        let found = firsts.call((&[vec![LONG.to_owned()], Vec::new()],)).unwrap();
        assert_eq!(found, [Ok(LONG.to_owned()), Err(Tag("ListWasEmpty".to_owned()))]);
        assert!(engine.function::<(), bool>("|| 1 < 2").unwrap().call(()).unwrap());
    }
}

#[test]
fn only_a_union_of_roc_0_1_is_a_tag() {
    let mut engine = engine(Level::Dev).with_dialect(Dialect::V01);
    engine.define("Suit := [Clubs, Hearts(Str)]").unwrap();
    let tags = engine.eval::<(Tag, Tag, Result<u8, Tag>)>("(Suit.Hearts(\"a\"), 1 < 2, Ok(1))").unwrap();
    assert_eq!(tags, (Tag("Hearts".to_owned()), Tag("True".to_owned()), Ok(1)));
    for source in ["1.U8", "1", "\"a\"", "{ a: A }", "(A, B)", "[A]", "|| A"] {
        assert!(matches!(engine.eval::<Tag>(source), Err(Error::WrongType { .. })), "{source}");
    }
    let misfit = engine.eval::<Vec<u8>>("1 < 2");
    assert!(matches!(misfit, Err(Error::WrongType { expected, found }) if expected == "List(U8)" && found == "Bool"));
}

/// The value passes through Roc twice, so that it is shared on the way back.
fn round_trip<T: IntoRoc + FromRoc + Clone + PartialEq + Debug>(value: T) {
    for way in WAYS {
        let twice = way.engine().function::<(u8, &T), Vec<T>>("|_, value| [value, value]").unwrap();
        assert_eq!(twice.call((0, &value)).unwrap(), [value.clone(), value.clone()]);
        twice.close().unwrap();
    }
}

#[test]
fn arguments_arrive_whole_and_nothing_leaks() {
    let text = LONG.to_owned();
    round_trip((1_u8, i128::MIN, true, -2_i16, 0.5_f32, (), text.clone(), String::new()));
    round_trip(vec![vec![], vec![Ok::<_, u8>(text.clone()), Err(3)]]);
    round_trip(vec![(); 3]);
    let four = (text.clone(), text.clone(), text.clone(), text);
    let too_big_to_be_inline = (four.clone(), four.clone(), four);
    round_trip(vec![Ok(too_big_to_be_inline.clone()), Err(too_big_to_be_inline)]);
}

#[test]
fn arguments_too_big_to_be_inline_arrive_whole() {
    type Four<'a> = (&'a str, &'a str, &'a str, &'a str);
    let join = engine(Level::Full).function::<(Four, Four, Four), String>(r#"|a, b, c| "${a.0}${b.1}${c.3}""#).unwrap();
    let four = ("a", LONG, "c", "d");
    assert_eq!(join.call((four, four, four)).unwrap(), format!("a{LONG}d"));
    join.close().unwrap();
}

#[test]
fn a_closure_outlives_its_engine_and_its_thread() {
    let mut engine = engine(Level::Full);
    let source = "
        labeller = |count|
            labels = List.map(List.range({ start: At(0), end: Before(count) }), |n| Str.repeat(Num.to_str(n), 30))
            label = |index, ending| Str.concat(List.get(labels, index) ?? \"none\", ending)
            label
        labeller(3)";
    let label = engine.function::<(u64, &str), String>(source).unwrap();
    drop(engine);
    let thread = std::thread::spawn(move || {
        for index in [2, 1, 2] {
            let ending = index.to_string();
            assert_eq!(label.call((index, &ending)).unwrap(), ending.repeat(31));
        }
        label.close().unwrap();
    });
    thread.join().unwrap();
}

#[test]
fn a_wrong_type_shows_both() {
    let mut engine = engine(Level::Dev);
    engine.define("half : U8 -> U8\nhalf = |n| n // 2").unwrap();
    let types = |error| match error {
        Some(Error::WrongType { expected, found }) => format!("{expected} / {found}"),
        other => panic!("{other:?}"),
    };
    assert_eq!(types(engine.eval::<Vec<String>>("[half(4)]").err()), "List Str / List U8");
    assert_eq!(types(engine.eval::<(u8, u8)>("half").err()), "(U8, U8) / U8 -> U8");
    assert_eq!(types(engine.eval::<Tag>("half(2)").err()), "[]_ / U8");
    assert_eq!(types(engine.function::<(u8, u8), u8>("half").err()), "U8, U8 -> U8 / U8 -> U8");
    assert_eq!(types(engine.function::<(u8,), u8>("\"text\"").err()), "U8 -> U8 / Str");
}

#[test]
fn definitions_persist_and_can_be_made_anew() {
    let mut engine = engine(Level::Dev);
    engine.define("rate : I64\nrate = 2\nscale = |n| n * rate\n(low, high) = (1, 9)").unwrap();
    let before = engine.function::<(i64,), i64>("scale").unwrap();
    assert_eq!(engine.eval::<i64>("rate = 10\nrate * high").unwrap(), 90);
    assert_eq!(engine.eval::<(i64, i64)>("(rate, scale(low))").unwrap(), (10, 2));
    assert_eq!(before.call((4,)).unwrap(), 8);
}

#[test]
fn a_failure_leaves_the_engine_as_it_was() {
    let mut engine = engine(Level::Dev);
    engine.define("name = \"a\"\ngreet = |{}| Str.concat(name, \"!\")").unwrap();
    for broken in ["name = (", "name = 1", "name = crash \"no\"", "name = missing"] {
        assert!(engine.eval::<String>(broken).is_err(), "{broken}");
        assert_eq!(engine.eval::<String>("Str.concat(name, greet({}))").unwrap(), "aa!");
    }
}

#[test]
fn problems_point_into_the_input_that_has_them() {
    let mut engine = engine(Level::Dev);
    engine.define("one = 1\n\nratio = |a, b|\n    a // b").unwrap();
    let error = engine.eval::<i64>("two = 2\nratio(one, tow)").unwrap_err().to_string();
    assert!(error.contains("<input 2>:2:12") && error.contains("ratio(one, tow)"), "{error}");
    let crash = engine.eval::<i64>("ratio(1, 0)").unwrap_err().to_string();
    assert!(crash.starts_with("<input 1>:4:"), "{crash}");
    assert_crashes("x = 1\ncrash \"on purpose\"", "<input 1>:2:1: crash: on purpose");
}

#[test]
fn a_function_survives_crashes_and_overflows() {
    let source = "
        table = List.repeat(Str.repeat(\"x\", 40), 3)
        depth = |n| if n == 0 then 0 else Num.max(depth(n - 1), depth(0)) + 1
        |index, n|
            when List.get(table, index) is
                Ok(text) -> Str.count_utf8_bytes(text) + depth(n)
                Err(_) -> crash \"no such row\"";
    let function = engine(Level::Dev).function::<(u64, u64), u64>(source).unwrap();
    assert_eq!(function.call((0, 1)).unwrap(), 41);
    assert!(matches!(function.call((9, 0)), Err(Error::Crash(Fault::Crash { .. }))));
    assert!(matches!(function.call((0, u64::MAX)), Err(Error::Crash(Fault::StackOverflow { .. }))));
    assert_eq!(function.call((2, 2)).unwrap(), 42);
    function.close().unwrap();
}

#[test]
fn scripts_reach_files_and_the_platform_only_if_allowed() {
    let sandbox = Sandbox::new().file("Rates.roc", "module [vat]\nvat = 20\n").file("note.txt", "hello");
    let note = format!("import \"{}\" as note : Str\nnote", sandbox.path("note.txt").display());
    for source in [&note, "import Rates\n\"\"", "import pf.Stdout\n\"\""] {
        assert!(matches!(Engine::new().eval::<String>(source), Err(Error::Compile(_))), "{source}");
    }
    let mut engine = engine(Level::Dev).importing_from(sandbox.path(""));
    assert_eq!(engine.eval::<String>(&note).unwrap(), "hello");
    assert_eq!(engine.show("import Rates").unwrap(), None);
    assert_eq!(engine.show("Rates.vat + 1u8").unwrap(), Some(Shown { value: "21".into(), ty: "U8".into() }));
}

#[test]
fn engines_on_several_threads_do_not_meet() {
    let work = |seed: u64| {
        let source = "|n| if n % 3 == 0 then crash \"third\" else Str.repeat(Num.to_str(n), 30)";
        let function = engine(Level::Dev).function::<(u64,), String>(source).unwrap();
        for n in seed..seed + 300 {
            assert_eq!(function.call((n,)).ok(), (n % 3 != 0).then(|| n.to_string().repeat(30)));
        }
    };
    std::thread::scope(|scope| (0..4).for_each(|seed| _ = scope.spawn(move || work(seed))));
}

#[test]
fn a_function_does_not_repeat_the_effects_of_what_it_captures() {
    let sandbox = Sandbox::new().file("note.txt", "first");
    let mut engine = engine(Level::Full);
    let path = sandbox.path("note.txt");
    engine.define(&format!("import pf.File\nnote = File.read_utf8!(\"{}\") ?? \"\"", path.display())).unwrap();
    sandbox.write("note.txt", "second");
    let function = engine.function::<(&str,), String>("|end| Str.concat(note, end)").unwrap();
    assert_eq!(function.call((LONG,)).unwrap(), format!("first{LONG}"));
    function.close().unwrap();
}
