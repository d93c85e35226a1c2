//! Operators that call a method. Each imposes a type on its method before the receiver is known, which is what lets
//! the type of one operand reach the literals in the other.

use roc_can::builtin_types::NUM;
use roc_can::builtin_types::v01::RANGE;
use roc_can::{Expr, ExprId, Name, OperatorType, PROTOCOL};

use super::methods::Offer;
use super::{Checker, Expected};
use crate::store::{Content, Method, Var};

impl Checker<'_> {
    pub(super) fn operator(
        &mut self,
        id: ExprId,
        callee: ExprId,
        args: &[ExprId],
        imposed: OperatorType,
        expected: Option<Expected>,
    ) -> Var {
        let (module, common) = (self.world.module, self.store.common);
        let (Expr::Method { name, .. }, span) = (&module.exprs[callee].kind, module.exprs[callee].span) else {
            unreachable!("such an operator calls a method")
        };
        let hint = expected.filter(|it| imposed == OperatorType::Arithmetic && self.store.as_number(it.ty).is_some());
        let errors = self.errors;
        let left = self.expr(args[0], hint.map(|hint| hint.part(hint.ty)));
        let left = if self.errors > errors && hint.is_some() { common.error } else { left };
        self.receivers.insert(callee, left);
        if self.store.is_error(left) {
            return self.pass_arguments(id, callee, left, args, Some(left));
        }
        // A type of the program's own may take another type on the right.
        if imposed == OperatorType::Arithmetic
            && matches!(self.store.head(left), Content::Named { decl, .. } if !decl.module.is_stdlib())
            && let Offer::Type(ty) = self.offer(left, *name, span)
        {
            return self.pass_arguments(id, callee, ty, args, Some(left));
        }
        let result = match imposed {
            OperatorType::Arithmetic => left,
            OperatorType::Comparison => common.bool,
            OperatorType::Range => self.nominal(RANGE, &[left]),
        };
        let signature = self.store.function(&[left, left][..args.len()], result, common.pure);
        let (errors, result) = (self.errors, self.pass_arguments(id, callee, signature, args, Some(left)));
        if self.errors == errors && !self.is_number_with(left, *name) {
            self.demand_method(left, Method::uniform(*name, (*name != PROTOCOL.is_eq).then_some(signature), span));
        }
        if self.errors > errors && imposed != OperatorType::Comparison { common.error } else { result }
    }

    /// A builtin number's operators have the imposed types, so that having one is all there is to know.
    fn is_number_with(&mut self, ty: Var, name: Name) -> bool {
        self.store.argument_of(ty, NUM).is_some() && {
            let owner = self.owner_of_items(ty, NUM);
            self.item(owner, name).is_some()
        }
    }
}
