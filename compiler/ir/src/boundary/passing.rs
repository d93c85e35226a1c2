//! Which registers hold a value in a C call, by the System V convention for x86-64.

use super::{Boundary, HOST_WORD, HostForm};
use crate::ShapeId;

/// Where fields of both kinds share a word, the later of these holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Register {
    /// All sixteen bytes of a register for floats.
    Vector,
    Float,
    Integer,
}

/// Anything larger goes through memory.
const MOST_IN_REGISTERS: u32 = 2 * HOST_WORD;

impl Boundary {
    /// The register for each word of a value, or for all of a vector. `None` if it goes through memory.
    pub fn registers(&self, shape: ShapeId) -> Option<Vec<Register>> {
        let size = Some(self.shapes[shape].size).filter(|&size| size <= MOST_IN_REGISTERS)?;
        let mut words = vec![Register::Vector; size.div_ceil(HOST_WORD) as usize];
        self.classify(shape, 0, &mut words);
        // A vector fills the whole value, so nothing has overruled it.
        words.dedup_by(|one, other| (*one, *other) == (Register::Vector, Register::Vector));
        Some(words)
    }

    fn classify(&self, id: ShapeId, start: u32, words: &mut [Register]) {
        let mut mark = |offset: u32, size: u32, register: Register| {
            for byte in start + offset..start + offset + size {
                let word = &mut words[(byte / HOST_WORD) as usize];
                *word = register.max(*word);
            }
        };
        let shape = &self.shapes[id];
        match &shape.form {
            HostForm::Scalar(register) => mark(0, shape.size, *register),
            HostForm::Data(data) => {
                let bytes = data.padding.iter().copied().chain([(data.tag_offset, data.tag_size)]);
                bytes.for_each(|(offset, size)| mark(offset, size, Register::Integer));
                let fields = data.variants.iter().flatten();
                fields.for_each(|&(offset, field)| self.classify(field, start + offset, words));
            }
            _ => mark(0, shape.size, Register::Integer),
        }
    }
}
