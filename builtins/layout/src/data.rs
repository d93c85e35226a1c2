//! The layout of one type, from those of its fields.
//!
//! Data lives in a heap cell ("is boxed") if it must, or is bigger than [`MAX_INLINE_BYTES`]. That bounds the cost of
//! moving any one value, and the size of types that double at each level.

use alloc::{vec, vec::Vec};

use crate::Word;

pub const MAX_INLINE_BYTES: u32 = 256;

#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// A multiple of `align`. A boxed value is one word.
    pub size: u32,
    /// At most a word: 128-bit numbers too, so that all heap blocks have one alignment.
    pub align: u32,
    pub counted: bool,
    pub boxed: bool,
    /// The type can hold itself, through any data or list.
    pub recursive: bool,
    /// For data. The offsets of boxed data start after the cell's header.
    pub variants: Vec<VariantLayout>,
    /// Where inline data with several variants keeps the index of its variant.
    pub tag_offset: u32,
    /// 0 if there is no tag, else 1, 2 or 4.
    pub tag_size: u32,
}

#[derive(Clone, Debug, Default)]
pub struct VariantLayout {
    /// One for each field. Fields lie by falling alignment, and in their own order where that ties.
    pub offsets: Vec<u32>,
    /// Where the last field ends.
    pub end: u32,
}

impl VariantLayout {
    pub fn of(fields: &[&Layout]) -> Self {
        let mut order: Vec<usize> = (0..fields.len()).collect();
        order.sort_by_key(|&index| core::cmp::Reverse(fields[index].align));
        let mut layout = VariantLayout { offsets: vec![0; fields.len()], end: 0 };
        for index in order {
            layout.offsets[index] = layout.end;
            layout.end += fields[index].size;
        }
        layout
    }
}

/// The bytes that it takes to tell this many variants apart.
pub fn tag_size(variants: usize) -> u32 {
    match variants {
        0 | 1 => 0,
        2..=0x100 => 1,
        0x101..=0x1_0000 => 2,
        _ => 4,
    }
}

impl Word {
    /// Something of this many bytes that owns nothing.
    pub fn scalar(self, size: u32) -> Layout {
        Layout { size, align: size.min(self.bytes()), ..Layout::default() }
    }

    /// A pointer that owns what it points to.
    pub fn reference(self) -> Layout {
        Layout { counted: true, ..self.scalar(self.bytes()) }
    }

    /// A list or a string.
    pub fn list(self) -> Layout {
        Layout { counted: true, ..self.scalar(self.list_size()) }
    }

    pub fn boxed(self, variants: Vec<VariantLayout>) -> Layout {
        Layout { boxed: true, variants, ..self.reference() }
    }

    /// Data with these fields in each variant: inline, with the tag after the fields, unless that is too big.
    pub fn data(self, fields: &[Vec<&Layout>]) -> Layout {
        let variants: Vec<_> = fields.iter().map(|fields| VariantLayout::of(fields)).collect();
        let tag_size = tag_size(variants.len());
        let align = fields.iter().flatten().map(|field| field.align).fold(tag_size.max(1), u32::max);
        let tag_offset =
            variants.iter().map(|variant| variant.end).max().unwrap_or(0).next_multiple_of(tag_size.max(1));
        let size = (tag_offset + tag_size).next_multiple_of(align);
        if size > MAX_INLINE_BYTES {
            return self.boxed(variants);
        }
        let counted = fields.iter().flatten().any(|field| field.counted);
        Layout { size, align, counted, variants, tag_offset, tag_size, ..Layout::default() }
    }

    /// The bytes of a variant's cell, with its header.
    pub fn cell_size(self, variant: &VariantLayout) -> u32 {
        self.cell_header() + variant.end.next_multiple_of(self.bytes())
    }

    /// Where each capture lies in a closure's cell, in their own order, and the bytes of that cell.
    pub fn captures<'a>(self, captures: impl IntoIterator<Item = &'a Layout>) -> (Vec<u32>, u32) {
        let mut end = self.closure().captures;
        let place = |capture: &Layout| {
            let offset = end.next_multiple_of(capture.align);
            end = offset + capture.size;
            offset
        };
        (captures.into_iter().map(place).collect(), end.next_multiple_of(self.bytes()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `[Some U8 Str I128, None]`.
    #[test]
    fn a_union_follows_the_word() {
        for (word, offsets, tag_offset, size, cell) in
            [(Word::Bits64, [40, 0, 24], 41, 48, 56), (Word::Bits32, [28, 0, 12], 29, 32, 36)]
        {
            let layout = word.data(&[vec![&word.scalar(1), &word.list(), &word.scalar(16)], vec![]]);
            assert_eq!(layout.variants[0].offsets, offsets);
            assert_eq!((layout.tag_offset, layout.size, word.cell_size(&layout.variants[0])), (tag_offset, size, cell));
        }
    }

    #[test]
    fn eleven_strings_are_boxed_only_where_they_take_over_256_bytes() {
        let is_boxed = |word: Word| word.data(&[vec![&word.list(); 11]]).boxed;
        assert_eq!([Word::Bits64, Word::Bits32].map(is_boxed), [true, false]);
    }
}
