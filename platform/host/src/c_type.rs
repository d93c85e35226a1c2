//! Converting between a type's C form and its Roc form, led by a table that `roc build --lib` generates.
//!
//! In C, a record is a struct, and a string or a list is a [`Slice`]. An owned C value is in memory from `malloc`.
//!
//! # Safety
//!
//! Each function takes pointers to values of its c_type, in the form that their names say, or to room for them.

use std::convert::Infallible;
use std::slice;

use roc_marshal::{Form, Place};

/// One type in both of its forms. The generated code has the same definitions, in `compiler/c_library/src/prelude.c`.
#[repr(C)]
pub struct CType {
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
    c_type: &'static CType,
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

impl Slice {
    unsafe fn at(c: *const u8) -> Slice {
        // SAFETY: the module's contract.
        unsafe { c.cast::<Slice>().read() }
    }

    unsafe fn bytes<'a>(self) -> &'a [u8] {
        // SAFETY: the caller gives a string's slice, whose pointer is valid unless it is empty.
        if self.len == 0 { &[] } else { unsafe { slice::from_raw_parts(self.data, self.len) } }
    }

    /// Makes `c` an owned slice of `len` zeroed elements, and gives the first. One more follows them, which ends a
    /// string as C does. Here and below, `None` is a lack of memory, and leaves the C value fit to be freed.
    unsafe fn allocate(c: *mut u8, len: usize, element_size: usize) -> Option<*mut u8> {
        // SAFETY: the module's contract.
        unsafe {
            let data = std::ptr::NonNull::new(libc::calloc(len.checked_add(1)?, element_size))?.as_ptr().cast();
            c.cast::<Slice>().write(Slice { data, len });
            Some(data)
        }
    }

    /// As [`Self::allocate`], with a copy of elements that hold no pointers.
    unsafe fn copy_to(self, c: *mut u8, element_size: usize) -> Option<()> {
        let size = self.len.checked_mul(element_size)?;
        // SAFETY: the module's contract, and the new memory has room for the elements and one more.
        unsafe {
            let data: *mut u8 = std::ptr::NonNull::new(libc::malloc(size.checked_add(element_size)?))?.as_ptr().cast();
            data.copy_from_nonoverlapping(self.data, size);
            data.add(size).write_bytes(0, element_size);
            c.cast::<Slice>().write(Slice { data, len: self.len });
        }
        Some(())
    }
}

impl Form for &CType {
    fn size(self) -> usize {
        self.roc_size
    }

    fn element(self) -> Self {
        self.parts()[0].c_type
    }

    fn field(self, _: u32, index: usize) -> (Self, usize) {
        let part = &self.parts()[index];
        (part.c_type, part.roc_offset)
    }

    fn is_boxed(self) -> bool {
        self.cell_size > 0
    }

    fn cell_size(self, _: u32) -> usize {
        self.cell_size
    }
}

impl CType {
    fn parts(&self) -> &[Part] {
        // SAFETY: a generated c_type points to this many parts.
        if self.part_count == 0 { &[] } else { unsafe { slice::from_raw_parts(self.parts, self.part_count) } }
    }

    pub(crate) unsafe fn clear(&self, c: *mut u8) {
        // SAFETY: the module's contract.
        unsafe { c.write_bytes(0, self.c_size) }
    }

    /// Visits the parts of a C value that hold slices, until one fails.
    #[inline]
    unsafe fn try_nested<E>(
        &self,
        c: *const u8,
        mut visit: impl FnMut(&CType, *mut u8) -> Result<(), E>,
    ) -> Result<(), E> {
        for &Part { c_type, c_offset, .. } in self.parts().iter().filter(|part| part.c_type.has_slices) {
            let Slice { data, len } = match self.kind {
                // SAFETY: the module's contract.
                Kind::List => unsafe { Slice::at(c) },
                _ => Slice { data: c.cast_mut().wrapping_add(c_offset), len: 1 },
            };
            (0..len).try_for_each(|index| visit(c_type, data.wrapping_add(index * c_type.c_size)))?;
        }
        Ok(())
    }

    /// Copies a scalar. Most are a word, for which a call of `memcpy` would take the longer.
    #[inline]
    unsafe fn copy_scalar(&self, from: *const u8, to: *mut u8) {
        // SAFETY: the module's contract.
        unsafe {
            match self.c_size {
                8 => to.cast::<u64>().write_unaligned(from.cast::<u64>().read_unaligned()),
                size => to.copy_from_nonoverlapping(from, size),
            }
        }
    }

    pub(crate) unsafe fn validate(&self, c: *const u8) -> Result<(), &'static str> {
        // SAFETY: the module's contract; a slice is followed only once it is known not to be null.
        unsafe {
            if matches!(self.kind, Kind::Str | Kind::List) {
                let slice = Slice::at(c);
                if slice.data.is_null() && slice.len > 0 {
                    return Err("a string or a list has a length but a null pointer");
                }
                if self.kind == Kind::Str && !slice.bytes().is_ascii() && str::from_utf8(slice.bytes()).is_err() {
                    return Err("a string is not UTF-8");
                }
            }
            self.try_nested(c, |c_type, part| c_type.validate(part))
        }
    }

    /// Frees what an owned C value points to, and zeroes it.
    pub(crate) unsafe fn free(&self, c: *mut u8) {
        // SAFETY: the module's contract.
        unsafe {
            let Ok(()) = self.free_slices(c);
            self.clear(c);
        }
    }

    unsafe fn free_slices(&self, c: *mut u8) -> Result<(), Infallible> {
        // SAFETY: the module's contract; an owned slice's pointer is null or from `malloc`.
        unsafe {
            self.try_nested(c, |c_type, part| c_type.free_slices(part))?;
            if matches!(self.kind, Kind::Str | Kind::List) {
                libc::free(Slice::at(c).data.cast());
            }
        }
        Ok(())
    }

    /// `copy` must be zeroed. The same goes for the C value of [`to_c`].
    pub(crate) unsafe fn copy(&self, c: *const u8, copy: *mut u8) -> Option<()> {
        // SAFETY: the module's contract.
        unsafe {
            match self.kind {
                Kind::Scalar => self.copy_scalar(c, copy),
                Kind::Str => Slice::at(c).copy_to(copy, 1)?,
                Kind::List if !self.element().has_slices => Slice::at(c).copy_to(copy, self.element().c_size)?,
                Kind::List => {
                    let (Slice { data, len }, element) = (Slice::at(c), self.element());
                    let copies = Slice::allocate(copy, len, element.c_size)?;
                    for offset in (0..len).map(|index| index * element.c_size) {
                        element.copy(data.add(offset), copies.add(offset))?;
                    }
                }
                Kind::Record => {
                    for part in self.parts() {
                        part.c_type.copy(c.add(part.c_offset), copy.add(part.c_offset))?;
                    }
                }
            }
        }
        Some(())
    }
}

pub(crate) unsafe fn to_c(roc: Place<&CType>, c: *mut u8) -> Option<()> {
    // SAFETY: the module's contract.
    unsafe {
        match roc.form.kind {
            Kind::Scalar => {
                roc.form.copy_scalar(roc.address, c);
                Some(())
            }
            Kind::Str => {
                let text = roc.read_str();
                Slice { data: text.as_ptr().cast_mut(), len: text.len() }.copy_to(c, 1)
            }
            Kind::List => {
                let (elements, &CType { kind, c_size, .. }) = (roc.open_list(), roc.form.element());
                if kind == Kind::Scalar {
                    return Slice { data: elements.first.address, len: elements.len }.copy_to(c, c_size);
                }
                let data = Slice::allocate(c, elements.len, c_size)?;
                elements.places().enumerate().try_for_each(|(index, element)| to_c(element, data.add(index * c_size)))
            }
            Kind::Record => {
                let (fields, mut parts) = (roc.open(), roc.form.parts().iter().enumerate());
                parts.try_for_each(|(index, part)| to_c(fields.get(index), c.add(part.c_offset)))
            }
        }
    }
}

/// The C value must have been validated.
pub(crate) unsafe fn to_roc(c: *const u8, roc: Place<&CType>) {
    // SAFETY: the module's contract.
    unsafe {
        match roc.form.kind {
            Kind::Scalar => roc.form.copy_scalar(c, roc.address),
            Kind::Str => roc.write_str(str::from_utf8_unchecked(Slice::at(c).bytes())),
            Kind::List => {
                let (Slice { data, len }, &CType { kind, c_size, .. }) = (Slice::at(c), roc.form.element());
                let elements = roc.create_list(len);
                if kind == Kind::Scalar {
                    return elements.first.address.copy_from(data, len * c_size);
                }
                elements.places().enumerate().for_each(|(index, element)| to_roc(data.add(index * c_size), element));
            }
            Kind::Record => {
                let (fields, parts) = (roc.create(0), roc.form.parts().iter().enumerate());
                parts.for_each(|(index, part)| to_roc(c.add(part.c_offset), fields.get(index)));
            }
        }
    }
}
