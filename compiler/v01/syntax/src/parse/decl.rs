//! Declarations of types and `where` aliases, and imports.

use super::stmt::Level;
use super::{Parse, Parser};
use crate::ast::{
    Bracketed, Exposed, Import, ImportFile, Loc, Name, Origin, Stmt, StmtKind, Type, TypeDecl, TypeKind, WhereAlias,
};
use crate::lex::{Bracket, Kind};
use roc_report::Diagnostic;
use roc_syntax::cursor::Cursor;
use roc_syntax::limits::Limited;

impl<'a> Parser<'a> {
    pub(super) fn type_decl(&mut self, partial: &mut Option<StmtKind<'a>>) -> Parse<StmtKind<'a>> {
        let start = self.at;
        let name = self.name(Kind::Upper, "the name of a type")?;
        let params = self.type_params()?;
        let kind = match self.advance().kind {
            Kind::ColonEquals => TypeKind::Nominal,
            Kind::ColonColon => TypeKind::Opaque,
            _ => TypeKind::Alias,
        };
        let mut decl = TypeDecl { name, params, kind, body: Loc::new(name.span, Type::Malformed), items: None };
        let body_start = self.at;
        match self.declared_type() {
            Ok(body) => decl.body = body,
            Err(failed) if !self.skip_to_items(start, body_start) => {
                *partial = Some(StmtKind::Type(self.alloc(decl)));
                return Err(failed);
            }
            Err(_) => self.add_doubt(self.span_from(self.token_at(start))),
        }
        if self.at_items() {
            if kind == TypeKind::Alias {
                let problem = Diagnostic::error("An alias cannot have items", self.span(self.peek()));
                self.report(problem.hint(format!("Make `{}` a type of its own, with `:=`.", name.value)));
                decl.kind = TypeKind::Nominal;
            }
            decl.items = Some(self.items());
        }
        Ok(StmtKind::Type(self.alloc(decl)))
    }

    fn type_params(&mut self) -> Parse<Option<&'a Bracketed<'a, Name<'a>>>> {
        self.applied(|parser| parser.name(Kind::Lower, "a lowercase name for the parameter"))
    }

    fn declared_type(&mut self) -> Parse<Loc<Type<'a>>> {
        let ty = self.whole_type()?;
        let hint = match self.kind() {
            Kind::Where => "A `where` clause belongs to the functions that need it, and not to a type.",
            Kind::Reserved if self.text(self.peek()) == "implements" => {
                "There are no abilities. A type asks for a method among its items: `Name := Type.{ is_eq : _ }`."
            }
            Kind::Open(Bracket::Curly) | Kind::Unclosed(Bracket::Curly) if !self.peek().starts_line => {
                if self.form_at(self.at) == super::stmt::Form::Def {
                    return Ok(ty);
                }
                "A type's items follow a dot: `Name := Type.{ ... }`."
            }
            _ => return Ok(ty),
        };
        Err(self.unexpected_with("the end of the type", hint))
    }

    pub(super) fn at_items(&self) -> bool {
        self.kind() == Kind::Dot && self.is_opener(self.at + 1, Bracket::Curly)
    }

    /// They are read even if their `{` is never closed, since the rest of the program depends on them.
    fn items(&mut self) -> Loc<&'a [Stmt<'a>]> {
        self.advance();
        let (opener, after) = (self.peek(), self.skip(self.at));
        if opener.kind != Kind::Open(Bracket::Curly) {
            self.unexpected("`{`");
            self.add_doubt(self.span(opener));
        }
        self.advance();
        let items = self.statements(opener.data as usize, Level::Items);
        self.at = after.max(self.at);
        Loc::new(self.span_from(opener), items)
    }

    pub(super) fn where_alias(&mut self) -> Parse<StmtKind<'a>> {
        let receiver = self.name(Kind::Lower, "a type variable")?;
        let name = self.name(Kind::DotUpper, "a name")?;
        let params = self.type_params()?;
        if !self.eat(Kind::Colon) {
            let problem = Diagnostic::error("A capitalised name cannot follow a value", name.span);
            return Err(
                self.fail(problem.hint("Fields and methods are lowercase. Only a literal can have a type after it."))
            );
        }
        let constraints = self.where_clause()?;
        Ok(StmtKind::WhereAlias(self.alloc(WhereAlias { receiver, name, params, constraints })))
    }

    pub(super) fn import(&mut self) -> Parse<StmtKind<'a>> {
        self.advance();
        if self.at_opener(Bracket::Quote) {
            return self.import_file();
        }
        let first = self.peek();
        let origin = self.origin()?;
        let mut folders = Vec::new();
        while !matches!(origin, Origin::Package(_)) && self.at_folder() {
            folders.push(self.name_in(self.peek()));
            self.at += 2;
        }
        let starts_with = if matches!(origin, Origin::Package(_)) { Kind::DotUpper } else { Kind::Upper };
        let path = self.path(starts_with, "the capitalised name of a module")?;
        let span = self.span_from(first);
        let alias = self.renamed(Kind::Upper)?;
        let exposing = self.eat_text("exposing").then(|| self.exposed_names()).transpose()?;
        Ok(StmtKind::Import(self.alloc(Import { span, origin, folders: self.slice(&folders), path, alias, exposing })))
    }

    fn at_folder(&self) -> bool {
        let token = self.peek();
        self.text(self.ahead(1)) == "/" && (matches!(token.kind, Kind::Lower | Kind::Upper) || self.is_keyword(token))
    }

    fn origin(&mut self) -> Parse<Origin<'a>> {
        if self.kind() == Kind::Lower && self.ahead(1).kind == Kind::DotUpper {
            return self.name(Kind::Lower, "a package").map(Origin::Package);
        } else if self.eat_text("/") {
            return Ok(Origin::PackageRoot);
        }
        let mut up = 0;
        while matches!(self.kind(), Kind::Dot | Kind::DotDot) && self.text(self.ahead(1)) == "/" {
            up += u32::from(self.kind() == Kind::DotDot);
            self.at += 2;
        }
        Ok(Origin::Up(up))
    }

    fn renamed(&mut self, kind: Kind) -> Parse<Option<Name<'a>>> {
        let expected =
            if kind == Kind::Upper { "a capitalised name after `as`" } else { "a lowercase name after `as`" };
        self.eat(Kind::As).then(|| self.name(kind, expected)).transpose()
    }

    pub(super) fn exposed_names(&mut self) -> Parse<&'a Bracketed<'a, Exposed<'a>>> {
        self.bracketed(Bracket::Square, "a list of names in `[` and `]`", |parser| {
            if parser.eat(Kind::Lower) {
                return Ok(Exposed::Value(parser.name_in(parser.previous()), parser.renamed(Kind::Lower)?));
            }
            let path = parser.path(Kind::Upper, "a name")?;
            if parser.kind() == Kind::Dot && parser.text(parser.ahead(1)) == "*" {
                parser.at += 2;
                return Ok(Exposed::Tags(path));
            }
            Ok(Exposed::Type(path, parser.renamed(Kind::Upper)?))
        })
    }

    fn import_file(&mut self) -> Parse<StmtKind<'a>> {
        let path = self.plain_string()?;
        self.expect(Kind::As, "`as` and a name for the file's contents")?;
        let name = self.name(Kind::Lower, "a lowercase name after `as`")?;
        self.expect(Kind::Colon, "`: Str` or `: List(U8)`")?;
        let ty = self.type_atom()?;
        Ok(StmtKind::ImportFile(self.alloc(ImportFile { path, name, ty })))
    }
}
