//! How the one word of boxed data tells its variant.
//!
//! The word is the address of a cell plus the variant's *tag*. A variant without fields has no cell, and its word is
//! the tag alone.

use crate::{VariantLayout, Word};

/// No cell has an address below this.
const FIRST_PAGE: u32 = 1 << 12;
/// With 64-bit words, no user-space address has a bit set from here up.
const ADDRESS_BITS: u64 = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellTags {
    /// Only the variant `cell` has a cell, and its tag is 0. Any other's is its index, which is below `variants`.
    Sole { cell: u32, variants: u32 },
    /// The tag is the variant's index, in these low bits, which a cell's alignment leaves free.
    Low { mask: u64 },
    /// The tag is the variant's index, shifted above the address.
    High { shift: u64 },
}

impl Word {
    /// The scheme for boxed data. There is none where a 32-bit word would need more than its two free bits.
    pub fn cell_tags(self, layouts: &[VariantLayout]) -> Option<CellTags> {
        let variants = layouts.len() as u32;
        let mut cells = (0..variants).filter(|&index| !layouts[index as usize].offsets.is_empty());
        match (cells.next(), cells.next()) {
            (Some(cell), None) if variants <= FIRST_PAGE => Some(CellTags::Sole { cell, variants }),
            _ if variants <= self.bytes() => Some(CellTags::Low { mask: u64::from(self.bytes()) - 1 }),
            _ => (self == Word::Bits64).then_some(CellTags::High { shift: ADDRESS_BITS }),
        }
    }
}

impl CellTags {
    /// What a value of this variant adds to the address of its cell, or to null.
    pub fn tag(self, variant: u32) -> u64 {
        match self {
            Self::Sole { cell, .. } if cell == variant => 0,
            Self::Sole { .. } | Self::Low { .. } => variant.into(),
            Self::High { shift } => u64::from(variant) << shift,
        }
    }

    /// A value's variant and the address of its cell, which is 0 if the variant has no fields.
    pub fn decode(self, word: u64) -> (u32, u64) {
        let variant = match self {
            Self::Sole { cell, variants } if word >= variants.into() => cell,
            Self::Sole { .. } => word as u32,
            Self::Low { mask } => (word & mask) as u32,
            Self::High { shift } => (word >> shift) as u32,
        };
        (variant, word - self.tag(variant))
    }
}
