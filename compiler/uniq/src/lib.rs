//! Reference counting and uniqueness inference.
