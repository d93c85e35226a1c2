//! `roc lsp`: a language server over standard input and output.
//!
//! Checking is fast enough to redo whole, so nothing is incremental: an edit discards every analysis, a request makes
//! the one that it needs, and diagnostics are published once typing pauses. The parser's recovery keeps most of a
//! half-typed file in the tree, and names in the part that it loses are looked up by their text.

mod analysis;
mod completion;
mod describe;
mod diagnostics;
mod protocol;
mod server;
mod target;

use lsp_server::Connection;
use roc_load::Loaded;
use roc_report::{Diagnostic, Span};

/// The checker recurses as deeply as the source nests. Only the pages that it touches cost anything.
const STACK_BYTES: usize = 1 << 30;

/// Runs uniqueness inference on a program without errors. It is passed in so that this crate needs no back end.
pub type Explain = fn(&Loaded) -> Updates;

#[derive(Default)]
pub struct Updates {
    pub copies: Vec<CopySite>,
    pub broken_promises: Vec<Diagnostic>,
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
pub fn run(explain: Explain) -> u8 {
    let (connection, threads) = Connection::stdio();
    let code = serve(connection, explain);
    // After anything but an orderly exit, the reader may wait for ever.
    if code == 0 && threads.join().is_err() { 1 } else { code }
}

/// As [`run`], over any connection.
pub fn serve(connection: Connection, explain: Explain) -> u8 {
    let server = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || server::serve(&connection, explain));
    match server.map(|thread| thread.join()) {
        Ok(Ok(Ok(()))) => return 0,
        Ok(Ok(Err(error))) => eprintln!("error: {error}"),
        Ok(Err(_)) => eprintln!("error: compiler bug in the language server"),
        Err(error) => eprintln!("error: cannot start the language server: {error}"),
    }
    1
}
