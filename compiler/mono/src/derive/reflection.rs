//! The hidden methods in [`Reflection`], and the derived `map`.
//!
//! The checker has chosen the tree of a type's parts. The conversions follow that tree's type, whose leaves are in the
//! order of the type's own fields or tags.

use super::Helper;
use crate::emit::{Emitter, Value};
use crate::resolve::Resolved;
use crate::types::{Head, Ty};
use crate::worklist::Specializer;
use roc_can::builtin_types::v01::{BOTH, EITHER, NO_PARTS, RECORD_FIELD};
use roc_can::{DeclRef, Name, Reflection, scalar_suffix};

// The variants of `RecordField`. Those of `Either` are in the order of its arguments.
const ABSENT: u32 = 0;
const PRESENT: u32 = 1;

impl Specializer<'_> {
    pub fn reflect(&mut self, receiver: Ty, reflection: Reflection, wanted: Ty) -> Resolved {
        let helper = match reflection {
            Reflection::Codec | Reflection::KeyCodec(_) => {
                unreachable!("the library uses only the type of this method")
            }
            Reflection::IsRecursive => Helper::IsRecursive(receiver),
            Reflection::Labels => Helper::Labels(receiver),
            Reflection::ToParts => Helper::ToParts,
            Reflection::FromParts => Helper::FromParts,
            Reflection::Forward(prefix) => {
                let suffix = self.typing.table.head(receiver).declaration().and_then(scalar_suffix);
                Helper::Forward(Name::new(&format!("{prefix}_{}", suffix.expect("only scalars forward"))))
            }
        };
        self.derived(helper, wanted)
    }
}

impl Emitter<'_, '_> {
    pub(super) fn derive_is_recursive(&mut self, ty: Ty) -> Value {
        let declared = |decl: DeclRef| self.cx.checked.module(decl.module).module.decls[decl.decl].recursive;
        let is_recursive = self.cx.typing.table.head(ty).declaration().is_some_and(declared);
        self.bool(is_recursive)
    }

    pub(super) fn derive_labels(&mut self, ty: Ty) -> Value {
        let data = self.cx.typing.unwrapped(ty);
        let table = &self.cx.typing.table;
        let names: Vec<Name> =
            table.field_names(data).iter().copied().chain(table.tags(data).iter().map(|tag| tag.name)).collect();
        let labels: Vec<Value> = names.iter().map(|name| self.str(name)).collect();
        self.list(Ty::STR, &labels)
    }

    fn is(&self, ty: Ty, decl: DeclRef) -> bool {
        *self.cx.typing.table.head(ty) == Head::Opaque(decl)
    }

    /// Whether the type's one part is its backing.
    fn is_wrapper(&mut self, ty: Ty, parts: Ty) -> bool {
        self.cx.typing.payload(ty) == Some(parts)
    }

    pub(super) fn derive_to_parts(&mut self, whole: Value, parts: Ty) {
        if self.is_wrapper(whole.ty, parts) {
            return self.ret(Value { ty: parts, ..whole });
        }
        let mut paths = Vec::new();
        self.find_variants(parts, &mut Vec::new(), &mut paths);
        let data = self.cx.typing.unwrapped(whole.ty);
        let is_union = !self.cx.typing.table.tags(data).is_empty();
        self.for_each_variant(whole, |emit, variant| {
            let (leaf, path) = &paths[variant as usize];
            let fields = emit.project_all(whole, variant);
            let tree = if is_union { emit.field_types(*leaf, 0)[0] } else { *leaf };
            let mut value = emit.build_tree(tree, &mut fields.into_iter());
            for &(ty, side) in is_union.then_some(&(*leaf, 0)).into_iter().chain(path.iter().rev()) {
                value = emit.construct(ty, side, &[value]);
            }
            emit.ret(value);
        });
    }

    /// Each leaf below the `Either`s, with the way to it.
    fn find_variants(&self, tree: Ty, path: &mut Vec<(Ty, u32)>, found: &mut Vec<(Ty, Vec<(Ty, u32)>)>) {
        if !self.is(tree, EITHER) {
            return found.push((tree, path.clone()));
        }
        for (side, &half) in (0..).zip(self.cx.typing.table.parts(tree).iter()) {
            path.push((tree, side));
            self.find_variants(half, path, found);
            path.pop();
        }
    }

    fn build_tree(&mut self, tree: Ty, leaves: &mut impl Iterator<Item = Value>) -> Value {
        let fields: Vec<Value> = if self.is(tree, BOTH) {
            self.field_types(tree, 0).to_vec().into_iter().map(|half| self.build_tree(half, leaves)).collect()
        } else {
            leaves.take(usize::from(!self.is(tree, NO_PARTS))).collect()
        };
        self.construct(tree, if self.is(tree, RECORD_FIELD) { PRESENT } else { 0 }, &fields)
    }

    pub(super) fn derive_from_parts(&mut self, parts: Value, whole: Ty) {
        let data = self.cx.typing.unwrapped(whole);
        if self.is_wrapper(whole, parts.ty) {
            self.ret(Value { ty: whole, ..parts });
        } else if self.cx.typing.table.tags(data).is_empty() {
            self.return_assembled(parts, whole, 0);
        } else {
            self.return_variant(parts, whole, &mut 0);
        }
    }

    /// `variant` counts the leaves.
    fn return_variant(&mut self, tree: Value, whole: Ty, variant: &mut u32) {
        if self.is(tree.ty, EITHER) {
            return self.for_each_variant(tree, |emit, side| {
                let half = emit.project(tree, side, 0);
                emit.return_variant(half, whole, variant);
            });
        }
        let payloads = self.project(tree, 0, 0);
        self.return_assembled(payloads, whole, *variant);
        *variant += 1;
    }

    fn return_assembled(&mut self, tree: Value, whole: Ty, variant: u32) {
        let mut fields = Vec::new();
        self.take_leaves(tree, whole, &mut fields);
        self.return_with(|emit| emit.construct(whole, variant, &fields));
    }

    fn take_leaves(&mut self, tree: Value, whole: Ty, fields: &mut Vec<Value>) {
        if self.is(tree.ty, RECORD_FIELD) {
            let field = self.field_or_default(tree, whole, fields.len());
            fields.push(field);
        } else if self.is(tree.ty, BOTH) {
            self.project_all(tree, 0).into_iter().for_each(|half| self.take_leaves(half, whole, fields));
        } else {
            fields.extend(self.project_all(tree, 0));
        }
    }

    fn field_or_default(&mut self, field: Value, record: Ty, index: usize) -> Value {
        let mut arrivals = Vec::new();
        self.for_each_variant(field, |emit, variant| {
            let value =
                if variant == ABSENT { emit.default_of(record, index) } else { Some(emit.project(field, PRESENT, 0)) };
            match value {
                Some(value) => arrivals.push(emit.arrival(vec![value])),
                None => {
                    let message = emit.str("A record was parsed without one of its fields");
                    emit.crash(message.operand);
                }
            }
        });
        self.join(arrivals).expect("the field may be present")[0]
    }

    /// The default of a nominal record's field, if it has one.
    pub fn default_of(&mut self, record: Ty, index: usize) -> Option<Value> {
        let (decl, _, defaults) = self.cx.typing.nominal(record)?;
        let data = self.cx.typing.unwrapped(record);
        let name = self.cx.typing.table.field_names(data)[index];
        let &(_, def) = defaults.iter().find(|&&(defaulted, _)| defaulted == name)?;
        let field = self.field_types(record, 0)[index];
        let ty = self.cx.typing.table.function(&[], field);
        let default = self.cx.resolve(roc_can::Global { module: decl.module, def }, ty);
        Some(self.call(default, &[], &[], field))
    }

    /// The payload to transform is the one whose type goes from the function's parameter to its result. Several can
    /// only if they have no size, and then the last is taken.
    pub(super) fn derive_map(&mut self, union: Value, transform: Value, result: Ty) {
        let (params, transformed) = self.cx.typing.table.signature(transform.ty);
        let [source, target] = [union.ty, result].map(|ty| self.cx.typing.unwrapped(ty));
        let table = &self.cx.typing.table;
        let mut pairs = table.parts(source).iter().zip(table.parts(target).iter());
        let chosen = pairs.rposition(|(&from, &to)| (from, to) == (params[0], transformed));
        let mut position = 0;
        self.for_each_variant(union, |emit, variant| {
            let mut payloads = emit.project_all(union, variant);
            for payload in &mut payloads {
                if chosen == Some(position) {
                    *payload = emit.call_closure(transform, &[*payload]);
                }
                position += 1;
            }
            emit.return_with(|emit| emit.construct(result, variant, &payloads));
        });
    }
}
