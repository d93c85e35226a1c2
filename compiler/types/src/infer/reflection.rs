//! The types of the hidden methods in [`Reflection`]: which codec a type has, and the tree of its parts.
//!
//! ```text
//! { id : U8, nick : Try(Str, [Missing]) }
//!     #codec     : () -> RecordCodec
//!     #to_parts  : ... -> Both(RecordField(U8, RequiredField), RecordField(Try(Str, [Missing]), MissableField))
//! ```
//!
//! The trees are balanced, so the depth of what is instantiated for a record grows only with the logarithm of its size.

use roc_can::builtin_types::v01::*;
use roc_can::{DeclRef, Item, Name, Reflection, scalar_suffix};
use roc_report::Span;

use super::Checker;
use super::methods::Refusal;
use crate::store::{Content, Entry, Label, Method, Row, Tail, Var};
use crate::{Presence, RowKind};

enum Structure {
    Row(Row),
    /// The backing of a nominal type, which is not a row.
    Wrapper(Var),
}

impl Checker<'_> {
    pub(super) fn reflect(&mut self, receiver: Var, method: Method, reflection: Reflection) -> Result<(), Refusal> {
        let (span, common) = (method.span, self.store.common);
        let (params, result) = match reflection {
            Reflection::Forward(prefix) => return self.forward(receiver, method, prefix),
            Reflection::IsRecursive => (None, common.bool),
            Reflection::Labels => (None, self.store.list(common.str)),
            Reflection::ToParts => (Some(receiver), self.parts(receiver, span)?),
            Reflection::FromParts => (Some(self.parts(receiver, span)?), receiver),
            Reflection::KeyCodec(public) => {
                let codec = self.key_codec(receiver, public, span)?;
                (None, self.nominal(codec, &[]))
            }
            Reflection::Codec => {
                let codec = match self.structure(receiver, span)? {
                    Structure::Row(Row { kind: RowKind::Record, .. }) => RECORD_CODEC,
                    Structure::Row(Row { kind: RowKind::Tuple, .. }) => TUPLE_CODEC,
                    Structure::Row(Row { kind: RowKind::Union, .. }) => UNION_CODEC,
                    Structure::Wrapper(_) => WRAPPER_CODEC,
                };
                (None, self.nominal(codec, &[]))
            }
        };
        let offered = self.store.function(params.as_slice(), result, common.pure);
        self.match_signature(offered, receiver, method)
    }

    /// Whether a codec can be derived: the type has all its entries for good, and is not the empty union.
    pub(super) fn has_fixed_structure(&mut self, ty: Var, span: Span) -> bool {
        self.structure(ty, span).is_ok()
    }

    /// Closes the type's row.
    fn structure(&mut self, ty: Var, span: Span) -> Result<Structure, Refusal> {
        let backing = match self.store.head(ty) {
            Content::Named { decl, args } => self.instantiate_template(decl, &self.store.vars(args), span),
            _ => ty,
        };
        let Content::Row(row) = self.store.head(backing) else { return Ok(Structure::Wrapper(backing)) };
        let row = self.store.flatten(row);
        self.store.close(&row);
        let is_empty_union = row.kind == RowKind::Union && row.entries.is_empty();
        if is_empty_union || matches!(self.store.tail(&row), Tail::Rigid(_)) {
            return Err(Refusal::Missing);
        }
        Ok(Structure::Row(row))
    }

    /// The union `[False, True]` is `Bool` to the specialiser, so it must have that type's codec.
    pub(super) fn has_the_tags_of_bool(&mut self, ty: Var) -> bool {
        let Some(union) = self.store.as_structural_row(ty, RowKind::Union) else { return false };
        let tags = union.entries.iter().map(|entry| (entry.label, entry.parts.len()));
        tags.eq(["False", "True"].map(|tag| (Label::Name(Name::new(tag)), 0)))
    }

    fn scalar_suffix(&mut self, ty: Var) -> Option<&'static str> {
        let ty = if self.has_the_tags_of_bool(ty) && self.store.unify(ty, self.store.common.bool).is_ok() {
            self.store.common.bool
        } else {
            ty
        };
        let Content::Named { decl, .. } = self.store.head(ty) else { return None };
        scalar_suffix(self.owner_of_items(ty, decl))
    }

    fn forward(&mut self, receiver: Var, method: Method, prefix: &str) -> Result<(), Refusal> {
        let name = Name::new(&format!("{prefix}_{}", self.scalar_suffix(receiver).ok_or(Refusal::Missing)?));
        let function = method.bound.signature.and_then(|signature| self.store.as_function(signature));
        let function = function.expect("the library's `where` gives a function");
        let params = self.store.vars(function.params);
        let signature = self.store.function(&params[1..], function.result, self.store.common.pure);
        self.store.demands.push((params[0], Method::called(name, signature, method.span)));
        Ok(())
    }

    fn key_codec(&mut self, key: Var, public: Name, span: Span) -> Result<DeclRef, Refusal> {
        if self.scalar_suffix(key).is_some() {
            return Ok(SCALAR_KEY);
        }
        if let Content::Named { decl, .. } = self.store.head(key)
            && !matches!(self.item(decl, public), Some(Item::Derived))
        {
            return Ok(OTHER_KEY);
        }
        Ok(match self.structure(key, span)? {
            Structure::Wrapper(_) => WRAPPER_KEY,
            Structure::Row(row) if row.kind == RowKind::Union && row.entries.iter().all(|it| it.parts.is_empty()) => {
                TAG_KEY
            }
            Structure::Row(_) => OTHER_KEY,
        })
    }

    fn parts(&mut self, ty: Var, span: Span) -> Result<Var, Refusal> {
        let row = match self.structure(ty, span)? {
            Structure::Wrapper(backing) => return Ok(backing),
            Structure::Row(row) => row,
        };
        let template =
            if let Content::Named { decl, .. } = self.store.head(ty) { Some(self.template(decl)) } else { None };
        let defaults = template.iter().flat_map(|template| &template.defaults);
        let defaulted: rustc_hash::FxHashSet<Label> = defaults.map(|&(name, _)| Label::Name(name)).collect();
        let mut leaf = |entry: &Entry| match row.kind {
            RowKind::Record => self.record_field(entry, defaulted.contains(&entry.label)),
            RowKind::Tuple => self.items(entry),
            RowKind::Union => {
                let payloads = self.items(entry);
                self.nominal(VARIANT, &[payloads])
            }
        };
        let leaves: Vec<Var> = row.entries.iter().map(&mut leaf).collect();
        Ok(self.tree(if row.kind == RowKind::Union { EITHER } else { BOTH }, &leaves))
    }

    fn items(&mut self, entry: &Entry) -> Var {
        let items: Vec<Var> =
            self.store.vars(entry.parts).iter().map(|&item| self.nominal(TUPLE_ITEM, &[item])).collect();
        self.tree(BOTH, &items)
    }

    fn tree(&mut self, node: DeclRef, leaves: &[Var]) -> Var {
        match leaves {
            [] => self.nominal(NO_PARTS, &[]),
            &[leaf] => leaf,
            _ => {
                let (left, right) = leaves.split_at(leaves.len() / 2);
                let halves = [self.tree(node, left), self.tree(node, right)];
                self.nominal(node, &halves)
            }
        }
    }

    fn record_field(&mut self, entry: &Entry, has_default: bool) -> Var {
        let (ty, presence) = (self.store.at(entry.parts, 0), self.store.at(entry.parts, 1));
        if self.store.is_flexible(presence) {
            self.store.link(presence, self.store.common.present);
        }
        let (stored, rule) = match self.store.head(presence) {
            // Not `Optional`, which wraps this: a record that held one would take it for an optional field of its own.
            Content::Presence(Presence::Optional) => (self.fallible(ty, "MissingField", &[]), OPTIONAL_FIELD),
            _ if has_default => (ty, DEFAULTED_FIELD),
            _ => (ty, self.rule_by_type(ty)),
        };
        let rule = self.nominal(rule, &[]);
        self.nominal(RECORD_FIELD, &[stored, rule])
    }

    /// A `Try` may be absent if `Missing` is among its errors, or if nothing has said what they are.
    fn rule_by_type(&mut self, field: Var) -> DeclRef {
        let Content::Named { decl: TRY, args } = self.store.head(field) else { return REQUIRED_FIELD };
        let (errors, label) = (self.store.at(args, 1), |tag| Label::Name(Name::new(tag)));
        if self.store.is_flexible(errors) {
            let missing = self.store.entry(label("Missing"), &[]);
            let only_missing = self.store.row(RowKind::Union, vec![missing], None);
            drop(self.store.unify(errors, only_missing));
        }
        let Some(errors) = self.store.as_structural_row(errors, RowKind::Union) else { return REQUIRED_FIELD };
        self.store.close(&errors);
        match ["Missing", "Null"].map(|tag| errors.get(label(tag)).is_some()) {
            [true, true] => NULLABLE_FIELD,
            [true, false] => MISSABLE_FIELD,
            [false, _] => REQUIRED_FIELD,
        }
    }
}
