//! Patterns.

use super::{Parse, Parser};
use crate::ast::{FieldPattern, Loc, Pattern, Patterns, RecordPattern, Rest};
use crate::lex::{Bracket, Kind};
use roc_report::Diagnostic;
use roc_syntax::cursor::Cursor;
use roc_syntax::limits::Limited;

type Node<'a> = Loc<Pattern<'a>>;

impl<'a> Parser<'a> {
    pub(super) fn pattern(&mut self) -> Parse<Node<'a>> {
        let first = self.peek();
        let atom = self.nested(Self::pattern_atom)?;
        let atom = Loc::new(self.span_from(first), atom);
        if !self.eat(Kind::As) {
            return Ok(atom);
        }
        let name = self.name(Kind::Lower, "a name after `as`")?;
        Ok(Loc::new(self.span_from(first), Pattern::As(self.alloc(atom), self.alloc(name))))
    }

    /// One inside brackets.
    fn inner_pattern(&mut self) -> Parse<Node<'a>> {
        let pattern = self.pattern()?;
        if self.kind() == Kind::Bar {
            let problem = Diagnostic::error("Alternatives cannot be inside a pattern", self.span(self.peek()));
            return Err(self.fail(problem.hint("Write each in full: `Ok(A) | Ok(B) => ...`.")));
        }
        Ok(pattern)
    }

    fn pattern_atom(&mut self) -> Parse<Pattern<'a>> {
        Ok(match self.kind() {
            Kind::Underscore | Kind::Lower => self.capture()?.value,
            Kind::Var if self.ahead(1).kind == Kind::Lower => {
                self.advance();
                Pattern::Var(self.name(Kind::Lower, "a name")?)
            }
            Kind::Number => Pattern::Number(self.number(), self.suffix()),
            Kind::Operator if self.at_negative_number() => Pattern::Number(self.number(), self.suffix()),
            Kind::Char => Pattern::Char(self.character(), self.suffix()),
            Kind::Open(Bracket::Quote) => {
                Pattern::Str(self.string(|parser| parser.capture().map(|it| parser.alloc(it)))?)
            }
            Kind::Upper => self.capitalised_pattern()?,
            Kind::Open(Bracket::Round) => match self.some_patterns()? {
                group if group.items.len() == 1 => Pattern::Parens(&group.items[0]),
                elements => Pattern::Tuple(elements),
            },
            Kind::Open(Bracket::Curly) => Pattern::Record(self.record_pattern()?),
            Kind::Open(Bracket::Square) => self.list_pattern()?,
            _ => return Err(self.unexpected("a pattern")),
        })
    }

    fn capture(&mut self) -> Parse<Node<'a>> {
        if self.eat(Kind::Underscore) {
            return Ok(Loc::new(self.span(self.previous()), Pattern::Wildcard));
        }
        Ok(self.name(Kind::Lower, "a name or `_`")?.map(Pattern::Name))
    }

    fn some_patterns(&mut self) -> Parse<&'a Patterns<'a>> {
        let patterns = self.bracketed(Bracket::Round, "`(`", Self::inner_pattern)?;
        if patterns.items.is_empty() { Err(self.empty_parentheses(patterns.span)) } else { Ok(patterns) }
    }

    fn capitalised_pattern(&mut self) -> Parse<Pattern<'a>> {
        let first = self.peek();
        let path = self.path(Kind::Upper, "a tag")?;
        Ok(match self.kind() {
            Kind::DotLower => {
                let hint = match self.text(self.peek()) {
                    ".true" | ".false" => "The Booleans are the tags `True` and `False`.",
                    _ => "To compare with a value, use a guard: `x if x == value => ...`.",
                };
                self.advance();
                let problem = Diagnostic::error("A pattern cannot name a value", self.span_from(first));
                return Err(self.fail(problem.hint(hint)));
            }
            Kind::Dot if self.is_opener(self.at + 1, Bracket::Curly) => {
                self.advance();
                Pattern::NominalRecord(path, self.record_pattern()?)
            }
            Kind::Dot if self.is_call(self.at + 1) => {
                self.advance();
                Pattern::Nominal(path, self.some_patterns()?)
            }
            _ => Pattern::Tag(path, self.applied(Self::inner_pattern)?),
        })
    }

    /// Reads a `..` and any name after it, which must end the brackets that they are in.
    pub(super) fn rest(&mut self) -> Parse<Rest<'a>> {
        let dots = self.advance();
        let name = self.eat(Kind::Lower).then(|| self.name_in(self.previous()));
        let rest = Loc::new(self.span_from(dots), name);
        match self.ahead(usize::from(self.kind() == Kind::Comma)).kind {
            Kind::Close(_) => Ok(rest),
            _ => Err(self.unexpected_with("the closing bracket", "`..` or `..name` comes last.")),
        }
    }

    fn record_pattern(&mut self) -> Parse<&'a RecordPattern<'a>> {
        let mut rest = None;
        let fields = *self.bracketed_some(Bracket::Curly, "`{`", |parser| {
            if parser.kind() == Kind::DotDot {
                rest = Some(parser.rest()?);
                return Ok(None);
            }
            let name = parser.field_name()?;
            if matches!(parser.text(parser.peek()), "?" | "??") {
                let hint = "A default belongs to a nominal record's type: `Options := { size : U8 ?? 1 }`.";
                return Err(parser.unexpected_with("a comma or `}`", hint));
            }
            let pattern = parser.eat(Kind::Colon).then(|| parser.inner_pattern()).transpose()?;
            Ok(Some(FieldPattern { name, pattern: pattern.map(|pattern| parser.alloc(pattern)) }))
        })?;
        Ok(self.alloc(RecordPattern { fields, rest }))
    }

    fn list_pattern(&mut self) -> Parse<Pattern<'a>> {
        let mut earlier_rest = None;
        let elements = self.bracketed(Bracket::Square, "`[`", |parser| {
            let first = parser.peek();
            if !parser.eat(Kind::DotDot) {
                return parser.inner_pattern();
            } else if parser.kind() == Kind::Lower {
                let hint = format!("The rest of a list is named with `.. as {}`.", parser.text(parser.peek()));
                return Err(parser.unexpected_with("a comma or `]`", &hint));
            }
            let name = parser.eat(Kind::As).then(|| parser.name(Kind::Lower, "a name after `as`")).transpose()?;
            let span = parser.span_from(first);
            if let Some(earlier) = earlier_rest.replace(span) {
                let problem = Diagnostic::error("A list pattern can have only one `..`", span);
                return Err(parser.fail(problem.also(earlier, "here is the first")));
            }
            Ok(Loc::new(span, Pattern::Rest(name)))
        })?;
        Ok(Pattern::List(elements))
    }
}
