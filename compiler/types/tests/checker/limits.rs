//! Wide and deep programs are checked, and ones that blow up are refused.

use crate::{check, render};

fn each(count: usize, item: impl Fn(usize) -> String, between: &str) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(between)
}

fn errors(source: &str) -> Vec<String> {
    let loaded = check(source);
    assert!(render(&loaded).len() < 20_000, "a message must stay readable");
    loaded.diagnostics.into_iter().filter(|it| it.is_error()).map(|it| it.title).collect()
}

#[test]
fn wide_programs_are_accepted() {
    let tags = each(2_000, |n| format!("T{n}"), ", ");
    let sources = [
        each(3_000, |n| format!("f{n} = |x| if x > {n} then f{}(x) + 1 else x", (n + 1) % 3_000), "\n"),
        format!("f = |x| when x is\n{}", each(2_000, |n| format!("    T{n}(y) -> U{n}(y + {n})"), "\n")),
        format!("r = {{ {} }}\nexpect {{ r & f1: 1 }} == r", each(2_000, |n| format!("f{n}: {n}"), ", ")),
        format!("f = |s|\n{}\n    Ok(s)", each(1_000, |n| format!("    v{n} = Str.to_u64(s) ? Bad{n}"), "\n")),
        format!("T : [{tags}]\nf : T -> T\nf = |t| t\n{}", each(2_000, |n| format!("v{n} = f(f(T{n}))"), "\n")),
        format!("x0 = 1u8\n{}\nexpect x99 == x99", each(99, |n| format!("x{} = (x{n}, x{n})", n + 1), "\n")),
    ];
    for source in sources {
        assert_eq!(errors(&source), [""; 0], "{}", &source[..200]);
    }
}

#[test]
fn aliases_that_double_are_refused() {
    let aliases = each(40, |n| format!("A{} a : A{n} (A{n} a)", n + 1), "\n");
    assert_eq!(errors(&format!("A0 a : List a\n{aliases}")), ["The type of this is too big"]);
}

#[test]
fn a_mismatch_in_a_huge_type_is_brief() {
    let pairs = each(99, |n| format!("x{} = (x{n}, x{n})", n + 1), "\n");
    assert_eq!(errors(&format!("x0 = 1u8\n{pairs}\ny = Str.trim(x99)")).len(), 1);
}

#[test]
fn patterns_with_exponentially_many_cases_are_refused() {
    let row = |n: usize| each(80, |column| if column % 40 == n { "Bool.true" } else { "_" }.to_owned(), ", ");
    let branches = each(40, |n| format!("    ({}) -> 0", row(n)), "\n");
    let source = format!("f = |x| when x is\n{branches}\n    _ -> 1");
    assert_eq!(errors(&source), ["These patterns combine in too many ways to check"]);
}
