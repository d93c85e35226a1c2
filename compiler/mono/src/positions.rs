//! From spans to lines and columns.

use roc_ir::Position;
use roc_report::{SourceMap, Span};

pub(crate) struct Positions<'a> {
    sources: &'a SourceMap,
    /// The last answer. Counting on from it keeps a very long line from taking quadratic time.
    last: (u32, Position),
}

impl<'a> Positions<'a> {
    pub fn new(sources: &'a SourceMap) -> Self {
        Self { sources, last: (0, Position::NONE) }
    }

    pub fn file_names(&self) -> Vec<roc_ir::Name> {
        self.sources.files().map(|(_, file)| file.name().into()).collect()
    }

    pub fn start_of(&mut self, span: Span) -> Position {
        let file = self.sources.file(span.file);
        let line = file.line(span.start);
        let (offset, last) = self.last;
        let width = |from: u32, to: u32| file.text()[from as usize..to as usize].chars().count() as u32;
        let column = if (last.file, last.line) != (span.file.0, line) {
            file.line_column(span.start).column
        } else if offset <= span.start {
            last.column + width(offset, span.start)
        } else {
            last.column - width(span.start, offset)
        };
        self.last = (span.start, Position { file: span.file.0, line, column, ..Position::NONE });
        self.last.1
    }
}
