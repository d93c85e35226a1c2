//! The shape of the IR that specialisation writes. What programs compute is tested in `test_gen`.

use pretty_assertions::assert_eq;
use roc_ir::{Expr, Form, Program, Type};
use roc_mono::{Entry, Options, Root};
use roc_report::Diagnostic;

/// Specialises the module's `main`, and verifies the result.
fn specialize(body: &str, entry: fn(roc_can::Global) -> Entry) -> Result<Program, Box<Diagnostic>> {
    let loaded = roc_load::load_text(&format!("module [main]\n{body}\n"));
    assert!(!loaded.has_errors(), "{:#?}", loaded.diagnostics);
    let roots = [Root { name: "main".into(), entry: entry(loaded.find("main").expect("the module has a `main`")) }];
    let program = roc_mono::specialize(&loaded.program, &loaded.sources, &roots, &Options::default())?;
    roc_ir::verify(&program, Form::Pure).unwrap_or_else(|fault| panic!("{fault}\n{program}"));
    Ok(program)
}

fn program(body: &str) -> Program {
    specialize(body, Entry::Definition).expect("the program is within the limits")
}

#[track_caller]
fn check_copies(body: &str, function: &str, expected: usize) {
    let program = program(body);
    assert_eq!(program.functions.values().filter(|found| &*found.name == function).count(), expected, "{program}");
}

#[track_caller]
fn check_never_emits(body: &str, unwanted: fn(&Expr) -> bool) {
    let program = program(body);
    assert!(
        !program.functions.values().flat_map(|function| function.stmts()).any(|stmt| unwanted(&stmt.expr)),
        "{program}"
    );
}

#[test]
fn a_function_is_compiled_once_for_each_type() {
    check_copies("id = |x| x\nmain = |{}| (id(1u8), id(\"a\"), id(2u8))", "id", 2);
    check_copies("main = |{}|\n    id = |x| x\n    (id(1u8), id(\"a\"), id(2u8))", "id", 2);
    check_copies("id = |x| x\nmain = |{}| 1", "id", 0);
}

#[test]
fn two_unrollings_are_one_type() {
    let source = "
One : [Nil, Cons One]
Two : [Nil, Cons [Nil, Cons Two]]
id = |x| x
main : One, Two -> (One, Two)
main = |one, two| (id(one), id(two))";
    check_copies(source, "id", 1);
}

#[test]
fn wider_results_share_a_specialisation() {
    let source = "
main : List Str -> (Result Str [OutOfBounds, A], Result Str [OutOfBounds, B])
main = |list| (List.get(list, 0), List.get(list, 1))";
    check_copies(source, "List.get", 1);
}

#[test]
fn a_matched_tuple_is_not_built() {
    let source = "main = |a, b|\n    when (a, b) is\n        (0, x) -> x\n        (x, _) -> x";
    check_never_emits(source, |expr| matches!(expr, Expr::Construct { .. }));
}

#[test]
fn local_functions_that_are_only_called_need_no_closure() {
    let source = "
main = |step|
    even = |n| if n <= 0 then Bool.true else odd(n - step)
    odd = |n| if n <= 0 then Bool.false else even(n - step)
    even(10)";
    check_never_emits(source, |expr| matches!(expr, Expr::Closure { .. }));
}

#[test]
fn literals_and_aliases_need_no_global() {
    let source = "size = 3\nname = \"a\"\nrepeat = List.repeat\nmain = |{}| repeat(name, size)";
    check_never_emits(source, |expr| matches!(expr, Expr::Global(_)));
}

#[test]
fn a_match_is_linear_in_its_patterns() {
    // Each row tests its own two fields, for which a decision tree without join points is exponential.
    let blocks = |rows: usize| {
        let branches: String = (0..rows).map(|row| format!("        {{ a{row}: 0, b{row}: 0 }} -> {row}\n")).collect();
        let program = program(&format!("main = |r|\n    when r is\n{branches}        _ -> -1"));
        program.functions.values().map(|function| function.blocks.len()).sum::<usize>()
    };
    assert_eq!(blocks(9) - blocks(6), blocks(6) - blocks(3));
}

#[test]
fn a_generic_root_has_abstract_types_and_default_numbers() {
    let program = specialize("main = |x, y, n| if x == y then n + 1 else n", Entry::Generic).expect("it is small");
    let function = &program.functions[program.roots[0].function];
    let params: Vec<&Type> = function.params().iter().map(|&param| &program.types[function.vars[param].ty]).collect();
    assert!(matches!(params[..], [Type::Abstract(_), Type::Abstract(_), Type::Int(_)]), "{program}");
    assert!(function.stmts().any(|stmt| matches!(stmt.expr, Expr::Hosted { .. })), "{program}");
}

#[test]
fn exponentially_many_specialisations_are_refused() {
    let levels: String =
        (0..40).map(|n| format!("f{n} : a -> U64\nf{n} = |x| f{0}([x]) + f{0}(Box.box(x))\n", n + 1)).collect();
    let source = format!("{levels}f40 : a -> U64\nf40 = |_| 1\nmain = |{{}}| f0(1)");
    let problem = specialize(&source, Entry::Definition).expect_err("2^40 copies are too many");
    assert_eq!(problem.title, "`f14` is used at too many types");
}

#[test]
fn an_encoder_for_one_format_is_refused_in_another() {
    let plain = "u8 u16 u32 u64 u128 i8 i16 i32 i64 i128 f32 f64 dec bool string record tuple";
    let members: String = plain.split(' ').map(|member| format!("{member}: one, ")).collect();
    let source = |format: &str| {
        format!(
            "Json := {{}} implements [EncoderFormatting {{ {members}list: two, tag: two }}]
Yaml := {{}} implements [EncoderFormatting {{ {members}list: two, tag: two }}]
one = |_| Encode.custom(|bytes, _| bytes)
two = |_, _| one({{}})
Id := U8 implements [Encoding {{ to_encoder: as_json }}]
as_json : Id -> Encoder Json
as_json = |@Id(n)| Encode.u8(n)
main = |{{}}| Encode.to_bytes({{ id: @Id(1) }}, @{format}({{}}))"
        )
    };
    check_copies(&source("Json"), "as_json", 1);
    let problem = specialize(&source("Yaml"), Entry::Definition).expect_err("`as_json` names its format");
    assert_eq!(problem.title, "`as_json` is used with another format");
}
