//! Patterns close a union to the tags that it has so far, unless one of them matches anything at that position.

use roc_can::{Pattern, PatternId};
use rustc_hash::FxHashMap;

use super::Checker;
use crate::RowKind;
use crate::store::{Label, Row, deeper};

impl<'a> Checker<'a> {
    pub(super) fn close_unions(&mut self, patterns: Vec<PatternId>) {
        self.close_at(patterns);
        // A `Result` that a function has returned could have been widened. Matched as a `Result`, it has not been.
        while let Some(ty) = self.matched_results.pop() {
            if let Some(union) = self.store.as_row(ty, RowKind::Union).filter(Row::is_result) {
                self.store.close(&union);
            }
        }
    }

    /// `patterns` are all that can stand at one position.
    fn close_at(&mut self, patterns: Vec<PatternId>) {
        let patterns: Vec<PatternId> = patterns.into_iter().map(|id| self.beneath_nominal(id)).collect();
        let forms: Vec<&Pattern> = patterns.iter().map(|&id| self.beneath_names(id)).collect();
        if forms.iter().any(|form| matches!(form, Pattern::Wildcard | Pattern::Bind(_) | Pattern::Error(_))) {
            return;
        }
        if let Some(Pattern::Tag { .. }) = forms.first()
            && let Some(union) = self.store.as_row(self.patterns[patterns[0]], RowKind::Union)
        {
            self.store.close(&union);
        }
        // The patterns at each position one step down. Only the payloads of tags need the number.
        let mut below = FxHashMap::<(Label, u32), Vec<PatternId>>::default();
        let mut add = |label, index, pattern| below.entry((label, index)).or_default().push(pattern);
        for form in &forms {
            match form {
                Pattern::Tag { name, payload } => {
                    (0..).zip(payload).for_each(|(n, &it)| add(Label::Name(*name), n, it))
                }
                Pattern::Unwrap { payload, .. } => add(Label::Index(0), 0, *payload),
                Pattern::Tuple(elements) => (0..).zip(elements).for_each(|(n, &it)| add(Label::Index(n), 0, it)),
                Pattern::Record(fields) => fields.iter().for_each(|it| add(Label::Name(it.name), 0, it.pattern)),
                Pattern::List { before, after, .. } => {
                    before.iter().chain(after).for_each(|&it| add(Label::Index(0), 0, it));
                }
                _ => {}
            }
        }
        for group in below.into_values() {
            if !leaves_unmentioned(&forms, group.len()) {
                deeper(|| self.close_at(group));
            }
        }
    }

    /// Where naming a nominal type is a matter of choice, patterns that do and do not stand at one position.
    pub(super) fn beneath_nominal(&mut self, id: PatternId) -> PatternId {
        match *self.beneath_names(id) {
            Pattern::Unwrap { payload, .. } if self.store.backing(self.patterns[id]).is_some() => payload,
            _ => id,
        }
    }

    pub(super) fn beneath_names(&self, mut id: PatternId) -> &'a Pattern {
        loop {
            match &self.world.module.patterns[id].kind {
                Pattern::As { pattern, .. } | Pattern::Exact { pattern, .. } => id = *pattern,
                form => return form,
            }
        }
    }
}

/// Whether some pattern matches anything at a position, which `mentions` of them have, by saying nothing of it.
fn leaves_unmentioned(forms: &[&Pattern], mentions: usize) -> bool {
    match forms[0] {
        Pattern::Record(_) | Pattern::Tuple(_) => mentions < forms.len(),
        // Any other list pattern says something of an element, and so cannot cover a list of one unknown tag.
        Pattern::List { .. } => forms.iter().any(|form| {
            matches!(form, Pattern::List { before, rest: Some(_), after } if before.is_empty() && after.is_empty())
        }),
        _ => false,
    }
}
