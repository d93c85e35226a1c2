//! The text of every file in a compilation, and the way from byte offsets to lines and columns.
//!
//! Text is kept as it was saved, byte order mark and CRLF included, so that offsets agree with an editor's.

use crate::{Diagnostic, FileId, Span};
use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// The largest source file that is parsed.
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// Both count from 1. A column counts code points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LineColumn {
    pub line: u32,
    pub column: u32,
}

#[derive(Debug)]
pub struct SourceFile {
    name: String,
    text: Cow<'static, str>,
    line_starts: OnceLock<Vec<u32>>,
}

impl SourceFile {
    pub fn new(name: impl Into<String>, text: impl Into<Cow<'static, str>>) -> SourceFile {
        SourceFile { name: name.into(), text: text.into(), line_starts: OnceLock::new() }
    }

    /// The file's name as messages show it.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let first = if self.text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
            let later = self.text.match_indices('\n').map(|(at, _)| at + 1);
            std::iter::once(first).chain(later).map(|at| at as u32).collect()
        })
    }

    /// The line, counted from 1, that holds `offset`.
    pub fn line(&self, offset: u32) -> u32 {
        self.line_starts().partition_point(|&start| start <= offset).max(1) as u32
    }

    pub fn line_column(&self, offset: u32) -> LineColumn {
        let line = self.line(offset);
        let before = self.text.get(self.line_range(line).start..offset as usize).unwrap_or_default();
        LineColumn { line, column: before.chars().count() as u32 + 1 }
    }

    /// The bytes of a line, counted from 1, without its ending. Empty past the last line.
    pub fn line_range(&self, line: u32) -> Range<usize> {
        let start_of = |index: u32| self.line_starts().get(index as usize).map_or(self.text.len(), |&at| at as usize);
        let start = start_of(line.saturating_sub(1));
        start..start + self.text[start..start_of(line)].trim_end_matches(['\n', '\r']).len()
    }

    pub fn line_text(&self, line: u32) -> &str {
        &self.text[self.line_range(line)]
    }
}

/// Cloning shares the files.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    files: Vec<Arc<SourceFile>>,
}

impl SourceMap {
    pub fn new() -> SourceMap {
        SourceMap::default()
    }

    /// Adding a `&'static str` costs nothing: lines are found when first asked for.
    pub fn add(&mut self, name: impl Into<String>, text: impl Into<Cow<'static, str>>) -> FileId {
        self.files.push(Arc::new(SourceFile::new(name, text)));
        FileId(self.files.len() as u32 - 1)
    }

    /// Adds a file as read from disk. If it is not UTF-8, the error says so and the file should not be parsed.
    pub fn add_bytes(&mut self, name: impl Into<String>, bytes: Vec<u8>) -> Result<FileId, Box<Diagnostic>> {
        match String::from_utf8(bytes) {
            Ok(text) => Ok(self.add(name, text)),
            Err(error) => {
                let at = error.utf8_error().valid_up_to() as u32;
                let file = self.add(name, String::from_utf8_lossy(error.as_bytes()).into_owned());
                let span = Span::new(file, at, at + char::REPLACEMENT_CHARACTER.len_utf8() as u32);
                let problem = Diagnostic::error("This file is not UTF-8 text", span)
                    .label("the first byte that is not valid")
                    .hint("Save the file again with the encoding set to UTF-8.");
                Err(Box::new(problem))
            }
        }
    }

    /// Clone the `Arc` to keep the text while more files are added.
    pub fn file(&self, file: FileId) -> &Arc<SourceFile> {
        &self.files[file.0 as usize]
    }

    pub fn files(&self) -> impl Iterator<Item = (FileId, &SourceFile)> {
        self.files.iter().enumerate().map(|(index, file)| (FileId(index as u32), &**file))
    }

    pub fn snippet(&self, span: Span) -> &str {
        self.file(span.file).text().get(span.range()).unwrap_or_default()
    }

    /// Where `span` starts.
    pub fn line_column(&self, span: Span) -> LineColumn {
        self.file(span.file).line_column(span.start)
    }

    /// `FILE:LINE:COLUMN` of the start of `span`.
    pub fn location(&self, span: Span) -> String {
        let LineColumn { line, column } = self.line_column(span);
        format!("{}:{line}:{column}", self.file(span.file).name())
    }
}
