//! Lambdas, `if` and `when`.

use super::stmt::Form;
use super::{Parse, Parser};
use crate::ast::{Expr, IfBranch, Loc, WhenBranch};
use crate::lex::{Kind, Token};
use roc_report::Diagnostic;
use roc_syntax::cursor::Cursor;
use roc_syntax::limits::Limited;

impl<'a> Parser<'a> {
    pub(super) fn lambda(&mut self) -> Parse<Loc<Expr<'a>>> {
        let first = self.peek();
        let closer = if first.kind == Kind::Backslash { "->" } else { "|" };
        if self.run().starts_with("|>") {
            return Err(self.unexpected("an expression"));
        }
        self.advance();
        if self.run().starts_with(closer) {
            let problem = Diagnostic::error("A function needs at least one parameter", self.span(first));
            return Err(self.fail(problem.hint("Take the empty record, `|{}| ...`, and call it as `f({})`.")));
        }
        let mut params = vec![self.pattern_without_alias(0)?];
        while self.eat(Kind::Comma) {
            params.push(self.pattern_without_alias(0)?);
        }
        if !self.eat_symbols(closer) {
            return Err(self.unexpected(&format!("a comma or the `{closer}` that ends the parameters")));
        }
        let body = self.body(first.indent.min(self.previous().indent) + 1)?;
        Ok(Loc::new(self.span_from(first), Expr::Lambda { params: self.slice(&params), body: self.alloc(body) }))
    }

    /// What comes before `then` or `is`, or between `then` and `else`, has no minimum column. It only stops at
    /// column 0, so that a missing keyword does not swallow the rest of the file.
    fn enclosed_min(&self) -> u32 {
        u32::from(self.peek().column > 0 || self.form_at(self.at) != Form::Expr)
    }

    fn enclosed_expr(&mut self, min: u32) -> Parse<Loc<Expr<'a>>> {
        if !self.peek().reaches(self.enclosed_min()) {
            return Err(self.missing("an expression"));
        }
        self.expr(min.min(self.enclosed_min()))
    }

    pub(super) fn if_expr(&mut self, min: u32) -> Parse<Loc<Expr<'a>>> {
        let first = self.peek();
        let mut branches = Vec::new();
        let otherwise = loop {
            let keyword = self.advance();
            let condition = self.enclosed_expr(min)?;
            if self.kind() != Kind::Then {
                return Err(self.missing_then(keyword));
            }
            let then = self.advance();
            // With no `else` to stop at, the body must not take in the statements and branches after the `if`.
            let body = self.body(if self.has_else_ahead() { self.enclosed_min() } else { first.indent + 1 })?;
            if self.kind() != Kind::Else {
                return Err(self.missing_else(keyword));
            }
            let word = self.advance();
            branches.push(IfBranch { condition, then_keyword: self.span(then), body, else_keyword: self.span(word) });
            let next = self.peek();
            let is_not_indented = next.starts_line && next.column <= word.indent;
            let exits_early = is_not_indented && word.indent > then.indent;
            let is_level = is_not_indented && !exits_early && next.column >= first.indent;
            if next.kind != Kind::If || (next.starts_line && !is_level) {
                break self.body(if exits_early { first.indent.max(1) } else { word.indent + 1 })?;
            }
        };
        let expr = Expr::If { branches: self.slice(&branches), otherwise: self.alloc(otherwise) };
        Ok(Loc::new(self.span_from(first), expr))
    }

    /// Whether the `then` that was just read has an `else` in its brackets and its definition. A far one is taken on trust.
    fn has_else_ahead(&self) -> bool {
        const LOOKOUT: usize = 2_000;
        let (mut at, mut inner, mut conditions) = (self.at, 0, 0);
        for _ in 0..LOOKOUT {
            let token = self.token_at(at);
            match token.kind {
                Kind::Else if inner == 0 => return true,
                Kind::Else => inner -= 1,
                Kind::If => conditions += 1,
                // As in `elif x then`, which has a message of its own.
                Kind::Then if conditions == 0 => return true,
                Kind::Then => (conditions, inner) = (conditions - 1, inner + 1),
                Kind::End | Kind::Close(_, Some(_)) => return false,
                _ if token.starts_line && token.column == 0 && self.form_at(at) != Form::Expr => return false,
                _ => {}
            }
            at = self.skip(at);
        }
        true
    }

    pub(super) fn when_expr(&mut self, min: u32) -> Parse<Loc<Expr<'a>>> {
        let keyword = self.advance();
        let subject = self.enclosed_expr(min)?;
        if self.run() == "->" {
            let problem = Diagnostic::error("This `when` has no `is`", self.span(keyword));
            return Err(self.fail(problem.hint("Write `when value is`, and the branches below it.")));
        }
        self.expect(Kind::Is, "`is` after the value to match")?;
        let first = self.peek();
        if !first.reaches(min.min(keyword.indent)) || first.kind.ends_block() || self.at_next_statement(keyword) {
            let problem = Diagnostic::error("This `when` has no branches", self.span_from(keyword));
            return Err(self.fail(problem.hint("Add lines like `pattern -> result` below it, indented.")));
        }
        let mut branches = Vec::new();
        loop {
            branches.push(self.branch(first)?);
            self.latest_when = Some(branches[0].patterns[0].span);
            let next = self.peek();
            if !next.starts_line || next.column != first.column || !self.at_pattern() || self.at_next_statement(keyword)
            {
                break;
            }
        }
        let expr = Expr::When { subject: self.alloc(subject), branches: self.slice(&branches) };
        Ok(Loc::new(self.span_from(keyword), expr))
    }

    /// Where branches are level with their `when`, so is the statement after it.
    fn at_next_statement(&self, keyword: Token) -> bool {
        self.peek().starts_line && self.peek().column <= keyword.indent && self.form_at(self.at) != Form::Expr
    }

    fn branch(&mut self, first_branch: Token) -> Parse<WhenBranch<'a>> {
        let inside = first_branch.column + 1;
        let mut patterns = vec![self.branch_pattern(inside)?];
        while self.peek().reaches(first_branch.column) && self.eat_symbols("|") {
            patterns.push(self.branch_pattern(inside)?);
        }
        let guard = if self.eat(Kind::If) { Some(&*self.arena.alloc(self.expr(inside)?)) } else { None };
        if !self.eat_symbols("->") {
            let hint = match self.run() {
                "::" | ":" => "A list is taken apart with `[first, .. as rest]`, and a branch is `pattern -> result`.",
                _ => "A branch is written `pattern -> result`.",
            };
            return Err(self.unexpected_with("`->` after the pattern", hint));
        }
        // If the first branch follows `is` on its line, a body on a later line may be left of the branches.
        let body = self.body(if self.peek().reaches(inside) { inside } else { self.previous().indent + 1 })?;
        Ok(WhenBranch { patterns: self.slice(&patterns), guard, body })
    }
}
