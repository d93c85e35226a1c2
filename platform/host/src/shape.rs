//! Converting between a type's C form and its Roc form, led by a table that `roc build --lib` generates.
//!
//! In C, a record is a struct, and a string or a list is a [`Slice`]. An owned C value is in memory from `malloc`.
//!
//! # Safety
//!
//! Each function takes pointers to values of its shape, in the form that their names say, or to room for them.

use std::slice;

use roc_runtime::RocStr;
use roc_runtime::abi::{Element, RawList};
use roc_runtime::support::{roc_allocate, roc_buffer_free, roc_free, roc_list_allocate};

/// The generated code has the same definitions, in `compiler/c_library/src/prelude.c`.
#[repr(C)]
pub struct Shape {
    kind: Kind,
    c_size: usize,
    roc_size: usize,
    /// The size of a record's cell with its count, or zero if the record is inline.
    cell_size: usize,
    /// Whether the C form holds a [`Slice`] at any depth.
    has_slices: bool,
    /// A record's fields, or a list's element.
    parts: *const Part,
    part_count: usize,
}

#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
#[expect(dead_code, reason = "the generated code constructs them")]
enum Kind {
    /// The same bytes in both forms.
    Scalar,
    Str,
    List,
    Record,
}

#[repr(C)]
struct Part {
    shape: &'static Shape,
    c_offset: usize,
    /// From the start of the record, or of its cell.
    roc_offset: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
struct Slice {
    data: *mut u8,
    len: usize,
}

/// How to make one C value from another value. `None` is a lack of memory, and leaves the C value fit to be freed.
type Convert = unsafe fn(&Shape, *const u8, *mut u8) -> Option<()>;

impl Slice {
    unsafe fn at(c: *const u8) -> Slice {
        // SAFETY: the module's contract.
        unsafe { c.cast::<Slice>().read() }
    }

    unsafe fn bytes<'a>(self) -> &'a [u8] {
        // SAFETY: the caller gives a string's slice, whose pointer is valid unless it is empty.
        if self.len == 0 { &[] } else { unsafe { slice::from_raw_parts(self.data, self.len) } }
    }

    /// Makes `c` an owned slice of `len` copies of the elements from `first` on, which lie `stride` bytes apart. A
    /// zeroed element follows them, which ends a string as C does.
    unsafe fn make(
        c: *mut u8,
        element: &Shape,
        (first, len): (*const u8, usize),
        stride: usize,
        convert: Convert,
    ) -> Option<()> {
        // SAFETY: the module's contract, and the new memory has room for the elements.
        unsafe {
            let data: *mut u8 =
                std::ptr::NonNull::new(libc::calloc(len.checked_add(1)?, element.c_size))?.as_ptr().cast();
            c.cast::<Slice>().write(Slice { data, len });
            if element.kind == Kind::Scalar {
                return convert(&Shape::scalar(len * stride), first, data);
            }
            (0..len).try_for_each(|index| convert(element, first.add(index * stride), data.add(index * element.c_size)))
        }
    }
}

impl Shape {
    const BYTE: Shape = Shape::scalar(1);

    const fn scalar(size: usize) -> Shape {
        let parts = std::ptr::null();
        Shape {
            kind: Kind::Scalar,
            c_size: size,
            roc_size: size,
            cell_size: 0,
            has_slices: false,
            parts,
            part_count: 0,
        }
    }

    fn parts(&self) -> &[Part] {
        // SAFETY: a generated shape points to this many parts.
        if self.part_count == 0 { &[] } else { unsafe { slice::from_raw_parts(self.parts, self.part_count) } }
    }

    /// A list's element, or a string's.
    fn element(&self) -> &Shape {
        self.parts().first().map_or(&Shape::BYTE, |part| part.shape)
    }

    pub(crate) unsafe fn clear(&self, c: *mut u8) {
        // SAFETY: the module's contract.
        unsafe { c.write_bytes(0, self.c_size) }
    }

    /// The parts of a C value that hold slices.
    unsafe fn nested(&self, c: *const u8) -> impl Iterator<Item = (&Shape, *mut u8)> {
        // SAFETY: the module's contract.
        let list = (self.kind == Kind::List).then(|| unsafe { Slice::at(c) });
        self.parts().iter().filter(|part| part.shape.has_slices).flat_map(move |&Part { shape, c_offset, .. }| {
            let Slice { data, len } = list.unwrap_or(Slice { data: c.cast_mut().wrapping_add(c_offset), len: 1 });
            (0..len).map(move |index| (shape, data.wrapping_add(index * shape.c_size)))
        })
    }

    pub(crate) unsafe fn validate(&self, c: *const u8) -> Result<(), &'static str> {
        // SAFETY: the module's contract; a slice is followed only once it is known not to be null.
        unsafe {
            if matches!(self.kind, Kind::Str | Kind::List) {
                let slice = Slice::at(c);
                if slice.data.is_null() && slice.len > 0 {
                    return Err("a string or a list has a length but a null pointer");
                }
                if self.kind == Kind::Str && str::from_utf8(slice.bytes()).is_err() {
                    return Err("a string is not UTF-8");
                }
            }
            self.nested(c).try_for_each(|(shape, part)| shape.validate(part))
        }
    }

    /// Frees what an owned C value points to, and zeroes it.
    pub(crate) unsafe fn free(&self, c: *mut u8) {
        // SAFETY: the module's contract; an owned slice's pointer is null or from `calloc`.
        unsafe {
            self.nested(c).for_each(|(shape, part)| shape.free(part));
            if matches!(self.kind, Kind::Str | Kind::List) {
                libc::free(Slice::at(c).data.cast());
            }
            self.clear(c);
        }
    }

    /// `copy` must be zeroed. The same goes for the C value of [`Self::to_c`].
    pub(crate) unsafe fn copy(&self, c: *const u8, copy: *mut u8) -> Option<()> {
        // SAFETY: the module's contract.
        unsafe {
            match self.kind {
                Kind::Scalar => {
                    copy.copy_from_nonoverlapping(c, self.c_size);
                    Some(())
                }
                Kind::Str | Kind::List => {
                    let Slice { data, len } = Slice::at(c);
                    Slice::make(copy, self.element(), (data, len), self.element().c_size, Shape::copy)
                }
                Kind::Record => self
                    .parts()
                    .iter()
                    .try_for_each(|part| part.shape.copy(c.add(part.c_offset), copy.add(part.c_offset))),
            }
        }
    }

    /// Where a Roc record's offsets count from.
    unsafe fn fields(&self, roc: *const u8) -> *const u8 {
        // SAFETY: the module's contract; a record in a cell is one pointer.
        if self.cell_size == 0 { roc } else { unsafe { roc.cast::<*const u8>().read() } }
    }

    pub(crate) unsafe fn to_c(&self, roc: *const u8, c: *mut u8) -> Option<()> {
        // SAFETY: the module's contract.
        unsafe {
            match self.kind {
                Kind::Scalar => self.copy(roc, c),
                Kind::Str => {
                    let text = &*roc.cast::<RocStr>();
                    Slice::make(c, &Shape::BYTE, (text.as_ptr(), text.len()), 1, Shape::copy)
                }
                Kind::List => {
                    let RawList { data, len, .. } = roc.cast::<RawList>().read();
                    Slice::make(c, self.element(), (data, len), self.element().roc_size, Shape::to_c)
                }
                Kind::Record => {
                    let fields = self.fields(roc);
                    self.parts()
                        .iter()
                        .try_for_each(|part| part.shape.to_c(fields.add(part.roc_offset), c.add(part.c_offset)))
                }
            }
        }
    }

    /// The C value must have been validated.
    pub(crate) unsafe fn to_roc(&self, c: *const u8, roc: *mut u8) {
        // SAFETY: the module's contract.
        unsafe {
            match self.kind {
                Kind::Scalar => roc.copy_from_nonoverlapping(c, self.c_size),
                Kind::Str => roc.cast::<RocStr>().write(str::from_utf8_unchecked(Slice::at(c).bytes()).into()),
                Kind::List => roc.cast::<RawList>().write(self.element().to_roc_list(Slice::at(c))),
                Kind::Record => {
                    if self.cell_size > 0 {
                        let cell = roc_allocate(self.cell_size);
                        cell.cast::<u64>().write(1);
                        roc.cast::<*mut u8>().write(cell);
                    }
                    let fields = self.fields(roc).cast_mut();
                    self.parts()
                        .iter()
                        .for_each(|part| part.shape.to_roc(c.add(part.c_offset), fields.add(part.roc_offset)));
                }
            }
        }
    }

    /// A list of elements of this shape.
    unsafe fn to_roc_list(&self, Slice { data, len }: Slice) -> RawList {
        let owner = roc_list_allocate(len, &Element { size: self.roc_size, retain: None, release: None });
        let list = RawList { len, ..RawList::at_start_of(owner) };
        if len > 0 {
            // SAFETY: the module's contract, and the buffer is new and has room.
            unsafe {
                (*owner).live = len;
                if self.kind == Kind::Scalar {
                    list.data.copy_from_nonoverlapping(data, len * self.c_size);
                } else {
                    (0..len).for_each(|index| {
                        self.to_roc(data.add(index * self.c_size), list.data.add(index * self.roc_size))
                    });
                }
            }
        }
        list
    }

    fn is_counted(&self) -> bool {
        self.has_slices || self.cell_size > 0 || self.parts().iter().any(|part| part.shape.is_counted())
    }

    /// Gives up a Roc value.
    pub(crate) unsafe fn release(&self, roc: *const u8) {
        // SAFETY: the module's contract; a buffer's header says which of its counted elements are live.
        unsafe {
            match self.kind {
                Kind::Scalar => {}
                Kind::Str => drop(roc.cast::<RocStr>().read()),
                Kind::List => {
                    let (owner, element) = (roc.cast::<RawList>().read().owner, self.element());
                    if is_last_reference(owner.cast()) {
                        let live = if element.is_counted() { (*owner).live } else { 0 };
                        (0..live).for_each(|index| element.release((*owner).first.add(index * element.roc_size)));
                        roc_buffer_free(owner);
                    }
                }
                Kind::Record => {
                    let fields = self.fields(roc).cast_mut();
                    if self.cell_size == 0 || is_last_reference(fields.cast()) {
                        self.parts().iter().for_each(|part| part.shape.release(fields.add(part.roc_offset)));
                        if self.cell_size > 0 {
                            roc_free(fields, self.cell_size);
                        }
                    }
                }
            }
        }
    }
}

/// Takes one from a count.
unsafe fn is_last_reference(count: *mut u64) -> bool {
    // SAFETY: the caller gives a live block.
    unsafe {
        *count -= 1;
        *count == 0
    }
}
