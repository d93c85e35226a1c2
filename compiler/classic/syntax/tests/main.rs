//! `cases/*.txt` hold sources under `==== title` lines. Refresh their snapshots with `INSTA_UPDATE=always cargo test`.

use roc_classic_syntax::{Bump, MAX_CHAIN, MAX_NESTING, Mode, dump, is_incomplete, parse_annotation, parse_module};
use roc_report::{SourceMap, Style, has_errors, render_all};

const TREES: &str = include_str!("cases/trees.txt");
const ERRORS: &str = include_str!("cases/errors.txt");

struct Outcome {
    tree: String,
    messages: String,
    errors: usize,
}

fn check(source: &str) -> Outcome {
    let mut sources = SourceMap::new();
    let file = sources.add("Case.roc", source.to_string());
    let arena = Bump::new();
    let parsed = parse_module(&arena, file, source, Mode::User);
    for label in parsed.diagnostics.iter().flat_map(|problem| problem.secondary.iter().chain([&problem.primary])) {
        assert!(source.get(label.span.range()).is_some(), "{label:?} is not a part of:\n{source}");
    }
    let errors = parsed.diagnostics.iter().filter(|problem| problem.is_error()).count();
    Outcome { tree: dump(&parsed.tree), messages: render_all(&sources, &parsed.diagnostics, Style::Plain), errors }
}

/// Titles and sources, with a header added where the title is not about one.
fn cases(text: &str) -> impl Iterator<Item = (&str, String)> {
    text.split("==== ").filter_map(|case| case.split_once('\n')).map(|(title, source)| {
        let has_header =
            ["modul", "app ", "package ", "hosted ", "platform ", "interface "].map(|it| source.starts_with(it));
        (title, format!("{}{source}", if has_header.contains(&true) { "" } else { "module []\n" }))
    })
}

fn snapshot_of(text: &str) -> String {
    let show = |(title, source): (&str, String)| {
        let Outcome { tree, messages, .. } = check(&source);
        format!("==== {title}\n{}\n{messages}{}\n", source.replace("module []\n", ""), tree.replace("(module)\n", ""))
    };
    cases(text).map(show).collect()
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
    for (title, clean) in cases(TREES) {
        let mut variants = vec![
            clean.replace('\n', "\r\n"),
            format!("\u{feff}{clean}"),
            format!("#!/usr/bin/env roc\n{clean}"),
            clean.trim_end().to_string(),
        ];
        if !clean.contains("                  B") {
            variants.push(clean.replace("    ", "\t"));
        }
        for variant in variants {
            let outcome = check(&variant);
            assert_eq!((outcome.tree, outcome.messages), (check(&clean).tree, String::new()), "{title}: {variant:?}");
        }
    }
}

#[test]
fn badly_saved_files_are_told_why() {
    for (source, cause) in [
        ("module []\nf = |x|\n    y = 1\n\ty\n", "mixes tabs and spaces"),
        ("module []\nx =\t1\n", "tab in the middle"),
        ("module []\nx =\u{a0}1\n", "only looks like a space"),
        ("module []\rx = 1\r", "LF or CRLF"),
        ("m\0o\0d\0u\0l\0e\0", "UTF-16"),
        ("", "does not start with a header"),
    ] {
        let outcome = check(source);
        assert!(outcome.errors == 1 && outcome.messages.contains(cause), "{source:?}: {}", outcome.messages);
    }
    let mut sources = SourceMap::new();
    let problem = sources.add_bytes("Case.roc", b"module []\n# caf\xe9\n".to_vec()).unwrap_err();
    insta::assert_snapshot!(render_all(&sources, &[*problem], Style::Plain));
}

#[test]
fn limits_refuse_with_one_error() {
    let nests = [("(", ")"), ("[", "]"), ("{ a: ", " }"), ("Ok(", ")"), ("|_| ", ""), ("!", ""), ("\"${", "}\"")];
    let chains = [("1 + ", ""), ("1 ^ ", ""), ("", " |> f"), ("", ".a"), ("", "(1)")];
    for (shapes, limit) in [(&nests[..], MAX_NESTING), (&chains[..], MAX_CHAIN)] {
        for (opener, closer) in shapes {
            for (count, errors) in [(limit as usize - 2, 0), (200_000, 1)] {
                let outcome =
                    check(&format!("module []\nx = {}y{}\nz = 1\n", opener.repeat(count), closer.repeat(count)));
                assert_eq!(outcome.errors, errors, "{opener}{closer} x {count}");
                assert!(
                    outcome.tree.ends_with("(= z 1)\n") && (errors == 0 || outcome.messages.contains("The limit is"))
                );
            }
        }
    }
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
    let sources: Vec<String> = cases(TREES).map(|(_, source)| source).collect();
    let mut chance = fastrand::Rng::with_seed(1);
    let (mut rejected, mut errors) = (0, 0);
    for _ in 0..5_000 {
        let source = &sources[chance.usize(..sources.len())];
        let mut pieces: Vec<&str> = source.split_inclusive(|letter: char| !letter.is_alphanumeric()).collect();
        let (at, other) = (chance.usize(..pieces.len()), pieces[chance.usize(..pieces.len())]);
        pieces[at] = ["", other, "\n", "é", "\"", "(", "}"][chance.usize(..7)];
        let slipped = format!("{}\nlast = 1\n", pieces.concat());
        let outcome = check(&slipped);
        assert!(outcome.errors > 0 || !outcome.tree.contains("<error>"), "a silent error in:\n{slipped}");
        assert!(outcome.tree.ends_with("(= last 1)\n") || slipped.contains("\"\"\""), "the end is lost in:\n{slipped}");
        rejected += usize::from(outcome.errors > 0);
        errors += outcome.errors;
    }
    assert!(rejected > 2_000 && errors * 100 < rejected * 115, "{errors} errors for {rejected} slips");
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
