//! Calling Roc from C.
