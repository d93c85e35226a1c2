//! The end-to-end tests. `cargo test -p test_gen NAME` runs those of one module or case.

mod builtins;
mod c_library;
mod cache;
mod cases;
mod codegen;
mod commands;
mod diagnosis;
mod editor;
mod embedding;
mod evaluation;
mod generated;
mod hosts;
mod ir_text;
mod manual;
mod messages;
mod numbers;
mod packages;
mod platform;
mod repl;
mod sandbox;
mod starting;
mod surroundings;
mod tools;
mod uniqueness;
mod units;
mod upstream;
