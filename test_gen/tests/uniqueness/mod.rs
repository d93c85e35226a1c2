//! Uniqueness inference, beyond the programs in `cases/uniqueness` and `cases/aliasing`.

mod aliasing;
mod explain;
mod generator;
