//! Lists of statements, and telling one kind of statement from another.

use super::{Parse, Parser};
use crate::ast::{Annotation, Comment, Expr, Loc, Signature, Stmt, StmtKind, Type};
use crate::lex::{Bracket, Kind};
use roc_report::Diagnostic;
use roc_syntax::comment;
use roc_syntax::cursor::Cursor;
use roc_syntax::limits::Limited;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Level {
    Module,
    /// Between the braces of a type.
    Items,
    Block,
    Prompt,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Annotation,
    Def,
    Var,
    Type,
    WhereAlias,
    Import,
    Expect,
    Expr,
}

impl<'a> Parser<'a> {
    /// Up to the token at `end`.
    pub(super) fn statements(&mut self, end: usize, level: Level) -> &'a [Stmt<'a>] {
        let mut stmts: Vec<Stmt<'a>> = Vec::new();
        while self.at < end {
            let (start, failures, doubts) = (self.at, self.failures, self.doubtful.len());
            let mut partial = None;
            let read = self.statement(level, &mut partial).and_then(|kind| {
                let stmt = self.stmt_from(start, kind);
                self.refuse_run_on(start, stmts.last(), &stmt, end).map(|()| stmt)
            });
            let mut doubt_from = self.token_at(start);
            match read {
                Ok(stmt) => {
                    self.quiet &= self.failures > failures;
                    stmts.push(stmt);
                }
                Err(_) => {
                    // A failure in the middle of a line is probably meant as more of the statement before.
                    if let (Some(previous), None) = (stmts.last(), partial)
                        && self.form_at(start) == Form::Expr
                    {
                        doubt_from.start = previous.span.start;
                    }
                    self.recover(start, end, level, partial, &mut stmts);
                }
            }
            let has_own_doubts = self.doubtful.len() > doubts && level != Level::Block;
            if self.failures > failures && level != Level::Block && !has_own_doubts {
                self.add_doubt(self.span_from(doubt_from));
            }
        }
        self.slice(&stmts)
    }

    pub(super) fn stmt_from(&self, start: usize, kind: StmtKind<'a>) -> Stmt<'a> {
        Stmt { span: self.span_from(self.token_at(start)), kind, comments: self.comments_above(start) }
    }

    /// The lines of comment between the token at `index` and the one before it.
    fn comments_above(&self, index: usize) -> &'a [Comment<'a>] {
        let previous_end = index.checked_sub(1).map_or(0, |previous| self.token_at(previous).end);
        comment::lines_between(self.comments, previous_end, self.token_at(index).start)
    }

    /// What the statement that starts at this token is.
    pub(super) fn form_at(&self, start: usize) -> Form {
        let kind = |index: usize| self.token_at(index).kind;
        let past_call = |index: usize| if self.is_call(index) { self.skip(index) } else { index };
        let after_pattern = match kind(start) {
            Kind::Var => return Form::Var,
            Kind::Import => return Form::Import,
            Kind::Expect => return Form::Expect,
            Kind::Lower if kind(start + 1) == Kind::Colon => return Form::Annotation,
            Kind::Lower if kind(start + 1) == Kind::DotUpper => return Form::WhereAlias,
            Kind::Upper if matches!(kind(past_call(start + 1)), Kind::Colon | Kind::ColonEquals | Kind::ColonColon) => {
                return Form::Type;
            }
            Kind::Upper => {
                let after_path = (start + 1..).find(|&index| kind(index) != Kind::DotUpper).unwrap_or(start);
                if kind(after_path) == Kind::Dot { self.skip(after_path + 1) } else { past_call(after_path) }
            }
            Kind::Lower | Kind::Underscore | Kind::Open(_) => self.skip(start),
            _ => return Form::Expr,
        };
        let after_name = after_pattern + if kind(after_pattern) == Kind::As { 2 } else { 0 };
        if kind(after_name) == Kind::Equals { Form::Def } else { Form::Expr }
    }

    /// If it fails, `partial` is what is known of it.
    fn statement(&mut self, level: Level, partial: &mut Option<StmtKind<'a>>) -> Parse<StmtKind<'a>> {
        let form = self.form_at(self.at);
        if self.is_keyword_used_as_name(self.at) {
            return Err(self.unexpected("a definition"));
        }
        self.quiet &= !self.peek().starts_line || form == Form::Expr && !self.starts_afresh();
        match form {
            Form::Annotation => self.annotated(StmtKind::Annotation, partial),
            Form::Def => {
                let pattern = self.pattern().map(|pattern| self.alloc(pattern))?;
                self.refuse_touching_not_equals()?;
                self.expect(Kind::Equals, "`=`")?;
                self.body(|body| StmtKind::Def(pattern, body), partial)
            }
            Form::Var if level == Level::Block => self.var(partial),
            Form::Var => {
                let problem = Diagnostic::error("A `var` must be inside a block", self.span(self.peek()));
                Err(self.fail(problem.hint("Outside a function a value never changes. Define it with `name = value`.")))
            }
            Form::Type => self.nested(|parser| parser.type_decl(partial)),
            Form::WhereAlias => self.where_alias(),
            Form::Import if matches!(level, Level::Module | Level::Prompt) => self.import(),
            Form::Import => {
                let problem = Diagnostic::error("An import must be at the top level", self.span(self.peek()));
                Err(self.fail(problem.hint("Move it to the top of the file.")))
            }
            Form::Expect => {
                self.advance();
                self.boxed_expr().map(StmtKind::Expect)
            }
            Form::Expr if matches!(level, Level::Block | Level::Prompt) => {
                self.refuse_foreign_statement()?;
                if self.at_opener(Bracket::Curly) {
                    self.record_expected_at = self.at;
                }
                self.boxed_expr().map(StmtKind::Expr)
            }
            Form::Expr => Err(self.not_a_definition()),
        }
    }

    fn body(
        &mut self,
        statement: impl Fn(&'a Loc<Expr<'a>>) -> StmtKind<'a>,
        partial: &mut Option<StmtKind<'a>>,
    ) -> Parse<StmtKind<'a>> {
        let span = self.span(self.previous());
        let body = self.boxed_expr();
        *partial = body.is_err().then(|| statement(self.alloc(Loc::new(span, Expr::Malformed))));
        body.map(statement)
    }

    fn annotated(
        &mut self,
        statement: fn(&'a Signature<'a>) -> StmtKind<'a>,
        partial: &mut Option<StmtKind<'a>>,
    ) -> Parse<StmtKind<'a>> {
        let name = self.name_in(self.peek());
        let signature = self.signature().and_then(|signature| match self.kind() {
            Kind::Equals => Err(self.unexpected_with(
                "the end of the annotation",
                "An annotation has a line of its own, above the line with `name = ...`.",
            )),
            _ => Ok(signature),
        });
        if signature.is_err() {
            let annotation = Annotation { ty: Loc::new(name.span, Type::Malformed), constraints: None };
            *partial = Some(statement(self.alloc(Signature { name, annotation })));
        }
        Ok(statement(self.alloc(signature?)))
    }

    pub(super) fn signature(&mut self) -> Parse<Signature<'a>> {
        let name = self.name(Kind::Lower, "a name")?;
        self.expect(Kind::Colon, "`:` and a type")?;
        Ok(Signature { name, annotation: self.annotation()? })
    }

    fn var(&mut self, partial: &mut Option<StmtKind<'a>>) -> Parse<StmtKind<'a>> {
        self.advance();
        if self.kind() == Kind::Lower && self.ahead(1).kind == Kind::Colon {
            return self.annotated(StmtKind::VarAnnotation, partial);
        }
        let name = self.name(Kind::Lower, "the name of the variable").map(|name| self.alloc(name))?;
        match self.eat(Kind::Equals) {
            true => self.body(|value| StmtKind::Var(name, Some(value)), partial),
            false => Ok(StmtKind::Var(name, None)),
        }
    }
}
