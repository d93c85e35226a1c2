//! Strings. Their text is copied with its escapes; only interpolations and the margin of a `"""` string change.

use crate::printer::{Printer, width};
use roc_classic_syntax::ast::StrPart;
use roc_report::Span;
use roc_syntax::print::Print;

/// The column of the opening quotes, in the source and in the output.
#[derive(Clone, Copy, Default)]
struct Margin {
    old: usize,
    new: usize,
}

impl Printer<'_> {
    pub(crate) fn string(&mut self, span: Span, parts: &[StrPart]) {
        let margin = match self.is_multiline(span) {
            true => Margin { old: self.source_column(span.start), new: self.output_column() },
            false => Margin::default(),
        };
        let mut from = span.start as usize;
        for part in parts {
            let StrPart::Interpolation(value) = part else { continue };
            let through_opener = self.source()[from..value.span.start as usize].trim_end();
            self.string_text(&through_opener[..through_opener.len() - "${".len()], margin);
            self.text("${");
            let outer = std::mem::replace(&mut self.in_interpolation, true);
            self.expr(value);
            self.in_interpolation = outer;
            self.text("}");
            from = self.next_token(value.span.end) as usize + "}".len();
        }
        self.string_text(&self.source()[from..span.end as usize], margin);
    }

    fn string_text(&mut self, text: &str, margin: Margin) {
        for (index, whole) in text.split_inclusive('\n').chain(text.ends_with('\n').then_some("")).enumerate() {
            let mut line = whole.strip_suffix("\r\n").or(whole.strip_suffix('\n')).unwrap_or(whole);
            if index > 0 {
                let mut column = 0;
                while column < margin.old && line.starts_with([' ', '\t']) {
                    column += width(&line[..1]);
                    line = &line[1..];
                }
                self.raw_line(margin.new, line.is_empty() && whole.ends_with('\n'));
            }
            self.text(line);
        }
    }
}
