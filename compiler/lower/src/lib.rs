//! What the lowerings of both dialects have in common: building the canonical tree, the sugar that they share, and the
//! problems that both can have.

mod build;
mod cycles;
mod fraction;
mod problems;
mod same_type;

pub use build::{Build, define};
pub use cycles::{Reference, cycles, value_cycle};
pub use fraction::{DEC_PLACES, fraction};
pub use problems::{Problems, arguments, embedded_file, repeats, unused_argument, without_repeats};
pub use same_type::same_annotation;
