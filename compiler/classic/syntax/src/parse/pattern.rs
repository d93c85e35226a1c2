//! Patterns.

use super::{Failed, Parse, Parser, qualified};
use crate::ast::{CallStyle, FieldPattern, FieldPatternKind, Loc, Name, Pattern, Rest};
use crate::lex::{Bracket, Kind, Token};
use roc_report::Diagnostic;
use roc_syntax::cursor::Cursor;
use roc_syntax::limits::Limited;

type Node<'a> = Loc<Pattern<'a>>;

#[derive(Clone, Copy)]
enum ListItem<'a> {
    Element(Node<'a>),
    Rest(Rest<'a>),
}

impl<'a> Parser<'a> {
    pub(super) fn at_pattern(&self) -> bool {
        self.kind().starts_pattern()
            || self.run() == "-" && matches!(self.ahead(1), Token { kind: Kind::Number(_), touches: true, .. })
    }

    pub(super) fn pattern(&mut self, min: u32) -> Parse<Node<'a>> {
        self.nested(|parser| {
            let first = parser.peek();
            let pattern = parser.pattern_with_arguments(Some(min))?;
            if !parser.peek().reaches(min) || !parser.eat(Kind::As) {
                return Ok(pattern);
            }
            let name = parser.name(Kind::Lower, "a lowercase name after `as`")?;
            Ok(Loc::new(parser.span_from(first), Pattern::As(parser.alloc(pattern), name)))
        })
    }

    pub(super) fn branch_pattern(&mut self, min: u32) -> Parse<Node<'a>> {
        let outer = std::mem::replace(&mut self.in_branch_pattern, true);
        let pattern = self.pattern(min);
        self.in_branch_pattern = outer;
        pattern
    }

    /// A parameter or a tag's argument, where an `as` needs parentheses.
    pub(super) fn pattern_without_alias(&mut self, min: u32) -> Parse<Node<'a>> {
        let pattern = self.pattern(min)?;
        if let Pattern::As(..) = pattern.value {
            let problem = Diagnostic::error("This `as` needs parentheses of its own", pattern.span);
            self.report(problem.hint("In a parameter or a tag's argument, write `(pattern as name)`."));
        }
        Ok(pattern)
    }

    fn enclosed_pattern(&mut self) -> Parse<Node<'a>> {
        self.pattern(0)
    }

    /// A tag takes arguments after spaces only if `min` is given.
    fn pattern_with_arguments(&mut self, min: Option<u32>) -> Parse<Node<'a>> {
        let first = self.peek();
        let pattern = match first.kind {
            Kind::Upper => {
                let name = self.tag_name()?;
                let (args, style) = self.pattern_arguments(min)?;
                Pattern::Tag { name, args, style }
            }
            Kind::Opaque => {
                let name = self.name(Kind::Opaque, "`@`")?.map(|name| &name[1..]);
                let (args, style) = self.pattern_arguments(min)?;
                Pattern::Opaque { name, args, style }
            }
            Kind::Open(Bracket::Quote, _) => Pattern::Str(self.plain_string()?.value),
            Kind::Open(Bracket::Round, _) => self.grouped_pattern()?,
            Kind::Open(Bracket::Square, _) => self.list_pattern()?,
            Kind::Open(Bracket::Curly, _) => {
                Pattern::Record(self.bracketed(Bracket::Curly, "`{`", Self::field_pattern)?.value)
            }
            _ => self.simple_pattern()?,
        };
        Ok(Loc::new(self.span_from(first), pattern))
    }

    fn simple_pattern(&mut self) -> Parse<Pattern<'a>> {
        if !self.at_pattern() || self.kind() == Kind::Invalid {
            return Err(self.unexpected("a pattern"));
        }
        let token = self.advance();
        Ok(match token.kind {
            Kind::Underscore => Pattern::Ignore(self.text(token)),
            Kind::QualifiedLower => Pattern::Qualified(qualified(self.text(token))),
            Kind::Number(index) => Pattern::Number(self.lexed.numbers[index as usize]),
            Kind::Char(value) => Pattern::Char(value),
            _ => self.negative_number().map_or(Pattern::Var(self.text(token)), Pattern::Number),
        })
    }

    fn pattern_arguments(&mut self, min: Option<u32>) -> Parse<(&'a [Node<'a>], CallStyle)> {
        if self.at_opener(Bracket::Round) && self.peek().touches {
            let args = self.bracketed(Bracket::Round, "`(`", |parser| parser.pattern_without_alias(0))?;
            return Ok((args.value, CallStyle::Parens));
        }
        let mut args = Vec::new();
        while min.is_some_and(|min| self.peek().reaches(min)) && self.at_pattern() {
            args.push(self.pattern_with_arguments(None)?);
        }
        Ok((self.slice(&args), CallStyle::Spaces))
    }

    fn grouped_pattern(&mut self) -> Parse<Pattern<'a>> {
        let inside = self.bracketed(Bracket::Round, "`(`", Self::enclosed_pattern)?;
        match inside.value {
            [] => Err(self.empty_parentheses(inside.span)),
            [only] => Ok(Pattern::Parens(only)),
            elements => Ok(Pattern::Tuple(elements)),
        }
    }

    pub(super) fn field_pattern(&mut self) -> Parse<FieldPattern<'a>> {
        if self.run() == ".." {
            return Err(self.unexpected_with("a field name", "A record pattern allows other fields without any `..`."));
        }
        let name = self.name(Kind::Lower, "a field name")?;
        let kind = if self.eat_symbols(":") {
            FieldPatternKind::Match(self.arena.alloc(self.pattern(0)?))
        } else if self.eat_symbols("??") || self.eat_symbols("?") {
            FieldPatternKind::Default(self.arena.alloc(self.expr(0)?))
        } else {
            FieldPatternKind::Bind
        };
        Ok(FieldPattern { name, kind })
    }

    fn list_pattern(&mut self) -> Parse<Pattern<'a>> {
        let (mut before, mut rest, mut after) = (Vec::new(), None::<Rest>, Vec::new());
        let items = self.bracketed(Bracket::Square, "`[`", Self::list_item)?;
        if !self.in_branch_pattern {
            self.report(
                Diagnostic::error("A list pattern can only be in a `when` branch", items.span)
                    .note("A list may have any length, but a parameter or a definition has to match every value.")
                    .hint("Use `when`, with a branch for the other lengths."),
            );
            return Err(Failed);
        }
        for &item in items.value {
            match (item, rest) {
                (ListItem::Element(element), None) => before.push(element),
                (ListItem::Element(element), Some(_)) => after.push(element),
                (ListItem::Rest(only), None) => rest = Some(only),
                (ListItem::Rest(second), Some(first)) => {
                    let problem = Diagnostic::error("A list pattern can have only one `..`", second.span);
                    self.report(problem.also(first.span, "the first one"));
                    return Err(Failed);
                }
            }
        }
        Ok(Pattern::List {
            before: self.slice(&before),
            rest: rest.map(|rest| self.alloc(rest)),
            after: self.slice(&after),
        })
    }

    fn list_item(&mut self) -> Parse<ListItem<'a>> {
        let first = self.peek();
        if !self.eat_symbols("..") {
            return self.pattern(0).map(ListItem::Element);
        } else if self.kind() == Kind::Lower {
            let hint = format!("The rest of a list is named with `.. as {}`.", self.text(self.peek()));
            return Err(self.unexpected_with("`as` or a comma", &hint));
        }
        let name: Option<Name> = match self.eat(Kind::As) {
            true if self.eat(Kind::Underscore) => None,
            true => Some(self.name(Kind::Lower, "a lowercase name after `as`")?),
            false => None,
        };
        Ok(ListItem::Rest(Rest { span: self.span_from(first), name }))
    }
}
