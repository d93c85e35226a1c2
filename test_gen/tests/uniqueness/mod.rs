//! Uniqueness inference, beyond the programs in `cases/uniqueness` and `cases/aliasing`.

mod aliasing;
mod classic;
mod explain;
mod generator;
mod v01;
