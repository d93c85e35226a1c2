//! The header that says what kind of module a file is.

use super::stmt::Form;
use super::{Parse, Parser};
use crate::ast::{Bracketed, Header, Linked, Loc, Package, Packages, PlatformHeader, Required, Setting, Settings};
use crate::lex::{Bracket, Kind};
use roc_report::{Diagnostic, Span};
use roc_syntax::cursor::Cursor;
use roc_syntax::limits::Limited;

impl<'a> Parser<'a> {
    pub(crate) fn header(&mut self) -> Loc<Header<'a>> {
        let first = self.peek();
        let rest: fn(&mut Self) -> Parse<Header<'a>> = match self.text(first) {
            _ if self.is_keyword_used_as_name(0) => return Loc::new(Span::new(self.file, 0, 0), Header::None),
            "app" => |parser| Ok(Header::App(parser.exposed_names()?, parser.optional_packages()?)),
            "package" => |parser| Ok(Header::Package(parser.exposed_names()?, parser.optional_packages()?)),
            "platform" => Self::platform,
            "module" => Self::deprecated_module,
            _ => return Loc::new(Span::new(self.file, 0, 0), Header::None),
        };
        self.advance();
        let header = rest(self).unwrap_or_else(|_| {
            self.at = 1;
            while self.kind() != Kind::End && !(self.peek().starts_line && self.at_definition()) {
                self.at = self.skip(self.at);
            }
            Header::Malformed
        });
        Loc::new(self.span_from(first), header)
    }

    fn at_definition(&self) -> bool {
        self.peek().indent == 0 && self.form_at(self.at) != Form::Expr
    }

    fn deprecated_module(&mut self) -> Parse<Header<'a>> {
        let keyword = self.span(self.previous());
        let exposes = self.exposed_names()?;
        self.report(Diagnostic::warning("The `module` header is deprecated", keyword).hint(
            "Declare a type with the file's name, and make what the module offers its items: `Name :: [].{ ... }`.",
        ));
        Ok(Header::Module(exposes))
    }

    fn clause(&mut self, word: &str) -> Parse<&mut Self> {
        if self.eat_text(word) { Ok(self) } else { Err(self.unexpected(&format!("`{word}`"))) }
    }

    fn optional_packages(&mut self) -> Parse<Option<&'a Packages<'a>>> {
        (self.at_opener(Bracket::Curly) && self.form_at(self.at) != Form::Def).then(|| self.packages()).transpose()
    }

    fn packages(&mut self) -> Parse<&'a Packages<'a>> {
        self.bracketed(Bracket::Curly, "the packages, in `{` and `}`", |parser| {
            let shorthand = parser.name(Kind::Lower, "a lowercase shorthand for the package")?;
            parser.expect(Kind::Colon, "`:` and the package's path or URL")?;
            Ok(Package { shorthand, is_platform: parser.eat_text("platform"), location: parser.plain_string()? })
        })
    }

    fn platform(&mut self) -> Parse<Header<'a>> {
        let name = self.plain_string()?;
        self.clause("requires")?;
        // Older platforms have an empty `{}` first.
        if self.ahead(1).kind == Kind::Close(Bracket::Curly) && self.is_opener(self.at + 2, Bracket::Curly) {
            self.at += 2;
        }
        let requires = self.bracketed(Bracket::Curly, "annotations in `{` and `}`", Self::required)?;
        let exposes = self.clause("exposes")?.exposed_names()?;
        let packages = self.clause("packages")?.packages()?;
        let provides = self.clause("provides")?.linked()?;
        let hosted = self.eat_text("hosted").then(|| self.linked()).transpose()?;
        let mut targets = None;
        if self.eat_text("targets") {
            self.expect(Kind::Colon, "`:` after `targets`")?;
            targets = Some(self.settings()?);
        }
        Ok(Header::Platform(self.alloc(PlatformHeader {
            name,
            requires,
            exposes,
            packages,
            provides,
            hosted,
            targets,
        })))
    }

    fn required(&mut self) -> Parse<Required<'a>> {
        let mut types = None;
        if self.at_opener(Bracket::Square) {
            types = Some(self.bracketed(Bracket::Square, "`[`", |parser| {
                let name = parser.name(Kind::Upper, "the name of a type that the app declares")?;
                parser.expect(Kind::Colon, "`:` and a type variable")?;
                Ok((name, parser.name(Kind::Lower, "a type variable")?))
            })?);
            self.expect(Kind::For, "`for` and an annotation")?;
        }
        Ok(Required { types, signature: self.signature()? })
    }

    fn linked(&mut self) -> Parse<&'a Bracketed<'a, Linked<'a>>> {
        self.bracketed(Bracket::Curly, "symbols and their functions, in `{` and `}`", |parser| {
            let symbol = parser.plain_string()?;
            parser.expect(Kind::Colon, "`:` and the name of a function")?;
            let owner = (parser.kind() == Kind::Upper).then(|| parser.path(Kind::Upper, "a type")).transpose()?;
            let kind = if owner.is_some() { Kind::DotLower } else { Kind::Lower };
            Ok(Linked { symbol, owner, name: parser.name(kind, "the name of a function")? })
        })
    }

    fn settings(&mut self) -> Parse<&'a Settings<'a>> {
        self.bracketed(Bracket::Curly, "settings in `{` and `}`", |parser| {
            let name = parser.name(Kind::Lower, "the name of a target or a setting")?;
            parser.expect(Kind::Colon, "`:` and a value")?;
            Ok((name, parser.setting()?))
        })
    }

    fn setting(&mut self) -> Parse<Loc<Setting<'a>>> {
        let first = self.peek();
        let value = self.nested(|parser| match first.kind {
            Kind::Open(Bracket::Quote) => Ok(Setting::Str(parser.plain_string()?.value)),
            Kind::Open(Bracket::Square) => parser.bracketed(Bracket::Square, "`[`", Self::setting).map(Setting::List),
            Kind::Open(Bracket::Curly) => parser.settings().map(Setting::Record),
            Kind::Reserved | Kind::Lower | Kind::Upper | Kind::Number => {
                parser.advance();
                Ok(Setting::Word(parser.text(first)))
            }
            _ => Err(parser.unexpected("a string, a list or a name")),
        })?;
        Ok(Loc::new(self.span_from(first), value))
    }
}
