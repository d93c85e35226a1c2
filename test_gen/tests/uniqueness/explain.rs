//! What `roc explain`, `--stats` and a broken promise say.

use crate::sandbox::{Sandbox, repository};
use pretty_assertions::assert_str_eq;

/// The signature and the sites of a module's one exposed function, `f`.
#[track_caller]
fn check(definitions: &str, signature: &str, sites: &[&str]) {
    let sandbox = Sandbox::new().file("Lib.roc", format!("module [f]\n{definitions}\n"));
    let json = sandbox.roc(&["explain", "--format", "json", "Lib.roc"]).exits(0).stdout;
    let report: serde_json::Value = serde_json::from_str(&json).unwrap();
    let function = report["functions"].as_array().unwrap().iter().find(|function| function["name"] == "f").unwrap();
    assert_str_eq!(function["signature"].as_str().unwrap(), signature);
    let describe = |site: &serde_json::Value| match site["verdict"].as_str().unwrap() {
        "in-place" => "in-place".to_owned(),
        verdict => format!("{verdict}: {}", site["reason"].as_str().unwrap()),
    };
    assert_eq!(report["sites"].as_array().unwrap().iter().map(describe).collect::<Vec<_>>(), sites);
}

#[test]
fn a_record_is_described_by_its_fields() {
    check(
        "f : { log : Str, stack : List a, turn : U64 }, a -> _\nf = |state, item| { state & stack: List.append(state.stack, item) }",
        "(state: { own log: Str, update stack: List a }, own item: a) -> { log: Str (unique if state is), unique stack: List a }",
        &["in-place"],
    );
}

#[test]
fn the_last_use_is_in_place_and_the_one_before_copies() {
    check(
        "f = |xs| (List.append(xs, 1u8), List.append(xs, 2))",
        "(update xs: List U8) -> unique (List U8, List U8)",
        &["copies: `xs` is shared: it is used again on line 2.", "in-place"],
    );
}

#[test]
fn a_failure_after_the_update_is_blamed_if_the_caller_falls_back() {
    check(
        "place = |xs, n|\n    if n > 9 then place(xs, n - 1) else\n        ys = List.append(xs, n)\n        if List.sum(ys) > 99u8 then\n            Err(Full)\n        else\n            Ok(ys)\nf = |xs, n| place(xs, n) ?? xs",
        "(own xs: List U8, n: U8) -> List U8 (unique if xs is)",
        &["copies: `xs` is shared: the function can still fail on line 6, and its caller then falls back on it."],
    );
}

#[test]
fn a_value_that_was_stored_is_blamed_on_the_store() {
    check(
        "f = |history, board|\n    longer = List.append(history, board)\n    (longer, List.append(board, 1u8))",
        "(update history: List (List U8), own board: List U8) -> unique (List (List U8), List U8)",
        &["in-place", "copies: `board` is shared: it is passed along on line 3, and is still held from there."],
    );
}

#[test]
fn a_callers_later_use_is_named_with_the_callees_parameter() {
    check(
        "clear = |row| List.set(row, 0, 0u8)\nf = |xs|\n    cleared = clear(xs)\n    if List.sum(cleared) > 9 then xs else cleared",
        "(own xs: List U8) -> List U8 (unique if xs is)",
        &["copies: `xs` is shared: it is used again on line 5. The update knows it as `row`."],
    );
}

#[test]
fn repeated_rows_are_checked() {
    check(
        "f = |n| List.update(List.repeat(List.repeat(0u8, n), n), 0, |row| List.set(row, 0, 1))",
        "(n: U64) -> unique List (List U8)",
        &["in-place", "checked: The value comes from `List.repeat` on line 2, whose elements may be shared."],
    );
}

#[test]
fn a_loop_that_starts_from_a_literal_is_proved() {
    check(
        "grow = |xs, n| if n == 0 then xs else grow(List.append(xs, n), n - 1)\nf = |n| grow([0u8], n)",
        "(n: U8) -> unique List U8",
        &["in-place"],
    );
}

#[test]
fn updates_through_callbacks_and_conversions_are_sites() {
    check(
        "f = |text, xs, set|\n    (Str.with_ascii_lowercased(text), List.walk([1u8, 2], xs, List.append), Set.difference(set, Set.single(1u8)))",
        "(update text: Str, update xs: List U8, update set: {…}) -> (unique Str, List U8 (unique if xs is), {…} (unique if set is))",
        &["in-place", "in-place", "in-place"],
    );
}

/// The text of `roc explain` for a module's one exposed function, `f`, from its first site to the count of verdicts.
#[track_caller]
fn check_listing(definitions: &str, expected: &str) {
    let sandbox = Sandbox::new().file("Lib.roc", format!("module [f]\n{definitions}\n"));
    let text = sandbox.roc(&["explain", "Lib.roc"]).exits(0).stdout;
    let shown = text.lines().filter(|line| line.contains(" | ") || line.starts_with("Updates"));
    assert_str_eq!(shown.flat_map(|line| ["\n", line]).collect::<String>(), expected);
}

#[test]
fn an_update_that_is_gone_is_told_from_one_that_is_fused() {
    let definitions =
        "f = |xs|\n    _unused = List.append(xs, 1u8)\n    List.walk(List.map(xs, |x| x + 1), 0, Num.add)";
    check_listing(
        definitions,
        "
     3 |     _unused = List.append(xs, 1u8)
       |               ^^^^^^^^^^^ removed
     4 |     List.walk(List.map(xs, |x| x + 1), 0, Num.add)
       |               ^^^^^^^^ in-place
Updates: 1 in-place, 0 checked, 0 copies, 1 removed.",
    );
    let sandbox = Sandbox::new().file("Lib.roc", format!("module [f]\n{definitions}\n"));
    let json = sandbox.roc(&["explain", "--format", "json", "Lib.roc"]).exits(0).stdout;
    let report: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert!(report["sites"][0]["reason"].as_str().unwrap().contains("fused"), "{json}");
    let removed = serde_json::json!([{ "file": "Lib.roc", "line": 3, "column": 15, "builtin": "List.append" }]);
    assert_eq!(report["removed"], removed);
}

#[test]
fn a_builtin_that_is_stored_as_a_value_is_not_taken_to_be_in_place() {
    check(
        "f : U8 -> (U8, List (List U8, U8 -> List U8))\nf = |n| (n, [List.append])",
        "(n: U8) -> shared (…)",
        &["checked: The value passes through a stored function, of which nothing is known."],
    );
}

#[test]
fn the_use_that_is_marked_is_a_use_and_not_a_word_that_looks_like_one() {
    check_listing(
        "f = |xs|\n    ys = List.append(xs, 1u8)\n    (ys, \"é #\", xs, { xs: \"xs\" })",
        r#"
     3 |     ys = List.append(xs, 1u8)
       |          ^^^^^^^^^^^ copies
     4 |     (ys, "é #", xs, { xs: "xs" })
       |                 -- `xs` is still needed here
Updates: 0 in-place, 0 checked, 1 copies."#,
    );
}

#[test]
fn a_builtin_under_another_name_is_a_site_and_an_interpolation_is_not() {
    check_listing(
        "push = List.append\nf = |xs, name| push(xs, \"${name}!\")",
        r#"
     3 | f = |xs, name| push(xs, "${name}!")
       |                ^^^^ in-place
Updates: 1 in-place, 0 checked, 0 copies."#,
    );
}

/// The text of `roc explain` for a program in Roc 0.1.
fn explain_v01(definitions: &str, call: &str) -> String {
    let main = format!("main! = |args| {{\n\tn = args.len()\n\techo!(Str.inspect({call}))\n\tOk({{}})\n}}\n");
    let sandbox = Sandbox::new().file("main.roc", format!("{definitions}\n{main}"));
    sandbox.roc(&["explain", "--self-check"]).exits(0).stdout
}

#[test]
fn a_value_is_blamed_under_the_name_that_it_has_where_it_is_used() {
    let definitions = "make = |n| {\n\tinner = List.repeat(0.U8, n)\n\tinner\n}
f = |n| {\n\touter = make(n)\n\t(outer.append(1), outer)\n}";
    let text = explain_v01(definitions, "f(n)");
    assert!(text.contains("= `outer` is shared: it is used again on line 7."), "{text}");
}

#[test]
fn hints_and_names_are_those_of_the_programs_dialect() {
    let definitions = "zeros = List.repeat(0.U8, 9)
f = |n| (zeros.append(1), List.repeat(List.repeat(0.U8, n), n).rev().update(0, |row| row.append(1)))";
    let text = explain_v01(definitions, "f(n)");
    for part in ["make it a function with no arguments", "comes from `List.repeat` on line 2", "Updates: 2 in-place"] {
        assert!(text.contains(part), "{part}:\n{text}");
    }
}

/// The page's `roc` blocks are programs, and each `console` block is a command with what it prints.
#[test]
fn the_manual_shows_real_output() {
    let page = std::fs::read_to_string(repository("docs/uniqueness.md")).unwrap();
    let blocks =
        |kind| page.split(kind).skip(1).map(|rest: &str| rest.split_once("```").unwrap().0).collect::<Vec<_>>();
    let (game, sessions) = (blocks("```roc\n")[0], blocks("```console\n$ roc "));
    let promised = game.replace("try_move :", "# roc: in-place\ntry_move :");
    let sandbox = Sandbox::new().file("game.roc", game).file("promised.roc", promised);
    let sandbox = sandbox.file("moves.roc", blocks("```roc\n")[1]);
    assert_eq!(sessions.len(), 4);
    for (command, shown) in sessions.into_iter().map(|session| session.split_once('\n').unwrap()) {
        let outcome = sandbox.roc(&command.split(' ').collect::<Vec<_>>());
        assert_str_eq!(outcome.stdout + &outcome.stderr, shown);
    }
}
