//! Constants, to and from text.

use super::commas;
use super::cursor::{Cursor, Read, position_text, quoted, spelled};
use super::print::Printer;
use super::read::Reader;
use crate::{ConstId, Constant, FuncId, Name, Position, Type, TypeId, Types};

/// A constant as it is written. What it means depends on its type, which may be known only at the end of the line.
pub(super) struct Literal<'a> {
    written_type: Option<TypeId>,
    value: Value<'a>,
}

impl Literal<'_> {
    pub fn site(position: Position) -> Self {
        Self { written_type: None, value: Value::Site(position) }
    }
}

enum Value<'a> {
    Scalar(&'a str),
    Str(Name),
    Bytes(Vec<u8>),
    List(Vec<Literal<'a>>),
    Data(Name, Vec<Literal<'a>>),
    Closure(FuncId, Vec<Literal<'a>>),
    Site(Position),
}

impl Printer<'_> {
    pub fn constant(&mut self, id: ConstId, guess: Option<TypeId>) -> String {
        let program = self.program;
        let ty = program.constants.type_of(id);
        let mut parts = |parts: &[ConstId], types: Vec<TypeId>| {
            commas(parts.iter().enumerate(), |(index, &part)| self.constant(part, types.get(index).copied()))
        };
        let (text, own_type) = match &program.constants[id] {
            &Constant::Scalar(bits) => {
                let text = scalar_text(&program.types[ty], bits);
                let own_type = own_scalar_type(&text);
                (text, own_type)
            }
            Constant::Str(text) => (quoted(text), OwnType::Always(Types::STR)),
            Constant::Site(position) => (position_text(*position), OwnType::Always(Types::SITE)),
            Constant::Bytes(bytes) => (format!("bytes[{}]", commas(bytes.iter(), u8::to_string)), OwnType::None),
            Constant::List(elements) => {
                let types = program.types.element(ty).map_or(Vec::new(), |element| vec![element; elements.len()]);
                (format!("[{}]", parts(elements, types)), OwnType::None)
            }
            Constant::Data { variant, fields } => {
                let fields = parts(fields, program.field_types(ty, *variant));
                (format!("{}({fields})", self.variant(ty, *variant)), OwnType::None)
            }
            Constant::Closure { function, captures } => {
                let captures = parts(captures, program.param_types(*function));
                (format!("closure {}({captures})", spelled(&self.functions[function])), OwnType::None)
            }
        };
        if own_type.given(guess) == Some(ty) { text } else { format!("<{}>{text}", self.ty(ty)) }
    }
}

/// What the look of a constant says of its type.
enum OwnType {
    Always(TypeId),
    UnlessGuessed(TypeId),
    None,
}

impl OwnType {
    fn given(self, guess: Option<TypeId>) -> Option<TypeId> {
        match self {
            OwnType::Always(ty) => Some(ty),
            OwnType::UnlessGuessed(ty) => guess.or(Some(ty)),
            OwnType::None => guess,
        }
    }
}

fn own_scalar_type(text: &str) -> OwnType {
    if text.parse::<bool>().is_ok() { OwnType::Always(Types::BOOL) } else { OwnType::UnlessGuessed(Types::U64) }
}

pub(super) fn scalar_text(ty: &Type, bits: u128) -> String {
    let (single, double) = (f32::from_bits(bits as u32), f64::from_bits(bits as u64));
    match *ty {
        Type::Bool => (bits == 1).to_string(),
        Type::F32 if !single.is_nan() => format!("{single:?}"),
        Type::F64 if !double.is_nan() => format!("{double:?}"),
        Type::F32 | Type::F64 => format!("{bits:#x}"),
        Type::Dec => format!("{}e-18", bits as i128),
        Type::Int(kind) if kind.signed => ((bits as i128) << (128 - kind.bits) >> (128 - kind.bits)).to_string(),
        _ => bits.to_string(),
    }
}

/// The reverse of [`scalar_text`].
pub(super) fn scalar_bits(ty: &Type, text: &str) -> Option<u128> {
    match (ty, text.strip_prefix("0x")) {
        (Type::Bool, _) => text.parse::<bool>().ok().map(u128::from),
        (Type::F32 | Type::F64, Some(digits)) => u128::from_str_radix(digits, 16).ok(),
        (Type::F32, None) => text.parse::<f32>().ok().map(|number| number.to_bits().into()),
        (Type::F64, None) => text.parse::<f64>().ok().map(|number| number.to_bits().into()),
        (Type::Dec, _) => text.strip_suffix("e-18")?.parse::<i128>().ok().map(i128::cast_unsigned),
        (Type::Int(kind), _) => {
            let wide = if kind.signed { text.parse::<i128>().ok()?.cast_unsigned() } else { text.parse().ok()? };
            Some(wide & (u128::MAX >> (128 - kind.bits))).filter(|&bits| scalar_text(ty, bits) == text)
        }
        _ => None,
    }
}

impl<'a> Reader<'a> {
    pub fn literal(&mut self, line: &mut Cursor<'a>) -> Read<Literal<'a>> {
        let mut written_type = None;
        if line.eat("<") {
            written_type = Some(self.ty(line)?);
            line.expect(">")?;
        }
        let value = if let Some(position) = line.position()? {
            Value::Site(position)
        } else if line.sees("\"") {
            Value::Str(line.name()?)
        } else if line.sees("[") {
            Value::List(line.list("[]", |line| self.literal(line))?)
        } else if line.keyword("bytes") {
            Value::Bytes(line.list("[]", |line| line.number()?.try_into().or_else(|_| line.fail("that is no byte")))?)
        } else if line.keyword("closure") {
            Value::Closure(self.function(line)?, line.list("()", |line| self.literal(line))?)
        } else {
            match if line.sees("(") { "" } else { line.word()? } {
                tag if line.sees("(") => Value::Data(tag.into(), line.list("()", |line| self.literal(line))?),
                scalar => Value::Scalar(scalar),
            }
        };
        Ok(Literal { written_type, value })
    }

    pub fn constant(&mut self, literal: &Literal, guess: Option<TypeId>, line: &Cursor) -> Read<ConstId> {
        let own_type = match literal.value {
            Value::Scalar(text) => own_scalar_type(text),
            Value::Str(_) => OwnType::Always(Types::STR),
            Value::Site(_) => OwnType::Always(Types::SITE),
            Value::Bytes(_) | Value::List(_) | Value::Data(..) | Value::Closure(..) => OwnType::None,
        };
        let Some(ty) = literal.written_type.or(own_type.given(guess)) else {
            return line.fail("a constant needs its type before it, as in `<List U8>[]`");
        };
        let constant = match &literal.value {
            Value::Scalar(text) => {
                let kind = self.program.types.show(ty);
                Constant::Scalar(line.known(scalar_bits(&self.program.types[ty], text), &kind, text)?)
            }
            Value::Str(text) => Constant::Str(text.clone()),
            Value::Site(position) => Constant::Site(*position),
            Value::Bytes(bytes) => Constant::Bytes(bytes[..].into()),
            Value::List(elements) => {
                let Some(element) = self.program.types.element(ty) else { return line.fail("no list belongs here") };
                Constant::List(self.parts(elements, &vec![element; elements.len()], line)?)
            }
            Value::Data(tag, fields) => {
                let variant = self.variant(ty, tag, line)?;
                let types = self.program.field_types(ty, variant);
                if types.len() != fields.len() {
                    return line.fail(format!("`{tag}(…)` has {} fields", types.len()));
                }
                Constant::Data { variant, fields: self.parts(fields, &types, line)? }
            }
            &Value::Closure(function, ref captures) => Constant::Closure {
                function,
                captures: self.parts(captures, &self.program.param_types(function), line)?,
            },
        };
        Ok(self.program.constants.intern(ty, constant))
    }

    fn parts(&mut self, parts: &[Literal], types: &[TypeId], line: &Cursor) -> Read<Vec<ConstId>> {
        parts.iter().enumerate().map(|(index, part)| self.constant(part, types.get(index).copied(), line)).collect()
    }
}
