//! Derived `to_inspector` and `to_encoder`. Both describe data to a format, by members with the same types.

use super::{Derivation, Helper, number_member};
use crate::emit::{Emitter, Value};
use crate::types::{Shape, Ty};
use roc_registry::{Module, Symbol};

struct Members {
    /// Describes a part.
    describe: Symbol,
    record: Symbol,
    tuple: Symbol,
    tag: Symbol,
}

const INSPECTING: Members = Members {
    describe: Symbol::INSPECT_TO_INSPECTOR,
    record: Symbol::INSPECT_RECORD,
    tuple: Symbol::INSPECT_TUPLE,
    tag: Symbol::INSPECT_TAG,
};

const ENCODING: Members = Members {
    describe: Symbol::ENCODE_TO_ENCODER,
    record: Symbol::ENCODE_RECORD,
    tuple: Symbol::ENCODE_TUPLE,
    tag: Symbol::ENCODE_TAG,
};

pub(super) fn inspector_derivation(shape: &Shape) -> Derivation {
    match shape {
        Shape::Number(number) => number_member(Module::Inspect, *number),
        Shape::Bool => Derivation::Row(Symbol::INSPECT_BOOL),
        Shape::Str => Derivation::Row(Symbol::INSPECT_STR),
        Shape::Function => Derivation::Row(Symbol::INSPECT_FUNCTION),
        _ => Derivation::Helper(Helper::ToInspector),
    }
}

pub(super) fn encoder_derivation(shape: &Shape) -> Option<Derivation> {
    match shape {
        Shape::Number(number) => Some(number_member(Module::Encode, *number)),
        Shape::Bool => Some(Derivation::Row(Symbol::ENCODE_BOOL)),
        Shape::Str => Some(Derivation::Row(Symbol::ENCODE_STRING)),
        Shape::List | Shape::Record(_) | Shape::Tuple | Shape::Union(_) => Some(Derivation::Helper(Helper::ToEncoder)),
        Shape::Box | Shape::Opaque(_) | Shape::Function | Shape::Abstract(_) => None,
    }
}

impl Emitter<'_, '_> {
    pub(super) fn derive_inspector(&mut self, value: Value, inspector: Ty) {
        let described = match self.shape(value) {
            Shape::List => {
                let describe = self.element_describer(&INSPECTING, value, inspector);
                let walker = self.list_walker(value, describe, inspector);
                self.call_builtin(Symbol::INSPECT_LIST, &[value, walker, describe], inspector)
            }
            Shape::Box | Shape::Opaque(_) => match self.inspected_payload(value) {
                Some((name, payload)) => self.describe_tag(&INSPECTING, &name, vec![payload], inspector),
                None => self.call_builtin(Symbol::INSPECT_OPAQUE, &[value], inspector),
            },
            _ => return self.describe_data(&INSPECTING, value, inspector),
        };
        self.ret(described);
    }

    pub(super) fn derive_encoder(&mut self, value: Value, encoder: Ty) {
        if self.shape(value) != Shape::List {
            return self.describe_data(&ENCODING, value, encoder);
        }
        let describe = self.element_describer(&ENCODING, value, encoder);
        self.return_with(|emit| emit.call_builtin(Symbol::ENCODE_LIST, &[value, describe], encoder));
    }

    fn element_describer(&mut self, members: &Members, list: Value, description: Ty) -> Value {
        let table = &mut self.cx.typing.table;
        let ty = table.function(&[table.parts(list.ty)[0]], description);
        self.builtin_value(members.describe, ty)
    }

    /// `List.walk`, with the state that the formatter wants.
    fn list_walker(&mut self, list: Value, describe: Value, inspector: Ty) -> Value {
        let table = &mut self.cx.typing.table;
        let step = table.function(&[Ty::UNIT, table.parts(list.ty)[0]], Ty::UNIT);
        let walker = table.function(&[list.ty, Ty::UNIT, step], Ty::UNIT);
        let by_default = table.function(&[list.ty, walker, describe.ty], inspector);
        let member = self.cx.with_walker_state(Symbol::INSPECT_LIST, by_default);
        self.builtin_value(Symbol::LIST_WALK, self.cx.typing.table.parts(member)[1])
    }

    fn describe_data(&mut self, members: &Members, data: Value, description: Ty) {
        self.for_each_variant(data, |emit, variant| {
            let parts = emit.project_all(data, variant);
            let described = match emit.shape(data) {
                Shape::Union(_) => emit.describe_tag(members, emit.tag_name(data.ty, variant), parts, description),
                Shape::Record(names) => {
                    let entry = emit.cx.typing.table.record(&[("key".into(), Ty::STR), ("value".into(), description)]);
                    let mut entries = emit.describe_each(members, parts, description);
                    for (value, name) in entries.iter_mut().zip(names.iter()) {
                        let key = emit.str(name);
                        *value = emit.construct(entry, 0, &[key, *value]);
                    }
                    let entries = emit.list(entry, &entries);
                    emit.call_builtin(members.record, &[entries], description)
                }
                _ => {
                    let elements = emit.describe_each(members, parts, description);
                    let elements = emit.list(description, &elements);
                    emit.call_builtin(members.tuple, &[elements], description)
                }
            };
            emit.ret(described);
        });
    }

    fn describe_tag(&mut self, members: &Members, name: &str, payload: Vec<Value>, description: Ty) -> Value {
        let payload = self.describe_each(members, payload, description);
        let args = [self.str(name), self.list(description, &payload)];
        self.call_builtin(members.tag, &args, description)
    }

    fn describe_each(&mut self, members: &Members, parts: Vec<Value>, description: Ty) -> Vec<Value> {
        parts.into_iter().map(|part| self.call_builtin(members.describe, &[part], description)).collect()
    }
}
