//! What a caller can choose about a compilation. None of it changes what a program means.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Options {
    pub level: Level,
    /// Whether values may be updated in place. Turning it off gives a second opinion on the analyses.
    pub in_place: bool,
    /// Counts allocations and copies, and fails on a leak, a double free or a wrong proof of uniqueness.
    pub count: bool,
    /// As `count`, and verifies the IR after each pass.
    pub self_check: bool,
    /// For a profiler that follows them. They cost a program that is mostly calls up to a tenth more instructions.
    pub frame_pointers: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Level {
    /// The quickest compile.
    Dev,
    /// The quickest code.
    Full,
}

impl Default for Options {
    fn default() -> Options {
        Options { level: Level::Full, in_place: true, count: false, self_check: false, frame_pointers: false }
    }
}

impl Options {
    /// Whether the program runs on a checked heap.
    pub(crate) fn is_checked(self) -> bool {
        self.count || self.self_check
    }
}
