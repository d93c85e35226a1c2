//! The memory forms and constants that generated code and the runtime share. Words are 64 bits, little-endian.
//!
//! # Counts
//!
//! Every heap block starts with a plain `u64` count. Static blocks sit in writable data and start at
//! [`STATIC_COUNT`], so retaining is `+1`, releasing is `if --count == 0 { free }` and the uniqueness test is
//! `== 1`, with no test for staticness. That is so on the built-in platform: `roc_guest` has the other way.
//!
//! # Cells
//!
//! A block's size is a multiple of [`SIZE_STEP`]; a block whose size is a multiple of 16 is aligned to 16. Up to
//! [`LARGEST_SMALL_BLOCK`], generated code pops and pushes the free list at `roc_heap + free_list_offset(size)`,
//! linked through each free block's first word, and calls `roc_allocate` when it is null. Larger blocks always go
//! through `roc_allocate` and `roc_free`, as every block does on a checked heap.
//!
//! # Lists
//!
//! A small buffer's block ends at the next multiple of 16 after its `end`, and generated code pops and pushes it too.
//!
//! A list is a [`RawList`]: a view into a [`Buffer`]. It may be changed in place when the buffer's count is one and,
//! for counted elements, `live == len`. It has room for `n` more when `data + (len + n) * size <= end`, and
//! for `n` more at its front when that many fit between the header and `data`.
//!
//! A buffer of more than [`LARGE_BUFFER`] bytes that is not static has one more byte, at `end`: how many more of its
//! parts may be copied out while it is shared, so that they do not keep it alive. See [`pins`].
//!
//! # Strings
//!
//! A string is a list of bytes, or up to [`SHORT_STR_CAPACITY`] bytes in the three words themselves. Then its last
//! byte is `SHORT_STR_FLAG | length`, so the third word is negative, and the unused bytes are zero.
//!
//! # Calls
//!
//! A scalar of at most 64 bits goes by value. Anything else goes by a pointer to its memory form, and the callee
//! moves an owned one out. Such a result is written through a first parameter, [`Out`]. A [`Site`] comes last.

use crate::heap::Count;
use roc_layout::Word;
use std::ffi::{CStr, c_char};
use std::mem::{MaybeUninit, offset_of};

/// The count that a static block starts with. No run is long enough to bring it down to one.
pub const STATIC_COUNT: u64 = 1 << 62;

/// The distance between size classes, and the least alignment of a block.
pub const SIZE_STEP: usize = 8;

/// The largest block that comes from a free list.
pub const LARGEST_SMALL_BLOCK: usize = 512;

/// How deep generated free functions recurse before they hand a cell to `roc_free_later`. It is one bit of
/// the depth that they pass down, and the bits above it are the runtime's.
pub const FREE_DEPTH_LIMIT: usize = 256;

/// The symbol of the program's [`Heap`](crate::Heap).
pub const HEAP_SYMBOL: &str = "roc_heap";

/// The symbol of the static [`Buffer`] with no room, which `[]` views.
pub const EMPTY_BUFFER_SYMBOL: &str = "roc_empty_buffer";

/// The symbol of the [`Root`] that an executable runs. It takes `{}` and gives the exit code, an `I32`.
pub const MAIN_SYMBOL: &str = "roc_main";

/// The symbol of a program's [`Units`](crate::tables::Units).
pub const UNITS_SYMBOL: &str = "roc_units";

/// Where in the heap the free list for blocks of `size` bytes starts, or `None` if they have none.
pub const fn free_list_offset(size: usize) -> Option<usize> {
    if size <= LARGEST_SMALL_BLOCK { Some(size.div_ceil(SIZE_STEP) * size_of::<usize>()) } else { None }
}

/// The header of a list's or a string's block. The elements follow it, aligned to 16.
#[repr(C, align(16))]
#[derive(Default)]
pub struct Buffer {
    pub count: Count,
    /// One past the last element that there is room for.
    pub end: *mut u8,
    /// The first initialised element. Kept only for counted elements.
    pub first: *mut u8,
    /// How many elements are initialised, from `first` on. Kept only for counted elements.
    pub live: usize,
}

const _: () = {
    let (word, header) = (Word::NATIVE, Word::NATIVE.buffer());
    assert!(offset_of!(Buffer, end) == header.end as usize && offset_of!(Buffer, first) == header.first as usize);
    assert!(offset_of!(Buffer, live) == header.live as usize && size_of::<Buffer>() == header.elements as usize);
    assert!(size_of::<RawList>() == word.list_size() as usize);
};

pub const BUFFER_HEADER_SIZE: usize = size_of::<Buffer>();

/// A buffer of up to this many bytes, from its header to its `end`, is never shrunk or left for being mostly unused.
pub const LARGE_BUFFER: usize = 16 << 10;

/// A part may keep alive a buffer of this many times its own size.
pub const PINNING_RATIO: usize = 16;

/// Whether a part is so much smaller than its buffer that it should not keep the buffer alive.
pub const fn pins(part_bytes: usize, buffer_bytes: usize) -> bool {
    part_bytes * PINNING_RATIO + LARGE_BUFFER < buffer_bytes
}

/// The room that a list gets when it first grows by one. Elements so big that spare ones would cost real memory get none.
pub fn first_capacity(size: usize) -> usize {
    const ELEMENTS: usize = 4;
    const BYTES: usize = 32;
    if size > 1024 { 1 } else { ELEMENTS.max(BYTES / size.max(1)) }
}

/// A full list grows to so many times its length.
pub const GROWTH_FACTOR: usize = 2;

/// The spare places of a copy that is made to add one element. A second often follows, which would move it again.
pub const ROOM_IN_A_COPY: usize = 2;

/// A list of any element type. It holds one count of its `owner`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RawList {
    pub data: *mut u8,
    pub len: usize,
    pub owner: *mut Buffer,
}

/// The longest string that needs no buffer.
pub const SHORT_STR_CAPACITY: usize = Word::NATIVE.short_str_capacity();

/// The bit of a string's last byte that marks it as short.
pub const SHORT_STR_FLAG: u8 = 0x80;

/// The memory form of `text` as a short string, if it is short enough.
pub fn short_str_bytes(text: &[u8]) -> Option<[u8; SHORT_STR_CAPACITY + 1]> {
    let mut bytes = [0; SHORT_STR_CAPACITY + 1];
    bytes[..SHORT_STR_CAPACITY].get_mut(..text.len())?.copy_from_slice(text);
    bytes[SHORT_STR_CAPACITY] = SHORT_STR_FLAG | text.len() as u8;
    Some(bytes)
}

/// What the list functions need to know of an element type. Both callbacks are null unless it is counted.
#[repr(C)]
pub struct Element {
    /// The distance between elements, which may be zero.
    pub size: usize,
    /// Retains `count` elements in a row.
    pub retain: Option<unsafe extern "C" fn(first: *mut u8, count: usize)>,
    /// Releases `count` elements in a row. `depth` is for the free functions that it calls.
    pub release: Option<unsafe extern "C" fn(first: *mut u8, count: usize, depth: usize)>,
}

/// A generated function that releases a dead cell's fields and frees it.
pub type FreeFunction = unsafe extern "C" fn(cell: *mut u8, depth: usize);

/// An entry point of generated code. It consumes the tuple at `arguments` and initialises `result`.
pub type Root = unsafe extern "C" fn(arguments: *const u8, result: *mut u8);

/// A position in the user's source: a static, NUL-terminated `file:line:column`, or null.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Site(*const c_char);

impl Site {
    /// For work that no line of the program asked for.
    pub const NONE: Site = Site(std::ptr::null());

    pub const fn new(position: &'static CStr) -> Site {
        Site(position.as_ptr())
    }

    pub(crate) fn as_str(&self) -> Option<&str> {
        // SAFETY: a site that is not null points to a C string that lives as long as the code that passed it.
        (!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0) }.to_str().ok()).flatten()
    }
}

/// Where a function writes its result.
pub type Out<'a, T> = &'a mut MaybeUninit<T>;

/// The tuple `(a, a)`.
#[repr(C)]
#[derive(Clone, Default)]
pub struct Pair<T>(pub T, pub T);
