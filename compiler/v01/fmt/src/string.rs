//! Strings. Their text is copied with its escapes; only interpolations and the margin of a `\\` string change.

use crate::printer::{Item, Printer};
use roc_report::Span;
use roc_syntax::print::{Gap, Print};
use roc_v01_syntax::ast::{Loc, StrLiteral, StrPart};

const LINE_MARKER: &str = r"\\";

impl Printer<'_> {
    pub(crate) fn string<T>(&mut self, span: Span, literal: StrLiteral<&Loc<T>>)
    where
        Loc<T>: Item,
    {
        self.text(if literal.is_multiline { LINE_MARKER } else { "\"" });
        for part in literal.parts {
            match part.value {
                // A bare CR at the end of a line would become part of the line's ending.
                StrPart::Text(_) => self.text(&self.source()[part.span.range()].replace('\r', r"\r")),
                StrPart::LineBreak => {
                    self.page.fill_line(span);
                    self.line(part.span.start, Gap::AsWritten);
                    self.text(LINE_MARKER);
                }
                StrPart::Hole(inside) => self.hole(part.span, inside),
            }
        }
        if literal.is_multiline { self.page.fill_line(span) } else { self.text("\"") }
    }

    /// One that was written on one line stays so, even if it has a block or a trailing comma.
    fn hole<T>(&mut self, span: Span, inside: &Loc<T>)
    where
        Loc<T>: Item,
    {
        self.text("${");
        if self.is_multiline(span) {
            self.below_if(true, inside.span.start, |printer| inside.print(printer));
            self.outdent_to(span.end - 1);
        } else {
            self.on_one_line(inside.span, |printer| inside.print(printer));
        }
        self.text("}");
    }

    /// A path, a URL or a symbol in a header or an import. One that is written with line markers gets quotes.
    pub(crate) fn plain_string(&mut self, literal: Loc<&str>) {
        let written = &self.source()[literal.span.range()];
        if written.starts_with(LINE_MARKER) || written.starts_with(r#"""""#) {
            let escaped = literal.value.replace('\\', r"\\").replace('"', "\\\"").replace("${", r"\${");
            self.text(&format!("\"{}\"", escaped.replace('\n', r"\n")));
        } else {
            self.text(written);
        }
    }
}
