//! The static data by which the runtime names a program's functions and lines.

use std::borrow::Cow;
use std::ffi::{CStr, c_char};
use std::ptr::from_ref;

/// Where in the heap checked code keeps the address of the [`Place`] that is running.
pub const PLACE_OFFSET: usize = crate::heap::PLACE_OFFSET;

/// The tables of each of a program's units.
#[repr(C)]
pub struct Units {
    first: *const &'static UnitTables,
    count: usize,
}

impl Units {
    pub fn as_slice(&self) -> &[&UnitTables] {
        // SAFETY: only generated code makes one of these, and it points to `count` addresses in its own static data.
        unsafe { std::slice::from_raw_parts(self.first, self.count) }
    }
}

#[repr(C)]
pub struct UnitTables {
    pub names: *const FunctionName,
    pub end_of_code: usize,
    /// A count of words, and then that many, in records. Each is for the code of one call: how far before `end_of_code`
    /// that starts and ends, then a count, and the indices of that many places, innermost first.
    pub calls: *const u32,
    pub places: *const Place,
}

/// A row of the table that names the function in a stack overflow. Rows may be in any order. A row with a null
/// `name` ends the table; its `address` is the end of the code, or zero if that is not known. A helper has an empty name.
#[repr(C)]
pub struct FunctionName {
    pub address: usize,
    pub name: *const c_char,
}

/// A position in the user's source. Only the compiler makes one, as a row of a table that its texts follow.
#[repr(C)]
pub struct Place {
    /// These two are the bytes from this row to a C string.
    function: u32,
    file: u32,
    pub line: u32,
    pub column: u32,
    /// The rows from this one to the call that its function was inlined at, or zero.
    inlined_at: i32,
}

impl Place {
    fn text(&self, offset: u32) -> Cow<'_, str> {
        // SAFETY: the offset is one of this row's, so it leads to a string in the same table.
        unsafe { CStr::from_ptr(from_ref(self).byte_add(offset as usize).cast()) }.to_string_lossy()
    }

    pub(crate) fn function(&self) -> Cow<'_, str> {
        self.text(self.function)
    }

    pub(crate) fn file_and_line(&self) -> String {
        format!("{}:{}", self.text(self.file), self.line)
    }

    pub(crate) fn inlined_at(&self) -> Option<&Place> {
        // SAFETY: it leads to another row of the same table.
        (self.inlined_at != 0).then(|| unsafe { &*from_ref(self).offset(self.inlined_at as isize) })
    }
}
