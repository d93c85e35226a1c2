//! `roc lsp`: a language server over standard input and output.
//!
//! It works from the canonical tree, its index of names and its types, so it has no code for either dialect's syntax.
//!
//! - `workspace` knows the files, and chooses the few *roots* whose programs cover an edited file and all that depends
//!   on it. An `analysis` is one such program. It is loaded again when a file that it read has changed, and keeps the
//!   types of the modules that the change cannot affect.
//! - Requests are answered in order, on one thread, and diagnostics are published once typing pauses. What needs the
//!   back end runs in the `background`.

mod actions;
mod analysis;
mod background;
mod catalog;
mod completion;
mod describe;
mod diagnostics;
mod members;
mod names;
mod protocol;
mod references;
mod rename;
mod repair;
mod server;
mod signature;
mod symbols;
mod transport;
mod workspace;

use roc_load::Loaded;
use roc_report::{Diagnostic, Span};
use std::io::{self, BufReader, Read, Write};
use std::thread::{Builder, JoinHandle};

/// The checker recurses as deeply as the source nests. Only the pages that it touches cost anything.
const STACK_BYTES: usize = 1 << 30;

/// Uniqueness inference, on a program without errors. It is passed in so that this crate needs no back end.
#[derive(Clone, Copy)]
pub struct Backend {
    pub copies: fn(&Loaded) -> Vec<CopySite>,
    pub broken_promises: fn(&Loaded) -> Vec<Diagnostic>,
}

/// An update that is not proved to be in place.
pub struct CopySite {
    /// The builtin's name.
    pub span: Span,
    /// The verdict is `copies`, and not `checked`.
    pub certain: bool,
    pub reason: String,
}

/// Serves one client until it leaves, and returns the exit code.
pub fn serve(input: impl Read + Send + 'static, output: impl Write + Send + 'static, backend: Backend) -> u8 {
    match spawn(move || server::serve(BufReader::new(input), Box::new(output), backend)).map(JoinHandle::join) {
        Ok(Ok(Ok(()))) => return 0,
        Ok(Ok(Err(error))) => eprintln!("error: {error}"),
        Ok(Err(_)) => eprintln!("error: compiler bug in the language server"),
        Err(error) => eprintln!("error: cannot start the language server: {error}"),
    }
    1
}

fn spawn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> io::Result<JoinHandle<T>> {
    Builder::new().stack_size(STACK_BYTES).spawn(work)
}
