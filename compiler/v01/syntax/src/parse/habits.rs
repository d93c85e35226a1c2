//! Recognising what classic Roc or another language would have written.
//!
//! Nothing separates statements, so many such habits parse: `f x` is the statement `f` and then the statement `x`.
//! The `refuse_` functions catch those that could serve no purpose. The rest is asked only once parsing has failed.

use super::stmt::Form;
use super::{Parse, Parser};
use crate::ast::{Expr, Stmt, StmtKind};
use crate::lex::{Bracket, Kind, Token, is_symbol};
use roc_report::{Diagnostic, Span};
use roc_syntax::cursor::Cursor;
use roc_syntax::limits::Limited;

const CALL: &str = "Arguments go in parentheses, with no space before them: `f(a, b)`, `Ok(x)`, `List(U8)`.";
const WHEN: &str = "There is no `when`. Write `match value { pattern => result }`, with a line for each branch.";
const THEN: &str = "Leave out the `then`: write `if condition a else b`, or `if condition { ... } else { ... }`.";
const SUBTRACT: &str = "To subtract, put a space on both sides of the `-`.";

/// No operator of any language is longer.
const LONGEST_RUN: usize = 3;

impl Parser<'_> {
    /// How Roc says what the next token was probably meant to.
    pub(super) fn habit_hint(&self) -> Option<&'static str> {
        let (token, previous) = (self.peek(), self.previous());
        let has_word = |word: &str| self.line_so_far().any(|earlier| self.text(earlier) == word);
        let has = |kind: Kind| self.line_so_far().any(|earlier| earlier.kind == kind);
        let follows_name = matches!(previous.kind, Kind::Lower | Kind::Upper | Kind::DotLower | Kind::DotUpper);
        Some(match token.kind {
            _ if has_word("when") && self.rest_of_line().any(|later| self.text(later) == "is") => WHEN,
            _ if self.text(token) == "then" || has_word("then") && has(Kind::If) => THEN,
            Kind::Open(Bracket::Square) if token.touches && follows_name => {
                "An element of a list is read with `list.get(index)`, which gives a `Try`."
            }
            Kind::Open(Bracket::Quote) if self.token_at(self.skip(self.at)).kind == Kind::Colon => {
                "A field's name has no quotes. For keys that are data, use `Dict.from_list([(\"key\", value)])`."
            }
            kind if kind.starts_atom() && follows_name && !token.starts_line && !self.at_opener(Bracket::Curly) => CALL,
            Kind::Operator if self.at_sign() && !token.starts_line => SUBTRACT,
            Kind::DotLower => "A field is not a function. Write a lambda: `|record| record.name`.",
            Kind::DotIndex => "A fraction needs a digit before its point, as in `0.5`.",
            Kind::DotDot if !token.starts_line && previous.kind != Kind::Comma => {
                "A range is `from..<before`, or `from..=to`."
            }
            Kind::Underscore => "`_` is a pattern, and has no value. For a function, write a lambda: `|x| f(x, 1)`.",
            Kind::FatArrow => "A function is written `|a, b| ...`, and `=>` follows a pattern in a `match`.",
            Kind::Colon if has_word("?") => "A choice is written `if condition a else b`.",
            Kind::Colon => "If this is a record, check that each field is `name: value`, with commas between them.",
            Kind::Comma => {
                "Statements have no commas between them. A record is written `{ name: value, other: value }`."
            }
            Kind::Equals if has(Kind::DotLower) && !has(Kind::If) && !has(Kind::Equals) => {
                "A field cannot be assigned. Make a new record: `$point = { ..$point, x: 1 }`."
            }
            Kind::Equals if has(Kind::FatArrow) || has(Kind::Else) || has(Kind::For) => {
                "A definition or an assignment is a statement, so it needs braces around it: `{ $n = 1 }`."
            }
            Kind::Equals => {
                "To compare two values, use `==`. An assignment is a statement, and needs braces around it."
            }
            Kind::Var | Kind::Expect => "This is a statement, so it needs braces around it.",
            _ => return None,
        })
    }

    /// The symbols that touch the next token, with it.
    fn symbols_here(&self) -> Span {
        let is_part = |byte: &&u8| is_symbol(**byte) || b"&^\\@;".contains(byte);
        let (before, after) = self.source.as_bytes().split_at(self.peek().start as usize);
        let ahead = after.iter().take(LONGEST_RUN + 1).take_while(is_part).count() as u32;
        let back = before.iter().rev().take(if ahead > 0 { LONGEST_RUN } else { 0 }).take_while(is_part).count() as u32;
        Span::new(self.file, self.peek().start - back, self.peek().start + ahead)
    }

    pub(super) fn foreign_symbol(&self) -> Option<Diagnostic> {
        let (token, mut span) = (self.peek(), self.symbols_here());
        let mut symbols = &self.source[span.range()];
        let hint = match symbols {
            "&&" => "Join conditions with `and`.",
            "++" | "<>" => {
                "Join strings with `\"${a}${b}\"`, and lists with `a.concat(b)`. To count, write `$n = $n + 1`."
            }
            "**" => "A power is `a.pow(b)`.",
            "===" | "!==" | "=!" => "The comparisons are `==` and `!=`.",
            "=<" => "Did you mean `<=`?",
            "+=" | "-=" | "*=" | "/=" => "Write it in full, with a `var`: `$count = $count + 1`.",
            "<<" | ">>" => "Bits are shifted with methods of the number. `roc builtins U64` lists them.",
            "/*" | "///" => "A comment starts with `#`.",
            "//" if token.starts_line => "A comment starts with `#`.",
            "<-" => "A record builder is written `{ a: x, b: y }.Type`. To pass on an error, use `?`.",
            _ if token.kind == Kind::Foreign => {
                (symbols, span) = (self.text(token), self.span(token));
                match symbols {
                    "&" if self.token_at(self.at.saturating_sub(2)).kind == Kind::Open(Bracket::Curly) => {
                        "A record is updated with `{ ..record, name: value }`."
                    }
                    "&" => "Join conditions with `and`. For bits, use `a.bitwise_and(b)`.",
                    "^" => "A power is `a.pow(b)`. For bits, use `a.bitwise_xor(b)`.",
                    "\\" => "A function is written `|a, b| ...`.",
                    "@" => "A value of a nominal type is written `Name.(value)`, and so is the pattern for one.",
                    _ => "Nothing separates statements. Remove the semicolon.",
                }
            }
            _ => return None,
        };
        Some(Diagnostic::error(format!("Roc 0.1 has no `{symbols}` here"), span).hint(hint))
    }

    /// At the `=` of `a!=b`.
    pub(super) fn touching_not_equals(&self) -> Option<Diagnostic> {
        let (name, equals) = (self.previous(), self.peek());
        (equals.touches && self.ahead(1).touches && self.text(name).ends_with('!')).then(|| {
            Diagnostic::error("This `!` is read as part of the name", self.span(name).to(self.span(equals)))
                .hint("Put a space before `!=`.")
        })
    }

    /// `{ a!=b }` would define `a!`, and give `{}`.
    pub(super) fn refuse_touching_not_equals(&mut self) -> Parse<()> {
        match self.touching_not_equals() {
            Some(problem) if matches!(self.ahead(2).kind, Kind::Close(_)) => Err(self.fail(problem)),
            _ => Ok(()),
        }
    }

    /// `then` is an ordinary name, and `||` starts a lambda, so both could be the body of the `if`.
    pub(super) fn refuse_habit_after_condition(&mut self) -> Parse<()> {
        let (token, next) = (self.peek(), self.ahead(1));
        let starts_body =
            next.kind.starts_atom() || matches!(next.kind, Kind::If | Kind::Crash | Kind::Return | Kind::Bang);
        if self.text(token) == "then"
            && !next.touches
            && (starts_body || self.text(next) == "-" && self.ahead(2).touches)
        {
            return Err(self.fail(Diagnostic::error("An `if` has no `then`", self.span(token)).hint(THEN)));
        }
        // A body that is a lambda leaves no room for a block after it.
        let opens_block = || self.rest_of_line().skip(2).last().is_some_and(|last| self.text(last) == "{");
        match self.double_bar() {
            Some(problem) if opens_block() => Err(self.fail(problem)),
            _ => Ok(()),
        }
    }

    /// A `||` that follows an operand on its line.
    pub(super) fn double_bar(&self) -> Option<Diagnostic> {
        let (first, second) = (self.peek(), self.ahead(1));
        (first.kind == Kind::Bar && !first.starts_line && second.kind == Kind::Bar && second.touches).then(|| {
            Diagnostic::error("`||` starts a function with no parameters", self.span(first).to(self.span(second)))
                .hint("Join conditions with `or`.")
        })
    }

    /// No statement that could follow a type on its line starts like these.
    pub(super) fn refuse_habit_after_type(&mut self) -> Parse<()> {
        let (token, is_bracketed) = (self.peek(), matches!(self.previous().kind, Kind::Close(_)));
        let is_variable = matches!(token.kind, Kind::Lower | Kind::Underscore) || self.text(token) == "*";
        let hint = match self.text(token) {
            _ if token.starts_line => return Ok(()),
            "<" => "A type's arguments go in parentheses: `List(U8)`.",
            "|" => "The tags of a union go in square brackets, with commas: `[Red, Green]`.",
            _ if is_bracketed && is_variable && token.touches => "An open type ends in `..`: `[Red, ..others]`.",
            "as" => "A recursive type is declared with a name of its own: `Chain := [End, Link(Chain)]`.",
            _ if is_bracketed || self.form_at(self.at) != Form::Expr || self.at_opener(Bracket::Curly) => return Ok(()),
            _ if token.kind.starts_atom() && !self.is_line_of_statements()
                || is_variable && token.kind != Kind::Lower =>
            {
                "A type's arguments go in parentheses, with no space before them: `List(U8)`, `Dict(Str, U64)`."
            }
            _ => return Ok(()),
        };
        Err(self.unexpected_with("the end of the type", hint))
    }

    /// Whether a block opens on this line, so that more statements are to be expected on it.
    fn is_line_of_statements(&self) -> bool {
        let is_brace = |token: &Token| token.kind == Kind::Open(Bracket::Curly);
        let mut before_brace = self.line_so_far().skip_while(|token| !is_brace(token)).skip(1);
        before_brace.next().is_some_and(|token| matches!(token.kind, Kind::Bar | Kind::Equals | Kind::Expect))
    }

    /// A statement that starts with another language's keyword, as in `let x = 1`.
    pub(super) fn refuse_foreign_statement(&mut self) -> Parse<()> {
        let (token, next) = (self.peek(), self.ahead(1));
        let word = self.text(token);
        let hint = match word {
            _ if !token.starts_line || next.starts_line || !matches!(next.kind, Kind::Lower | Kind::Upper) => {
                return Ok(());
            }
            "let" | "const" | "val" => "Write `name = value` alone, or `var $name = value` for one that changes.",
            "type" | "data" | "enum" | "struct" => "A type is declared with `:=`: `Color := [Red, Green]`.",
            "def" | "fn" | "fun" | "function" => "A function is a lambda with a name: `add = |a, b| a + b`.",
            _ => return Ok(()),
        };
        Err(self.fail(Diagnostic::error(format!("A definition needs no `{word}`"), self.span(token)).hint(hint)))
    }

    /// An expression that shares its line with the statement before it, where one of the two would then do nothing.
    pub(super) fn refuse_run_on(
        &mut self,
        start: usize,
        previous: Option<&Stmt>,
        stmt: &Stmt,
        end: usize,
    ) -> Parse<()> {
        let (Some(previous), StmtKind::Expr(_)) = (previous, stmt.kind) else { return Ok(()) };
        let first = self.token_at(start);
        let is_index = first.touches && first.kind == Kind::Open(Bracket::Square);
        if first.starts_line || !(does_nothing(previous) || does_nothing(stmt) && self.at < end || is_index) {
            return Ok(());
        }
        let after = std::mem::replace(&mut self.at, start);
        let failed = self.unexpected("the end of the statement");
        self.at = after;
        Err(failed)
    }
}

fn does_nothing(stmt: &Stmt) -> bool {
    let StmtKind::Expr(expr) = stmt.kind else { return false };
    match crate::ast::ungrouped(expr).value {
        Expr::Call(..) | Expr::MethodCall(..) | Expr::Pipe(_) | Expr::Try(_) | Expr::Block(_) | Expr::Malformed => {
            false
        }
        Expr::If(..) | Expr::Match(..) | Expr::For(_) | Expr::While(..) | Expr::Dbg(_) => false,
        Expr::Return(_) | Expr::Crash(_) | Expr::Break | Expr::Unwritten => false,
        Expr::Binary(binary) => !matches!(binary.operator.value.token, "?" | "??"),
        _ => true,
    }
}
