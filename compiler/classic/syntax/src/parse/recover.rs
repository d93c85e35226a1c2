//! Getting past a statement that failed, while keeping what later stages need in order to stay silent about it.

use super::block::Level;
use super::stmt::Form;
use super::{LINE_LOOKOUT, Parser};
use crate::ast::{Expr, Loc, Name, Stmt, StmtKind};
use crate::lex::{Kind, Token};
use roc_report::Span;
use roc_syntax::cursor::Cursor;

impl<'a> Parser<'a> {
    /// `start` is the statement's first token, and `partial` what is known of it.
    pub(super) fn recover(
        &mut self,
        start: usize,
        partial: Option<StmtKind<'a>>,
        level: Level,
        stmts: &mut Vec<Stmt<'a>>,
    ) {
        let first = self.token_at(start);
        let continues = first.column > 0 || matches!(first.kind, Kind::Symbol(_) | Kind::WordOperator);
        let strayed = self.run() == "->" || level == Level::Module && continues;
        if let (Some(previous), None) = (stmts.last_mut(), partial)
            && (strayed || level == Level::Block && matches!(previous.kind, StmtKind::Expr(_)))
        {
            self.spoil(previous);
        }
        let failed_at = self.at;
        self.at = self.skip(start).min(self.lexed.tokens.len() - 1);
        let mut names = if partial.is_none() { self.names_defined_at(start) } else { vec![] };
        while !self.at_restart(first, start, failed_at, level) {
            if self.peek().starts_line && self.form_at(self.at) != Form::Expr {
                names.extend(self.names_defined_at(self.at));
            }
            self.at = self.skip(self.at);
        }
        stmts.extend(partial.map(|kind| self.stmt_from(start, kind)));
        if partial.is_none() || !names.is_empty() {
            stmts.push(self.stmt_from(start, StmtKind::Malformed(self.slice(&names))));
        }
    }

    /// The top-level statements that have an error of layout, or all of the file if some of it could not be read.
    pub(super) fn doubtful(&mut self, stmts: &[Stmt<'a>]) -> &'a [Span] {
        if self.lexed.is_cut_short {
            return self.slice(&[Span::new(self.file, 0, self.source.len() as u32)]);
        }
        self.doubts.sort_unstable();
        let has_doubt = |span: &Span| {
            let next = self.doubts.partition_point(|&doubt| doubt < span.start);
            self.doubts.get(next).is_some_and(|&doubt| doubt < span.end)
        };
        self.slice(&stmts.iter().map(|stmt| stmt.span).filter(has_doubt).collect::<Vec<_>>())
    }

    /// The failed line was probably meant as part of this statement, which is then not what its author meant either.
    fn spoil(&self, stmt: &mut Stmt<'a>) {
        let body = self.alloc(Loc::new(stmt.span, Expr::Malformed));
        match stmt.kind {
            StmtKind::Def { pattern, .. } => stmt.kind = StmtKind::Def { pattern, body },
            StmtKind::Expect(_) | StmtKind::Expr(_) => stmt.kind = StmtKind::Malformed(&[]),
            _ => {}
        }
    }

    fn at_restart(&self, first: Token, start: usize, failed_at: usize, level: Level) -> bool {
        let token = self.peek();
        match token.kind {
            Kind::End => true,
            Kind::Close(_, Some(opener)) => (opener as usize) < start,
            _ if !token.starts_line || token.column > first.indent => false,
            _ if token.column < first.indent => true,
            _ if self.form_at(self.at) != Form::Expr => true,
            Kind::Then
            | Kind::Else
            | Kind::Is
            | Kind::Symbol(_)
            | Kind::WordOperator
            | Kind::Comma
            | Kind::Close(..) => false,
            _ => level != Level::Module && self.at >= failed_at,
        }
    }

    /// The names on a line up to its first symbol, if that looks like a definition's.
    fn names_defined_at(&self, start: usize) -> Vec<Name<'a>> {
        let mut names = Vec::new();
        for (index, &token) in self.lexed.tokens.iter().enumerate().skip(start).take(LINE_LOOKOUT) {
            match token.kind {
                _ if token.starts_line && index > start => break,
                Kind::Lower | Kind::Upper => names.push(Loc::new(self.span(token), self.text(token))),
                Kind::Symbol(b'=' | b':') => break,
                _ => {}
            }
        }
        names
    }
}
