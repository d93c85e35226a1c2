//! Wide and deep programs of Roc 0.1 are checked, and ones that blow up are refused.

use crate::limits::each;
use crate::{check_v01, render};

fn errors(source: &str) -> Vec<String> {
    let loaded = check_v01(source);
    assert!(render(&loaded).len() < 20_000, "a message must stay readable");
    loaded.diagnostics.into_iter().filter(|it| it.is_error()).map(|it| it.title).collect()
}

#[test]
fn wide_programs_are_accepted() {
    let lines = |count, line: fn(usize) -> String| each(count, line, "\n");
    let sources = [
        lines(2_000, |n| format!("f{n} : U64 -> U64\nf{n} = |x| if x > {n} f{}(x) + 1 else x", (n + 1) % 2_000)),
        format!("f0 = |x| x + 1\n{}", lines(500, |n| format!("f{} = |x| f{n}(f{n}(x)) * 2", n + 1))),
        format!(
            "T := U64.{{\nm0 = |T.(n)| n\n{}}}",
            lines(2_000, |n| format!("m{} = |t| T.(T.m{n}(t)).m{n}()", n + 1))
        ),
        format!(
            "E := [Lit(U64), Add(E, E)].{{\n{}}}\nexpect E.Lit(1).m0() == 1",
            lines(200, |n| format!(
                "m{n} = |e| match e {{ Lit(n) => n, Add(a, b) => a.m{}() + b.m{}() }}",
                (n + 1) % 200,
                (n * 7 + 3) % 200
            ))
        ),
        format!("f = |x| match x {{\n{}}}", lines(2_000, |n| format!("T{n}(y) => U{n}(y + {n})"))),
        format!("r = {{ {} }}\nexpect {{ ..r, f1: 1 }} == r", each(2_000, |n| format!("f{n}: {n}"), ", ")),
        format!("f = |s| {{\n{}\nOk(s) }}", lines(1_000, |n| format!("_ = List.first(s) ? Bad{n}"))),
        format!("f = || {{\nvar $n = 0\n{}\n$n }}", lines(2_000, |n| format!("if $n > {n} {{ $n = $n + 1 }}"))),
        format!("f = |xs| List.rev(xs){}", each(1_000, |n| format!(".map(|x| x + {n}.U64)"), "")),
        format!("x0 = 1.U8\n{}\nexpect x99 == x99", lines(99, |n| format!("x{} = (x{n}, x{n})", n + 1))),
    ];
    for source in sources {
        assert_eq!(errors(&source), [""; 0], "{}", &source[..200]);
    }
}

#[test]
fn aliases_that_double_are_refused() {
    let aliases = each(40, |n| format!("A{}(a) : A{n}(A{n}(a))", n + 1), "\n");
    assert_eq!(errors(&format!("A0(a) : List(a)\n{aliases}")), ["The type of this is too big"]);
}

#[test]
fn sets_of_methods_that_double_are_refused() {
    for first in ["a.m : a -> b", "a.m : a -> U8", ""] {
        let sets = each(40, |n| format!("a.S{} : where [a.S{n}, a.S{n}]", n + 1), "\n");
        let source = format!("a.S0 : where [{first}]\n{sets}\nf : a -> {{}} where [a.S40]\nf = |_| {{}}");
        assert_eq!(errors(&source), ["This set of methods is too large"], "{first}");
    }
}

#[test]
fn a_missing_method_of_a_huge_type_is_brief() {
    let pairs = each(99, |n| format!("x{} = (x{n}, x{n})", n + 1), "\n");
    assert_eq!(
        errors(&format!("x0 = |n| U8.plus(n, 1)\ny0 = [x0]\n{}\ny = y99 == y99", pairs.replace('x', "y"))).len(),
        1
    );
}

#[test]
fn methods_that_need_themselves_at_bigger_types_are_refused() {
    let bigger_receiver = "W(a) := { v : a }.{ go = |w| w.up().go()\nup = |w| W.{ v: [w.v] } }\nexpect W.{ v: 1 }.go()";
    assert_eq!(errors(bigger_receiver), ["The type of this is too big"]);
    let bigger_argument = "T := [A].{ go = |t, x| t.go([x]) }\nexpect T.A.go(T.A)";
    assert!(errors(bigger_argument).contains(&"This has an infinite type".into()));
}
