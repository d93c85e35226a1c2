//! What the tests of both parsers do alike. Each includes this file, and gives it `parse` and `with_header`.
//!
//! `cases/*.txt` hold sources under `==== title` lines. Refresh their snapshots with `INSTA_UPDATE=always cargo test`.

use super::{parse, with_header};
use roc_report::{SourceMap, Style, render_all};
use roc_syntax::limits::{MAX_CHAIN, MAX_NESTING};

pub struct Outcome {
    pub tree: String,
    pub messages: String,
    pub errors: usize,
}

pub fn check(source: &str) -> Outcome {
    let mut sources = SourceMap::new();
    let parsed = parse(sources.add("Case.roc", source.to_string()), source);
    for label in parsed.diagnostics.iter().flat_map(|problem| problem.secondary.iter().chain([&problem.primary])) {
        assert!(source.get(label.span.range()).is_some(), "{label:?} is not a part of:\n{source}");
    }
    let errors = parsed.diagnostics.iter().filter(|problem| problem.is_error()).count();
    Outcome { tree: parsed.tree, messages: render_all(&sources, &parsed.diagnostics, Style::Plain), errors }
}

/// Titles and sources.
pub fn cases(text: &str) -> impl Iterator<Item = (&str, String)> {
    text.split("==== ").filter_map(|case| case.split_once('\n')).map(|(title, source)| (title, with_header(source)))
}

/// It leaves out a header that says nothing.
pub fn snapshot_of(text: &str) -> String {
    let header = with_header("");
    let header_tree = check(&header).tree;
    let show = |(title, source): (&str, String)| {
        let Outcome { tree, messages, .. } = check(&source);
        format!("==== {title}\n{}\n{messages}{}\n", source.replace(&header, ""), tree.replace(&header_tree, ""))
    };
    cases(text).map(show).collect()
}

pub fn survives_saving(text: &str, can_have_tabs: fn(&str) -> bool) {
    for (title, clean) in cases(text) {
        let variants = [
            clean.replace('\n', "\r\n"),
            format!("\u{feff}{clean}"),
            format!("#!/usr/bin/env roc\n{clean}"),
            clean.trim_end().to_string(),
        ];
        for variant in variants.into_iter().chain(can_have_tabs(&clean).then(|| clean.replace("    ", "\t"))) {
            let outcome = check(&variant);
            assert_eq!((outcome.tree, outcome.messages), (check(&clean).tree, String::new()), "{title}: {variant:?}");
        }
    }
}

/// Each source has one error, which names the cause.
pub fn are_told_why(sources_and_causes: &[(&str, &str)]) {
    for (source, cause) in sources_and_causes {
        let outcome = check(source);
        assert!(outcome.errors == 1 && outcome.messages.contains(cause), "{source:?}: {}", outcome.messages);
    }
}

/// Each shape is what goes before an expression and what goes after it.
pub fn keep_to_the_limits(nests: &[(&str, &str)], chains: &[(&str, &str)]) {
    for (shapes, limit) in [(nests, MAX_NESTING), (chains, MAX_CHAIN)] {
        for (opener, closer) in shapes {
            for (count, errors) in [(limit as usize - 2, 0), (100_000, 1)] {
                let source = format!("x = {}y{}\nz = 1\n", opener.repeat(count), closer.repeat(count));
                let outcome = check(&with_header(&source));
                assert_eq!(outcome.errors, errors, "{opener}{closer} x {count}");
                assert!(
                    outcome.tree.ends_with("(= z 1)\n") && (errors == 0 || outcome.messages.contains("The limit is"))
                );
            }
        }
    }
}

pub fn pieces_of(text: &str) -> Vec<&str> {
    text.split_inclusive(|letter: char| !letter.is_alphanumeric()).collect()
}

/// Changes one piece of a case, many times over.
pub fn recovers_from_slips(text: &str, may_lose_the_end: fn(&str) -> bool) {
    let sources: Vec<String> = cases(text).map(|(_, source)| source).collect();
    let mut chance = fastrand::Rng::with_seed(1);
    let (mut rejected, mut errors) = (0, 0);
    for _ in 0..5_000 {
        let mut pieces = pieces_of(&sources[chance.usize(..sources.len())]);
        let (at, other) = (chance.usize(..pieces.len()), pieces[chance.usize(..pieces.len())]);
        pieces[at] = ["", other, "\n", "é", "\"", "(", "}"][chance.usize(..7)];
        let slipped = format!("{}\nlast = 1\n", pieces.concat());
        let outcome = check(&slipped);
        assert!(outcome.errors > 0 || !outcome.tree.contains("<error>"), "a silent error in:\n{slipped}");
        assert!(outcome.tree.ends_with("(= last 1)\n") || may_lose_the_end(&slipped), "the end is lost in:\n{slipped}");
        rejected += usize::from(outcome.errors > 0);
        errors += outcome.errors;
    }
    assert!(rejected > 2_000 && errors * 100 < rejected * 115, "{errors} errors for {rejected} slips");
}
