//! The number types that the table lists, the vectors that are made of them, and their families.

use crate::cursor::{Cursor, Result};

const VECTOR_BITS: u8 = 128;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Kind {
    Unsigned,
    Signed,
    Float,
    Decimal,
}

pub struct Number {
    pub name: String,
    pub kind: Kind,
    pub bits: u8,
}

#[derive(Default)]
pub struct Numbers {
    pub all: Vec<Number>,
}

impl Number {
    fn vector(&self) -> Option<String> {
        let has_one = matches!(self.kind, Kind::Unsigned | Kind::Signed) && self.bits < VECTOR_BITS;
        has_one.then(|| format!("{}x{}", self.name, VECTOR_BITS / self.bits))
    }

    /// How many bits the largest whole part has.
    fn whole_bits(&self) -> u32 {
        match (self.kind, u32::from(self.bits)) {
            (Kind::Unsigned, bits) => bits,
            (Kind::Signed, bits) => bits - 1,
            (Kind::Decimal, bits) => bits - 1 - 10u64.pow(18).ilog2(),
            (Kind::Float, 32) => f32::MAX_EXP.unsigned_abs(),
            (Kind::Float, _) => f64::MAX_EXP.unsigned_abs(),
        }
    }

    /// Whether its range takes in the whole part of every value of `other`.
    pub fn holds(&self, other: &Number) -> bool {
        (self.kind != Kind::Unsigned || other.kind == Kind::Unsigned) && self.whole_bits() >= other.whole_bits()
    }
}

impl Numbers {
    /// Reads `U8: unsigned 8`.
    pub fn add(&mut self, line: &mut Cursor) -> Result<()> {
        let name = line.word("a number type")?;
        line.punct(":")?;
        let kinds = [
            ("unsigned", Kind::Unsigned),
            ("signed", Kind::Signed),
            ("float", Kind::Float),
            ("decimal", Kind::Decimal),
        ];
        self.all.push(Number { name, kind: line.one_of(&kinds)?, bits: line.number("its width in bits")? });
        Ok(())
    }

    pub fn find(&self, name: &str) -> Option<&Number> {
        self.all.iter().find(|number| number.name == name)
    }

    pub fn lane_of(&self, vector: &str) -> Option<&Number> {
        self.find(vector.split_once('x')?.0).filter(|lane| lane.vector().is_some_and(|name| name == vector))
    }

    /// The unsigned type of the same width.
    pub fn unsigned_like(&self, number: &Number) -> Option<&Number> {
        self.all.iter().find(|other| other.kind == Kind::Unsigned && other.bits == number.bits)
    }

    /// The size and the alignment, in bytes, of `Bool` or of a number type.
    pub fn size_of_scalar(&self, name: &str) -> u8 {
        self.find(name).map_or(1, |number| number.bits / 8)
    }

    /// The types of a family, or `None` if there is no such family. `Num` is the classic name of `AllNum`.
    pub fn family(&self, name: &str) -> Option<Vec<String>> {
        use Kind::{Decimal, Float, Signed, Unsigned};
        let kinds: &[Kind] = match name {
            "AllNum" | "Num" => &[Unsigned, Signed, Float, Decimal],
            "Int" => &[Unsigned, Signed],
            "Unsigned" => &[Unsigned],
            "Signed" => &[Signed],
            "Frac" => &[Float, Decimal],
            "Float" => &[Float],
            "Simd" => return Some(self.all.iter().filter_map(Number::vector).collect()),
            _ => return None,
        };
        Some(self.all.iter().filter(|number| kinds.contains(&number.kind)).map(|number| number.name.clone()).collect())
    }
}
