//! Tokens to tree, by recursive descent.
//!
//! # Layout
//! Most functions take `min`, the column that a token must reach to continue the construct from the start of a line.
//! A body's minimum is one more than the indent of the line that opens it; brackets reset it to 0.
//!
//! # Errors
//! A function that fails reports why and returns [`Failed`]. The innermost list of statements catches that, skips the
//! rest of the statement by its indentation and carries on. Nothing more is reported until the next statement that is
//! plainly a fresh start, so that one mistake gives one error. After an error of layout the tree around it is a guess, so
//! its top-level statement is listed in [`Module::doubtful`].

mod atom;
mod block;
mod control;
mod errors;
mod expr;
mod habits;
mod header;
mod layout_errors;
mod newer_syntax;
mod pattern;
mod recover;
mod stmt;
mod types;

use crate::ast::{Annotation, Bracketed, Comment, Header, Import, ImportFile, Loc, Module, Name, Qualified, Stmt};
use crate::lex::{Bracket, Kind, Lexed, Partner, Token, lex};
use crate::{Mode, Parsed};
use block::Level;
use bumpalo::Bump;
use roc_report::{Diagnostic, FileId, MAX_FILE_BYTES, Span, has_errors};
use roc_syntax::cursor::Cursor;
use roc_syntax::limits::{self, Depth, Limited};
use roc_syntax::{Failed, Parse, comment};

/// No operator is this long, so a run of symbols is not read further.
const LONGEST_RUN: usize = 12;

/// How many tokens of a line are looked at to explain an error or to recover from it. It keeps a long line linear.
const LINE_LOOKOUT: usize = 100;

pub(crate) struct Parser<'a> {
    arena: &'a Bump,
    file: FileId,
    source: &'a str,
    lexed: Lexed<'a>,
    comments: &'a [Comment<'a>],
    at: usize,
    imports: Vec<&'a Import<'a>>,
    file_imports: Vec<&'a ImportFile<'a>>,
    has_older_header: bool,
    depth: Depth,
    /// An error has been reported, and the parser has not found its feet since.
    quiet: bool,
    /// The first token of a line that an error has called outdented. It is no fresh start.
    blamed_line: usize,
    /// The first pattern of the `when` that most recently read a branch.
    latest_when: Option<Span>,
    /// The most recent argument that starts a line.
    latest_continuation: Option<Span>,
    /// Where errors of layout are.
    doubts: Vec<u32>,
    /// Names that were read as local, but look like top-level ones that are indented by mistake.
    strays: Vec<Name<'a>>,
    /// Whether the pattern being read is that of a `when` branch.
    in_branch_pattern: bool,
}

impl<'a> Parser<'a> {
    pub(crate) fn new(arena: &'a Bump, file: FileId, source: &'a str, mode: Mode) -> Parser<'a> {
        let too_large = source.len() > MAX_FILE_BYTES;
        let source = if too_large { "" } else { source };
        let mut lexed = lex(arena, file, source, mode);
        lexed.diagnostics.extend(too_large.then(|| limits::too_large(Span::new(file, 0, 0))));
        Parser {
            arena,
            file,
            source,
            comments: arena.alloc_slice_copy(&lexed.comments),
            lexed,
            at: 0,
            imports: vec![],
            file_imports: vec![],
            has_older_header: false,
            depth: Depth::default(),
            quiet: too_large,
            blamed_line: 0,
            latest_when: None,
            latest_continuation: None,
            doubts: vec![],
            strays: vec![],
            in_branch_pattern: false,
        }
    }

    pub(crate) fn module(mut self) -> Parsed<Module<'a>> {
        let (header, mut stmts) = self.header();
        stmts.extend(self.statements(0, Level::Module));
        let mut tree = self.assemble(header, &stmts);
        if let Some(problem) = has_errors(&self.lexed.diagnostics).then(|| self.newer_syntax()).flatten() {
            self.lexed.diagnostics = vec![problem];
            let header = header.map(|_| Header::Missing);
            tree = Module { header, stmts: &[], imports: &[], file_imports: &[], ..tree };
        }
        self.finish(tree)
    }

    /// Also says whether the input stops in the middle of something.
    pub(crate) fn repl(mut self) -> (Parsed<Module<'a>>, bool) {
        let stmts = self.statements(0, Level::Prompt);
        let tree = self.assemble(Loc::new(Span::new(self.file, 0, 0), Header::Missing), &stmts);
        let ran_out = self.lexed.ran_out;
        (self.finish(tree), ran_out)
    }

    pub(crate) fn lone_annotation(mut self) -> Parsed<Annotation<'a>> {
        let whole = self.annotation(0).and_then(|annotation| match self.kind() {
            Kind::End => Ok(annotation),
            _ => Err(self.unexpected("the end of the type")),
        });
        let span = Span::new(self.file, 0, self.source.len() as u32);
        self.finish(whole.unwrap_or(Annotation::malformed(span)))
    }

    fn assemble(&mut self, header: Loc<Header<'a>>, stmts: &[Stmt<'a>]) -> Module<'a> {
        let (imports, file_imports) = (self.slice(&self.imports), self.slice(&self.file_imports));
        Module {
            header,
            has_older_header: self.has_older_header,
            stmts: self.slice(stmts),
            imports,
            file_imports,
            comments: self.comments,
            doubtful: self.doubtful(stmts),
        }
    }

    fn finish<T>(self, tree: T) -> Parsed<T> {
        Parsed::new(tree, self.lexed.diagnostics, self.source)
    }

    fn expect(&mut self, kind: Kind, expected: &str) -> Parse<Token> {
        if self.kind() == kind { Ok(self.advance()) } else { Err(self.unexpected(expected)) }
    }

    fn name(&mut self, kind: Kind, expected: &str) -> Parse<Name<'a>> {
        let token = self.expect(kind, expected)?;
        Ok(Loc::new(self.span(token), self.text(token)))
    }

    fn is_word(&self, token: Token, word: &str) -> bool {
        token.kind == Kind::Lower && self.text(token) == word
    }

    fn eat_word(&mut self, word: &str) -> bool {
        self.is_word(self.peek(), word) && self.eat(Kind::Lower)
    }

    /// The operator characters that touch one another from this token on. Each is one token.
    fn run_at(&self, index: usize) -> &'a str {
        let first = self.token_at(index);
        if !matches!(first.kind, Kind::Symbol(_)) {
            return "";
        }
        let mut length = 1;
        while let Token { kind: Kind::Symbol(_), touches: true, .. } = self.token_at(index + length)
            && length < LONGEST_RUN
        {
            length += 1;
        }
        &self.source[first.start as usize..][..length]
    }

    fn run(&self) -> &'a str {
        self.run_at(self.at)
    }

    /// Takes these symbols whatever follows them, for places where no binary operator can stand.
    fn eat_symbols(&mut self, symbols: &str) -> bool {
        let found = self.run().starts_with(symbols);
        self.at += if found { symbols.len() } else { 0 };
        found
    }

    fn expect_symbols(&mut self, symbols: &str, expected: &str) -> Parse<()> {
        if self.eat_symbols(symbols) { Ok(()) } else { Err(self.unexpected(expected)) }
    }

    /// The index after this token, or after its closer if it is a bracket that has one.
    fn skip(&self, index: usize) -> usize {
        match self.token_at(index).kind {
            Kind::Open(_, Partner::At(closer)) => closer as usize + 1,
            _ => index + 1,
        }
    }

    fn at_opener(&self, bracket: Bracket) -> bool {
        matches!(self.kind(), Kind::Open(found, _) if found == bracket)
    }

    /// Reads an opener and returns the index of its closer.
    fn open(&mut self, bracket: Bracket, expected: &str) -> Parse<usize> {
        match self.kind() {
            Kind::Open(found, Partner::At(closer)) if found == bracket => {
                self.advance();
                Ok(closer as usize)
            }
            _ => Err(self.unexpected(expected)),
        }
    }

    /// Items between brackets, with commas between them and perhaps after the last.
    fn bracketed<T: Copy>(
        &mut self,
        bracket: Bracket,
        expected: &str,
        item: impl FnMut(&mut Self) -> Parse<T>,
    ) -> Parse<Bracketed<'a, T>> {
        let opener = self.peek();
        let closer = self.open(bracket, expected)?;
        let items = self.items_until(closer, item)?;
        Ok(Loc::new(self.span_from(opener), items))
    }

    /// Reads the closer too.
    fn items_until<T: Copy>(&mut self, closer: usize, mut item: impl FnMut(&mut Self) -> Parse<T>) -> Parse<&'a [T]> {
        let mut items = Vec::new();
        while self.at < closer {
            items.push(item(self)?);
            if self.at < closer && !self.eat(Kind::Comma) {
                return Err(self.missing_comma(closer));
            }
        }
        self.advance();
        Ok(self.slice(&items))
    }

    fn report(&mut self, problem: Diagnostic) {
        if !std::mem::replace(&mut self.quiet, true) {
            let is_of_layout = self.peek().starts_line || self.run() == "->";
            self.doubts.extend(is_of_layout.then_some(problem.span().start));
            self.lexed.diagnostics.push(problem);
        }
    }

    /// The lines of comment between the token at `index` and the one before it.
    fn comments_above(&self, index: usize) -> &'a [Comment<'a>] {
        let token = self.token_at(index);
        if !token.after_gap {
            return &[];
        }
        let previous_end = index.checked_sub(1).map_or(0, |previous| self.token_at(previous).end);
        comment::lines_between(self.comments, previous_end, token.start)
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
        self.quiet |= matches!(self.kind(), Kind::Invalid | Kind::Open(_, Partner::Swallowed));
        self.lexed.ran_out |= !self.quiet && self.kind() == Kind::End;
        self.report(problem);
        Failed
    }
}

fn qualified(text: &str) -> Qualified<'_> {
    match text.rsplit_once('.') {
        Some((module, name)) => Qualified { module: Some(module), name },
        None => Qualified { module: None, name: text },
    }
}
