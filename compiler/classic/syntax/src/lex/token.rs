//! What the lexer hands to the parser.

use roc_syntax::cursor::Lexeme;
use roc_syntax::scan::TokenKind;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// `name`, `name!`
    Lower,
    /// `List.map`
    QualifiedLower,
    /// `Tag`, `Dir.Mod`
    Upper,
    /// `_`, `_name`
    Underscore,
    /// `@Name`
    Opaque,
    /// `.name`
    DotField,
    /// `.0`
    DotIndex(u32),
    /// An index into `Lexed::numbers`.
    Number(u32),
    Char(char),
    /// An index into `Lexed::texts`.
    Text(u32),
    Open(Bracket, Partner),
    /// With the index of its opener, if it has one.
    Close(Bracket, Option<u32>),
    Comma,
    Backslash,
    /// One operator character. Where a run of them ends depends on the context, so the parser joins them.
    Symbol(u8),
    /// An operator that is spelled with letters.
    WordOperator,
    If,
    Then,
    Else,
    When,
    Is,
    As,
    Dbg,
    Crash,
    Expect,
    Return,
    Import,
    /// Something that the lexer has reported.
    Invalid,
    End,
}

/// Strings and their interpolations nest like brackets, and are skipped like them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bracket {
    Round,
    Square,
    Curly,
    Quote,
    Interpolation,
}

impl Bracket {
    pub(crate) fn closer(self) -> char {
        match self {
            Bracket::Round => ')',
            Bracket::Square => ']',
            Bracket::Curly | Bracket::Interpolation => '}',
            Bracket::Quote => '"',
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Partner {
    /// The index of the closer.
    At(u32),
    Missing,
    /// The closer may be inside a string that never ends, which has been reported.
    Swallowed,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub start: u32,
    pub end: u32,
    /// From 0.
    pub column: u32,
    /// The column of the first token on the line.
    pub indent: u32,
    pub starts_line: bool,
    /// Nothing stands between it and the previous token.
    pub touches: bool,
    /// A blank line or a line of comment stands between it and the previous token.
    pub after_gap: bool,
}

impl Token {
    /// Whether the layout lets it continue something whose later lines start at `min` or further right.
    pub(crate) fn reaches(&self, min: u32) -> bool {
        !self.starts_line || self.column >= min
    }
}

impl Kind {
    pub(crate) fn keyword(word: &str) -> Option<Kind> {
        Some(match word {
            "if" => Kind::If,
            "then" => Kind::Then,
            "else" => Kind::Else,
            "when" => Kind::When,
            "is" => Kind::Is,
            "as" => Kind::As,
            "dbg" => Kind::Dbg,
            "crash" => Kind::Crash,
            "expect" => Kind::Expect,
            "return" => Kind::Return,
            "import" => Kind::Import,
            _ => return roc_registry::Operator::lookup(word).map(|_| Kind::WordOperator),
        })
    }

    /// Whether it ends every block that it is in, whatever the layout.
    pub(crate) fn ends_block(self) -> bool {
        matches!(self, Kind::Comma | Kind::Close(_, Some(_)) | Kind::Then | Kind::Else | Kind::Is | Kind::End)
    }

    pub(crate) fn starts_pattern(self) -> bool {
        use Kind::*;
        matches!(self, Lower | QualifiedLower | Upper | Underscore | Opaque | Number(_) | Char(_) | Open(..) | Invalid)
    }
}

impl TokenKind for Kind {
    const INVALID: Kind = Kind::Invalid;
}

impl Lexeme for Token {
    type Kind = Kind;

    fn kind(&self) -> Kind {
        self.kind
    }

    fn range(&self) -> Range<u32> {
        self.start..self.end
    }
}
