//! Joins the stages into a compiler, and runs what it makes.
//!
//! - [`Engine`] evaluates Roc for a Rust host, and is all that a host needs.
//! - [`Compiler`] is the pipeline, and on it stand the commands: [`App`] to run or link, [`TestRun`] and
//!   [`Explanation`].

mod app;
mod cache;
mod checked;
mod engine;
mod error;
mod explain;
mod inputs;
mod instance;
mod library;
mod link;
mod options;
mod pipeline;
mod testing;

pub use app::{App, LoadedApp};
pub use checked::Checked;
pub use engine::{Arguments, Dec, Engine, FromRoc, Function, IntoRoc, RocType, Shown, Tag};
pub use error::{Bug, Error, Problems};
pub use explain::{Explanation, Site, Verdict};
pub use link::link;
pub use options::{Level, Options};
pub use pipeline::{Compiler, Stage, Target};
pub use roc_load::{Disk, cache_folder};
pub use roc_mono::{InlineExpects, Root};
pub use roc_report::Style;
pub use roc_runtime::{Fault, Stats, catch_interrupts};
pub use testing::TestRun;
