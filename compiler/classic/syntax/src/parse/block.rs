//! Lists of statements: the top level, and the blocks that end in a value.

use super::stmt::Form;
use super::{Failed, Parse, Parser};
use crate::ast::{Expr, Loc, Stmt, StmtKind};
use crate::lex::Kind;
use roc_report::Diagnostic;
use roc_syntax::cursor::Cursor;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Level {
    Module,
    /// A top level where expressions are allowed.
    Prompt,
    Block,
}

impl<'a> Parser<'a> {
    /// What follows `=`, `->`, a lambda's parameters or a keyword: one expression on that line, or a block below it.
    pub(super) fn body(&mut self, min: u32) -> Parse<Loc<Expr<'a>>> {
        let first = self.peek();
        if !first.starts_line {
            self.expr(min)
        } else if first.column < min || first.kind.ends_block() {
            Err(self.missing_body())
        } else {
            self.block(min)
        }
    }

    pub(super) fn block(&mut self, min: u32) -> Parse<Loc<Expr<'a>>> {
        let first = self.peek();
        let stmts = self.statements(min, Level::Block);
        let Some((last, before)) = stmts.split_last() else { return Err(self.unexpected("an expression")) };
        let StmtKind::Expr(result) = last.kind else {
            // The statements are kept for an editor's sake, unless the result seems to be on the next line.
            if !self.quiet {
                let failed = self.missing_result(before, last);
                if self.blamed_line == self.at {
                    return Err(failed);
                }
            }
            let result = self.alloc(Loc::new(last.span, Expr::Malformed));
            return Ok(Loc::new(self.span_from(first), Expr::Block { stmts: self.slice(&stmts), result }));
        };
        if before.is_empty() {
            return Ok(*result);
        }
        Ok(Loc::new(self.span_from(first), Expr::Block { stmts: self.slice(before), result }))
    }

    pub(super) fn statements(&mut self, min: u32, level: Level) -> Vec<Stmt<'a>> {
        let mut stmts = Vec::new();
        while !self.at_end_of_statements(min, level) {
            let start = self.at;
            let form = self.form_at(start);
            if form != Form::Expr && (level == Level::Block || self.peek().column == 0) && start != self.blamed_line {
                self.quiet = false;
            }
            let mut partial = None;
            let whole = self.statement(form, min, level, &mut partial).and_then(|kind| self.end_statement(kind, level));
            match whole {
                Ok(kind) => stmts.push(self.stmt_from(start, kind)),
                Err(Failed) => self.recover(start, partial, level, &mut stmts),
            }
            if level != Level::Block && !self.strays.is_empty() {
                let names = std::mem::take(&mut self.strays);
                stmts.push(self.stmt_from(start, StmtKind::Malformed(self.slice(&names))));
            }
        }
        stmts
    }

    fn at_end_of_statements(&self, min: u32, level: Level) -> bool {
        match level {
            Level::Block => self.kind().ends_block() || !self.peek().reaches(min),
            Level::Module | Level::Prompt => self.kind() == Kind::End,
        }
    }

    fn end_statement(&mut self, kind: StmtKind<'a>, level: Level) -> Parse<StmtKind<'a>> {
        let at_end = self.peek().starts_line || level == Level::Block && self.kind().ends_block();
        if !at_end {
            return Err(self.unexpected("the end of the line"));
        }
        if let (StmtKind::Expr(expr), Level::Module) = (kind, level) {
            self.report(
                Diagnostic::error("This expression is not part of any definition", expr.span)
                    .note("The top level of a file holds definitions, imports and `expect`s.")
                    .hint("Give it a name, as in `name = ...`. If it belongs to the definition above, indent it more."),
            );
            return Err(Failed);
        }
        Ok(kind)
    }

    /// The statement from the token at `start` to the last one read.
    pub(super) fn stmt_from(&self, start: usize, kind: StmtKind<'a>) -> Stmt<'a> {
        let first = self.token_at(start);
        Stmt {
            span: self.span_from(first),
            kind,
            comments: self.comments_above(start),
            directly_below: !first.after_gap,
        }
    }
}
