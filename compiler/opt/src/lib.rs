//! Optimisation of the IR.
