//! The ways in which a program ends early, and their messages.

use std::ffi::CStr;
use std::fmt;

use super::SHIELDED_STACK;
use super::stack::Bounds;
use crate::tables::{FunctionName, UnitTables};

/// How much of a full stack is searched for return addresses, from its deepest end.
const SEARCHED_STACK: usize = 2 * SHIELDED_STACK;

/// The size assumed for an object's last function, if its table does not say where the code ends.
const LAST_FUNCTION_SIZE: usize = 16 << 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// `crash`, an overflow or a division by zero. `site` is `file:line:column`.
    Crash {
        message: String,
        site: Option<String>,
    },
    /// `address` is the access that hit the guard, and `function` the one with most frames near it.
    StackOverflow {
        address: usize,
        function: Option<String>,
    },
    OutOfMemory,
    Interrupted,
    /// A self-check failed, or the code touched memory that is not its own: the compiler is at fault, not the program.
    Bug(String),
}

impl Fault {
    /// What a process that ends with this fault exits with.
    pub fn exit_code(&self) -> i32 {
        match self {
            Fault::Crash { .. } | Fault::StackOverflow { .. } | Fault::OutOfMemory => 1,
            Fault::Interrupted => 128 + libc::SIGINT,
            Fault::Bug(_) => 70,
        }
    }

    /// # Safety
    /// The tables must be valid, and `stack` must be this thread's.
    #[cold]
    pub(super) unsafe fn of_signal(number: i32, address: usize, stack: Bounds, tables: &[&UnitTables]) -> Fault {
        if stack.is_guard(address) {
            // SAFETY: the stack is mapped and bigger than the part searched, and the caller vouches for the tables.
            let function = unsafe {
                let words =
                    std::slice::from_raw_parts(stack.bottom as *const usize, SEARCHED_STACK / size_of::<usize>());
                commonest_function(words, tables)
            };
            Fault::StackOverflow { address, function }
        } else {
            Fault::Bug(format!("the generated code got signal {number} at address {address:#x}"))
        }
    }
}

/// The function that most of `words` point into. The instruction that faulted would be a worse clue: it is often in a
/// leaf that the recursion merely calls.
unsafe fn commonest_function(words: &[usize], tables: &[&UnitTables]) -> Option<String> {
    // SAFETY: the caller vouches for the tables.
    let mut starts: Vec<_> = tables.iter().flat_map(|table| unsafe { read_table(table.names) }).collect();
    starts.sort_unstable();
    let mut votes = vec![0usize; starts.len()];
    for &word in words {
        if let Some(index) = starts.partition_point(|&(start, _)| start < word).checked_sub(1) {
            votes[index] += 1;
        }
    }
    let named = starts.iter().zip(votes).filter_map(|(&(_, name), votes)| Some((votes, name?)));
    named
        .filter(|&(votes, name)| votes > 0 && !name.is_empty())
        // The library's names start with their module, and say less than any of the user's.
        .max_by_key(|&(votes, name)| (!name.to_bytes()[0].is_ascii_uppercase(), votes, name))
        .map(|(_, name)| name.to_string_lossy().into_owned())
}

/// Where each function starts, then where the code ends, which has no name.
unsafe fn read_table<'a>(mut row: *const FunctionName) -> Vec<(usize, Option<&'a CStr>)> {
    let mut starts = Vec::new();
    // SAFETY: a valid table has rows up to the one with a null name, and its other names are C strings.
    let stated_end = unsafe {
        while !(*row).name.is_null() {
            starts.push(((*row).address, Some(CStr::from_ptr((*row).name))));
            row = row.add(1);
        }
        (*row).address
    };
    if let Some(&(last, _)) = starts.iter().max() {
        starts.push((if stated_end > last { stated_end } else { last + LAST_FUNCTION_SIZE }, None));
    }
    starts
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Fault::Crash { message, site: Some(site) } => write!(f, "{site}: crash: {message}"),
            Fault::Crash { message, site: None } => write!(f, "crash: {message}"),
            Fault::StackOverflow { function: Some(function), .. } => write!(f, "crash: stack overflow in `{function}`"),
            Fault::StackOverflow { function: None, .. } => write!(f, "crash: stack overflow"),
            Fault::OutOfMemory => write!(f, "crash: out of memory"),
            Fault::Interrupted => write!(f, "interrupted"),
            Fault::Bug(what) => write!(f, "compiler bug: {what}"),
        }
    }
}

impl std::error::Error for Fault {}
