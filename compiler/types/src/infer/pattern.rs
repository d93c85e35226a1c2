//! Patterns. Each is checked against the type of the value that it takes apart, and leaves unions open.

use roc_can::builtin_types::{LIST, RESULT};
use roc_can::{FieldPattern, LocalId, Name, PROTOCOL, Pattern, PatternId};
use roc_report::Span;

use super::exhaustive::Match;
use super::{Binding, Checker, Context, Expected};
use crate::store::{Content, Label, Method, Tail, Var, deeper};
use crate::{Kind, RowKind, explain};

impl Checker<'_> {
    /// A parameter, or the left side of a definition.
    pub(super) fn irrefutable(&mut self, id: PatternId, ty: Var) {
        let errors = self.errors;
        self.pattern(id, ty);
        if self.errors == errors && !matches!(self.world.module.patterns[id].kind, Pattern::Bind(_) | Pattern::Wildcard)
        {
            self.close_unions(vec![id]);
            self.matches.push(Match::Binding(id));
        }
    }

    pub(super) fn pattern(&mut self, id: PatternId, ty: Var) {
        let node = &self.world.module.patterns[id];
        let (span, common) = (node.span, self.store.common);
        self.patterns[id] = ty;
        deeper(|| match &node.kind {
            Pattern::Wildcard => {}
            Pattern::Bind(local) => self.bind_local(*local, ty, span),
            Pattern::As { pattern, local } => {
                self.pattern(*pattern, ty);
                self.bind_local(*local, ty, span);
            }
            Pattern::Number(number) => {
                let own = self.number(*number, Some(ty), span);
                self.fit(own, ty, span);
            }
            Pattern::Bool(_) => drop(self.fit(common.bool, ty, span)),
            Pattern::Str(_) => drop(self.fit(common.str, ty, span)),
            Pattern::Literal(literal) => {
                self.check(*literal, Expected::new(ty, Context::Pattern));
                self.demand_method(ty, Method::uniform(PROTOCOL.is_eq, None, span));
            }
            Pattern::Captures { captures, .. } => {
                self.fit(common.str, ty, span);
                captures.iter().for_each(|&(capture, _)| self.pattern(capture, common.str));
            }
            Pattern::Exact { pattern, rest } => self.exact_pattern(*pattern, *rest, ty, span),
            Pattern::Tag { name, payload } => self.tag_pattern(*name, payload, ty, span),
            Pattern::Unwrap { opaque, payload } => {
                let (own, inner) = self.instantiate_opaque(*opaque, span);
                self.fit(own, ty, span);
                self.pattern(*payload, inner);
            }
            Pattern::Tuple(elements) => self.tuple_pattern(elements, false, ty, span),
            Pattern::Record(fields) if fields.is_empty() => {
                let any_record = self.store.open_row(RowKind::Record, Vec::new());
                self.fit(any_record, ty, span);
            }
            Pattern::Record(fields) => self.record_pattern(fields, ty),
            Pattern::List { before, rest, after } => {
                let element = self.store.argument_of(ty, LIST).unwrap_or_else(|| self.store.fresh());
                let own = self.store.list(element);
                let (own, element) =
                    if self.fit(own, ty, span) { (own, element) } else { (common.error, common.error) };
                before.iter().chain(after).for_each(|&item| self.pattern(item, element));
                rest.iter().for_each(|&rest| self.pattern(rest, own));
            }
            Pattern::Error(locals) => {
                self.errors += 1;
                locals.iter().for_each(|&local| self.bind_local(local, common.error, span));
            }
        });
    }

    fn fit(&mut self, own: Var, ty: Var, span: Span) -> bool {
        self.require(own, Expected::new(ty, Context::Pattern), span) && !self.store.is_error(ty)
    }

    fn bind_local(&mut self, local: LocalId, ty: Var, span: Span) {
        match self.locals[local] {
            None => self.locals[local] = Some(Binding::plain(ty)),
            Some(earlier) => {
                let context = Context::Alternative(self.world.module.locals[local].name);
                self.require(ty, Expected::new(earlier.ty, context), span);
            }
        }
    }

    fn tag_pattern(&mut self, name: Name, payload: &[PatternId], ty: Var, span: Span) {
        if let Some(union) = self.store.as_row(ty, RowKind::Union)
            && union.extension.is_some_and(|extension| self.store.is_sealed(extension))
        {
            self.store.close(&union);
        }
        if matches!(self.store.content(ty), Content::Alias { decl: RESULT, .. }) {
            self.matched_results.push(ty);
        }
        let label = Label::Name(name);
        let parts = self.store.demand_entry(ty, RowKind::Union, label, payload.len());
        let own = if parts.is_some() {
            ty
        } else {
            let unknown = self.store.fresh_many(payload.len());
            let entry = self.store.entry(label, &unknown);
            self.store.open_row(RowKind::Union, vec![entry])
        };
        self.fit(own, ty, span);
        for (position, &item) in payload.iter().enumerate() {
            self.pattern(item, parts.as_ref().map_or(self.store.common.error, |parts| parts[position]));
        }
    }

    fn tuple_pattern(&mut self, elements: &[PatternId], exact: bool, ty: Var, span: Span) {
        let types = self.store.fresh_many(elements.len());
        let entries = self.store.tuple_entries(&types);
        let rest = (!exact).then(|| self.store.fresh_of(Kind::Row(RowKind::Tuple)));
        let own = self.store.row(RowKind::Tuple, entries, rest);
        let fits = self.fit(own, ty, span);
        for (&element, ty) in elements.iter().zip(types) {
            self.pattern(element, if fits { ty } else { self.store.common.error });
        }
    }

    fn exact_pattern(&mut self, inner: PatternId, rest: Option<PatternId>, ty: Var, span: Span) {
        let fields = match &self.world.module.patterns[inner].kind {
            Pattern::Tuple(elements) => {
                self.patterns[inner] = ty;
                return self.tuple_pattern(elements, true, ty, span);
            }
            Pattern::Record(fields) => fields,
            _ => return self.pattern(inner, ty),
        };
        let errors = self.errors;
        self.pattern(inner, ty);
        let entries = fields.iter().map(|field| {
            let parts = [self.store.fresh(), self.store.fresh_of(Kind::Storage)];
            self.store.entry(Label::Name(field.name), &parts)
        });
        let (entries, others) = (entries.collect(), rest.map(|_| self.store.fresh_of(Kind::Row(RowKind::Record))));
        let own = self.store.row(RowKind::Record, entries, others);
        let fits = self.errors == errors && self.fit(own, ty, span);
        if let Some(rest) = rest {
            let others =
                if fits { self.store.row(RowKind::Record, Vec::new(), others) } else { self.store.common.error };
            self.pattern(rest, others);
        }
    }

    fn record_pattern(&mut self, fields: &[FieldPattern], mut ty: Var) {
        let error = self.store.common.error;
        for field in fields {
            let member = match field.default {
                None => self.field_for_pattern(ty, field.name, field.name_span),
                Some(_) => self.optional_member(ty, field),
            };
            if member.is_none() && self.store.as_row(ty, RowKind::Record).is_none() {
                ty = error;
            }
            if let Some(default) = field.default {
                self.check(default, Expected::new(member.unwrap_or(error), Context::Default(field.name)));
            }
            self.pattern(field.pattern, member.unwrap_or(error));
        }
    }

    /// The type of a field that has a default, so that a closed record may lack it.
    fn optional_member(&mut self, ty: Var, field: &FieldPattern) -> Option<Var> {
        let label = Label::Name(field.name);
        if let Some(parts) = self.store.demand_entry(ty, RowKind::Record, label, 2) {
            return Some(parts[0]);
        }
        if self.store.as_row(ty, RowKind::Record).is_some_and(|row| self.store.tail(&row) == Tail::Closed) {
            return Some(self.store.fresh());
        }
        self.explain(|this| explain::missing_member(this, ty, label, false, field.name_span));
        None
    }
}
