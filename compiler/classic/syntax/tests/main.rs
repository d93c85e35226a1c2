#[path = "../../../syntax/tests/harness/mod.rs"]
mod harness;

use harness::{check, snapshot_of};
use roc_classic_syntax::{Bump, Mode, Parsed, dump, is_incomplete, parse_annotation, parse_module};
use roc_report::{FileId, SourceMap, Style, has_errors, render_all};

const TREES: &str = include_str!("cases/trees.txt");
const ERRORS: &str = include_str!("cases/errors.txt");

fn parse(file: FileId, source: &str) -> Parsed<String> {
    let arena = Bump::new();
    let Parsed { tree, diagnostics } = parse_module(&arena, file, source, Mode::User);
    Parsed { tree: dump(&tree), diagnostics }
}

fn with_header(source: &str) -> String {
    let has_header =
        ["modul", "app ", "package ", "hosted ", "platform ", "interface "].map(|it| source.starts_with(it));
    format!("{}{source}", if has_header.contains(&true) { "" } else { "module []\n" })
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
    harness::survives_saving(TREES, |source| !source.contains("                  B"));
}

#[test]
fn badly_saved_files_are_told_why() {
    harness::are_told_why(&[
        ("module []\nf = |x|\n    y = 1\n\ty\n", "mixes tabs and spaces"),
        ("module []\nx =\t1\n", "tab in the middle"),
        ("module []\nx =\u{a0}1\n", "only looks like a space"),
        ("module []\rx = 1\r", "LF or CRLF"),
        ("m\0o\0d\0u\0l\0e\0", "UTF-16"),
        ("", "does not start with a header"),
    ]);
    let mut sources = SourceMap::new();
    let problem = sources.add_bytes("Case.roc", b"module []\n# caf\xe9\n".to_vec()).unwrap_err();
    insta::assert_snapshot!(render_all(&sources, &[*problem], Style::Plain));
}

#[test]
fn limits_refuse_with_one_error() {
    let nests = [("(", ")"), ("[", "]"), ("{ a: ", " }"), ("Ok(", ")"), ("|_| ", ""), ("!", ""), ("\"${", "}\"")];
    let chains = [("1 + ", ""), ("1 ^ ", ""), ("", " |> f"), ("", ".a"), ("", "(1)")];
    harness::keep_to_the_limits(&nests, &chains);
}

#[test]
fn flat_things_have_no_limit() {
    let list = format!("module []\nx = [{}]\n", "1 + 1, ".repeat(100_000));
    let conditions = format!("module []\nx = {}0\n", "if a then 1 else ".repeat(20_000));
    let block = format!("module []\nx =\n{}    0\n", "    a = f(1)\n".repeat(20_000));
    assert_eq!([list, conditions, block].map(|source| check(&source).errors), [0; 3]);
}

#[test]
fn a_slip_is_reported_in_few_errors_and_spares_what_follows() {
    harness::recovers_from_slips(TREES, |source| source.contains("\"\"\""));
}

#[test]
fn comments_above_a_statement() {
    let source = "## About.\nmodule []\n\n## Stale.\n\n## One\n##   two\n# roc: in-place\nf : U8 # beside\nf = 1\n";
    let arena = Bump::new();
    let module = parse_module(&arena, Default::default(), source, Mode::User).tree;
    let facts = |index: usize| {
        let stmt = module.stmts[index];
        (stmt.docs(), stmt.in_place_promise().is_some(), stmt.directly_below)
    };
    assert_eq!(module.docs().as_deref(), Some("About."));
    assert_eq!([facts(0), facts(1)], [(Some("One\n  two".to_string()), true, false), (None, false, true)]);
}

#[test]
fn only_the_standard_library_can_spell_hidden_names() {
    let (arena, source) = (Bump::new(), "module []\n#twice = |x| List.#once(x) # comment\n");
    let tree = |mode| dump(&parse_module(&arena, Default::default(), source, mode).tree);
    assert_eq!(tree(Mode::Stdlib), "(module)\n(= #twice (lambda x (call List.#once x)))\n");
    assert_eq!(tree(Mode::User), "(module)\n");
}

#[test]
fn a_lone_annotation_must_be_all_of_the_text() {
    let arena = Bump::new();
    let fails = |source| has_errors(&parse_annotation(&arena, Default::default(), source).diagnostics);
    assert_eq!(["List a, (a -> b) -> List b where a implements Eq", "U8 )", ""].map(fails), [false, true, true]);
}

#[test]
fn the_prompt_waits_only_for_unfinished_input() {
    for source in ["x =", "f = |x|\n    y = 1", "[1,", "1 +", "if a then b", "when x is", "x : U8", "\"\"\"\ntext"] {
        assert!(is_incomplete(source), "{source}");
    }
    for source in ["", "1 + 1", "x = 1", "1 +* 2", "1)", "\"open", "List.", "when x is\n    A -> 1"] {
        assert!(!is_incomplete(source), "{source}");
    }
}
