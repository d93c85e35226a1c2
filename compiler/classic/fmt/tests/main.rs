//! `cases/layouts.txt` holds sources under `==== title` lines. `INSTA_UPDATE=always` refreshes the snapshot.

use pretty_assertions::assert_eq;
use roc_classic_fmt::{FormatError, format};
use roc_report::SourceMap;

const LAYOUTS: &str = include_str!("cases/layouts.txt");
const EVERY_CONSTRUCT: &str = include_str!("../../syntax/tests/cases/trees.txt");

/// `None` for a syntax error. `format` itself checks the tree, the comments and that a second pass changes nothing.
fn check(source: &str) -> Option<String> {
    let mut sources = SourceMap::new();
    let file = sources.add("Case.roc", source.to_string());
    match format(&sources, file) {
        Ok(formatted) => Some(formatted),
        Err(FormatError::Syntax(_)) => None,
        Err(FormatError::Bug(fault)) => panic!("{fault}:\n{source}"),
    }
}

fn cases(text: &str) -> impl Iterator<Item = (&str, String)> {
    text.split("==== ").filter_map(|case| case.split_once('\n')).map(|(title, source)| {
        (title, if check(source).is_some() { source.to_string() } else { format!("module []\n{source}") })
    })
}

#[test]
fn layouts() {
    let show = |(title, source): (&str, String)| format!("==== {title}\n{source}----\n{}\n", check(&source).unwrap());
    insta::assert_snapshot!(cases(LAYOUTS).map(show).collect::<String>());
}

#[test]
fn how_a_file_is_saved_changes_nothing() {
    for (title, source) in cases(LAYOUTS) {
        let clean = check(&source).unwrap();
        for variant in [clean.replace('\n', "\r\n"), format!("\u{feff}{clean}"), clean.replace("    ", "\t")] {
            assert_eq!(check(&variant).as_ref(), Some(&clean), "{title}");
        }
    }
}

#[test]
fn breaks_and_comments_anywhere_are_survived() {
    let sources: Vec<String> = cases(LAYOUTS).chain(cases(EVERY_CONSTRUCT)).map(|(_, source)| source).collect();
    let mut chance = fastrand::Rng::with_seed(1);
    let mut formatted = 0;
    for _ in 0..6_000 {
        let source = &sources[chance.usize(..sources.len())];
        let mut pieces: Vec<String> =
            source.split_inclusive(|it: char| !it.is_alphanumeric()).map(From::from).collect();
        for _ in 0..chance.usize(1..4) {
            let at = chance.usize(..pieces.len());
            let ending = ["\n", " # note\n", "\n\n# note\n", " # one\n# two\n\n"][chance.usize(..4)];
            pieces[at] += &format!("{ending}{}", " ".repeat(chance.usize(..14)));
        }
        formatted += usize::from(check(&pieces.concat()).is_some());
    }
    assert!(formatted > 2_000, "only {formatted} parsed");
}

#[test]
fn deep_and_long_code_is_formatted() {
    let deep = format!("module []\n\nx = {}1{}\n", "[".repeat(990), "]".repeat(990));
    let long = format!("module []\n\nx =\n    1\n{}", "    |> f\n".repeat(9_000));
    let calls = format!("module []\n\nx = f{}\n", "(1)".repeat(9_000));
    for source in [deep, long, calls] {
        assert!(check(&source) == Some(source));
    }
}
