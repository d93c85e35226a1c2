//! What a checked heap has counted, and its text for `roc run --stats`.

use std::fmt;

const MOST_LINES_SHOWN: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// New blocks and growths.
    pub allocations: u64,
    pub allocated_bytes: u64,
    /// Heap buffers that were duplicated because another reference held them.
    pub copies: u64,
    pub copied_bytes: u64,
    /// Run-time uniqueness tests of updates.
    pub checks: u64,
    /// Blocks that are still live.
    pub leaked: u64,
    /// The most bytes that were live at one time.
    pub peak_bytes: u64,
    /// The source lines that copied, most bytes first.
    pub lines: Vec<SiteCopies>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SiteCopies {
    /// `file:line`
    pub line: String,
    pub copies: u64,
    pub bytes: u64,
}

/// The lines that copied most, then the `stats:` line, with no newline after it.
impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Stats { allocations, allocated_bytes, copies, copied_bytes, checks, leaked, lines, peak_bytes: _ } = self;
        if !lines.is_empty() {
            writeln!(f, "{:>14} {:>10}  line", "bytes copied", "copies")?;
        }
        for SiteCopies { line, copies, bytes } in lines.iter().take(MOST_LINES_SHOWN) {
            writeln!(f, "{bytes:>14} {copies:>10}  {line}")?;
        }
        write!(f, "stats: allocations={allocations} allocated_bytes={allocated_bytes} ")?;
        write!(f, "copies={copies} copied_bytes={copied_bytes} checks={checks} leaked={leaked}")
    }
}
