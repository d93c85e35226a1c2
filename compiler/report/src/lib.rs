//! Source positions and diagnostics, shared by every stage.
//!
//! A stage describes a problem as a [`Diagnostic`] and carries on. Only [`render`] knows about layout and colour.

mod diagnostic;
mod escape;
mod fix;
mod render;
mod source;
mod span;
mod suggest;

pub use diagnostic::{Diagnostic, Label, Severity, has_errors};
pub use escape::{escape, escape_strings};
pub use fix::{Edit, Fix, Hint, is_name_letter};
pub use render::{Style, in_order, render, render_all};
pub use source::{LineColumn, MAX_FILE_BYTES, SourceFile, SourceMap};
pub use span::{FileId, Loc, Span};
pub use suggest::{did_you_mean, synonym};
