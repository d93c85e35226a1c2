#[path = "../../../syntax/tests/harness/mod.rs"]
mod harness;

use harness::{cases, check, snapshot_of};
use roc_report::{FileId, has_errors};
use roc_v01_syntax::{Bump, Mode, Parsed, dump, is_incomplete, parse_annotation, parse_module};

const TREES: &str = include_str!("cases/trees.txt");
const ERRORS: &str = include_str!("cases/errors.txt");

fn parse(file: FileId, source: &str) -> Parsed<String> {
    let arena = Bump::new();
    let Parsed { tree, diagnostics } = parse_module(&arena, file, source, Mode::User);
    Parsed { tree: dump(&tree), diagnostics }
}

/// A module of Roc 0.1 needs none.
fn with_header(source: &str) -> String {
    source.to_owned()
}

#[test]
fn trees() {
    insta::assert_snapshot!(snapshot_of(TREES));
}

#[test]
fn errors() {
    insta::assert_snapshot!(snapshot_of(ERRORS));
}

#[test]
fn how_a_file_is_saved_changes_nothing() {
    harness::survives_saving(TREES, |_| true);
}

#[test]
fn line_ends_mean_nothing() {
    for (title, source) in cases(TREES).filter(|(title, _)| !["strings", "space decides"].contains(title)) {
        assert_eq!(check(&source.replace('\n', " ")).tree, check(&source).tree, "{title}");
        assert_eq!(check(&source.replace(' ', "\n")).tree, check(&source).tree, "{title}");
    }
}

#[test]
fn badly_saved_files_are_told_why() {
    harness::are_told_why(&[
        ("x =\u{a0}1\n", "only looks like a space"),
        ("x = 1\ry = 1\r", "LF or CRLF"),
        ("# note\rx = 1\r", "LF or CRLF"),
        ("x\0 \0=\0", "UTF-16"),
        ("x = 1 # \u{202e}\n", "direction of the text"),
        ("größe = 1\n", "not ASCII"),
        ("f = || {\n<<<<<<< HEAD\n1\n=======\n2\n>>>>>>> other\n}\n", "merge conflict"),
    ]);
}

#[test]
fn limits_refuse_with_one_error() {
    let nests = [("(", ")"), ("{ ", " }"), ("{ a: ", " }"), ("Ok(", ")"), ("|_| ", ""), ("!", ""), ("\"${", "}\"")];
    let chains = [("1 + ", ""), ("a or ", ""), ("", " |> f"), ("", ".a"), ("", ".m(1)")];
    harness::keep_to_the_limits(&nests, &chains);
}

#[test]
fn flat_things_have_no_limit() {
    let list = format!("x = [{}]\n", "1 + 1, ".repeat(50_000));
    let conditions = format!("x = {}0\n", "if a 1 else ".repeat(20_000));
    let block = format!("x = {{\n{}}}\n", "a = f(1)\n".repeat(20_000));
    assert_eq!([list, conditions, block].map(|source| check(&source).errors), [0; 3]);
}

#[test]
fn a_slip_is_reported_in_few_errors_and_spares_what_follows() {
    harness::recovers_from_slips(TREES, |_| false);
}

#[test]
fn any_text_gets_an_answer() {
    let both = format!("{TREES}{ERRORS}\r\u{feff}é😀");
    let pieces = harness::pieces_of(&both);
    let mut chance = fastrand::Rng::with_seed(2);
    for _ in 0..5_000 {
        let mut text = String::new();
        for _ in 0..chance.usize(1..12) {
            let from = chance.usize(..pieces.len());
            text.extend(pieces[from..].iter().take(chance.usize(1..12)).copied());
        }
        let outcome = check(&text);
        assert!(outcome.errors > 0 || !outcome.tree.contains("<error>"), "a silent error in:\n{text}");
    }
}

#[test]
fn comments_above_a_statement() {
    let source = "## About.\npackage []\n\n## Stale.\n\n## One\n##   two\n# roc: in-place\nf : U8 # beside\nf = 1\n";
    let arena = Bump::new();
    let module = parse_module(&arena, Default::default(), source, Mode::User).tree;
    let facts = |index: usize| (module.stmts[index].docs(), module.stmts[index].in_place_promise().is_some());
    assert_eq!(module.docs().as_deref(), Some("About."));
    assert_eq!([facts(0), facts(1)], [(Some("One\n  two".to_string()), true), (None, false)]);
}

#[test]
fn only_the_standard_library_can_spell_hidden_names() {
    let (arena, source) = (Bump::new(), "#twice = |x| List.#once(x) # comment\n");
    let tree = |mode| dump(&parse_module(&arena, Default::default(), source, mode).tree);
    assert_eq!(tree(Mode::Stdlib), "(= #twice (lambda x (call List.#once x)))\n");
    assert_eq!(tree(Mode::User), "");
}

#[test]
fn a_lone_annotation_must_be_all_of_the_text() {
    let arena = Bump::new();
    let fails = |source| has_errors(&parse_annotation(&arena, Default::default(), source).diagnostics);
    assert_eq!(["List(a), a -> Bool where [a.is_eq : a, a -> Bool]", "U8 )", ""].map(fails), [false, true, true]);
}

#[test]
fn the_prompt_waits_only_for_unfinished_input() {
    for source in ["x =", "f = |x| {\n    y = 1", "[1,", "1 +", "if a", "match x {", "x : U8", "T := [].{"] {
        assert!(is_incomplete(source), "{source}");
    }
    for source in ["", "1 + 1", "x = 1", "1 +* 2", "1)", "\"open", "match x { A => 1 }"] {
        assert!(!is_incomplete(source), "{source}");
    }
}
