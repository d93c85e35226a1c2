//! Derived `to_inspector` and `to_encoder`. Both describe data to a format, by members with the same types.

use super::{Derivation, Helper};
use crate::emit::{Emitter, Value};
use crate::types::{Head, Ty};
use roc_can::builtin_types::{ENCODER_FORMATTING, INSPECT_FORMATTER};
use roc_registry::Symbol;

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

pub(super) fn inspector_derivation(head: &Head) -> Derivation {
    match head {
        Head::Number(number) => Derivation::Number(INSPECT_FORMATTER, *number),
        Head::Bool => Derivation::Row(Symbol::INSPECT_BOOL),
        Head::Str => Derivation::Row(Symbol::INSPECT_STR),
        Head::Function => Derivation::Row(Symbol::INSPECT_FUNCTION),
        _ => Derivation::Helper(Helper::ToInspector),
    }
}

pub(super) fn encoder_derivation(head: &Head) -> Option<Derivation> {
    match head {
        Head::Number(number) => Some(Derivation::Number(ENCODER_FORMATTING, *number)),
        Head::Bool => Some(Derivation::Row(Symbol::ENCODE_BOOL)),
        Head::Str => Some(Derivation::Row(Symbol::ENCODE_STRING)),
        Head::List | Head::Record(_) | Head::Tuple | Head::Union(_) => Some(Derivation::Helper(Helper::ToEncoder)),
        Head::Box | Head::Opaque(_) | Head::Function | Head::Abstract(_) => None,
    }
}

impl Emitter<'_, '_> {
    pub(super) fn derive_inspector(&mut self, value: Value, inspector: Ty) {
        let described = match self.head(value) {
            Head::List => {
                let describe = self.element_describer(&INSPECTING, value, inspector);
                let walker = self.list_walker(value, describe, inspector);
                self.call_builtin(Symbol::INSPECT_LIST, &[value, walker, describe], inspector)
            }
            Head::Box | Head::Opaque(_) => match self.inspected_payload(value) {
                Some((name, payload)) => self.describe_tag(&INSPECTING, &name, vec![payload], inspector),
                None => self.call_builtin(Symbol::INSPECT_OPAQUE, &[value], inspector),
            },
            _ => return self.describe_data(&INSPECTING, value, inspector),
        };
        self.ret(described);
    }

    pub(super) fn derive_encoder(&mut self, value: Value, encoder: Ty) {
        if self.head(value) != Head::List {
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
            let described = match emit.head(data) {
                Head::Union(_) => emit.describe_tag(members, emit.tag_name(data.ty, variant), parts, description),
                Head::Record(names) => {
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
