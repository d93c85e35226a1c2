//! `cases/*.txt` hold sources under `==== title` lines. `INSTA_UPDATE=always` refreshes the snapshots.

use pretty_assertions::assert_eq;
use roc_can::Dialect::{self, Classic, V01};
use roc_fmt::{FormatError, format};
use roc_report::SourceMap;

const LAYOUTS: [(Dialect, &str); 2] =
    [(Classic, include_str!("cases/classic.txt")), (V01, include_str!("cases/v01.txt"))];
const EVERY_CONSTRUCT: [(Dialect, &str); 2] = [
    (Classic, include_str!("../../classic/syntax/tests/cases/trees.txt")),
    (V01, include_str!("../../v01/syntax/tests/cases/trees.txt")),
];

/// `None` for a syntax error. `format` itself checks the tree, the comments and that a second pass changes nothing.
fn check(dialect: Dialect, source: &str) -> Option<String> {
    let mut sources = SourceMap::new();
    let file = sources.add("Case.roc", source.to_string());
    match format(dialect, &sources, file) {
        Ok(formatted) => Some(formatted),
        Err(FormatError::Syntax(_)) => None,
        Err(FormatError::Bug(fault)) => panic!("{fault}:\n{source}"),
    }
}

/// A classic case gets a header if it needs one.
fn cases((dialect, text): (Dialect, &str)) -> impl Iterator<Item = (&str, String)> {
    text.split("==== ").filter_map(|case| case.split_once('\n')).map(move |(title, source)| {
        let header = if dialect == Classic && check(dialect, source).is_none() { "module []\n" } else { "" };
        (title, format!("{header}{source}"))
    })
}

#[test]
fn layouts() {
    for (name, (dialect, text)) in ["classic", "v01"].into_iter().zip(LAYOUTS) {
        let show = |(title, source): (&str, String)| {
            format!("==== {title}\n{source}----\n{}\n", check(dialect, &source).expect(title))
        };
        insta::assert_snapshot!(name, cases((dialect, text)).map(show).collect::<String>());
    }
}

#[test]
fn how_a_file_is_saved_changes_nothing() {
    for (dialect, text) in LAYOUTS {
        for (title, source) in cases((dialect, text)) {
            let clean = check(dialect, &source).unwrap();
            let reindented = if dialect == Classic { clean.replace("    ", "\t") } else { clean.replace('\t', "  ") };
            for variant in [clean.replace('\n', "\r\n"), format!("\u{feff}{clean}"), reindented] {
                assert_eq!(check(dialect, &variant).as_ref(), Some(&clean), "{title}");
            }
        }
    }
}

#[test]
fn breaks_and_comments_anywhere_are_survived() {
    for (layouts, constructs) in LAYOUTS.into_iter().zip(EVERY_CONSTRUCT) {
        let sources: Vec<String> = cases(layouts).chain(cases(constructs)).map(|(_, source)| source).collect();
        let mut chance = fastrand::Rng::with_seed(1);
        let mut formatted = 0;
        for _ in 0..4_000 {
            let source = &sources[chance.usize(..sources.len())];
            let mut pieces: Vec<String> = source.split_inclusive(|_| true).map(From::from).collect();
            for _ in 0..chance.usize(1..4) {
                let at = chance.usize(..pieces.len());
                let addition = ["\n", " # note\n", "\n\n# note\n", " # one\n# two\n\n", ",", ""][chance.usize(..6)];
                let edge = (at..pieces.len()).find(|&at| !pieces[at].starts_with(char::is_alphanumeric)).unwrap_or(at);
                let place = edge.saturating_sub(chance.usize(..2));
                pieces[place] += &format!("{addition}{}", " ".repeat(chance.usize(..14)));
            }
            formatted += usize::from(check(layouts.0, &pieces.concat()).is_some());
        }
        assert!(formatted > 1_000, "only {formatted} parsed");
    }
}

#[test]
fn deep_and_long_code_is_formatted() {
    let deep = format!("x = {}1{}\n", "[".repeat(990), "]".repeat(990));
    let calls = format!("x = f{}\n", "(1)".repeat(9_000));
    let classic_pipes = format!("x =\n    1\n{}", "    |> f\n".repeat(9_000));
    for source in [&deep, &calls, &classic_pipes].map(|source| format!("module []\n\n{source}")) {
        assert!(check(Classic, &source) == Some(source));
    }
    let methods = format!("x = y\n{}", "\t.m()\n".repeat(9_000));
    let operators = format!("x = y\n{}", "\tor y\n".repeat(9_000));
    for source in [deep, calls, methods, operators] {
        assert!(check(V01, &source) == Some(source));
    }
    // The innermost comma spreads every list around it.
    let spreading = format!("x = {}1,{}\n", "[".repeat(990), "]".repeat(990));
    assert_eq!(check(V01, &spreading).unwrap().lines().count(), 2 * 990 + 1);
}

#[test]
fn an_empty_file_stays_empty() {
    assert_eq!(["", "\n\n", "\u{feff}"].map(|source| check(V01, source).unwrap()), [""; 3]);
}
