//! All the ways in which compiling or evaluating fails.

use roc_report::{Diagnostic, SourceMap, Style};
use roc_runtime::Fault;
use std::any::Any;
use std::fmt;

/// The reason to give when the compiler itself runs out.
pub const OUT_OF_MEMORY: &str = "roc ran out of memory; if `ulimit -v` or `ulimit -d` is set, raise it";

#[derive(Debug)]
pub enum Error {
    /// The source has mistakes.
    Compile(Problems),
    /// The host asked for one type, and the value has another. Both are in Roc's syntax.
    WrongType {
        expected: String,
        found: String,
    },
    /// The program crashed, ran out of stack or memory, or was interrupted.
    Crash(Fault),
    /// A request that cannot be met and has no place in the source, such as a file that cannot be read.
    Refused(String),
    Bug(Bug),
}

/// Diagnostics, with the files that they point into.
#[derive(Clone, Default)]
pub struct Problems {
    pub sources: SourceMap,
    pub diagnostics: Vec<Diagnostic>,
}

/// An invariant of the compiler broke.
#[derive(Debug)]
pub struct Bug {
    pub stage: &'static str,
    /// Empty if the stage had none in hand.
    pub definition: String,
    pub message: String,
}

impl Problems {
    pub fn render(&self, style: Style) -> String {
        roc_report::render_all(&self.sources, &self.diagnostics, style)
    }
}

impl Bug {
    /// A bug in whatever this thread is working on.
    pub fn here(message: impl fmt::Display) -> Bug {
        Bug { stage: roc_bug::stage(), definition: roc_bug::definition(), message: message.to_string() }
    }

    pub fn of_panic(payload: &(dyn Any + Send)) -> Bug {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        Bug::here(formatted.or_else(|| payload.downcast_ref::<&str>().copied()).unwrap_or("a panic"))
    }
}

impl Error {
    /// For `map_err`: "could not ACTION: CAUSE".
    pub fn cannot<E: fmt::Display>(action: impl fmt::Display) -> impl FnOnce(E) -> Error {
        move |cause| Error::Refused(format!("could not {action}: {cause}"))
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Error {
        match fault {
            Fault::Bug(message) => Error::Bug(Bug { stage: "run", definition: String::new(), message }),
            fault => Error::Crash(fault),
        }
    }
}

impl From<roc_llvm::Error> for Error {
    fn from(error: roc_llvm::Error) -> Error {
        Error::Bug(Bug::here(error))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::Compile(problems) => f.write_str(problems.render(Style::Plain).trim_end()),
            Error::WrongType { expected, found } => {
                write!(f, "error: the host asked for\n\n    {expected}\n\nbut the value's type is\n\n    {found}")
            }
            Error::Crash(fault) => fault.fmt(f),
            Error::Refused(reason) => write!(f, "error: {reason}"),
            Error::Bug(bug) => bug.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

impl fmt::Debug for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\n{}", self.render(Style::Plain))
    }
}

impl fmt::Display for Bug {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("compiler bug")?;
        if !self.stage.is_empty() {
            write!(f, " in stage `{}`", self.stage)?;
        }
        if !self.definition.is_empty() {
            write!(f, ", at the definition `{}`", self.definition)?;
        }
        write!(
            f,
            ": {}\n\nThis is a fault in roc, not in your program. Please report it with the source.",
            self.message
        )
    }
}
