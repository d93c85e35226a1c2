//! Records and tuples: building, updating and reading them.

use roc_can::{Expr, ExprId, Field, Name};
use roc_report::Span;

use super::{Checker, Context, Expected};
use crate::store::{Content, Entry, Label, Row, Var, Vars};
use crate::{Kind, Presence, RowKind, explain};

impl Checker<'_> {
    /// Checks one element of a tuple or field of a record, against the expected type's if that has it.
    fn member(&mut self, id: ExprId, label: Label, expected: Option<&(Expected, Row)>) -> Var {
        let hint = expected.and_then(|(expected, row)| Some(expected.part(self.store.at(row.get(label)?, 0))));
        let ty = self.expr(id, hint);
        hint.map_or(ty, |hint| hint.ty)
    }

    fn expected_row(&mut self, expected: Option<Expected>, kind: RowKind) -> Option<(Expected, Row)> {
        expected.and_then(|expected| Some((expected, self.store.as_row(expected.ty, kind)?)))
    }

    pub(super) fn tuple(&mut self, elements: &[ExprId], expected: Option<Expected>) -> Var {
        let hint = self.expected_row(expected, RowKind::Tuple);
        let types = (0..).zip(elements).map(|(index, &it)| self.member(it, Label::Index(index), hint.as_ref()));
        let types: Vars = types.collect();
        let entries = self.store.tuple_entries(&types);
        self.store.row(RowKind::Tuple, entries, None)
    }

    pub(super) fn record(&mut self, fields: &[Field], expected: Option<Expected>) -> Var {
        let hint = self.expected_row(expected, RowKind::Record);
        let entries = fields.iter().map(|field| {
            let label = Label::Name(field.name);
            let parts = [self.member(field.value, label, hint.as_ref()), self.presence_of(field)];
            self.store.entry(label, &parts)
        });
        let mut entries: Vec<Entry> = entries.collect();
        if let Some((expected, row)) = hint.filter(|(_, row)| row.entries.len() > fields.len()) {
            entries.sort_by_key(|entry| entry.label);
            let omitted = self.omitted_fields(&entries, expected.ty, &row);
            entries.extend(omitted);
        }
        self.store.row(RowKind::Record, entries, None)
    }

    /// How a field that is given is stored, as far as the field itself says.
    fn presence_of(&mut self, field: &Field) -> Var {
        match self.world.module.exprs[field.value].kind {
            Expr::Missing => self.store.common.optional,
            _ if self.store.rules.fields_have_kinds => self.store.fresh_of(Kind::Storage),
            _ => self.store.common.present,
        }
    }

    /// The expected fields that are not given, and need not be: the optional ones, and those with a default.
    fn omitted_fields(&mut self, given: &[Entry], expected: Var, row: &Row) -> Vec<Entry> {
        let template =
            if let Content::Named { decl, .. } = self.store.head(expected) { Some(self.template(decl)) } else { None };
        let defaults = template.iter().flat_map(|template| &template.defaults);
        let mut defaulted: Vec<Label> = defaults.map(|&(name, _)| Label::Name(name)).collect();
        defaulted.sort_unstable();
        let omitted =
            row.entries.iter().filter(|entry| given.binary_search_by_key(&entry.label, |it| it.label).is_err());
        omitted
            .filter(|entry| {
                self.is_optional(self.store.at(entry.parts, 1)) || defaulted.binary_search(&entry.label).is_ok()
            })
            .copied()
            .collect()
    }

    fn is_optional(&mut self, presence: Var) -> bool {
        matches!(self.store.head(presence), Content::Presence(Presence::Optional))
    }

    pub(super) fn update(&mut self, record: ExprId, fields: &[Field]) -> Var {
        let ty = self.infer(record);
        let mut usable = ty;
        for field in fields {
            let presence = self.presence_of(field);
            let old = self.demand_stored(usable, Label::Name(field.name), presence, field.name_span);
            if old.is_none() && self.store.as_row(ty, RowKind::Record).is_none() {
                usable = self.store.common.error;
            }
            let old = old.unwrap_or(self.store.common.error);
            self.check(field.value, Expected::new(old, Context::UpdatedField(field.name)));
        }
        usable
    }

    pub(super) fn access(&mut self, whole: ExprId, label: Label, span: Span) -> Var {
        let ty = self.infer(whole);
        self.demand_member(ty, label, span).unwrap_or(self.store.common.error)
    }

    pub(super) fn optional_access(&mut self, record: ExprId, field: Name, span: Span) -> Var {
        let ty = self.infer(record);
        let member = self.demand_stored(ty, Label::Name(field), self.store.common.optional, span);
        member.map_or(self.store.common.error, |member| self.maybe_missing(member))
    }

    /// What a pattern gets for a field: its value, or for an optional one, a `Try`.
    pub(super) fn field_for_pattern(&mut self, ty: Var, name: Name, span: Span) -> Option<Var> {
        let label = Label::Name(name);
        match self.store.as_row(ty, RowKind::Record).and_then(|row| row.get(label)) {
            Some(parts) if self.is_optional(self.store.at(parts, 1)) => {
                Some(self.maybe_missing(self.store.at(parts, 0)))
            }
            _ => self.demand_member(ty, label, span),
        }
    }

    fn maybe_missing(&mut self, ty: Var) -> Var {
        // Open, as the specialiser converts what it reads.
        let entry = self.store.entry(Label::Name(Name::new("MissingField")), &[]);
        let error = self.store.open_row(RowKind::Union, vec![entry]);
        self.nominal(roc_can::builtin_types::v01::TRY, &[ty, error])
    }

    /// The type of a field or an element that must be there. `None` after reporting that it is not.
    pub(super) fn demand_member(&mut self, ty: Var, label: Label, span: Span) -> Option<Var> {
        self.demand_stored(ty, label, self.store.common.present, span)
    }

    fn demand_stored(&mut self, ty: Var, label: Label, wanted: Var, span: Span) -> Option<Var> {
        let parts = match label {
            Label::Name(_) => self.store.demand_entry(ty, RowKind::Record, label, 2),
            Label::Index(_) => self.store.demand_entry(ty, RowKind::Tuple, label, 1),
        };
        match parts.as_deref() {
            Some(&[_, presence]) if self.store.unify(presence, wanted).is_err() => match self.store.head(presence) {
                Content::Presence(Presence::Optional) => self.report(explain::optional_field(label, span)),
                Content::Presence(Presence::Present) => self.report(explain::required_field(label, span)),
                found => {
                    let absent = matches!(found, Content::Presence(Presence::Absent));
                    self.explain(|this| explain::missing_member(this, ty, label, !absent, span));
                }
            },
            Some(&[member, ..]) => match self.discharge(span, false) {
                Ok(()) => return Some(member),
                Err(lack) => self.explain(|this| explain::lack(this, &lack, None, span)),
            },
            _ => self.explain(|this| explain::missing_member(this, ty, label, false, span)),
        }
        None
    }
}
