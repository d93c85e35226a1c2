//! Each pass of `make_loops`, on the cases in the folder of its name, and the broken forms that the verifier must refuse.

use roc_ir::{Form, LOOP_PASSES, Program, verify};

#[test]
fn each_pass_makes_what_its_cases_show() {
    for (name, pass) in LOOP_PASSES {
        roc_ir_cases::check_pass(&format!("tests/{name}"), Form::Counted, Form::Counted, pass);
    }
}

/// Spoils what a pass made of a case, in each of some ways.
#[track_caller]
fn check_refused(case: &str, mistakes: &[(&str, &str, &str)]) {
    let (_, made) = case.split_once("\n----\n").unwrap();
    verify(&made.parse().unwrap(), Form::Counted).unwrap();
    for (right, wrong, fault) in mistakes {
        let program: Program = made.replacen(right, wrong, 1).parse().unwrap();
        let found = verify(&program, Form::Counted).expect_err(wrong);
        assert!(found.contains(fault), "{found}");
    }
}

#[test]
fn a_hole_is_filled_once_and_never_seen() {
    check_refused(
        include_str!("modulo_cons/a_list_is_built_from_its_front.ir"),
        &[
            ("    hole fill %1 with <T1>Nil()\n", "", "leak"),
            ("    hole fill %1 with <T1>Nil()\n", "    release %1\n", "a hole is dropped"),
            ("(tail%3, %6)", "(tail%3, %1)", "not owned"),
            ("= hole blank\n", "= hole blank\n    %9 = variant rest%4\n", "a blank may be seen"),
            ("Cons(head%2, rest%4)", "Cons(head%2, Nil())", "a blank is never filled"),
        ],
    );
}

#[test]
fn a_call_suits_the_entry_that_it_picks() {
    check_refused(
        include_str!("merge/each_member_is_an_entry.ir"),
        &[
            ("(1, %3, ", "(0, %3, ", "wanted"),
            ("(1, %3, ", "(2, %3, ", "no entry"),
            ("    release text%5\n", "", "leak"),
        ],
    );
}
