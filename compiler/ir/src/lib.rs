//! The first-order intermediate representation.
