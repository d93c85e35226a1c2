//! Getting past a statement that failed, while keeping what later stages need in order to stay silent about it.

use super::stmt::{Form, Level};
use super::{LINE_LOOKOUT, Parser};
use crate::ast::{Name, Stmt, StmtKind};
use crate::lex::Kind;
use roc_report::Span;
use roc_syntax::cursor::Cursor;

impl<'a> Parser<'a> {
    /// `start` is the statement's first token, `end` the token after the last statement, and `partial` what is known.
    pub(super) fn recover(
        &mut self,
        start: usize,
        end: usize,
        level: Level,
        partial: Option<StmtKind<'a>>,
        stmts: &mut Vec<Stmt<'a>>,
    ) {
        let failed_at = self.at;
        let mut names = if partial.is_none() { self.names_defined_at(start) } else { vec![] };
        self.at = self.skip(start).min(end);
        while self.at < end && !self.at_restart(start, failed_at, level) {
            if self.peek().starts_line && self.form_at(self.at) != Form::Expr {
                names.extend(self.names_defined_at(self.at));
            }
            self.at = self.skip(self.at).min(end);
        }
        stmts.extend(partial.map(|kind| self.stmt_from(start, kind)));
        if partial.is_none() || !names.is_empty() {
            stmts.push(self.stmt_from(start, StmtKind::Malformed(self.slice(&names))));
        }
    }

    /// Whether the next token plainly starts another statement than the one at `start`.
    fn at_restart(&self, start: usize, failed_at: usize, level: Level) -> bool {
        let token = self.peek();
        if !token.starts_line || token.indent > self.token_at(start).indent {
            return false;
        }
        let starts_expr = self.starts_afresh() || level == Level::Block && token.kind.starts_atom();
        self.form_at(self.at) != Form::Expr || starts_expr && self.at > failed_at
    }

    /// Whether an expression starts here that is unlikely to be what is left of a broken statement.
    pub(super) fn starts_afresh(&self) -> bool {
        match self.kind() {
            Kind::Lower | Kind::Upper => self.peek().indent == self.previous().indent && !self.ahead(1).starts_line,
            kind => matches!(kind, Kind::If | Kind::Match | Kind::While | Kind::Return),
        }
    }

    /// After an error in the type that a declaration starts with, moves to the declaration's items if it has any.
    pub(super) fn skip_to_items(&mut self, declaration: usize, body: usize) -> bool {
        let failed_at = std::mem::replace(&mut self.at, body);
        for _ in 0..LINE_LOOKOUT {
            if self.at_items() {
                return true;
            } else if matches!(self.kind(), Kind::Close(_) | Kind::End)
                || self.at_restart(declaration, failed_at, Level::Module)
            {
                break;
            }
            self.at = self.skip(self.at);
        }
        self.at = failed_at;
        false
    }

    /// The names on a line, up to where a definition's own would end.
    fn names_defined_at(&self, start: usize) -> Vec<Name<'a>> {
        let mut names = Vec::new();
        for (index, &token) in self.lexed.tokens.iter().enumerate().skip(start).take(LINE_LOOKOUT) {
            match token.kind {
                _ if token.starts_line && index > start => break,
                Kind::Lower | Kind::Upper | Kind::DotUpper => names.push(self.name_in(token)),
                Kind::Equals | Kind::Colon | Kind::ColonEquals | Kind::ColonColon => break,
                _ => {}
            }
        }
        names
    }

    /// Keeps the stretches in order and apart.
    pub(super) fn add_doubt(&mut self, mut span: Span) {
        while let Some(last) = self.doubtful.pop_if(|last| last.end >= span.start) {
            span = span.to(last);
        }
        self.doubtful.push(span);
    }
}
