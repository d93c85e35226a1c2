//! What a checked heap has counted, and its text for `roc run --stats`.

use std::cmp::Reverse;
use std::collections::BTreeMap;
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
    /// The source lines that allocated or moved anything.
    pub costs: Vec<LineCosts>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SiteCopies {
    /// `file:line`
    pub line: String,
    pub copies: u64,
    pub bytes: u64,
}

/// What one line cost, together with the library code that it called.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LineCosts {
    /// `file:line`
    pub line: String,
    pub allocations: u64,
    pub allocated_bytes: u64,
    /// Runs of a list's or a string's bytes that were copied, shifted or joined to another.
    pub moves: u64,
    pub moved_bytes: u64,
}

impl LineCosts {
    pub(super) fn by_line<'a>(parts: impl Iterator<Item = &'a LineCosts>) -> Vec<LineCosts> {
        let mut lines = BTreeMap::new();
        for part in parts {
            let sum = lines
                .entry(&part.line)
                .or_insert_with(|| LineCosts { line: part.line.clone(), ..LineCosts::default() });
            sum.allocations += part.allocations;
            sum.allocated_bytes += part.allocated_bytes;
            sum.moves += part.moves;
            sum.moved_bytes += part.moved_bytes;
        }
        lines.into_values().collect()
    }
}

/// Writes the rows whose first number is highest, if there are any.
fn rank<'a>(
    f: &mut fmt::Formatter,
    heads: [&str; 2],
    rows: impl Iterator<Item = (u64, u64, &'a String)>,
) -> fmt::Result {
    let mut rows: Vec<_> = rows.filter(|&(first, ..)| first > 0).collect();
    rows.sort_by_key(|&(first, ..)| Reverse(first));
    if !rows.is_empty() {
        writeln!(f, "{:>14} {:>10}  line", heads[0], heads[1])?;
    }
    rows.iter()
        .take(MOST_LINES_SHOWN)
        .try_for_each(|(first, second, line)| writeln!(f, "{first:>14} {second:>10}  {line}"))
}

/// The lines that allocated, moved and copied most, then the `stats:` line, with no newline after it.
impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Stats { allocations, allocated_bytes, copies, copied_bytes, checks, leaked, lines, costs, peak_bytes: _ } =
            self;
        rank(f, ["allocations", "bytes"], costs.iter().map(|it| (it.allocations, it.allocated_bytes, &it.line)))?;
        rank(f, ["bytes moved", "moves"], costs.iter().map(|it| (it.moved_bytes, it.moves, &it.line)))?;
        rank(f, ["bytes copied", "copies"], lines.iter().map(|it| (it.bytes, it.copies, &it.line)))?;
        write!(f, "stats: allocations={allocations} allocated_bytes={allocated_bytes} ")?;
        write!(f, "copies={copies} copied_bytes={copied_bytes} checks={checks} leaked={leaked}")
    }
}
