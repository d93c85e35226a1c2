//! How the one word of boxed data tells its variant.
//!
//! The word is the address of a cell plus the variant's *tag*. A variant without fields has no cell, and its word is
//! the tag alone. A cell is a count followed by the fields, at the offsets of their [`roc_ir::VariantLayout`].

use roc_ir::Data;

/// Cells are aligned to a word, which frees these bits of their address.
pub(crate) const LOW_BITS: u64 = 7;
/// No user-space address has a bit set from here up.
pub(crate) const HIGH_SHIFT: u64 = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellTags {
    /// Only the variant `cell` has a cell, and its tag is 0. Any other's is its index, which is below `variants`.
    Sole { cell: u32, variants: u32 },
    /// The tag is the variant's index, in the low three bits.
    Low,
    /// The tag is the variant's index, in the high sixteen bits.
    High,
}

impl CellTags {
    /// The scheme of a type for which [`roc_ir::Types::is_boxed`] holds.
    pub fn of(data: &Data) -> Self {
        let variants = data.variants.len() as u32;
        let mut cells = (0..variants).filter(|&index| !data.variants[index as usize].fields.is_empty());
        match (cells.next(), cells.next()) {
            (Some(cell), None) if variants <= 1 << 12 => Self::Sole { cell, variants },
            _ if u64::from(variants) <= LOW_BITS + 1 => Self::Low,
            _ => Self::High,
        }
    }

    /// What a value of this variant adds to the address of its cell, or to null.
    pub fn tag(self, variant: u32) -> u64 {
        match self {
            Self::Sole { cell, .. } if cell == variant => 0,
            Self::Sole { .. } | Self::Low => variant.into(),
            Self::High => u64::from(variant) << HIGH_SHIFT,
        }
    }

    /// A value's variant and the address of its cell, which is 0 if the variant has no fields.
    pub fn decode(self, word: u64) -> (u32, u64) {
        let variant = match self {
            Self::Sole { cell, variants } if word >= variants.into() => cell,
            Self::Sole { .. } => word as u32,
            Self::Low => (word & LOW_BITS) as u32,
            Self::High => (word >> HIGH_SHIFT) as u32,
        };
        (variant, word - self.tag(variant))
    }
}
