//! `expect`, as a test and as a statement, and what a failure shows.

use super::Lowering;
use super::control::{Destination, Outcomes};
use crate::emit::Value;
use crate::types::Ty;
use crate::{InlineExpects, LEFT_SIDE, RIGHT_SIDE};
use roc_can::Expect;

impl Lowering<'_, '_> {
    pub(super) fn test(&mut self, expect: &Expect) -> Option<()> {
        self.statements(&expect.statements)?;
        self.deliver(expect.condition, &mut Destination::Return)
    }

    pub(super) fn test_details(&mut self, expect: &Expect) -> Option<()> {
        self.statements(&expect.statements)?;
        self.at_span(expect.span);
        let mut entries = Vec::new();
        for (label, value) in self.shown_values(expect) {
            let empty = self.emit.str("");
            let entry = [self.emit.str(label), self.emit.append_inspected(empty, value)];
            entries.push(self.emit.tuple(&entry));
        }
        let entry = self.emit.cx.typing.table.tuple(&[Ty::STR, Ty::STR]);
        let details = self.emit.list(entry, &entries);
        self.emit.ret(details);
        Some(())
    }

    pub(super) fn inline_expect(&mut self, expect: &Expect) -> Option<()> {
        let mode = self.inline_expects();
        if mode == InlineExpects::Off {
            return Some(());
        }
        self.statements(&expect.statements)?;
        let Outcomes { mut yes, no } = self.condition(expect.condition);
        if self.emit.merge(no).is_some() {
            self.at_span(expect.span);
            let mut details = self.emit.str("");
            if mode == InlineExpects::Detailed {
                for (label, value) in self.shown_values(expect) {
                    details = self.emit.append_text(details, &format!("{label} = "));
                    details = self.emit.append_inspected(details, value);
                    details = self.emit.append_text(details, "\n");
                }
            }
            self.emit.report("expect_failed", &[details]);
            yes.push(self.emit.builder.current);
        }
        self.emit.merge(yes)
    }

    pub(super) fn inline_expects(&self) -> InlineExpects {
        if self.is_library { InlineExpects::Off } else { self.emit.cx.options.inline_expects }
    }

    fn shown_values(&self, expect: &Expect) -> Vec<(&'static str, Value)> {
        let sides = expect.comparison.into_iter().flat_map(|(left, right)| [(LEFT_SIDE, left), (RIGHT_SIDE, right)]);
        let named = expect.watched.iter().map(|&local| (self.module.locals[local].name.as_str(), local));
        sides.chain(named).filter_map(|(label, local)| Some((label, *self.locals.get(&local)?))).collect()
    }
}
