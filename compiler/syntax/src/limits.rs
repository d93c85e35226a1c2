//! The limits that keep the tree shallow enough for every later stage to walk it by recursion.

use crate::cursor::Cursor;
use crate::{Failed, Parse};
use roc_report::{Diagnostic, MAX_FILE_BYTES, Span};

/// How deeply expressions, patterns and types may nest.
pub const MAX_NESTING: u32 = 1_000;
/// How many operators, calls and field accesses may be applied one on top of another.
pub const MAX_CHAIN: u32 = 10_000;

/// Runs one level of a recursion over the tree, on a new stack segment if the present one is nearly used up.
pub fn with_stack<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(128 << 10, 4 << 20, level)
}

pub fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error("This is nested too deeply", span)
        .note(format!("The limit is {MAX_NESTING} levels."))
        .hint("Give some of the inner parts definitions of their own.")
}

fn too_long(span: Span) -> Diagnostic {
    Diagnostic::error("This chain of operations is too long", span)
        .note(format!("The limit is {MAX_CHAIN} operators, calls and field accesses, one on top of another."))
        .hint("Split it into several definitions, or put the operands in a list.")
}

pub fn too_large(span: Span) -> Diagnostic {
    Diagnostic::error("This file is too large", span)
        .note(format!("The limit is {} MiB.", MAX_FILE_BYTES >> 20))
        .hint("Split it into modules. Data can be embedded with `import \"file\" as name : Str`.")
}

/// How deep the tree is where a parser has got to.
#[derive(Default)]
pub struct Depth {
    nesting: u32,
    /// The most operations applied one on top of another in what has been read of the present chain.
    tallest_chain: u32,
}

/// A parser that keeps to the limits.
pub trait Limited<'a>: Cursor<'a> + Sized {
    fn depth(&mut self) -> &mut Depth;

    /// Reports a problem that ends what is being read.
    fn fail(&mut self, problem: Diagnostic) -> Failed;

    /// Guards one level of recursion.
    fn nested<T>(&mut self, level: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        if self.depth().nesting >= MAX_NESTING {
            return Err(self.fail(too_deep(self.span(self.peek()))));
        }
        self.depth().nesting += 1;
        let result = with_stack(|| level(self));
        self.depth().nesting -= 1;
        result
    }

    /// Guards a loop that deepens the tree. `links` reads the operands and counts the operations on them.
    fn chain<T>(&mut self, links: impl FnOnce(&mut Self, &mut u32) -> Parse<T>) -> Parse<T> {
        let outer = std::mem::take(&mut self.depth().tallest_chain);
        let mut length = 0;
        let result = links(self, &mut length);
        self.depth().tallest_chain = outer.max(self.depth().tallest_chain + length);
        result
    }

    fn add_link(&mut self, length: &mut u32) -> Parse<()> {
        *length += 1;
        match self.depth().tallest_chain + *length > MAX_CHAIN {
            true => Err(self.fail(too_long(self.span(self.previous())))),
            false => Ok(()),
        }
    }
}
