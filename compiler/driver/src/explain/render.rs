//! An explanation as text for people, and as JSON for tools.

use super::{Explanation, Site, Verdict};
use roc_report::{Span, Style};
use serde_json::json;
use std::collections::BTreeMap;
use std::fmt::{self, Write};

const LEGEND: &str = "\
in-place  proved: nothing else holds the value, so it is changed directly
checked   tested when it runs: copied only if something else holds it then
copies    the old value is still needed, so the update works on a copy
";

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
        format!("{:#}\n", json!({ "functions": Vec::from_iter(functions), "sites": Vec::from_iter(sites) }))
    }

    pub fn text(&self, style: Style) -> String {
        let mut text = String::new();
        self.write(&mut text, style).expect("writing to a string succeeds");
        text
    }

    /// Goes through the source in order, with each function's signature before its sites.
    fn write(&self, out: &mut String, style: Style) -> fmt::Result {
        let mut entries: BTreeMap<_, String> = BTreeMap::new();
        for function in &self.functions {
            let location = paint(style, "2", &format!("# {}", self.sources.location(function.span)));
            let heading = format!("\n{location}\n{} : {}\n", paint(style, "1", &function.name), function.signature);
            entries.insert((function.span.file, function.span.start), heading);
        }
        for site in &self.sites {
            self.write_site(entries.entry((site.span.file, site.span.start)).or_default(), site, style)?;
        }
        write!(out, "{}", entries.into_values().collect::<String>().trim_start_matches('\n'))?;
        let count = |verdict| self.sites.iter().filter(|site| site.verdict == verdict).count();
        let counts =
            [Verdict::InPlace, Verdict::Checked, Verdict::Copies].map(|one| format!("{} {}", count(one), word(one)));
        match self.sites.len() {
            0 => writeln!(out, "\nNothing here updates a list, a string, a dictionary or a set."),
            _ => write!(out, "\nUpdates: {}.\n\n{LEGEND}", counts.join(", ")),
        }
    }

    fn write_site(&self, out: &mut String, site: &Site, style: Style) -> fmt::Result {
        let attribute = match site.verdict {
            Verdict::InPlace => "1;32",
            Verdict::Checked => "1;33",
            Verdict::Copies => "1;31",
        };
        self.write_line(out, site.span, '^', &paint(style, attribute, word(site.verdict)))?;
        if let Some((span, words)) = &site.kept_at {
            self.write_line(out, *span, '-', words)?;
        }
        if site.verdict != Verdict::InPlace {
            writeln!(out, "{:6} = {}", "", site.reason)?;
        }
        site.fix.iter().try_for_each(|fix| writeln!(out, "{:6} = {fix}", ""))
    }

    /// A line of source, with the span underlined and some words after that.
    fn write_line(&self, out: &mut String, span: Span, underline: char, words: &str) -> fmt::Result {
        let at = self.sources.line_column(span);
        let line = self.sources.file(span.file).line_text(at.line);
        let indent: String =
            line.chars().take(at.column as usize - 1).map(|c| if c == '\t' { c } else { ' ' }).collect();
        let underline: String = self.sources.snippet(span).chars().map(|_| underline).collect();
        writeln!(out, "{:6} | {line}\n{:6} | {indent}{underline} {words}", at.line, "")
    }
}
