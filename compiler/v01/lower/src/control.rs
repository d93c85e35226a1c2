//! Lambdas, branches, loops, and the ways out of them.

use roc_can::{Branch, CallOrigin, Expr, ExprId, IfOrigin, Name, ReturnOrigin, Stmt, WhenOrigin};
use roc_lower::Build;
use roc_report::{Diagnostic, Loc, Span};
use roc_v01_syntax::ast::{self, StmtKind};

use crate::Lowerer;
use crate::assigned::Join;
use crate::expr::Written;
use crate::pattern::Role;
use crate::variable::{Frame, FrameKind};

/// The value of a condition that is just `True` or `False`.
fn constant(condition: &Loc<ast::Expr>) -> Option<bool> {
    let ast::Expr::Tag(path, None) = ast::ungrouped(condition).value else { return None };
    let is_bool = path.qualifier().is_none_or(|qualifier| qualifier.last().value == "Bool");
    ["False", "True"].iter().position(|&tag| is_bool && tag == path.last().value).map(|index| index == 1)
}

impl<'a> Lowerer<'a> {
    pub(crate) fn lambda(&mut self, params: &[Loc<ast::Pattern>], body: Written<'a>) -> Expr {
        self.warn_of_needless_returns(body);
        self.flow.lambda_depth += 1;
        let lambda = self.in_frame(FrameKind::Lambda, |this| {
            let params = params.iter().map(|param| this.pattern(param, Role::Parameter).0).collect();
            Expr::Lambda { params, body: this.expr(body) }
        });
        self.flow.lambda_depth -= 1;
        lambda
    }

    fn warn_of_needless_returns(&mut self, body: Written<'a>) {
        let (mut next, mut later) = (Some(body), Vec::new());
        while let Some(result) = next.take().or_else(|| later.pop()) {
            match result.value {
                ast::Expr::Return(_) => {
                    let keyword = Span { end: result.span.start + "return".len() as u32, ..result.span };
                    let problem = Diagnostic::warning("This `return` is not needed", keyword);
                    self.report(problem.hint("The value is the function's result anyway. Remove the `return`."));
                }
                ast::Expr::Parens(inner) | ast::Expr::Block(&[.., ast::Stmt { kind: StmtKind::Expr(inner), .. }]) => {
                    next = Some(inner);
                }
                ast::Expr::If(branches, Some(otherwise)) => {
                    later.extend(branches.iter().map(|branch| &branch.body).chain([otherwise]));
                }
                ast::Expr::Match(_, branches) => later.extend(branches.iter().map(|branch| &branch.body)),
                _ => {}
            }
        }
    }

    pub(crate) fn if_(&mut self, written: &'a [ast::IfBranch<'a>], otherwise: Option<Written<'a>>, span: Span) -> Expr {
        let (mut branches, mut after) = (Vec::new(), Join::default());
        // Only the first condition always runs.
        let mut later_conditions = None;
        for branch in written {
            if let Some(value) = constant(&branch.condition).filter(|_| self.flow.frame.kind == FrameKind::Lambda) {
                let title = format!("This condition is always `{}`", if value { "True" } else { "False" });
                let problem = Diagnostic::warning(title, branch.condition.span);
                self.report(problem.hint("Keep only the branch that runs."));
            }
            let condition = self.expr(&branch.condition);
            later_conditions.get_or_insert(self.flow.assignments.fork());
            branches.push((condition, self.branch(&mut after, |this| this.expr(&branch.body))));
        }
        let (otherwise, origin) = match otherwise {
            Some(otherwise) => (self.expr(otherwise), IfOrigin::Source),
            None => (self.unit(span), IfOrigin::NoElse),
        };
        self.flow.assignments.rewind(later_conditions.expect("an `if` has a branch"), &mut after);
        self.flow.assignments.join(after);
        Expr::If { branches, otherwise, origin }
    }

    pub(crate) fn match_(&mut self, subject: Written<'a>, written: &'a [ast::Branch<'a>]) -> Expr {
        let (subject, mut after) = (self.expr(subject), Join::default());
        let lower = |this: &mut Self, branch: &'a ast::Branch<'a>| Branch {
            patterns: this.alternatives(branch.patterns),
            guard: branch.guard.map(|guard| this.expr(guard)),
            body: this.expr(&branch.body),
        };
        let branches =
            written.iter().map(|it| self.branch(&mut after, |this| this.scoped(|this| lower(this, it)))).collect();
        self.flow.assignments.join(after);
        Expr::When { subject, branches, origin: WhenOrigin::Source }
    }

    /// Also gives what was read in it.
    fn in_loop<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, Frame) {
        let outer = self.flow.frame;
        self.flow.frame = Frame { in_loop: true, has_break: false, has_return: false, ..outer };
        let result = self.maybe(|this| this.scoped(work));
        let inner = std::mem::replace(&mut self.flow.frame, outer);
        self.flow.frame.has_return |= inner.has_return;
        (result, inner)
    }

    /// Every line of it is a statement, the last one too.
    fn loop_body(&mut self, body: Written<'a>) -> ExprId {
        match body.value {
            ast::Expr::Block(stmts) => self.block(stmts, body.span, false),
            _ => self.expr(body),
        }
    }

    pub(crate) fn while_(&mut self, condition: Written<'a>, body: Written<'a>, span: Span) -> Expr {
        let (round, Frame { has_break, has_return, .. }) =
            self.in_loop(|this| (this.expr(condition), this.loop_body(body)));
        let is_endless = !has_break && constant(condition) == Some(true);
        if is_endless && !has_return {
            let problem = Diagnostic::warning("This loop never ends", Span { end: condition.span.end, ..span });
            self.report(problem.hint("Leave it with `break` or `return`, or give it a condition that can fail."));
        }
        let otherwise = self.add_expr(Expr::Break, condition.span);
        let repeated =
            Expr::Loop(self.add_expr(Expr::If { branches: vec![round], otherwise, origin: IfOrigin::While }, span));
        if !is_endless {
            return repeated;
        }
        // Nothing comes after it, so it has any type.
        let statements = vec![Stmt::Effect(self.add_expr(repeated, span))];
        Expr::Block { statements, result: self.crash_with("a loop with no `break` has ended", span) }
    }

    pub(crate) fn for_(&mut self, written: &'a ast::For<'a>) -> Expr {
        let (effectful, span) = (written.effectful, written.source.span);
        let args = vec![self.expr(&written.source)];
        let name = Name::new(if effectful { "stream" } else { "iter" });
        let callee = self.add_expr(Expr::Method { name, on: None }, span);
        let iterator = self.add_expr(Expr::Call { callee, args, origin: CallOrigin::Iteration }, span);
        let ((pattern, body), _) =
            self.in_loop(|this| (this.pattern(&written.pattern, Role::Match).0, this.loop_body(&written.body)));
        Expr::For { pattern, iterator, body, effectful }
    }

    pub(crate) fn break_(&mut self, span: Span) -> ExprId {
        self.flow.assignments.diverge();
        if self.flow.frame.in_loop {
            self.flow.frame.has_break = true;
            return self.add_expr(Expr::Break, span);
        }
        let note = match self.flow.frame.kind {
            FrameKind::Assertion => "It cannot leave an `expect`.",
            _ => "It leaves the innermost `for` or `while` of its own function.",
        };
        self.fail(Diagnostic::error("This `break` is not in a loop", span).note(note))
    }

    pub(crate) fn leave_function(&mut self) {
        self.flow.frame.has_return = true;
        self.flow.assignments.diverge();
    }

    pub(crate) fn return_(&mut self, value: ExprId, origin: ReturnOrigin, span: Span) -> ExprId {
        self.leave_function();
        let (what, hint) = match origin {
            ReturnOrigin::Source => ("`return`", "Use `if` and `else` to choose the value."),
            ReturnOrigin::Try => ("`?`", "Handle the error with `match` or `??`."),
        };
        let title = match self.flow.frame.kind {
            FrameKind::Lambda => return self.add_expr(Expr::Return { value, origin }, span),
            FrameKind::TopLevel => format!("This {what} is outside any function"),
            FrameKind::Test | FrameKind::Assertion => format!("A {what} cannot leave this `expect`"),
        };
        self.fail(Diagnostic::error(title, span).hint(hint))
    }

    /// `result?` is `match result { Ok(value) => value, Err(error) => return Err(error) }`, and with `result ? handler`
    /// the error goes through the handler first. In a test it crashes, which fails the test.
    pub(crate) fn try_(&mut self, result: ExprId, handler: Option<Written<'a>>, span: Span) -> ExprId {
        let result_span = self.span_of(result);
        let (pattern, mut error) = self.temporary("#error", result_span);
        let on_error = self.maybe(|this| {
            if let Some(handler) = handler {
                error = this.apply(handler, error, CallOrigin::ErrorHandler, handler.span);
            }
            if this.flow.frame.kind == FrameKind::Test {
                this.leave_function();
                let [before, after] = ["`?` met Err(", ")"].map(|text| this.add_expr(Expr::Str(text.into()), span));
                let parts = vec![before, this.inspected(error, span), after];
                let message = this.add_expr(Expr::Interpolation(parts), span);
                return this.add_expr(Expr::Crash(message), span);
            }
            let failure = this.add_expr(Expr::Tag { name: Name::new("Err"), payload: vec![error] }, span);
            this.return_(failure, ReturnOrigin::Try, span)
        });
        self.ok_or_else(result, (pattern, on_error), WhenOrigin::Try, span)
    }
}
