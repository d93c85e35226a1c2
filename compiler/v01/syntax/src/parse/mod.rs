//! Tokens to tree, by recursive descent.
//!
//! An expression ends at the first token that cannot continue it. Line ends and indentation mean nothing, but whether
//! a token touches the one before it does: `f(x)` is a call, and `f (x)` is two expressions.
//!
//! # Errors
//! A function that fails reports why and returns [`Failed`]. The innermost list of statements catches that, skips the
//! rest of the statement with its indentation as a guide, and carries on. The definition around the error is then
//! listed in [`Module::doubtful`].

mod atom;
mod control;
mod decl;
mod errors;
mod expr;
mod habits;
mod header;
mod pattern;
mod recover;
mod stmt;
mod types;

use crate::ast::{Annotation, Bracketed, Comment, Header, Loc, Module, Name, Path, Type};
use crate::lex::{Bracket, Kind, Lexed, Token, lex};
use crate::{Mode, Parsed};
use bumpalo::Bump;
use roc_report::{Diagnostic, FileId, MAX_FILE_BYTES, Span};
use roc_syntax::cursor::Cursor;
use roc_syntax::limits::{self, Depth, Limited};
use roc_syntax::{Failed, Parse};
use stmt::Level;

/// How many tokens of a line are looked at to explain an error or to recover from it. It keeps a long line linear.
const LINE_LOOKOUT: usize = 100;

pub(crate) struct Parser<'a> {
    arena: &'a Bump,
    file: FileId,
    source: &'a str,
    lexed: Lexed<'a>,
    comments: &'a [Comment<'a>],
    at: usize,
    depth: Depth,
    /// An error has been reported, and no statement has been read since.
    quiet: bool,
    /// How many times something has failed, whether or not it was reported.
    failures: usize,
    doubtful: Vec<Span>,
    /// The text stops in the middle of something.
    ran_out: bool,
    /// `->` is no pipe here, since it is more likely a mistake for `=>`.
    in_guard: bool,
    /// The index of a `{` that starts a record even if it holds just a name.
    record_expected_at: usize,
}

impl<'a> Parser<'a> {
    pub(crate) fn new(arena: &'a Bump, file: FileId, source: &'a str, mode: Mode) -> Parser<'a> {
        let too_large = source.len() > MAX_FILE_BYTES;
        let source = if too_large { "" } else { source };
        let mut lexed = lex(arena, file, source, mode);
        lexed.diagnostics.extend(too_large.then(|| limits::too_large(Span::new(file, 0, 0))));
        lexed.is_cut_short |= too_large;
        Parser {
            arena,
            file,
            source,
            comments: arena.alloc_slice_copy(&lexed.comments),
            lexed,
            at: 0,
            depth: Depth::default(),
            quiet: false,
            failures: 0,
            doubtful: vec![],
            ran_out: false,
            in_guard: false,
            record_expected_at: usize::MAX,
        }
    }

    pub(crate) fn module(mut self) -> Parsed<Module<'a>> {
        let header = self.header();
        self.rest_of_module(header, Level::Module).0
    }

    /// Also says whether the input stops in the middle of something.
    pub(crate) fn repl(self) -> (Parsed<Module<'a>>, bool) {
        let header = Loc::new(Span::new(self.file, 0, 0), Header::None);
        self.rest_of_module(header, Level::Prompt)
    }

    fn rest_of_module(mut self, header: Loc<Header<'a>>, level: Level) -> (Parsed<Module<'a>>, bool) {
        let stmts = self.statements(self.lexed.tokens.len() - 1, level);
        if self.lexed.is_cut_short {
            self.doubtful = vec![Span::new(self.file, 0, self.source.len() as u32)];
        }
        let tree = Module { header, stmts, comments: self.comments, doubtful: self.slice(&self.doubtful) };
        (Parsed::new(tree, self.lexed.diagnostics, self.source), self.ran_out)
    }

    pub(crate) fn lone_annotation(mut self) -> Parsed<Annotation<'a>> {
        let whole = self.annotation().and_then(|annotation| match self.kind() {
            Kind::End => Ok(annotation),
            _ => Err(self.unexpected("the end of the type")),
        });
        let ty = Loc::new(Span::new(self.file, 0, self.source.len() as u32), Type::Malformed);
        Parsed::new(whole.unwrap_or(Annotation { ty, constraints: None }), self.lexed.diagnostics, self.source)
    }

    /// Takes an operator or a word.
    fn eat_text(&mut self, text: &str) -> bool {
        let found = self.text(self.peek()) == text;
        self.at += usize::from(found);
        found
    }

    fn expect(&mut self, kind: Kind, expected: &str) -> Parse<Token> {
        if self.kind() == kind { Ok(self.advance()) } else { Err(self.unexpected(expected)) }
    }

    /// The name in a token, without any dot before it.
    fn name_in(&self, token: Token) -> Name<'a> {
        let name = self.text(token).trim_start_matches(['.', '?']);
        Loc::new(Span::new(self.file, token.end - name.len() as u32, token.end), name)
    }

    fn name(&mut self, kind: Kind, expected: &str) -> Parse<Name<'a>> {
        self.expect(kind, expected).map(|token| self.name_in(token))
    }

    /// It starts with an `Upper`, or with a `DotUpper` after something else.
    fn path(&mut self, first: Kind, expected: &str) -> Parse<Path<'a>> {
        let first = self.name(first, expected)?;
        if self.kind() != Kind::DotUpper {
            return Ok(Path(self.slice(&[first])));
        }
        let mut parts = vec![first];
        while self.kind() == Kind::DotUpper {
            parts.push(self.name(Kind::DotUpper, expected)?);
        }
        Ok(Path(self.slice(&parts)))
    }

    /// The index after this token, or after all that it encloses.
    fn skip(&self, index: usize) -> usize {
        let token = self.token_at(index);
        match token.kind {
            Kind::Open(_) => token.data as usize + 1,
            Kind::Unclosed(_) => token.data as usize,
            _ => index + 1,
        }
    }

    fn is_opener(&self, index: usize, bracket: Bracket) -> bool {
        matches!(self.token_at(index).kind, Kind::Open(found) | Kind::Unclosed(found) if found == bracket)
    }

    fn at_opener(&self, bracket: Bracket) -> bool {
        self.is_opener(self.at, bracket)
    }

    /// Whether the token is a `(` that touches the one before it.
    fn is_call(&self, index: usize) -> bool {
        self.is_opener(index, Bracket::Round) && self.token_at(index).touches
    }

    /// Reads an opener and returns the index of its closer.
    fn open(&mut self, bracket: Bracket, expected: &str) -> Parse<usize> {
        self.expect(Kind::Open(bracket), expected).map(|opener| opener.data as usize)
    }

    /// Items between brackets, with commas between them and perhaps after the last.
    fn bracketed<T: Copy>(
        &mut self,
        bracket: Bracket,
        expected: &str,
        mut item: impl FnMut(&mut Self) -> Parse<T>,
    ) -> Parse<&'a Bracketed<'a, T>> {
        self.bracketed_some(bracket, expected, |parser| item(parser).map(Some))
    }

    /// The same, where `item` gives nothing for what it keeps elsewhere.
    fn bracketed_some<T: Copy>(
        &mut self,
        bracket: Bracket,
        expected: &str,
        mut item: impl FnMut(&mut Self) -> Parse<Option<T>>,
    ) -> Parse<&'a Bracketed<'a, T>> {
        let opener = self.peek();
        let closer = self.open(bracket, expected)?;
        let mut items = Vec::new();
        while self.at < closer {
            items.extend(item(self)?);
            if self.at < closer && !self.eat(Kind::Comma) {
                return Err(self.missing_comma(bracket));
            }
        }
        let trailing_comma = self.previous().kind == Kind::Comma;
        self.advance();
        Ok(self.alloc(Bracketed { span: self.span_from(opener), items: self.slice(&items), trailing_comma }))
    }

    /// Items in parentheses that touch what came before, if there are any.
    fn applied<T: Copy>(&mut self, item: impl FnMut(&mut Self) -> Parse<T>) -> Parse<Option<&'a Bracketed<'a, T>>> {
        self.is_call(self.at).then(|| self.bracketed(Bracket::Round, "`(`", item)).transpose()
    }

    /// Reports a problem after which the tree is still what its author meant.
    fn report(&mut self, problem: Diagnostic) {
        self.lexed.diagnostics.push(problem);
    }
}

impl<'a> Cursor<'a> for Parser<'a> {
    type Token = Token;

    fn input(&self) -> (&'a Bump, FileId, &'a str) {
        (self.arena, self.file, self.source)
    }

    fn tokens(&self) -> (&[Token], usize) {
        (&self.lexed.tokens, self.at)
    }

    fn move_by(&mut self, tokens: usize) {
        self.at += tokens;
    }
}

impl<'a> Limited<'a> for Parser<'a> {
    fn depth(&mut self) -> &mut Depth {
        &mut self.depth
    }

    fn fail(&mut self, problem: Diagnostic) -> Failed {
        self.failures += 1;
        if !std::mem::replace(&mut self.quiet, true) && !self.lexer_has_explained() {
            let is_open =
                matches!(self.kind(), Kind::Unclosed(_)) && self.token_at(self.skip(self.at)).kind == Kind::End;
            self.ran_out |= is_open || self.kind() == Kind::End;
            self.report(problem);
        }
        Failed
    }
}
