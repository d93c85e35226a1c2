//! Joins the stages into a compiler, and loads or links what it makes.
//!
//! [`Compiler`] runs the stages. It takes source to a [`Checked`] program, and that to [`Objects`], which are then
//! [`link`]ed or loaded as an [`Instance`]. An [`App`] is the objects of a whole app, which the cache may hold.

mod app;
mod boundary;
mod cache;
mod checked;
mod compiler;
mod conventions;
mod error;
mod evaluate;
mod explain;
mod host;
mod inputs;
mod instance;
mod link;
mod objects;
mod options;
mod progress;

pub use app::{App, Code, LoadedApp};
pub use boundary::{TypeForm, add_discard};
pub use checked::Checked;
pub use compiler::{Compiler, Stage, Target};
pub use conventions::Conventions;
pub use error::{Bug, Error, OUT_OF_MEMORY, Problems};
pub use inputs::Input;
pub use instance::{Instance, NO_ARGUMENTS};
pub use link::link;
pub use objects::Objects;
pub use options::{Level, Options};
pub use roc_load::{Disk, Output};
pub use roc_mono::{InlineExpects, Root};
