//! Wording for a construct that stops short, which is mostly because a line near it has the wrong indentation.

use super::stmt::Form;
use super::{Failed, Parser};
use crate::ast::{Loc, Pattern, Stmt, StmtKind};
use roc_registry::Operator;
use roc_report::Diagnostic;
use roc_syntax::cursor::Cursor;
use roc_syntax::limits::Limited;

impl<'a> Parser<'a> {
    pub(super) fn missing_operand(&mut self, operator: Loc<&Operator>) -> Failed {
        let problem = Diagnostic::error(format!("`{}` has nothing on its right", operator.value.token), operator.span);
        let problem = self.with_outdented_line(problem);
        self.fail(problem)
    }

    pub(super) fn missing_body(&mut self) -> Failed {
        let problem = self.with_outdented_line(self.nothing_after(self.last_word(), "an expression"));
        self.fail(problem)
    }

    /// `last` ends a block but is no expression, and `before` is the rest of the block.
    pub(super) fn missing_result(&mut self, before: &[Stmt<'a>], last: &Stmt<'a>) -> Failed {
        let (what, span) = match last.kind {
            StmtKind::Def { pattern, .. } => ("a definition", pattern.span),
            StmtKind::Expect(_) => ("an `expect`", last.span),
            _ => ("a declaration", last.span),
        };
        let problem = Diagnostic::error(format!("This block ends in {what}, so it has no value"), span)
            .note("The last line of a block is its result, and must be an expression.");
        self.doubts.push(span.start);
        let continuation = self.latest_continuation.filter(|argument| argument.start > last.span.start);
        let problem = match (before.last(), continuation) {
            (Some(Stmt { kind: StmtKind::Expr(result), .. }), _) if !last.directly_below => {
                if let StmtKind::Def { pattern: &Loc { span, value: Pattern::Var(name) }, .. } = last.kind {
                    self.strays.push(Loc::new(span, name));
                }
                (problem.also(result.span, "this looks like the result"))
                    .hint("If the line was meant to be outside the block, indent it less.")
            }
            (Some(above), _) if self.indent_of(above) > self.indent_of(last) => problem
                .label("this starts left of the lines above, so the lines below became a part of it")
                .hint("Line it up with the other statements of its block."),
            (_, Some(argument)) => (problem
                .also(argument, "this line is indented further, so it continues the one above"))
            .hint("If that line is the block's result, line it up with the other statements."),
            _ => self.with_outdented_line(problem),
        };
        self.fail(problem)
    }

    fn indent_of(&self, stmt: &Stmt) -> u32 {
        self.token_at(self.lexed.tokens.partition_point(|token| token.start < stmt.span.start)).indent
    }

    /// Points out the next line if it looks like the missing part.
    fn with_outdented_line(&mut self, problem: Diagnostic) -> Diagnostic {
        let next = self.peek();
        let is_fresh_start = next.after_gap && self.form_at(self.at) != Form::Expr;
        if !next.starts_line || next.kind.ends_block() || is_fresh_start {
            return problem;
        }
        self.blamed_line = self.at;
        self.doubts.push(next.start);
        (problem.also(self.span(next), "this line is not indented enough to be part of it"))
            .hint("If the next line was meant to belong here, indent it further.")
    }
}
