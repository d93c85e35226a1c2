//! What passes between a program and the host of someone's own platform.
//!
//! Such a host was compiled for the layouts that Roc 0.1 prescribes, which are not ours. A [`Shape`] is one of those.
//! It names no IR type: whoever converts a value walks its type and its shape side by side.
//!
//! A `Box` crosses as it is, so the host's layout is then the program's own: see [`Type::Foreign`](crate::Type::Foreign).

mod passing;
mod placing;
mod threads;

use crate::{IdVec, Name, ShapeId};
use std::collections::BTreeMap;

pub use passing::Register;
pub use placing::{Draft, Member, lay_out_for_host};

/// The bytes of a host's pointers, lengths and counts.
pub const HOST_WORD: u32 = 8;

/// The most that one value may take in a host's layout, which unlike ours keeps any record inline.
pub const MAX_HOST_BYTES: u32 = 64_000;

#[derive(Clone, Debug, Default, Hash)]
pub struct Boundary {
    pub shapes: IdVec<ShapeId, Shape>,
    /// What the roots and the hosted calls of these names are. Any other hosted call is one of the runtime.
    pub crossings: BTreeMap<Name, Crossing>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Crossing {
    /// A C function: the host's if it is called, and the program's if it is a root.
    Function(HostSignature),
    /// Constant data of the program's.
    Value(ShapeId),
    /// `Box.box` and `Box.unbox`, where the box has this shape.
    Box(ShapeId),
    Unbox(ShapeId),
    /// Calls the boxed function of this shape, which is the first argument.
    Call(ShapeId),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HostSignature {
    pub params: Vec<ShapeId>,
    pub result: ShapeId,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub size: u32,
    pub align: u32,
    /// It holds references.
    pub counted: bool,
    pub form: HostForm,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum HostForm {
    /// A number, a `Bool` or a vector, whose bytes are the same on both sides.
    Scalar(Register),
    Str,
    List(ShapeId),
    Data(DataForm),
    /// Where a recursive type holds itself: a block of the host's, which is no `Box` to the program.
    Link(ShapeId),
    /// A box whose contents the host may read or make.
    Box(ShapeId),
    /// A boxed function.
    Function(HostSignature),
    /// A box of a type that the host does not know, so the contents keep our layout.
    SealedBox,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DataForm {
    /// Each field's offset and shape, in the order of the IR type.
    pub variants: Vec<Vec<(u32, ShapeId)>>,
    /// The offset and size of each field that is only there to take up room.
    pub padding: Vec<(u32, u32)>,
    pub tag_offset: u32,
    /// 0 if there is no tag.
    pub tag_size: u32,
}

impl Boundary {
    /// Goes before a symbol of the platform's header until the program is linked, to keep it apart from the runtime's.
    pub const PREFIX: &str = "host.";

    /// Whether the other side may keep a block of the program's that it is given, or give one that it keeps. Such a call
    /// consumes its arguments, and its result may be shared. Any other call only makes copies.
    pub(crate) fn shares_blocks(&self, symbol: &str) -> bool {
        let mut pending = match self.crossings.get(symbol) {
            None => return false,
            Some(Crossing::Function(signature)) => signature.parts().collect(),
            Some(Crossing::Value(shape) | Crossing::Box(shape) | Crossing::Unbox(shape) | Crossing::Call(shape)) => {
                vec![*shape]
            }
        };
        let mut seen = rustc_hash::FxHashSet::default();
        while let Some(shape) = pending.pop() {
            match &self.shapes[shape].form {
                _ if !seen.insert(shape) => {}
                HostForm::SealedBox | HostForm::Function(_) => return true,
                HostForm::List(part) | HostForm::Link(part) | HostForm::Box(part) => pending.push(*part),
                HostForm::Data(data) => pending.extend(data.variants.iter().flatten().map(|&(_, field)| field)),
                HostForm::Scalar(_) | HostForm::Str => {}
            }
        }
        false
    }

    /// Where each argument of a boxed function lies in the struct that holds them, and that struct's size.
    pub fn argument_offsets(&self, signature: &HostSignature) -> (Vec<u32>, u32) {
        placing::in_order(signature.params.iter().map(|&param| (self.shapes[param].size, self.shapes[param].align)))
    }
}

impl HostSignature {
    fn parts(&self) -> impl Iterator<Item = ShapeId> {
        self.params.iter().copied().chain([self.result])
    }
}
