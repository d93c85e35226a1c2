//! Arithmetic, against models in Rust.
