//! `dbg`, as an expression and as a statement.

use roc_classic_syntax::ast::{self, CallStyle, Keyword};
use roc_classic_syntax::with_stack;
use roc_lower::Build;
use roc_registry::Symbol;
use roc_report::{Loc, Span};

use crate::Lowerer;
use roc_can::{CallOrigin, Expr, ExprId, Stmt};
use roc_lower::define;

impl Lowerer<'_> {
    /// `dbg(value)` is a block that names the value, prints `Inspect.to_str` of it, and yields it.
    pub(crate) fn dbg(&mut self, value: ExprId, span: Span) -> ExprId {
        let value_span = self.span_of(value);
        let local = self.add_local("#dbg", value_span);
        let inspected = self.add_expr(Expr::Local(local), value_span);
        let callee = self.builtin(Symbol::INSPECT_TO_STR, span);
        let shown = self.add_expr(Expr::Call { callee, args: vec![inspected], origin: CallOrigin::Dbg }, span);
        let source = self.text.get(value_span.range()).unwrap_or_default().replace("\r\n", "\n").into();
        let statements = vec![define(local, value), Stmt::Dbg { span, source, shown }];
        let result = self.add_expr(Expr::Local(local), value_span);
        self.add_expr(Expr::Block { statements, result }, span)
    }

    /// An expression that stands as a statement. There `dbg` yields `{}`, and `dbg f a + 1` shows all that follows it.
    pub(crate) fn effect(&mut self, written: &Loc<ast::Expr>) -> ExprId {
        let lowered = match self.after_leading_dbg(written) {
            Some(value) => self.dbg(value, written.span),
            None => self.expr(written),
        };
        if !matches!(written.value.without_parens(), ast::Expr::Block { .. })
            && let Expr::Block { statements, result } = &self.module.exprs[lowered].kind
            && let Some(Stmt::Dbg { .. }) = statements.last()
        {
            let result = *result;
            self.module.exprs[result].kind = Expr::Record(Vec::new());
        }
        lowered
    }

    /// If the expression starts with `dbg` and a space, lowers it without that word.
    fn after_leading_dbg(&mut self, written: &Loc<ast::Expr>) -> Option<ExprId> {
        match written.value {
            ast::Expr::Call {
                callee: Loc { value: ast::Expr::Keyword(Keyword::Dbg), .. },
                args,
                style: CallStyle::Spaces,
            } => {
                let (first, rest) = args.split_first()?;
                let Some(last) = rest.last() else { return Some(self.expr(first)) };
                Some(self.call(first, None, rest, CallStyle::Spaces, first.span.to(last.span)))
            }
            ast::Expr::Binary(binary) => {
                let left = with_stack(|| self.after_leading_dbg(&binary.left))?;
                // The lowered operand's span leaves out any parentheses around it.
                let after_word = &self.text[written.span.range()]["dbg".len()..];
                let start = written.span.end - after_word.trim_start().len() as u32;
                Some(self.binary(left, binary, Span { start, ..written.span }))
            }
            _ => None,
        }
    }
}
