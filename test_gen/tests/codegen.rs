//! What the code generator emits.
