//! Lambdas, and the expressions that start with a keyword.

use super::{Parse, Parser};
use crate::ast::{Bracketed, Branch, Expr, For, IfBranch};
use crate::lex::{Bracket, Kind};
use roc_report::Diagnostic;
use roc_syntax::cursor::Cursor;
use roc_syntax::limits::Limited;

impl<'a> Parser<'a> {
    pub(super) fn keyword_form(&mut self) -> Parse<Expr<'a>> {
        let rest: fn(&mut Self) -> Parse<Expr<'a>> = match self.kind() {
            Kind::Bar => Self::lambda,
            Kind::If => Self::if_chain,
            Kind::Match => Self::match_expr,
            Kind::For => Self::for_loop,
            Kind::While => |parser| Ok(Expr::While(parser.boxed_expr()?, parser.boxed_expr()?)),
            Kind::Return => Self::return_expr,
            Kind::Crash => |parser| parser.boxed_expr().map(Expr::Crash),
            Kind::Dbg => |parser| parser.boxed_expr().map(Expr::Dbg),
            Kind::Break => |_| Ok(Expr::Break),
            Kind::Ellipsis => |_| Ok(Expr::Unwritten),
            _ => return Err(self.unexpected("an expression")),
        };
        if self.is_keyword_used_as_name(self.at) {
            return Err(self.unexpected("an expression"));
        }
        self.advance();
        rest(self)
    }

    fn return_expr(&mut self) -> Parse<Expr<'a>> {
        if matches!(self.kind(), Kind::Close(_)) {
            let problem = Diagnostic::error("This `return` has no value", self.span(self.previous()));
            return Err(self.fail(problem.hint("If there is nothing to give back, write `return {}`.")));
        }
        self.boxed_expr().map(Expr::Return)
    }

    fn lambda(&mut self) -> Parse<Expr<'a>> {
        let opener = self.previous();
        let mut params = Vec::new();
        while self.kind() != Kind::Bar {
            params.push(self.pattern()?);
            if self.kind() != Kind::Bar && !self.eat(Kind::Comma) {
                let expected = "a comma or the `|` that ends the parameters";
                return Err(match self.kind() {
                    Kind::Colon => self.unexpected_with(
                        expected,
                        "The types of parameters go in an annotation above the definition, as in `double : U8 -> U8`.",
                    ),
                    _ => self.unexpected(expected),
                });
            }
        }
        let trailing_comma = self.previous().kind == Kind::Comma;
        self.advance();
        let params = self.alloc(Bracketed { span: self.span_from(opener), items: self.slice(&params), trailing_comma });
        Ok(Expr::Lambda(params, self.boxed_expr()?))
    }

    fn if_chain(&mut self) -> Parse<Expr<'a>> {
        let mut branches = Vec::new();
        let otherwise = loop {
            let condition = self.expr()?;
            self.refuse_habit_after_condition()?;
            let body = self.expr()?;
            let else_keyword = self.eat(Kind::Else).then(|| self.span(self.previous()));
            branches.push(IfBranch { condition, body, else_keyword });
            if else_keyword.is_none() {
                break None;
            } else if !self.eat(Kind::If) {
                break Some(self.boxed_expr()?);
            }
        };
        Ok(Expr::If(self.slice(&branches), otherwise))
    }

    fn match_expr(&mut self) -> Parse<Expr<'a>> {
        let keyword = self.previous();
        let subject = self.boxed_expr()?;
        let closer = self.open(Bracket::Curly, "the `{` that starts the branches")?;
        let mut branches = Vec::new();
        while self.at < closer {
            branches.push(self.branch()?);
            self.eat(Kind::Comma);
        }
        self.advance();
        if branches.is_empty() {
            let problem = Diagnostic::error("This `match` has no branches", self.span_from(keyword));
            return Err(self.fail(problem.hint("Add at least one: `pattern => value`.")));
        }
        Ok(Expr::Match(subject, self.slice(&branches)))
    }

    fn branch(&mut self) -> Parse<Branch<'a>> {
        let mut patterns = vec![self.pattern()?];
        while self.eat(Kind::Bar) {
            patterns.push(self.pattern()?);
        }
        let mut guard = None;
        if self.eat(Kind::If) {
            let outer = std::mem::replace(&mut self.in_guard, true);
            let condition = self.boxed_expr();
            self.in_guard = outer;
            guard = Some(condition?);
        }
        if self.kind() == Kind::ThinArrow {
            let problem = Diagnostic::error("A branch has `=>`, not `->`", self.span(self.peek()));
            return Err(self.fail(problem.hint("Write `pattern => value`.")));
        }
        self.expect(Kind::FatArrow, "`=>` after the pattern")?;
        Ok(Branch { patterns: self.slice(&patterns), guard, body: self.expr()? })
    }

    fn for_loop(&mut self) -> Parse<Expr<'a>> {
        let effectful = self.text(self.previous()).ends_with('!');
        let pattern = self.pattern()?;
        if self.kind() == Kind::Comma {
            return Err(self.unexpected_with("`in`", "A pair is taken apart in parentheses: `for (a, b) in pairs`."));
        }
        self.expect(Kind::In, "`in` after the pattern")?;
        let (source, body) = (self.expr()?, self.expr()?);
        Ok(Expr::For(self.alloc(For { effectful, pattern, source, body })))
    }
}
