//! The chain of calls that led to a crash.
//!
//! A running program records nothing. When it crashes, the system's unwinder lists the return addresses, and each
//! unit's [tables](UnitTables) say which call of the user's each one follows.

use std::ffi::{c_int, c_void};
use std::fmt;

use crate::tables::{Place, UnitTables};

/// How much of a deep recursion is looked at.
const MOST_FRAMES: usize = 2000;
const MOST_LINES: usize = 30;

/// Innermost first. As text it is a line for each call, after a newline; or nothing, if only one function was running.
#[derive(Debug, Default)]
pub struct Calls {
    /// Each with how often it comes in a row.
    lines: Vec<(String, usize)>,
    is_cut_short: bool,
}

#[expect(improper_ctypes, reason = "the unwinder only passes the state on")]
unsafe extern "C" {
    fn _Unwind_Backtrace(visit: extern "C" fn(*mut c_void, &mut Vec<usize>) -> c_int, state: &mut Vec<usize>) -> c_int;
    fn _Unwind_GetIP(frame: *mut c_void) -> usize;
}

#[cold]
pub(super) fn return_addresses() -> Vec<usize> {
    extern "C" fn visit(frame: *mut c_void, addresses: &mut Vec<usize>) -> c_int {
        // SAFETY: the unwinder passes its own frame.
        addresses.push(unsafe { _Unwind_GetIP(frame) });
        // Anything but zero stops it.
        (addresses.len() == MOST_FRAMES).into()
    }
    let mut addresses = Vec::new();
    // SAFETY: the state is what `visit` takes. The unwinder stops at a frame that it has no table for.
    unsafe { _Unwind_Backtrace(visit, &mut addresses) };
    addresses
}

impl Calls {
    /// # Safety
    /// The tables must be valid.
    #[cold]
    pub(super) unsafe fn at(addresses: &[usize], units: &[&UnitTables]) -> Calls {
        let mut calls = Calls { lines: Vec::new(), is_cut_short: addresses.len() == MOST_FRAMES };
        // SAFETY: the caller's promise.
        let places =
            addresses.iter().flat_map(|&address| units.iter().flat_map(move |unit| unsafe { places(unit, address) }));
        for place in places.flat_map(|place| std::iter::successors(Some(place), |place| place.inlined_at())) {
            let line = format!("in {} at {}:{}", place.function(), place.file_and_line(), place.column);
            let is_full = calls.lines.len() == MOST_LINES;
            match calls.lines.last_mut() {
                Some((last, count)) if *last == line => *count += 1,
                _ if is_full => return Calls { is_cut_short: true, ..calls },
                _ => calls.lines.push((line, 1)),
            }
        }
        calls
    }
}

/// Those of the unit's call that returns to `address`, if it has one.
unsafe fn places(unit: &UnitTables, address: usize) -> impl Iterator<Item = &Place> {
    let distance = u32::try_from(unit.end_of_code.wrapping_sub(address)).ok();
    // SAFETY: the caller vouches for the tables, and `UnitTables` gives their form.
    unsafe {
        let mut words = std::slice::from_raw_parts(unit.calls.add(1), *unit.calls as usize);
        let mut indices = &[][..];
        while let (Some(distance), &[start, end, count, ref rest @ ..]) = (distance, words) {
            (indices, words) = rest.split_at(count as usize);
            if (end..start).contains(&distance) {
                break;
            }
            indices = &[];
        }
        indices.iter().map(|&index| &*unit.places.add(index as usize))
    }
}

impl fmt::Display for Calls {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if matches!(self.lines[..], [] | [(_, 1)]) {
            return Ok(());
        }
        for (line, count) in &self.lines {
            write!(f, "\n    {line}")?;
            if *count > 1 {
                write!(f, " ({count} times)")?;
            }
        }
        if self.is_cut_short { write!(f, "\n    and more") } else { Ok(()) }
    }
}
