//! An explanation as text for people, and as JSON for tools.

use super::{Explanation, Function, Removed, Site, Verdict};
use roc_report::{FileId, SourceMap, Span, Style};
use serde_json::json;
use std::fmt::{self, Write};

const LEGEND: &str = "\
in-place  proved: nothing else holds the value, so it is changed directly
checked   tested when it runs: copied only if something else holds it then
copies    the old value is still needed, so the update works on a copy
";

const REMOVED: &str =
    "removed   the optimised program has no such update: it cannot be reached, or nothing needs its result\n";

fn word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::InPlace => "in-place",
        Verdict::Checked => "checked",
        Verdict::Copies => "copies",
    }
}

/// Wraps text in a terminal's attribute, such as `1` for bold.
fn paint(style: Style, attribute: &str, text: &str) -> String {
    if style == Style::Colour { format!("\x1b[{attribute}m{text}\x1b[0m") } else { text.to_owned() }
}

impl Explanation {
    pub fn json(&self) -> String {
        let file = |span: Span| self.sources.file(span.file).name();
        let functions = self.functions.iter().map(|function| {
            let line = self.sources.line_column(function.span).line;
            json!({ "name": &*function.name, "file": file(function.span), "line": line, "signature": function.signature })
        });
        let sites = self.sites.iter().map(|site| {
            let at = self.sources.line_column(site.span);
            json!({
                "file": file(site.span), "line": at.line, "column": at.column,
                "builtin": site.builtin, "verdict": word(site.verdict), "reason": site.reason,
            })
        });
        let removed = self.removed.iter().map(|Removed { span, builtin }| {
            let at = self.sources.line_column(*span);
            json!({ "file": file(*span), "line": at.line, "column": at.column, "builtin": builtin })
        });
        let (functions, sites, removed) = (Vec::from_iter(functions), Vec::from_iter(sites), Vec::from_iter(removed));
        format!("{:#}\n", json!({ "functions": functions, "sites": sites, "removed": removed }))
    }

    pub fn text(&self, style: Style) -> String {
        let mut text = String::new();
        self.write(&mut text, style).expect("writing to a string succeeds");
        text
    }

    /// Goes through the source in order, with each function's signature before its sites.
    fn write(&self, out: &mut String, style: Style) -> fmt::Result {
        let mut listing = Listing { sources: &self.sources, out, style, last_line: None };
        let mut functions = self.functions.iter().peekable();
        let order = |span: Span| (span.file, span.start);
        let sites = self.sites.iter().map(|site| (site.span, Some(site)));
        let mut marks: Vec<_> = sites.chain(self.removed.iter().map(|removed| (removed.span, None))).collect();
        marks.sort_by_key(|&(span, _)| order(span));
        for (span, site) in marks {
            while let Some(function) = functions.next_if(|function| order(function.span) <= order(span)) {
                listing.heading(function)?;
            }
            match site {
                Some(site) => listing.site(site)?,
                None => listing.mark(span, '^', &paint(style, "2", "removed"))?,
            }
        }
        functions.try_for_each(|function| listing.heading(function))?;
        let count = |verdict| self.sites.iter().filter(|site| site.verdict == verdict).count();
        let counts =
            [Verdict::InPlace, Verdict::Checked, Verdict::Copies].map(|one| format!("{} {}", count(one), word(one)));
        match (self.sites.len(), self.removed.len()) {
            (0, 0) => writeln!(out, "\nNothing here updates a list, a string, a dictionary or a set."),
            (_, 0) => write!(out, "\nUpdates: {}.\n\n{LEGEND}", counts.join(", ")),
            (_, removed) => write!(out, "\nUpdates: {}, {removed} removed.\n\n{LEGEND}{REMOVED}", counts.join(", ")),
        }
    }
}

struct Listing<'a> {
    sources: &'a SourceMap,
    out: &'a mut String,
    style: Style,
    /// The line of source that the marks now go under.
    last_line: Option<(FileId, u32)>,
}

impl Listing<'_> {
    fn heading(&mut self, function: &Function) -> fmt::Result {
        self.last_line = None;
        let gap = if self.out.is_empty() { "" } else { "\n" };
        let location = paint(self.style, "2", &format!("# {}", self.sources.location(function.span)));
        writeln!(self.out, "{gap}{location}\n{} : {}", paint(self.style, "1", &function.name), function.signature)
    }

    fn site(&mut self, site: &Site) -> fmt::Result {
        let attribute = match site.verdict {
            Verdict::InPlace => "1;32",
            Verdict::Checked => "1;33",
            Verdict::Copies => "1;31",
        };
        self.mark(site.span, '^', &paint(self.style, attribute, word(site.verdict)))?;
        if let Some((span, words)) = &site.kept_at {
            self.mark(*span, '-', words)?;
        }
        if site.verdict != Verdict::InPlace {
            self.last_line = None;
            [&site.reason].into_iter().chain(&site.fix).try_for_each(|note| writeln!(self.out, "{:6} = {note}", ""))?;
        }
        Ok(())
    }

    /// Underlines a span, and puts some words after that.
    fn mark(&mut self, span: Span, underline: char, words: &str) -> fmt::Result {
        let at = self.sources.line_column(span);
        let line = self.sources.file(span.file).line_text(at.line);
        if self.last_line.replace((span.file, at.line)) != Some((span.file, at.line)) {
            writeln!(self.out, "{:6} | {line}", at.line)?;
        }
        let indent: String =
            line.chars().take(at.column as usize - 1).map(|c| if c == '\t' { c } else { ' ' }).collect();
        let underline: String = self.sources.snippet(span).chars().map(|_| underline).collect();
        writeln!(self.out, "{:6} | {indent}{underline} {words}", "")
    }
}
