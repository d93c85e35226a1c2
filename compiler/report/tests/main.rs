use roc_report::{Diagnostic, FileId, SourceMap, Span, Style, render, render_all};

/// The first place where `text` is in the file.
fn find(sources: &SourceMap, file: FileId, text: &str) -> Span {
    let start = sources.file(file).text().find(text).unwrap();
    Span::new(file, start as u32, (start + text.len()) as u32)
}

#[test]
fn errors_come_first_and_once_with_all_their_parts() {
    let mut sources = SourceMap::new();
    let main = sources.add("Main.roc", "\u{feff}module [a]\r\n\r\na = (\"é😀\", [\r\n\tone,\r\n])\r\n");
    let other = sources.add("Other.roc", "module []\none = 1");
    let warning = Diagnostic::warning("An early warning", find(&sources, main, "module"));
    let error = Diagnostic::error("A later error", find(&sources, main, "[\r\n\tone,\r\n]"))
        .label("over several lines")
        .also(find(&sources, main, "😀"), "nearby")
        .also(find(&sources, other, "one"), "in another file")
        .note(format!("{}`but code is not`.\n\n    {}", "Long prose is wrapped, ".repeat(4), "Nor, This, ".repeat(10)))
        .hint("The user's \u{1b}[31m does not reach the terminal.");
    let at_end = Diagnostic::error("At the very end", Span::new(other, 17, 17));
    assert_eq!(sources.location(error.span()), "Main.roc:3:12");
    assert!(render(&sources, &warning, Style::Colour).contains('\u{1b}'));
    insta::assert_snapshot!(render_all(&sources, &[warning, at_end, error.clone(), error], Style::Plain));
}

#[test]
fn a_flood_of_problems_on_a_huge_line_stays_readable() {
    let mut sources = SourceMap::new();
    let file = sources.add("Main.roc", "x, ".repeat(2_000));
    let problem = |index: u32| Diagnostic::error("Unknown", Span::new(file, index * 3, index * 3 + 1));
    let text = render_all(&sources, &(1_000..1_250).map(problem).collect::<Vec<_>>(), Style::Plain);
    assert!(text.contains("Main.roc:1:3001") && text.ends_with("... and 150 more, not shown.\n\n"));
    assert!(text.lines().all(|line| line.len() < 200));
}
