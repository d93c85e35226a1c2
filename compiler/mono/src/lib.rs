//! Whole-program specialisation.
