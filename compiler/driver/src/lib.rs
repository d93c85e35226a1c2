//! Roc for a Rust host: an [`Engine`] compiles and runs source in this process. `docs/embedding.md` is the guide.

mod effects;
mod engine;
mod function;
mod glue;
mod value;

pub use engine::{Engine, Shown};
pub use function::Function;
pub use roc_can::Dialect;
pub use roc_pipeline::{Bug, Error, Level, Options, Problems};
pub use roc_report::Style;
pub use roc_runtime::{Fault, Stats, catch_interrupts};
pub use value::{Arguments, Dec, FromRoc, IntoRoc, RocType, Tag};
