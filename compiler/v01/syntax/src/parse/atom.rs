//! Literals, names, and what is in brackets.

use super::expr::Node;
use super::stmt::Level;
use super::{Failed, Parse, Parser};
use crate::ast::{Expr, Field, FieldValue, Loc, Name, Number, Record, StrLiteral, StrPart};
use crate::lex::{Bracket, Kind};
use roc_report::{Diagnostic, Span};
use roc_syntax::cursor::Cursor;
use roc_syntax::limits::Limited;

impl<'a> Parser<'a> {
    pub(super) fn atom(&mut self) -> Parse<Node<'a>> {
        let first = self.peek();
        let atom = match first.kind {
            // A name before `=` or `:` starts the next statement.
            Kind::Lower if first.starts_line && matches!(self.ahead(1).kind, Kind::Equals | Kind::Colon) => {
                return Err(self.missing("an expression"));
            }
            Kind::Lower => Expr::Var(self.name(Kind::Lower, "a name")?.value),
            Kind::Upper => self.capitalised()?,
            Kind::Number => Expr::Number(self.number(), self.suffix()),
            Kind::Operator if self.at_negative_number() => Expr::Number(self.number(), self.suffix()),
            Kind::Char => Expr::Char(self.character(), self.suffix()),
            Kind::Open(Bracket::Quote) => Expr::Str(self.string(Self::boxed_expr)?, self.suffix()),
            Kind::Open(Bracket::Square) => Expr::List(self.bracketed(Bracket::Square, "`[`", Self::expr)?),
            Kind::Open(Bracket::Round) => match self.arguments()? {
                elements if elements.items.len() > 1 => Expr::Tuple(elements),
                group => Expr::Parens(group.items.first().ok_or_else(|| self.empty_parentheses(group.span))?),
            },
            Kind::Open(Bracket::Curly) if self.at_record() => self.record_or_builder()?,
            Kind::Open(Bracket::Curly) => self.block(),
            _ => self.keyword_form()?,
        };
        Ok(Loc::new(self.span_from(first), atom))
    }

    pub(super) fn empty_parentheses(&mut self, span: Span) -> Failed {
        let problem = Diagnostic::error("These parentheses are empty", span);
        self.fail(problem.hint("What stands for nothing is the empty record, `{}`."))
    }

    pub(super) fn at_negative_number(&self) -> bool {
        self.ahead(1).kind == Kind::Number && self.ahead(1).touches && self.text(self.peek()) == "-"
    }

    /// With its sign.
    pub(super) fn number(&mut self) -> &'a Number<'a> {
        let negative = self.eat(Kind::Operator);
        let index = self.advance().data as usize;
        let number = self.lexed.numbers[index];
        if negative { self.alloc(Number { negative, ..*number }) } else { number }
    }

    pub(super) fn character(&mut self) -> char {
        char::from_u32(self.advance().data).expect("the lexer has checked it")
    }

    /// That of a multi-line string is on the next line, since the string takes all of its own.
    pub(super) fn suffix(&mut self) -> Option<&'a Name<'a>> {
        let (last, token) = (self.previous(), self.peek());
        let found = token.kind == Kind::DotUpper && (token.touches || last.start == last.end);
        self.at += usize::from(found);
        found.then(|| self.alloc(self.name_in(token)))
    }

    pub(super) fn string<Hole: Copy>(&mut self, hole: fn(&mut Self) -> Parse<Hole>) -> Parse<StrLiteral<'a, Hole>> {
        let is_multiline = self.text(self.peek()) != "\"";
        let closer = self.open(Bracket::Quote, "a string")?;
        let mut parts = Vec::new();
        while self.at < closer {
            let token = self.advance();
            let part = match token.kind {
                Kind::Text => StrPart::Text(self.lexed.texts[token.data as usize]),
                Kind::LineBreak => StrPart::LineBreak,
                _ => {
                    let inside = hole(self)?;
                    self.expect(Kind::Close(Bracket::Interpolation), "the `}` that ends the interpolation")?;
                    StrPart::Hole(inside)
                }
            };
            parts.push(Loc::new(self.span_from(token), part));
        }
        self.advance();
        Ok(StrLiteral { parts: self.slice(&parts), is_multiline })
    }

    /// A string that is needed before anything runs, such as a path.
    pub(super) fn plain_string(&mut self) -> Parse<Loc<&'a str>> {
        let first = self.peek();
        let literal = self.string::<()>(|parser| {
            let problem = Diagnostic::error("This string cannot have an interpolation", parser.span(parser.previous()));
            Err(parser.fail(problem.hint(r"For a plain dollar sign, write `\$`.")))
        })?;
        Ok(Loc::new(self.span_from(first), self.arena.alloc_str(&literal.split().0.concat())))
    }

    fn capitalised(&mut self) -> Parse<Expr<'a>> {
        let path = self.path(Kind::Upper, "a name")?;
        Ok(match self.kind() {
            Kind::DotLower => {
                let name = self.name(Kind::DotLower, "a name")?;
                Expr::Item(path, self.alloc(name))
            }
            Kind::Dot if self.is_opener(self.at + 1, Bracket::Curly) => {
                self.advance();
                Expr::NominalRecord(path, self.record()?)
            }
            Kind::Dot if self.is_call(self.at + 1) => {
                self.advance();
                let backing = self.arguments()?;
                if backing.items.is_empty() {
                    return Err(self.empty_parentheses(backing.span));
                }
                Expr::Nominal(path, backing)
            }
            _ => Expr::Tag(path, self.applied(Self::expr)?),
        })
    }

    /// Whether the `{` starts a record, and not a block.
    fn at_record(&self) -> bool {
        let (first, closer) = (self.ahead(1), self.peek().data as usize);
        let is_name = first.kind == Kind::Lower || self.is_keyword(first);
        match (first.kind, self.ahead(2).kind) {
            (Kind::Close(_) | Kind::DotDot, _) => true,
            (_, Kind::Comma) => is_name,
            (_, Kind::Colon) if is_name => {
                // `, name =` is more likely a mistyped field than a definition.
                let defines = |index: usize| match self.token_at(index).kind {
                    Kind::Equals => self.token_at(index - 2).kind != Kind::Comma,
                    kind => kind == Kind::Var,
                };
                let inside = std::iter::successors(Some(self.at + 3), |&index| Some(self.skip(index)));
                !inside.take_while(|&index| index < closer).any(defines)
            }
            (Kind::Lower, Kind::Close(_)) => self.at == self.record_expected_at,
            _ => false,
        }
    }

    fn record_or_builder(&mut self) -> Parse<Expr<'a>> {
        let record = self.record()?;
        Ok(match self.kind() == Kind::DotUpper && self.peek().touches {
            true => Expr::Builder(record, self.path(Kind::DotUpper, "a type")?),
            false => Expr::Record(record),
        })
    }

    fn record(&mut self) -> Parse<&'a Record<'a>> {
        let (mut base, start) = (None, self.at + 1);
        let fields = *self.bracketed_some(Bracket::Curly, "`{`", |parser| match parser.kind() {
            Kind::DotDot if parser.at == start => {
                parser.advance();
                base = Some(parser.boxed_expr()?);
                Ok(None)
            }
            Kind::DotDot => Err(parser.unexpected_with(
                "the name of a field",
                "A record has one base, which comes first: `{ ..base, a: 1 }`.",
            )),
            _ => parser.field().map(Some),
        })?;
        Ok(self.alloc(Record { base, fields }))
    }

    pub(super) fn field_name(&mut self) -> Parse<Name<'a>> {
        let name = self.name(Kind::Lower, "the name of a field")?;
        if let Some(plain) = name.value.strip_prefix('$') {
            let problem = Diagnostic::error("The name of a field cannot start with `$`", name.span);
            return Err(self.fail(problem.hint(format!("Give the field its own name: `{plain}: ${plain}`."))));
        }
        Ok(name)
    }

    fn field(&mut self) -> Parse<Field<'a>> {
        let name = self.field_name()?;
        let ends_field = |kind| matches!(kind, Kind::Comma | Kind::Close(_));
        let value = if !self.eat(Kind::Colon) {
            FieldValue::Punned
        } else if self.kind() == Kind::Underscore && ends_field(self.ahead(1).kind) {
            self.advance();
            FieldValue::Unset(self.span(self.previous()))
        } else {
            if ends_field(self.ahead(3).kind) {
                self.record_expected_at = self.at;
            }
            FieldValue::Given(self.boxed_expr()?)
        };
        Ok(Field { name, value })
    }

    fn block(&mut self) -> Expr<'a> {
        let closer = self.advance().data as usize;
        let in_guard = std::mem::take(&mut self.in_guard);
        let stmts = self.statements(closer, Level::Block);
        self.in_guard = in_guard;
        self.at = closer + 1;
        Expr::Block(stmts)
    }
}
