//! The functions that only a program for someone's own host has.

use super::Unit;
use crate::body::Body;
use crate::code::Kind::Pointer;
use crate::convention::{Convention, Signature};
use roc_ir::{ShapeId, TypeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HostRoutine {
    /// Copies a value into the host's layout.
    Write(TypeId, ShapeId),
    Read(TypeId, ShapeId),
    /// Releases a value that is in the host's layout.
    Drop(Option<TypeId>, ShapeId),
    /// Frees a dead box of this shape.
    Free(ShapeId),
    /// The three functions in a box of a closure of this type. They leave out the parameters that they do not read.
    Call(TypeId, ShapeId),
    OnDrop(TypeId),
    OnCopy(TypeId),
}

impl HostRoutine {
    pub(super) fn signature(self, unit: &Unit<'_>) -> Signature {
        let (params, results) = match self {
            Self::Write(ty, _) => ([&[Pointer], &unit.flat.kinds([ty])[..]].concat(), Vec::new()),
            Self::Read(ty, _) => (vec![Pointer], unit.flat.kinds([ty])),
            Self::Drop(..) | Self::Free(_) | Self::OnDrop(_) | Self::OnCopy(_) => (vec![Pointer], Vec::new()),
            Self::Call(..) => (vec![Pointer; 5], Vec::new()),
        };
        Signature::new(Convention::C, &params, &results)
    }

    pub(super) fn define(self, body: &Body<'_>) {
        match self {
            Self::Write(ty, shape) => body.define_write_host(ty, shape),
            Self::Read(ty, shape) => body.define_read_host(ty, shape),
            Self::Drop(ty, shape) => body.define_drop_host(ty, shape),
            Self::Free(shape) => body.define_free_host_box(shape),
            Self::Call(ty, shape) => body.define_boxed_call(ty, shape),
            Self::OnDrop(ty) => body.define_count_captures(ty, Body::release),
            Self::OnCopy(ty) => body.define_count_captures(ty, Body::retain),
        }
    }
}
