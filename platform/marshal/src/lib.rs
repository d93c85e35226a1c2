//! How a host reads and makes Roc values. The `Engine` and C libraries both go through a [`Place`].
//!
//! A [`Form`] says where the parts of a type lie. The `Engine` asks the compiler's own table of types. A C library has
//! no compiler in it, so it asks a table that was printed from that one. Neither releases a value by hand: the compiler
//! generates a root that does.
//!
//! # Safety
//!
//! A place must be of the kind of type that the method names. To be read it must hold a live value, and to be written it
//! must be room for one, inside [`roc_runtime::enter`].
#![expect(clippy::missing_safety_doc, reason = "the module's header gives the one contract")]

use roc_runtime::RocStr;
use roc_runtime::abi::{Element, RawList};
use roc_runtime::support::{roc_allocate, roc_list_allocate};
use std::mem::MaybeUninit;
use std::ops::Range;

/// Room for any value: bigger data lives in a cell.
pub type Slot = MaybeUninit<[u64; 32]>;

/// The memory form of one type. The defaults are those of a record or a tuple, whose one variant needs no tag.
pub trait Form: Copy {
    fn size(self) -> usize;

    /// Of a list.
    fn element(self) -> Self;

    /// A field's form, and its offset in the value or in its cell.
    fn field(self, variant: u32, index: usize) -> (Self, usize);

    /// Whether the value is a pointer to a cell.
    fn is_boxed(self) -> bool;

    /// Of boxed data, with the count.
    fn cell_size(self, variant: u32) -> usize;

    /// Where inline data keeps the index of its variant.
    fn tag_bytes(self) -> Range<usize> {
        0..0
    }

    /// What boxed data of this variant adds to the address of its cell.
    fn pointer_tag(self, _variant: u32) -> u64 {
        0
    }

    /// The variant of boxed data.
    fn variant_of(self, _pointer: u64) -> u32 {
        0
    }
}

/// Memory that holds, or is about to hold, one value.
#[derive(Clone, Copy)]
pub struct Place<F> {
    pub form: F,
    pub address: *mut u8,
}

/// The fields of one variant of some data.
pub struct Fields<F> {
    of: F,
    pub variant: u32,
    start: *mut u8,
}

/// The elements of a list, which lie end to end.
pub struct Elements<F> {
    pub first: Place<F>,
    pub len: usize,
}

impl<F: Form> Fields<F> {
    pub fn get(&self, index: usize) -> Place<F> {
        let (form, offset) = self.of.field(self.variant, index);
        Place { form, address: self.start.wrapping_add(offset) }
    }
}

impl<F: Form> Elements<F> {
    pub fn places(&self) -> impl Iterator<Item = Place<F>> + use<F> {
        let (Place { form, address }, size) = (self.first, self.first.form.size());
        (0..self.len).map(move |index| Place { form, address: address.wrapping_add(index * size) })
    }
}

impl<F: Form> Place<F> {
    pub fn in_slot(form: F, slot: &mut Slot) -> Place<F> {
        Place { form, address: slot.as_mut_ptr().cast() }
    }

    /// The text lives as long as the value.
    pub unsafe fn read_str<'a>(self) -> &'a str {
        // SAFETY: the module's contract.
        unsafe { &*self.address.cast::<RocStr>() }
    }

    pub unsafe fn write_str(self, text: &str) {
        // SAFETY: the module's contract.
        unsafe { self.address.cast::<RocStr>().write(text.into()) }
    }

    pub unsafe fn open_list(self) -> Elements<F> {
        // SAFETY: the module's contract.
        let RawList { data, len, .. } = unsafe { self.address.cast::<RawList>().read() };
        Elements { first: Place { form: self.form.element(), address: data }, len }
    }

    /// Starts a list, whose elements the caller must then write.
    pub unsafe fn create_list(self, len: usize) -> Elements<F> {
        let owner = roc_list_allocate(len, &Element { size: self.form.element().size(), retain: None, release: None });
        // SAFETY: the module's contract. The buffer is ours alone if there are any elements.
        unsafe {
            if len > 0 {
                (*owner).live = len;
            }
            self.address.cast::<RawList>().write(RawList { len, ..RawList::at_start_of(owner) });
            self.open_list()
        }
    }

    /// For a record, a tuple or a union.
    pub unsafe fn open(self) -> Fields<F> {
        let Place { form, address } = self;
        if form.is_boxed() {
            // SAFETY: boxed data is one word.
            let pointer = unsafe { address.cast::<u64>().read() };
            let variant = form.variant_of(pointer);
            return Fields { of: form, variant, start: (pointer - form.pointer_tag(variant)) as *mut u8 };
        }
        let (mut tag, bytes) = ([0; 4], form.tag_bytes());
        // SAFETY: a tag is at most four bytes, within the value.
        unsafe { tag.as_mut_ptr().copy_from(address.add(bytes.start), bytes.len()) };
        Fields { of: form, variant: u32::from_le_bytes(tag), start: address }
    }

    /// Starts data of a variant that has fields, which the caller must then write.
    pub unsafe fn create(self, variant: u32) -> Fields<F> {
        let Place { form, address } = self;
        if form.is_boxed() {
            let cell = roc_allocate(form.cell_size(variant));
            // SAFETY: the cell is new and starts with its count, and boxed data is one word.
            unsafe {
                cell.cast::<u64>().write(1);
                address.cast::<u64>().write(cell as u64 + form.pointer_tag(variant));
            }
            return Fields { of: form, variant, start: cell };
        }
        let (tag, bytes) = (variant.to_le_bytes(), form.tag_bytes());
        // SAFETY: as in `open`.
        unsafe { address.add(bytes.start).copy_from(tag.as_ptr(), bytes.len()) };
        Fields { of: form, variant, start: address }
    }
}
