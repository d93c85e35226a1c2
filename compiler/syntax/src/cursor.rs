//! A parser's place among the tokens.

use crate::scan::TokenKind;
use bumpalo::Bump;
use roc_report::{FileId, Span};
use std::ops::Range;

pub trait Lexeme: Copy {
    type Kind: TokenKind;

    fn kind(&self) -> Self::Kind;

    /// Its bytes in the source.
    fn range(&self) -> Range<u32>;
}

type KindOf<Token> = <Token as Lexeme>::Kind;

/// A parser. The last of its tokens stands for the end of the text.
pub trait Cursor<'a> {
    type Token: Lexeme;

    /// Where the tree goes, and the file that it is made of.
    fn input(&self) -> (&'a Bump, FileId, &'a str);

    /// All the tokens, and the index of the next one.
    fn tokens(&self) -> (&[Self::Token], usize);

    fn move_by(&mut self, tokens: usize);

    fn alloc<T>(&self, value: T) -> &'a T {
        self.input().0.alloc(value)
    }

    fn slice<T: Copy>(&self, items: &[T]) -> &'a [T] {
        self.input().0.alloc_slice_copy(items)
    }

    fn token_at(&self, index: usize) -> Self::Token {
        let (tokens, _) = self.tokens();
        tokens[if index < tokens.len() { index } else { tokens.len() - 1 }]
    }

    fn peek(&self) -> Self::Token {
        let (tokens, at) = self.tokens();
        tokens[at]
    }

    fn ahead(&self, distance: usize) -> Self::Token {
        self.token_at(self.tokens().1 + distance)
    }

    fn previous(&self) -> Self::Token {
        self.token_at(self.tokens().1.saturating_sub(1))
    }

    fn kind(&self) -> KindOf<Self::Token> {
        self.peek().kind()
    }

    /// Never moves past the end.
    fn advance(&mut self) -> Self::Token {
        let (tokens, at) = self.tokens();
        let token = tokens[at];
        self.move_by(usize::from(at + 1 < tokens.len()));
        token
    }

    fn eat(&mut self, kind: KindOf<Self::Token>) -> bool {
        let found = self.kind() == kind;
        self.move_by(usize::from(found));
        found
    }

    fn text(&self, token: Self::Token) -> &'a str {
        &self.input().2[token.range().start as usize..token.range().end as usize]
    }

    fn span(&self, token: Self::Token) -> Span {
        Span::new(self.input().1, token.range().start, token.range().end)
    }

    /// From `first` to the last token that was read.
    fn span_from(&self, first: Self::Token) -> Span {
        let start = first.range().start;
        Span::new(self.input().1, start, self.previous().range().end.max(start))
    }
}
