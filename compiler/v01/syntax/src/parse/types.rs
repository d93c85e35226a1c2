//! Types and `where` clauses.

use super::{Parse, Parser};
use crate::ast::{Annotation, Bracketed, Constraint, FieldType, Loc, TagType, Type, Where};
use crate::lex::{Bracket, Kind};
use roc_syntax::cursor::Cursor;
use roc_syntax::limits::Limited;

type Node<'a> = Loc<Type<'a>>;

impl<'a> Parser<'a> {
    pub(super) fn annotation(&mut self) -> Parse<Annotation<'a>> {
        let ty = self.whole_type()?;
        let constraints = (self.kind() == Kind::Where).then(|| self.where_clause()).transpose()?;
        Ok(Annotation { ty, constraints })
    }

    /// A type that may be a function of several parameters.
    pub(super) fn whole_type(&mut self) -> Parse<Node<'a>> {
        if self.at_no_parameters() {
            return self.single_type();
        }
        let first = self.peek();
        let mut params = vec![self.type_atom()?];
        while self.kind() == Kind::Comma && !self.comma_ends_type() {
            self.advance();
            params.push(self.type_atom()?);
        }
        match params[..] {
            [only] if !self.at_arrow() => Ok(only),
            _ => self.function(&params).map(|function| Loc::new(self.span_from(first), function)),
        }
    }

    /// A type where a comma would start the next one, as in a payload.
    fn single_type(&mut self) -> Parse<Node<'a>> {
        let first = self.peek();
        let function = if self.at_no_parameters() {
            self.at += 2;
            self.function(&[])?
        } else {
            let atom = self.type_atom()?;
            if !self.at_arrow() {
                return Ok(atom);
            }
            self.function(&[atom])?
        };
        Ok(Loc::new(self.span_from(first), function))
    }

    fn at_arrow(&self) -> bool {
        matches!(self.kind(), Kind::ThinArrow | Kind::FatArrow)
    }

    fn at_no_parameters(&self) -> bool {
        self.kind() == Kind::Open(Bracket::Round)
            && self.ahead(1).kind == Kind::Close(Bracket::Round)
            && matches!(self.ahead(2).kind, Kind::ThinArrow | Kind::FatArrow)
    }

    /// Whether the comma comes before the next entry of a record type, a `where` clause or `requires`.
    fn comma_ends_type(&self) -> bool {
        let after = self.ahead(2);
        match self.ahead(1).kind {
            Kind::Close(_) | Kind::DotDot => true,
            Kind::Open(Bracket::Square) => self.token_at(self.skip(self.at + 1)).kind == Kind::For,
            Kind::Open(_) | Kind::Upper => false,
            _ => matches!(after.kind, Kind::Colon | Kind::DotLower | Kind::DotUpper) || self.text(after) == "?",
        }
    }

    /// From the arrow on.
    fn function(&mut self, params: &[Node<'a>]) -> Parse<Type<'a>> {
        if !self.at_arrow() {
            return Err(self.unexpected("`->` after the types of the parameters"));
        }
        let effectful = self.advance().kind == Kind::FatArrow;
        let result = self.type_atom()?;
        if self.at_arrow() {
            let hint = "Two parameters are written `a, b -> c`, and a function that gives a function `a -> (b -> c)`.";
            return Err(self.unexpected_with("the end of the type", hint));
        }
        Ok(Type::Function { params: self.slice(params), effectful, result: self.alloc(result) })
    }

    pub(super) fn type_atom(&mut self) -> Parse<Node<'a>> {
        let first = self.peek();
        let ty = self.nested(|parser| match first.kind {
            // A name before `=` starts the next statement.
            Kind::Lower if first.starts_line && parser.ahead(1).kind == Kind::Equals => Err(parser.missing("a type")),
            Kind::Lower => Ok(Type::Var(parser.name(Kind::Lower, "a type")?.value)),
            Kind::Underscore => parser.expect(Kind::Underscore, "a type").map(|_| Type::Inferred),
            Kind::Upper => Ok(Type::Apply(parser.path(Kind::Upper, "a type")?, parser.applied(Self::single_type)?)),
            Kind::Open(Bracket::Round) => parser.parenthesised_type(),
            Kind::Open(Bracket::Curly) => parser.record_type(),
            Kind::Open(Bracket::Square) => parser.union_type(),
            _ if parser.text(first) == "*" => {
                Err(parser.unexpected_with("a type", "Name the type variable, or write `_` to have the type inferred."))
            }
            _ => Err(parser.unexpected("a type")),
        })?;
        self.refuse_habit_after_type()?;
        Ok(Loc::new(self.span_from(first), ty))
    }

    /// In `(A, B -> C)` the arrow takes all the types before it, back to an earlier function.
    fn parenthesised_type(&mut self) -> Parse<Type<'a>> {
        let written = self.bracketed(Bracket::Round, "`(`", Self::single_type)?;
        let (mut elements, mut waiting) = (Vec::new(), Vec::<Node>::new());
        for &ty in written.items {
            match ty.value {
                Type::Function { params, effectful, result } if !waiting.is_empty() && !params.is_empty() => {
                    waiting.extend(params);
                    let params = self.slice(&std::mem::take(&mut waiting));
                    elements.push(Loc::new(params[0].span.to(ty.span), Type::Function { params, effectful, result }));
                }
                Type::Function { .. } => elements.extend(waiting.drain(..).chain([ty])),
                _ => waiting.push(ty),
            }
        }
        elements.extend(waiting);
        match elements[..] {
            [] => Err(self.empty_parentheses(written.span)),
            [only] => Ok(Type::Parens(self.alloc(only))),
            _ => Ok(Type::Tuple(self.alloc(Bracketed { items: self.slice(&elements), ..*written }))),
        }
    }

    fn record_type(&mut self) -> Parse<Type<'a>> {
        let mut extension = None;
        let fields = self.bracketed_some(Bracket::Curly, "`{`", |parser| match parser.kind() {
            Kind::DotDot => parser.rest().map(|rest| extension = Some(parser.alloc(rest))).map(|()| None),
            _ => parser.field_type().map(Some),
        })?;
        Ok(Type::Record(fields, extension))
    }

    fn field_type(&mut self) -> Parse<FieldType<'a>> {
        let name = if self.eat(Kind::Underscore) { self.name_in(self.previous()) } else { self.field_name()? };
        let mut optional = self.eat_text("?");
        if optional && self.kind() != Kind::Colon || self.text(self.peek()) == "??" {
            let hint = "An optional field is written `name ?: Type`, and one with a default `name : Type ?? value`.";
            return Err(self.unexpected_with("`:`", hint));
        }
        self.expect(Kind::Colon, "`:` and the type of the field")?;
        // `name :? Type` is an older spelling.
        optional = optional || self.eat_text("?");
        let ty = self.whole_type()?;
        let default = (!optional && self.eat_text("??")).then(|| self.boxed_expr()).transpose()?;
        Ok(FieldType { name, optional, ty, default })
    }

    fn union_type(&mut self) -> Parse<Type<'a>> {
        let mut extension = None;
        let tags = self.bracketed_some(Bracket::Square, "`[`", |parser| {
            if parser.kind() == Kind::DotDot {
                extension = Some(parser.rest().map(|rest| parser.alloc(rest))?);
                return Ok(None);
            }
            let name = parser.name(Kind::Upper, "a tag")?;
            Ok(Some(TagType { name, payload: parser.applied(Self::single_type)? }))
        })?;
        Ok(Type::Union(tags, extension))
    }

    pub(super) fn where_clause(&mut self) -> Parse<&'a Where<'a>> {
        self.expect(Kind::Where, "`where`")?;
        if !self.at_opener(Bracket::Square) {
            let hint = "List the methods that a type must have: `where [a.to_str : a -> Str]`.";
            return Err(self.unexpected_with("`[` after `where`", hint));
        }
        self.bracketed(Bracket::Square, "`[`", |parser| {
            let variable = parser.name(Kind::Lower, "a type variable")?;
            if parser.kind() == Kind::DotUpper {
                let alias = parser.path(Kind::DotUpper, "a name")?;
                return Ok(Constraint::Alias { variable, alias, args: parser.applied(Self::single_type)? });
            }
            let name = parser.name(Kind::DotLower, "a dot and the name of a method")?;
            parser.expect(Kind::Colon, "`:` and the type of the method")?;
            Ok(Constraint::Method { variable, name, signature: parser.whole_type()? })
        })
    }
}
