//! Names, literals and the expressions that brackets enclose.

use super::{Failed, Parse, Parser, qualified};
use crate::ast::{Expr, Field, Keyword, Loc, Name, Selector, StrLiteral, StrPart};
use crate::lex::{Bracket, Kind, Token};
use roc_report::Diagnostic;
use roc_syntax::cursor::Cursor;
use roc_syntax::limits::Limited;

impl<'a> Parser<'a> {
    pub(super) fn atom(&mut self) -> Parse<Loc<Expr<'a>>> {
        let first = self.peek();
        let expr = match first.kind {
            Kind::Open(Bracket::Quote, _) => Expr::Str(self.string()?),
            Kind::Open(Bracket::Square, _) => Expr::List(self.bracketed(Bracket::Square, "`[`", Self::element)?.value),
            Kind::Open(Bracket::Curly, _) => self.record()?,
            Kind::Open(Bracket::Round, _) => self.group()?,
            Kind::Upper => Expr::Tag(self.tag_name()?.value),
            _ if self.at_updater() => {
                self.advance();
                Expr::Updater(self.name(Kind::Lower, "a field name")?.value)
            }
            _ => {
                let expr = self.single_token(first)?;
                self.advance();
                expr
            }
        };
        Ok(Loc::new(self.span_from(first), expr))
    }

    fn single_token(&mut self, token: Token) -> Parse<Expr<'a>> {
        let text = self.text(token);
        Ok(match token.kind {
            Kind::Lower if text == "try" => Expr::Keyword(Keyword::Try),
            Kind::Lower | Kind::QualifiedLower => Expr::Var(qualified(text)),
            Kind::Opaque => Expr::Opaque(&text[1..]),
            Kind::DotField => Expr::Accessor(Selector::Field(&text[1..])),
            Kind::DotIndex(index) => Expr::Accessor(Selector::Index(index)),
            Kind::Number(index) => Expr::Number(self.lexed.numbers[index as usize]),
            Kind::Char(value) => Expr::Char(value),
            Kind::Dbg => Expr::Keyword(Keyword::Dbg),
            Kind::Crash => Expr::Keyword(Keyword::Crash),
            Kind::Underscore => {
                let hint = match text {
                    "_" => "Write a value here.".to_string(),
                    _ => format!("Name it `{}`, here and where it is introduced.", &text[1..]),
                };
                let problem = Diagnostic::error(format!("`{text}` cannot be used as a value"), self.span(token));
                return Err(self.fail(problem.note("An underscore marks something that is ignored.").hint(hint)));
            }
            _ => return Err(self.unexpected("an expression")),
        })
    }

    pub(super) fn tag_name(&mut self) -> Parse<Name<'a>> {
        let name = self.name(Kind::Upper, "a tag, which starts with a capital letter")?;
        let problem = if self.run() == "." && self.peek().touches {
            let span = name.span.to(self.span(self.peek()));
            let problem = Diagnostic::error(format!("A name is missing after `{}.`", name.value), span);
            match self.source[span.end as usize..].starts_with('#') {
                true => problem.note("`#` starts a comment. Builtins whose names have one are hidden from programs."),
                false => problem,
            }
        } else if let Some((_, tag)) = name.value.rsplit_once('.') {
            Diagnostic::error("A tag does not belong to a module", name.span)
                .hint(format!("For the tag, write `{tag}` alone. The values in a module have lowercase names."))
        } else if name.value.contains('_') {
            Diagnostic::error("A tag cannot have an underscore in its name", name.span)
                .hint("Write a tag like `NotFound`. The name of a value, even a constant, starts in lowercase.")
        } else {
            return Ok(name);
        };
        self.report(problem);
        Err(Failed)
    }

    fn string(&mut self) -> Parse<StrLiteral<'a>> {
        let is_block = self.text(self.peek()).len() > 1;
        let closer = self.open(Bracket::Quote, "a string")?;
        let mut parts = Vec::new();
        while self.at < closer {
            if let Kind::Text(index) = self.kind() {
                self.advance();
                parts.push(StrPart::Text(self.lexed.texts[index as usize]));
                continue;
            }
            let end = self.open(Bracket::Interpolation, "an interpolation")?;
            let value = self.element()?;
            if self.at < end {
                return Err(self.unexpected("the end of the interpolation"));
            }
            self.advance();
            parts.push(StrPart::Interpolation(self.alloc(value)));
        }
        self.advance();
        Ok(StrLiteral { parts: self.slice(&parts), is_block })
    }

    /// A string that has to be known before the program runs.
    pub(super) fn plain_string(&mut self) -> Parse<Loc<&'a str>> {
        let first = self.peek();
        match self.string()?.parts {
            [] => Ok(Loc::new(self.span_from(first), "")),
            [StrPart::Text(text)] => Ok(Loc::new(self.span_from(first), text)),
            _ => {
                let problem = Diagnostic::error("This string cannot have an interpolation", self.span_from(first));
                self.report(problem.note("Only plain text can be a pattern, a path or a name in a header."));
                Err(Failed)
            }
        }
    }

    fn group(&mut self) -> Parse<Expr<'a>> {
        let inside = self.bracketed(Bracket::Round, "`(`", |parser| parser.block(0))?;
        match inside.value {
            [] => Err(self.empty_parentheses(inside.span)),
            [only] => Ok(Expr::Parens(only)),
            elements => Ok(Expr::Tuple(elements)),
        }
    }

    fn record(&mut self) -> Parse<Expr<'a>> {
        let opener = self.peek();
        let closer = self.open(Bracket::Curly, "`{`")?;
        let has_name = matches!(self.kind(), Kind::Lower | Kind::QualifiedLower);
        let symbols = if has_name { self.run_at(self.at + 1) } else { "" };
        if !matches!(symbols, "&" | "<-") {
            return Ok(Expr::Record(self.items_until(closer, Self::field)?));
        }
        let name = self.advance();
        let head = self.alloc(Loc::new(self.span(name), Expr::Var(qualified(self.text(name)))));
        self.eat_symbols(symbols);
        if symbols == "&" {
            return Ok(Expr::RecordUpdate { record: head, fields: self.items_until(closer, Self::field)? });
        }
        let fields = self.items_until(closer, |parser| match parser.kind() {
            Kind::Underscore if parser.run_at(parser.at + 1).starts_with(':') => parser.field_named(Kind::Underscore),
            _ => parser.field(),
        })?;
        if fields.len() < 2 {
            self.report(
                Diagnostic::error("A record builder needs at least two fields", self.span_from(opener))
                    .note("The function before the `<-` combines the fields two at a time."),
            );
            return Err(Failed);
        }
        Ok(Expr::RecordBuilder { mapper: head, fields })
    }

    pub(super) fn field(&mut self) -> Parse<Field<'a>> {
        if self.run().starts_with("..") {
            return Err(self.unexpected_with("a field name", "A record is updated with `{ record & field: value }`."));
        }
        self.field_named(Kind::Lower)
    }

    fn field_named(&mut self, kind: Kind) -> Parse<Field<'a>> {
        let name = self.name(kind, "a field name")?;
        if self.eat_symbols(":") {
            let value = self.expr(0)?;
            return Ok(Field { name, value: Some(self.alloc(value)) });
        }
        let hint = match self.kind() {
            Kind::Comma | Kind::Close(..) => return Ok(Field { name, value: None }),
            Kind::DotField => "A record update needs a plain name before the `&`. Give the record a name first.".into(),
            _ if matches!(self.text(self.peek()), "|" | "with") => {
                format!("A record is updated with `{{ {} & field: value }}`.", name.value)
            }
            _ => format!("A field is written `{}: value`, and fields are separated by commas.", name.value),
        };
        Err(self.unexpected_with("`:` after the field's name", &hint))
    }
}
