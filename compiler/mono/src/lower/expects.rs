//! `expect`, as a test and as a statement, and what a failure shows.

use super::Lowering;
use super::control::{Destination, Outcomes};
use crate::emit::Value;
use crate::types::Ty;
use crate::{InlineExpects, LEFT_SIDE, RIGHT_SIDE};
use roc_can::{CallOrigin, Expect, Expr, ExprId, Local, LocalId};
use roc_registry::Symbol;
use roc_types::Type;

impl<'a> Lowering<'_, 'a> {
    pub(super) fn test(&mut self, expect: &Expect) -> Option<()> {
        self.statements(&expect.statements)?;
        self.deliver(expect.condition, &mut Destination::Return)
    }

    pub(super) fn test_details(&mut self, expect: &Expect) -> Option<()> {
        self.statements(&expect.statements)?;
        self.each_result(expect.condition, &mut |this, result| {
            let mut shown = Vec::new();
            let names = this.bound_on_the_way(expect, result);
            if let Some(operands) = this.operands(result).filter(|_| expect.comparison.is_none()) {
                shown.extend([LEFT_SIDE, RIGHT_SIDE].into_iter().zip(this.values(operands)?));
            }
            shown.extend(this.shown_values(expect, &names)?);
            this.at_span(expect.span);
            let mut entries = Vec::new();
            for (label, value) in shown {
                let entry = [this.emit.str(label), this.emit.inspected_exactly(value)];
                entries.push(this.emit.tuple(&entry));
            }
            let entry = this.emit.cx.typing.table.tuple(&[Ty::STR, Ty::STR]);
            let details = this.emit.list(entry, &entries);
            this.emit.ret(details);
            Some(())
        })
    }

    pub(super) fn inline_expect(&mut self, expect: &Expect) -> Option<()> {
        let mode = self.inline_expects();
        if mode == InlineExpects::Off {
            return Some(());
        }
        self.statements(&expect.statements)?;
        let mut after = Vec::new();
        self.each_result(expect.condition, &mut |this, result| {
            let names = this.bound_on_the_way(expect, result);
            let Outcomes { yes, no } = this.condition(result);
            after.extend(yes);
            this.emit.merge(no)?;
            let shown = if mode == InlineExpects::Detailed { this.shown_values(expect, &names)? } else { Vec::new() };
            this.at_span(expect.span);
            let mut details = this.emit.str("");
            for (label, value) in shown {
                let parts =
                    [this.emit.append_text(details, &format!("{label} = ")), this.emit.inspected_exactly(value)];
                details = this.emit.op(Symbol::STR_CONCAT, &parts, Ty::STR);
                details = this.emit.append_text(details, "\n");
            }
            this.emit.report("expect_failed", &[details]);
            after.push(this.emit.builder.current);
            Some(())
        });
        self.emit.merge(after)
    }

    pub(super) fn inline_expects(&self) -> InlineExpects {
        if self.is_library { InlineExpects::Off } else { self.emit.cx.options.inline_expects }
    }

    /// Those of a comparison, which is the only operator of two that gives a `Bool`.
    fn operands(&self, condition: ExprId) -> Option<&'a [ExprId]> {
        let Expr::Call { args, origin, .. } = &self.module.exprs[condition].kind else { return None };
        match (origin, &args[..]) {
            (CallOrigin::Operator(_) | CallOrigin::MethodOperator(..), [_, _]) => Some(args),
            (CallOrigin::Operator(token), &[equality]) if token.as_str() == "!=" => self.operands(equality),
            _ => None,
        }
    }

    /// A read of each of the user's values that the branches around `result` bind. That must not be lowered yet.
    fn bound_on_the_way(&self, expect: &Expect, result: ExprId) -> Vec<(LocalId, ExprId)> {
        let (mut reads, graph) = (self.mentions([result]).reads, &self.types.graph);
        reads.retain(|&(local, _)| {
            let Local { name, span, .. } = self.module.locals[local];
            let is_function = matches!(graph[graph.unalias(self.types.locals[local])], Type::Function { .. });
            let is_defined = self.locals.contains_key(&local) || self.template(local).is_some();
            is_defined
                && !is_function
                && !name.starts_with('#')
                && self.module.exprs[expect.condition].span.contains(span)
        });
        reads.sort_unstable();
        reads.dedup_by_key(|&mut (local, _)| local);
        reads
    }

    fn shown_values(&mut self, expect: &Expect, reads: &[(LocalId, ExprId)]) -> Option<Vec<(&'static str, Value)>> {
        let sides = expect.comparison.into_iter().flat_map(|(left, right)| [(LEFT_SIDE, left), (RIGHT_SIDE, right)]);
        let module = self.module;
        let name_of = |local: LocalId| module.locals[local].name.as_str();
        let named = sides.chain(expect.watched.iter().map(|&local| (name_of(local), local)));
        let mut shown: Vec<_> = named.filter_map(|(label, local)| Some((label, self.local(local)?))).collect();
        for &(local, read) in reads {
            shown.push((name_of(local), self.value(read)?));
        }
        Some(shown)
    }
}
