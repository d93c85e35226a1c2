//! What the lexer hands to the parser.

use roc_syntax::cursor::Lexeme;
use roc_syntax::scan::TokenKind;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// `name`, `name!`, `$name`, `_name`
    Lower,
    Upper,
    Underscore,
    /// `.name`
    DotLower,
    /// `.Name`
    DotUpper,
    /// `.?name`
    DotOptional,
    /// `.0`
    DotIndex,
    /// `data` is an index into `Lexed::numbers`.
    Number,
    /// `data` is the code point.
    Char,
    /// `data` is an index into `Lexed::texts`.
    Text,
    /// The `\\` that starts a further line of a string.
    LineBreak,
    /// `data` is the index of its closer.
    Open(Bracket),
    /// An opener with no closer. `data` is the index of the first token that is not inside it.
    Unclosed(Bracket),
    Close(Bracket),
    /// A closer with no opener.
    Unopened,
    /// A binary operator, or the `-` or `?` that is spelled like one.
    Operator,
    Comma,
    Dot,
    DotDot,
    Ellipsis,
    Colon,
    ColonEquals,
    ColonColon,
    Equals,
    FatArrow,
    ThinArrow,
    Bang,
    Bar,
    Pipe,
    As,
    Break,
    Crash,
    Dbg,
    Else,
    Expect,
    /// Also `for!`.
    For,
    If,
    Import,
    In,
    Match,
    Return,
    Var,
    Where,
    While,
    /// A word of headers and imports, or one that is reserved and has no use.
    Reserved,
    /// A character that only other languages use, classic Roc among them. The parser knows what to say about it.
    Foreign,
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

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub starts_line: bool,
    /// Nothing stands between it and the previous token.
    pub touches: bool,
    pub start: u32,
    pub end: u32,
    pub data: u32,
    /// The width of the blank space that its line starts with. It has no meaning, but is a clue after an error.
    pub indent: u32,
}

impl Kind {
    pub(crate) fn keyword(word: &str) -> Option<Kind> {
        Some(match word {
            "and" | "or" => Kind::Operator,
            "as" => Kind::As,
            "break" => Kind::Break,
            "crash" => Kind::Crash,
            "dbg" => Kind::Dbg,
            "else" => Kind::Else,
            "expect" => Kind::Expect,
            "for" | "for!" => Kind::For,
            "if" => Kind::If,
            "import" => Kind::Import,
            "in" => Kind::In,
            "match" => Kind::Match,
            "return" => Kind::Return,
            "var" => Kind::Var,
            "where" => Kind::Where,
            "while" => Kind::While,
            "app" | "exposes" | "exposing" | "generates" | "has" | "hosted" | "implements" | "imports"
            | "interface" | "module" | "package" | "packages" | "platform" | "provides" | "requires" | "targets"
            | "with" => Kind::Reserved,
            _ => return None,
        })
    }

    pub(crate) fn symbol(text: &str) -> Option<Kind> {
        Some(match text {
            "." => Kind::Dot,
            ".." => Kind::DotDot,
            "..." => Kind::Ellipsis,
            ":" => Kind::Colon,
            ":=" => Kind::ColonEquals,
            "::" => Kind::ColonColon,
            "=" => Kind::Equals,
            "=>" => Kind::FatArrow,
            "->" => Kind::ThinArrow,
            "!" => Kind::Bang,
            "|" => Kind::Bar,
            "|>" => Kind::Pipe,
            _ => return crate::operator(text).map(|_| Kind::Operator),
        })
    }

    /// Whether it starts an operand that has no keyword or operator in front.
    pub(crate) fn starts_atom(self) -> bool {
        matches!(self, Kind::Lower | Kind::Upper | Kind::Number | Kind::Char | Kind::Open(_) | Kind::Unclosed(_))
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
