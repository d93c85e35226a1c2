//! Number literals, at the type that specialisation gives them.

use roc_can::{NumberType, NumberValue};

const DEC_ONE: u128 = 10u128.pow(18);

/// The bits of a literal, with zeros above the width of its type. `None` if it does not fit.
pub(crate) fn number_bits(value: NumberValue, ty: NumberType) -> Option<u128> {
    match value {
        NumberValue::Whole { negative, magnitude, .. } => {
            ty.holds(negative, magnitude).then(|| whole_bits(negative, magnitude, ty))
        }
        NumberValue::Fraction { f32, f64, dec } => match ty {
            NumberType::F32 => Some(f32.to_bits().into()),
            NumberType::F64 => Some(f64.to_bits().into()),
            NumberType::Dec => dec.map(i128::cast_unsigned),
            _ => None,
        },
    }
}

fn whole_bits(negative: bool, magnitude: u128, ty: NumberType) -> u128 {
    let signed = |magnitude: u128| if negative { magnitude.wrapping_neg() } else { magnitude };
    match ty {
        NumberType::U8 | NumberType::I8 => (signed(magnitude) as u8).into(),
        NumberType::U16 | NumberType::I16 => (signed(magnitude) as u16).into(),
        NumberType::U32 | NumberType::I32 => (signed(magnitude) as u32).into(),
        NumberType::U64 | NumberType::I64 => (signed(magnitude) as u64).into(),
        NumberType::U128 | NumberType::I128 => signed(magnitude),
        NumberType::Dec => signed(magnitude * DEC_ONE),
        NumberType::F32 => (if negative { -(magnitude as f32) } else { magnitude as f32 }).to_bits().into(),
        NumberType::F64 => (if negative { -(magnitude as f64) } else { magnitude as f64 }).to_bits().into(),
    }
}
