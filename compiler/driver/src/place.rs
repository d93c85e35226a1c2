//! Finding the parts of a value in memory, by its type's layout.

use roc_ir::{TypeId, Types};
use roc_llvm::CellTags;
use roc_runtime::support::roc_allocate;

/// The bytes of a cell's count, which its fields follow.
const CELL_HEADER: usize = size_of::<u64>();

/// Memory that holds, or is about to hold, one value. Only the engine can make one.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub(crate) types: &'a Types,
    pub(crate) ty: TypeId,
    pub(crate) address: *mut u8,
}

/// The fields of one variant of some data.
pub(crate) struct Fields<'a> {
    of: Place<'a>,
    pub variant: u32,
    start: *mut u8,
}

impl<'a> Fields<'a> {
    pub(crate) fn get(&self, index: usize) -> Place<'a> {
        let Place { types, ty, .. } = self.of;
        let offset = types.variant_layout(ty, self.variant).offsets[index] as usize;
        Place { types, ty: types.fields(ty, self.variant)[index].ty, address: self.start.wrapping_add(offset) }
    }
}

impl<'a> Place<'a> {
    fn cell_tags(self) -> CellTags {
        CellTags::of(self.types.data(self.ty).expect("only data is boxed"))
    }

    /// The place must hold live data.
    pub(crate) unsafe fn open(self) -> Fields<'a> {
        let layout = self.types.layout(self.ty);
        if layout.boxed {
            // SAFETY: boxed data is one word.
            let (variant, cell) = self.cell_tags().decode(unsafe { self.address.cast::<u64>().read() });
            return Fields { of: self, variant, start: (cell as usize + CELL_HEADER) as *mut u8 };
        }
        let mut tag = [0; 4];
        // SAFETY: the layout puts a tag of at most four bytes within the value.
        unsafe { tag.as_mut_ptr().copy_from(self.address.add(layout.tag_offset as usize), layout.tag_size as usize) };
        Fields { of: self, variant: u32::from_le_bytes(tag), start: self.address }
    }

    /// Starts data of a variant that has fields, which the caller must then write.
    pub(crate) unsafe fn create(self, variant: u32) -> Fields<'a> {
        let layout = self.types.layout(self.ty);
        if layout.boxed {
            let cell = roc_allocate(CELL_HEADER + layout.variants[variant as usize].cell_size() as usize);
            // SAFETY: the cell is new and starts with its count, and boxed data is one word.
            unsafe {
                cell.cast::<u64>().write(1);
                self.address.cast::<u64>().write(cell as u64 + self.cell_tags().tag(variant));
            }
            return Fields { of: self, variant, start: cell.wrapping_add(CELL_HEADER) };
        }
        let tag = variant.to_le_bytes();
        // SAFETY: as in `open`.
        unsafe { self.address.add(layout.tag_offset as usize).copy_from(tag.as_ptr(), layout.tag_size as usize) };
        Fields { of: self, variant, start: self.address }
    }

    /// For a list: its first element if that is at `address`, and the distance to the next.
    pub(crate) fn elements(self, address: *mut u8) -> (Place<'a>, usize) {
        let ty = self.types.element(self.ty).expect("a `Vec` is a list");
        (Place { types: self.types, ty, address }, self.types.layout(ty).size as usize)
    }

    pub(crate) fn offset(self, bytes: usize) -> Place<'a> {
        Place { address: self.address.wrapping_add(bytes), ..self }
    }
}
