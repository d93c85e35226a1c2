//! From specialised types to the IR's. An opaque type and its payload become one type, so wrapping costs nothing.

use super::{Head, Ty, Typing, with_stack};
use roc_can::NumberType;
use roc_ir::{Data, DataKind, Field, IntKind, Type, TypeId, Types, Variant};
use roc_registry::NumberKind;

/// By type.
pub(super) type Erasure = Vec<Progress>;

#[derive(Clone, Copy, Default)]
pub(super) enum Progress {
    #[default]
    Unseen,
    /// Data whose parts are being erased, with its id if one of them has led back to it. Every cycle passes through a
    /// union or a nominal record, so all other types are interned from their parts, as later passes would intern them.
    Entered(Option<TypeId>),
    Done(TypeId),
}

impl Typing<'_> {
    pub fn erase(&mut self, ty: Ty, ir: &mut Types) -> TypeId {
        let index = ty.0 as usize;
        if self.erased.len() <= index {
            self.erased.resize(self.table.len(), Progress::Unseen);
        }
        let may_recur = match self.table.head(ty) {
            Head::Record(_) => !self.rules.recursive_unions,
            other => matches!(other, Head::Union(_)),
        };
        match &mut self.erased[index] {
            Progress::Done(id) => return *id,
            Progress::Entered(id) => return *id.get_or_insert_with(|| ir.reserve()),
            unseen @ Progress::Unseen if may_recur => *unseen = Progress::Entered(None),
            Progress::Unseen => {}
        }
        let id = with_stack(|| match self.payload(ty) {
            Some(payload) => self.erase(payload, ir),
            None => {
                let erased = self.erase_parts(ty, ir);
                match self.erased[index] {
                    Progress::Entered(Some(id)) => {
                        ir.define(id, erased);
                        id
                    }
                    _ => ir.intern(erased),
                }
            }
        });
        self.erased[index] = Progress::Done(id);
        id
    }

    fn erase_parts(&mut self, ty: Ty, ir: &mut Types) -> Type {
        if *self.table.head(ty) == Head::Box
            && let Some(shape) = self.host_box(ty)
        {
            return Type::Foreign(shape);
        }
        let mut parts: Vec<TypeId> = self.table.parts(ty).clone().iter().map(|&part| self.erase(part, ir)).collect();
        let unnamed = |parts: &[TypeId]| parts.iter().map(|&ty| Field { name: None, ty }).collect();
        let single = |kind, fields| Type::Data(Data { kind, variants: vec![Variant { name: "".into(), fields }] });
        match self.table.head(ty) {
            Head::Number(number) => erase_number(*number),
            Head::Bool => Type::Bool,
            Head::Str => Type::Str,
            Head::List => Type::List(parts[0]),
            Head::Abstract(variable) => Type::Abstract(*variable),
            Head::Function => Type::Function { result: parts.pop().expect("a function has a result"), params: parts },
            Head::Box => single(DataKind::Box, unnamed(&parts)),
            Head::Tuple => single(DataKind::Tuple, unnamed(&parts)),
            Head::Record(names) => {
                let fields = names.iter().zip(parts).map(|(name, ty)| Field { name: Some(name.as_str().into()), ty });
                single(DataKind::Record, fields.collect())
            }
            Head::Union(tags) => {
                let variants = tags.iter().map(|tag| Variant {
                    name: tag.name.as_str().into(),
                    fields: unnamed(&parts[tag.start as usize..tag.end as usize]),
                });
                Type::Data(Data { kind: DataKind::Union, variants: variants.collect() })
            }
            Head::Opaque(_) => unreachable!("an opaque type is erased as its payload"),
        }
    }
}

fn erase_number(number: NumberType) -> Type {
    match (number.kind(), number.bits()) {
        (NumberKind::Float, 32) => Type::F32,
        (NumberKind::Float, _) => Type::F64,
        (NumberKind::Decimal, _) => Type::Dec,
        (kind, bits) => Type::Int(IntKind { bits, signed: kind == NumberKind::Signed }),
    }
}
