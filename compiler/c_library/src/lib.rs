//! `roc build --lib`: a module's exposed functions as a C library and its header.
//!
//! [`exports`] checks what can cross, [`c_types`] gives each type a C form and a table that describes both forms, and
//! [`functions`] writes a one-line C function for each root, which hands those tables to the runtime.

mod c_types;
mod exports;
mod functions;
mod names;
mod packaging;

use roc_mono::InlineExpects;
use roc_pipeline::{Checked, Compiler, Error};
use std::path::Path;

/// Gives the runtime's object file for a program's.
type RuntimeFor = fn(&[&[u8]]) -> &'static [u8];

/// The C text of a library, as it is put together.
struct Sources {
    /// Starts every name in the header, followed by an underscore.
    prefix: String,
    declarations: String,
    definitions: String,
    /// The functions that the library makes visible.
    symbols: Vec<String>,
}

impl Sources {
    /// `signature` has the function's name, and `body` is its statements.
    fn add_function(&mut self, symbol: String, signature: &str, body: &str) {
        self.declarations += &format!("{signature};\n");
        self.definitions += &format!("{signature} {{ {body} }}\n");
        self.symbols.push(symbol);
    }
}

/// Writes the library to `output`, static if that ends in `.a` and otherwise shared, and the header beside it:
/// `libshapes.so` gets `shapes.h`.
pub fn build(compiler: &mut Compiler, checked: &Checked, runtime: RuntimeFor, output: &Path) -> Result<(), Error> {
    let exports = exports::of(checked)?;
    let roots: Vec<_> = exports.iter().map(|export| export.root.clone()).collect();
    let mut program = compiler.specialise(checked, &roots, InlineExpects::Off)?;
    exports::check_types(checked, &exports, &program)?;

    let prefix = names::prefix(exports::module(checked).name.as_str());
    let mut sources = Sources { prefix, declarations: String::new(), definitions: String::new(), symbols: Vec::new() };
    compiler.stage("header", || {
        functions::write(&mut sources, checked, &exports, &mut program);
        Ok(())
    })?;

    compiler.lower(&mut program)?;
    let objects = compiler.generate(&program)?;
    let runtime = runtime(&objects.iter().collect::<Vec<_>>());
    compiler.stage("link", || packaging::package(&sources, &objects, runtime, output))
}
