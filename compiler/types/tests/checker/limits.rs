//! Wide and deep programs are checked, and ones that blow up are refused.

use crate::{check, render};

pub fn each(count: usize, item: impl Fn(usize) -> String, between: &str) -> String {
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

/// A `when` on a tuple of `Bool`s. Each branch gives some positions with the value that it asks for there.
fn when_on_flags(width: usize, branches: impl Iterator<Item = Vec<(usize, bool)>>) -> String {
    let branch = |tests: Vec<(usize, bool)>| {
        let test = |column| tests.iter().find(|test| test.0 == column).map(|(_, value)| format!("Bool.{value}"));
        format!("    ({}) -> 0\n", each(width, |column| test(column).unwrap_or("_".to_owned()), ", "))
    };
    format!("f = |x| when x is\n{}", branches.map(branch).collect::<String>())
}

#[test]
fn independent_tests_do_not_multiply() {
    let branches = (0..40).map(|n| vec![(n, true), (40 + n, true)]).chain([Vec::new()]);
    assert_eq!(errors(&when_on_flags(80, branches)), [""; 0]);
}

/// The branches are exhaustive because pigeons cannot each have a hole, which only trying every way can show.
#[test]
fn patterns_with_exponentially_many_cases_are_refused() {
    const HOLES: usize = 10;
    let homeless = (0..=HOLES).map(|pigeon| (0..HOLES).map(|hole| (pigeon * HOLES + hole, false)).collect());
    let pairs = (0..=HOLES).flat_map(|a| (0..a).map(move |b| [a, b]));
    let crowded = pairs.flat_map(|pair| (0..HOLES).map(move |hole| pair.map(|it| (it * HOLES + hole, true)).to_vec()));
    let source = when_on_flags((HOLES + 1) * HOLES, homeless.chain(crowded));
    assert_eq!(errors(&source), ["These patterns combine in too many ways to check"]);
}
