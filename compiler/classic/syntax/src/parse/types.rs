//! Type annotations.

use super::{Failed, Parse, Parser, qualified};
use crate::ast::{Annotation, Constraint, FieldType, Loc, Name, TagType, Type, TypeHeader};
use crate::lex::{Bracket, Kind};
use roc_report::Diagnostic;
use roc_syntax::cursor::Cursor;
use roc_syntax::limits::Limited;

type Node<'a> = Loc<Type<'a>>;

impl<'a> Parser<'a> {
    pub(super) fn annotation(&mut self, min: u32) -> Parse<Annotation<'a>> {
        let ty = self.whole_type(min)?;
        let mut constraints = Vec::new();
        while self.peek().reaches(min) && self.at_constraint_after(constraints.is_empty()) {
            self.advance();
            let variable = self.name(Kind::Lower, "a type variable")?;
            if !self.eat_word("implements") {
                return Err(self.unexpected("`implements`"));
            }
            let mut abilities = Vec::new();
            while abilities.is_empty() || self.eat_symbols("&") {
                abilities.push(self.name(Kind::Upper, "the name of an ability")?.map(qualified));
            }
            constraints.push(Constraint { variable, abilities: self.slice(&abilities) });
        }
        Ok(Annotation { ty, constraints: self.slice(&constraints) })
    }

    /// `where` comes before the first constraint, and a comma before the others.
    fn at_constraint_after(&self, is_first: bool) -> bool {
        match is_first {
            true => self.is_word(self.peek(), "where"),
            false => self.kind() == Kind::Comma && self.is_word(self.ahead(2), "implements"),
        }
    }

    fn whole_type(&mut self, min: u32) -> Parse<Node<'a>> {
        match self.types_or_function(min)?[..] {
            [only] => Ok(only),
            ref several => {
                let span = several[0].span.to(self.span(self.previous()));
                Err(self.fail(
                    Diagnostic::error("These types are not followed by an arrow", span)
                        .hint("A function's type ends in `-> Result`, and a tuple's type needs parentheses."),
                ))
            }
        }
    }

    /// One or more types with commas between. If an arrow follows they are parameters, and the function is the result.
    fn types_or_function(&mut self, min: u32) -> Parse<Vec<Node<'a>>> {
        let mut types = vec![self.applied_type(min)?];
        while self.peek().reaches(min) && self.at_comma_before_type() {
            self.advance();
            types.push(self.applied_type(min)?);
        }
        let effectful = self.run().starts_with("=>");
        if !self.peek().reaches(min) || !(self.eat_symbols("->") || self.eat_symbols("=>")) {
            return Ok(types);
        }
        let result = self.applied_type(min)?;
        if matches!(self.run(), "->" | "=>") && self.peek().reaches(min) {
            let hint = "Separate parameters with commas, `a, b -> c`. To return a function, write `a -> (b -> c)`.";
            return Err(self.unexpected_with("the end of the type, since arrows do not chain", hint));
        }
        let function = Type::Function { params: self.slice(&types), effectful, result: self.alloc(result) };
        Ok(vec![Loc::new(types[0].span.to(result.span), function)])
    }

    /// Not a trailing comma, nor one before a record's next field.
    fn at_comma_before_type(&self) -> bool {
        self.kind() == Kind::Comma
            && !self.ahead(1).kind.ends_block()
            && !matches!(self.ahead(2).kind, Kind::Symbol(b':' | b'?'))
    }

    pub(super) fn applied_type(&mut self, min: u32) -> Parse<Node<'a>> {
        let first = self.peek();
        if !first.reaches(min) {
            return Err(self.missing("a type"));
        }
        let mut ty = self.type_atom()?;
        if let Type::Apply { name, .. } = ty.value {
            let args = self.type_arguments(min)?;
            ty = Loc::new(self.span_from(first), Type::Apply { name, args });
        }
        if self.peek().reaches(min) && self.eat(Kind::As) {
            let header = self.type_header(min)?;
            ty = Loc::new(self.span_from(first), Type::As(self.alloc(ty), self.alloc(header)));
        }
        Ok(ty)
    }

    fn type_arguments(&mut self, min: u32) -> Parse<&'a [Node<'a>]> {
        let mut args = Vec::new();
        while self.peek().reaches(min) && self.at_type_atom() {
            args.push(self.type_atom()?);
        }
        Ok(self.slice(&args))
    }

    fn at_type_atom(&self) -> bool {
        match self.kind() {
            Kind::Lower => !matches!(self.text(self.peek()), "where" | "implements"),
            Kind::Open(bracket, _) => bracket != Bracket::Quote,
            kind => matches!(kind, Kind::Upper | Kind::Underscore | Kind::Symbol(b'*')),
        }
    }

    fn type_atom(&mut self) -> Parse<Node<'a>> {
        let first = self.peek();
        if !self.at_type_atom() {
            return Err(self.unexpected("a type"));
        }
        let ty = match first.kind {
            Kind::Open(bracket, _) => self.nested(|parser| parser.bracketed_type(bracket))?,
            kind => {
                self.advance();
                let text = self.text(first);
                match kind {
                    Kind::Upper => {
                        Type::Apply { name: self.alloc(Loc::new(self.span(first), qualified(text))), args: &[] }
                    }
                    Kind::Lower => Type::Var(text),
                    Kind::Underscore => Type::Inferred,
                    _ => Type::Wildcard,
                }
            }
        };
        Ok(Loc::new(self.span_from(first), ty))
    }

    fn bracketed_type(&mut self, bracket: Bracket) -> Parse<Type<'a>> {
        if bracket == Bracket::Curly {
            let fields = self.bracketed(bracket, "`{`", Self::field_type)?.value;
            return Ok(Type::Record { fields, extension: self.extension()? });
        } else if bracket == Bracket::Square {
            let tags = self.bracketed(bracket, "`[`", Self::tag_type)?.value;
            return Ok(Type::TagUnion { tags, extension: self.extension()? });
        }
        let mut elements = Vec::new();
        let group =
            self.bracketed(bracket, "`(`", |parser| parser.types_or_function(0).map(|more| elements.extend(more)))?;
        let extension = if self.at_opener(Bracket::Round) && elements.len() == 1 { None } else { self.extension()? };
        match (self.slice(&elements), extension) {
            ([], None) => Err(self.empty_parentheses(group.span)),
            ([only], None) => Ok(Type::Parens(only)),
            (elements, extension) => Ok(Type::Tuple { elements, extension }),
        }
    }

    fn extension(&mut self) -> Parse<Option<&'a Node<'a>>> {
        Ok(if self.peek().touches && self.at_type_atom() { Some(self.arena.alloc(self.type_atom()?)) } else { None })
    }

    fn field_type(&mut self) -> Parse<FieldType<'a>> {
        let name = self.name(Kind::Lower, "a field name")?;
        let optional = self.eat_symbols("??") || self.eat_symbols("?");
        if !optional {
            self.expect_symbols(":", "`:` and the field's type")?;
        }
        Ok(FieldType { name, optional, ty: self.whole_type(0)? })
    }

    fn tag_type(&mut self) -> Parse<TagType<'a>> {
        Ok(TagType { name: self.tag_name()?, payloads: self.type_arguments(0)? })
    }

    pub(super) fn type_header(&mut self, min: u32) -> Parse<TypeHeader<'a>> {
        let name = self.type_name()?;
        let mut params = Vec::new();
        while self.peek().reaches(min) && self.kind() == Kind::Lower && self.at_type_atom() {
            params.push(self.name(Kind::Lower, "a type variable")?);
        }
        Ok(TypeHeader { name, params: self.slice(&params) })
    }

    /// A capitalised name that is being introduced.
    pub(super) fn type_name(&mut self) -> Parse<Name<'a>> {
        let name = self.name(Kind::Upper, "a name that starts with a capital letter")?;
        if name.value.contains('.') {
            self.report(Diagnostic::error("A new name cannot have a dot in it", name.span));
            return Err(Failed);
        }
        Ok(name)
    }
}
