//! End-to-end tests: compile, run, compare.
