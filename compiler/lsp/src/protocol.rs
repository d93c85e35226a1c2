//! The few parts of the protocol that are read, and the way between its positions and addresses and ours.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use roc_report::{SourceFile, Span};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// The parameters of every `textDocument/` message that is served.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Params {
    pub text_document: TextDocument,
    #[serde(default)]
    pub content_changes: Vec<Change>,
    #[serde(default)]
    pub position: Position,
    pub range: Option<Range>,
    #[serde(default)]
    pub context: Value,
    #[serde(default)]
    pub new_name: String,
}

#[derive(Deserialize)]
pub(crate) struct TextDocument {
    pub uri: String,
    pub version: Option<i64>,
    pub text: Option<String>,
}

/// The whole new text: the server does not offer to take ranges.
#[derive(Deserialize)]
pub(crate) struct Change {
    pub text: String,
}

/// Both count from 0, and a character is a UTF-16 code unit.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Position {
    pub line: u32,
    pub character: u32,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Range {
    pub start: Position,
    pub end: Position,
}

impl Position {
    pub(crate) fn of(file: &SourceFile, offset: u32) -> Position {
        let line = file.line(offset);
        let before = file.text().get(file.line_range(line).start..offset as usize).unwrap_or_default();
        Position { line: line - 1, character: before.encode_utf16().count() as u32 }
    }

    /// A position past the end of its line means that end.
    pub(crate) fn offset(self, file: &SourceFile) -> u32 {
        let line = file.line_range(self.line.saturating_add(1));
        let mut units = 0;
        let within = file.text()[line.clone()].find(|letter: char| {
            units += letter.len_utf16();
            units > self.character as usize
        });
        within.map_or(line.end, |within| line.start + within) as u32
    }
}

impl Range {
    pub(crate) fn of(file: &SourceFile, span: Span) -> Range {
        Range { start: Position::of(file, span.start), end: Position::of(file, span.end) }
    }
}

/// A buffer that is not a file yet is given a name in the current folder.
pub(crate) fn path_of(uri: &str) -> PathBuf {
    let path = match uri.strip_prefix("file:") {
        Some(rest) => {
            let path = rest.strip_prefix("//").map_or(rest, |host| host.trim_start_matches(|letter| letter != '/'));
            OsString::from_vec(percent_decode_str(path).collect())
        }
        None => (uri.replace(|it: char| !it.is_alphanumeric(), "") + ".roc").into(),
    };
    roc_load::normalize(Path::new(&path))
}

pub(crate) fn uri_of(path: &Path) -> String {
    format!("file://{}", percent_encode(path.as_os_str().as_bytes(), ESCAPED_IN_PATHS))
}

pub(crate) fn markdown(text: &str) -> Value {
    json!({ "kind": "markdown", "value": text })
}
