//! Calls, method calls, tags and pipes.

use roc_can::{CallOrigin, Expr, ExprId, Name};
use roc_lower::Build;
use roc_registry::Symbol;
use roc_report::{Loc, Span};
use roc_v01_syntax::ast;

use crate::Lowerer;
use crate::expr::Written;
use crate::lookup::TagOwner;

type Arguments<'a> = &'a [Loc<ast::Expr<'a>>];

impl<'a> Lowerer<'a> {
    /// `piped` goes before the written arguments.
    pub(crate) fn call(
        &mut self,
        callee: Written<'a>,
        piped: Option<ExprId>,
        args: Arguments<'a>,
        span: Span,
    ) -> ExprId {
        if let ast::Expr::Item(path, &name) = callee.value
            && self.is_tag(path)
        {
            let receiver = match path.qualifier() {
                Some(_) => self.tag(path, Vec::new(), path.span()),
                None => self.add_expr(Expr::Bool(path.last().value == "True"), path.span()),
            };
            return self.method_call([receiver].into_iter().chain(piped).collect(), name, args, span);
        }
        let callee = self.expr(callee);
        let args: Vec<ExprId> = piped.into_iter().chain(args.iter().map(|arg| self.expr(arg))).collect();
        if let (Expr::Global(global), &[_, hint, _]) = (&self.module.exprs[callee].kind, &args[..])
            && matches!(global.symbol(), Some(Symbol::V01_ITER_CUSTOM | Symbol::V01_STREAM_CUSTOM))
        {
            self.respell_size_hint(hint);
        }
        let origin = if piped.is_some() { CallOrigin::Pipe } else { CallOrigin::Source };
        self.add_expr(Expr::Call { callee, args, origin }, span)
    }

    /// The size hint of a custom iterator is a `Try`, but may be written `Known(n)` or `Unknown`.
    fn respell_size_hint(&mut self, hint: ExprId) {
        let roc_can::Node { kind: Expr::Tag { name, payload }, span } = self.module.exprs[hint].clone() else { return };
        self.module.exprs[hint].kind = match (name.as_str(), payload.len()) {
            ("Known", 1) => Expr::Tag { name: Name::new("Ok"), payload },
            ("Unknown", 0) => {
                Expr::Tag { name: Name::new("Err"), payload: vec![self.add_expr(Expr::Tag { name, payload }, span)] }
            }
            _ => return,
        };
    }

    /// `args` starts with the receiver.
    pub(crate) fn method_call(
        &mut self,
        mut args: Vec<ExprId>,
        name: ast::Name,
        more: Arguments<'a>,
        span: Span,
    ) -> ExprId {
        args.extend(more.iter().map(|arg| self.expr(arg)));
        let callee = self.add_expr(Expr::Method { name: Name::new(name.value), on: None }, name.span);
        self.add_expr(Expr::Call { callee, args, origin: CallOrigin::Source }, span)
    }

    pub(crate) fn tag(&mut self, path: ast::Path, payload: Vec<ExprId>, span: Span) -> ExprId {
        let name = Name::new(path.last().value);
        let kind = match self.tag_owner(path) {
            None => Expr::Error,
            Some(TagOwner::Bool) if payload.is_empty() => Expr::Bool(name.as_str() == "True"),
            Some(TagOwner::None | TagOwner::Bool) => Expr::Tag { name, payload },
            Some(TagOwner::Nominal(opaque)) => {
                Expr::Wrap { opaque, payload: self.add_expr(Expr::Tag { name, payload }, span) }
            }
        };
        self.add_expr(kind, span)
    }

    /// Applies a function or a bare tag to a value.
    pub(crate) fn apply(&mut self, function: Written<'a>, value: ExprId, origin: CallOrigin, span: Span) -> ExprId {
        if let ast::Expr::Tag(path, None) = ast::ungrouped(function).value {
            return self.tag(path, vec![value], span);
        }
        let callee = self.expr(function);
        self.add_expr(Expr::Call { callee, args: vec![value], origin }, span)
    }

    pub(crate) fn pipe(&mut self, pipe: &'a ast::Pipe<'a>, span: Span) -> ExprId {
        let mut left = self.expr(&pipe.left);
        let target = ast::ungrouped(&pipe.target);
        // The left side comes first in the source, so it runs before a target that is worked out.
        let mut statements = Vec::new();
        let mut run_left_first = |this: &mut Self, function: Written| {
            if !is_path(function) && !matches!(function.value, ast::Expr::Lambda(..) | ast::Expr::Tag(..)) {
                left = this.name_step(left, &mut statements);
            }
            left
        };
        let result = match target.value {
            ast::Expr::Call(callee, args) => {
                let left = run_left_first(self, ast::ungrouped(callee));
                self.call(callee, Some(left), args.items, span)
            }
            ast::Expr::Tag(path, Some(payload)) => {
                let payload = [left].into_iter().chain(self.exprs(payload.items)).collect();
                self.tag(path, payload, span)
            }
            ast::Expr::MethodCall(receiver, &name, args) if is_path(receiver) => {
                let receiver = self.expr(receiver);
                self.method_call(vec![receiver, left], name, args.items, span)
            }
            _ => {
                let left = run_left_first(self, target);
                self.apply(target, left, CallOrigin::Pipe, span)
            }
        };
        if statements.is_empty() { result } else { self.add_expr(Expr::Block { statements, result }, span) }
    }
}

/// A name, perhaps with fields after it.
fn is_path(mut expr: &Loc<ast::Expr>) -> bool {
    while let ast::Expr::Access(inner, _) = expr.value {
        expr = inner;
    }
    matches!(expr.value, ast::Expr::Var(_) | ast::Expr::Item(..))
}
