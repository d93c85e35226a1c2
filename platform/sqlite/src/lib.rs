//! The hosted functions of `Sqlite`, in both dialects.
//!
//! They use rusqlite's bindings and not rusqlite, whose rows cannot outlive a call, as those of a stream must. This
//! crate only names SQLite's functions. `roc_archive` and `roc_pipeline` bring the library itself.

mod connection;
mod failure;
mod hosted;
mod statement;

pub use hosted::exports;
