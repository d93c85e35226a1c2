//! Where each part of a value lies in memory, on a target with a given [`Word`]. The compiler, the runtime and the
//! code that talks to hosts all take it from here.
//!
//! | Value | Its words | Its heap block |
//! |---|---|---|
//! | List, string | data, length, buffer | count, end, first, live, elements |
//! | Boxed data | cell, with a [tag](CellTags) | count, fields |
//! | Closure | cell | count, code, free, captures |
#![no_std]

extern crate alloc;

mod cell_tags;
mod data;

pub use cell_tags::CellTags;
pub use data::{Layout, MAX_INLINE_BYTES, VariantLayout, tag_size};

/// The size of a target's pointers, lengths and counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Bits32 = 4,
    Bits64 = 8,
}

/// The offsets within the header of a list's or a string's block.
pub struct BufferLayout {
    pub end: u32,
    pub first: u32,
    pub live: u32,
    pub elements: u32,
}

/// The offsets within a closure's cell.
pub struct ClosureLayout {
    pub code: u32,
    pub free: u32,
    pub captures: u32,
}

impl Word {
    /// That of the machine which this very code is compiled for.
    pub const NATIVE: Word = if size_of::<usize>() == 4 { Word::Bits32 } else { Word::Bits64 };

    pub const fn bytes(self) -> u32 {
        self as u32
    }

    /// The bytes of a cell's count, which its fields follow.
    pub const fn cell_header(self) -> u32 {
        self.bytes()
    }

    /// The bytes of a list or a string itself.
    pub const fn list_size(self) -> u32 {
        3 * self.bytes()
    }

    /// The longest string that needs no buffer. Its last byte holds its length.
    pub const fn short_str_capacity(self) -> usize {
        self.list_size() as usize - 1
    }

    pub const fn buffer(self) -> BufferLayout {
        let word = self.bytes();
        BufferLayout { end: word, first: 2 * word, live: 3 * word, elements: 4 * word }
    }

    pub const fn closure(self) -> ClosureLayout {
        let word = self.bytes();
        ClosureLayout { code: word, free: 2 * word, captures: 3 * word }
    }
}
