//! Writing to the terminal.

use crate::fatal::BUG_EXIT_CODE;
use roc_pipeline::Error;
use roc_report::Style;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

static IS_COLOUR_ALLOWED: AtomicBool = AtomicBool::new(true);

pub fn allow_colour(is_allowed: bool) {
    IS_COLOUR_ALLOWED.store(is_allowed, Ordering::Relaxed);
}

#[derive(Clone, Copy)]
pub enum Stream {
    Stdout,
    Stderr,
}

impl Stream {
    pub fn style(self) -> Style {
        let is_terminal = match self {
            Stream::Stdout => io::stdout().is_terminal(),
            Stream::Stderr => io::stderr().is_terminal(),
        };
        let is_unwanted = !IS_COLOUR_ALLOWED.load(Ordering::Relaxed)
            || std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        if is_terminal && !is_unwanted { Style::Colour } else { Style::Plain }
    }
}

pub fn print(text: &str) -> Result<(), Error> {
    let mut stdout = io::stdout().lock();
    written(stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()))
}

/// Judges a write to standard output. A reader that has seen enough, such as `head`, is no error.
pub fn written(outcome: io::Result<()>) -> Result<(), Error> {
    match outcome {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::cannot("write to standard output")(error)),
        _ => Ok(()),
    }
}

/// Writes to standard error. If that fails there is nowhere left to say so.
pub fn complain(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Shows an error, and gives the exit code for it.
pub fn report(error: &Error) -> u8 {
    match error {
        Error::Compile(problems) => complain(&problems.render(Stream::Stderr.style())),
        _ => complain(&format!("{error}\n")),
    }
    if matches!(error, Error::Bug(_)) { BUG_EXIT_CODE } else { 1 }
}
