//! The header that says what kind of module a file is.

use super::{Parse, Parser};
use crate::ast::{Bracketed, Header, Loc, Name, Package, PlatformHeader, Stmt};
use crate::lex::{Bracket, Kind};
use roc_report::{Diagnostic, Span};
use roc_syntax::cursor::Cursor;

const KINDS: [&str; 6] = ["module", "app", "package", "platform", "hosted", "interface"];

impl<'a> Parser<'a> {
    /// Also gives the imports that an older header lists.
    pub(super) fn header(&mut self) -> (Loc<Header<'a>>, Vec<Stmt<'a>>) {
        let first = self.peek();
        let mut imports = Vec::new();
        if !KINDS.contains(&self.text(first)) || !self.run_at(1).is_empty() {
            self.missing_header();
            return (Loc::new(Span::new(self.file, 0, 0), Header::Missing), imports);
        }
        let header = self.header_of_kind(&mut imports).unwrap_or_else(|_| {
            self.at = 1;
            while !(self.peek().starts_line && self.peek().column == 0) {
                self.at = self.skip(self.at);
            }
            Header::Missing
        });
        (Loc::new(self.span_from(first), header), imports)
    }

    fn missing_header(&mut self) {
        let first = self.peek();
        self.quiet |=
            self.lexed.diagnostics.iter().any(|problem| problem.is_error() && problem.span().start <= first.end);
        self.report(
            Diagnostic::error("This file does not start with a header", self.span(first))
                .note("A program starts like this:\n\n    app [main!] { pf: platform \"cli\" }")
                .note("A module starts with the names that it exposes:\n\n    module [name, Type]")
                .suggest(self.text(first), KINDS),
        );
    }

    fn header_of_kind(&mut self, imports: &mut Vec<Stmt<'a>>) -> Parse<Header<'a>> {
        let kind = self.advance();
        Ok(match self.text(kind) {
            "module" => {
                let mut params = None;
                if self.at_opener(Bracket::Curly) {
                    params = Some(self.bracketed(Bracket::Curly, "`{`", Self::field_pattern)?);
                    self.expect_symbols("->", "`->` after the module's parameters")?;
                }
                Header::Module { params, exposes: self.names(Bracket::Square)? }
            }
            "interface" => Header::Module { params: None, exposes: self.older_module(imports)? },
            "hosted" if self.kind() == Kind::Upper => Header::Hosted { exposes: self.older_module(imports)? },
            "hosted" => Header::Hosted { exposes: self.names(Bracket::Square)? },
            "app" if self.at_opener(Bracket::Quote) => self.older_app(imports)?,
            "app" => Header::App { provides: self.names(Bracket::Square)?, packages: self.packages()? },
            "package" => Header::Package { exposes: self.names(Bracket::Square)?, packages: self.packages()? },
            _ => Header::Platform(self.arena.alloc(self.platform(imports)?)),
        })
    }

    fn clause(&mut self, word: &str) -> Parse<&mut Self> {
        if self.eat_word(word) { Ok(self) } else { Err(self.unexpected(&format!("`{word}`"))) }
    }

    fn packages(&mut self) -> Parse<Bracketed<'a, Package<'a>>> {
        self.bracketed(Bracket::Curly, "the packages, in `{` and `}`", |parser| {
            let shorthand = parser.name(Kind::Lower, "a lowercase shorthand for the package")?;
            parser.expect_symbols(":", "`:` and the package's path or URL")?;
            Ok(Package { shorthand, is_platform: parser.eat_word("platform"), location: parser.plain_string()? })
        })
    }

    fn platform(&mut self, imports: &mut Vec<Stmt<'a>>) -> Parse<PlatformHeader<'a>> {
        let name = self.plain_string()?;
        let required_types = self.clause("requires")?.names(Bracket::Curly)?;
        let required_values = self.bracketed(Bracket::Curly, "values in `{` and `}`", |parser| parser.signature(0))?;
        let exposes = self.clause("exposes")?.names(Bracket::Square)?;
        let packages = self.clause("packages")?.packages()?;
        self.clause("imports")?.older_imports(imports)?;
        let provides = self.clause("provides")?.names(Bracket::Square)?;
        Ok(PlatformHeader { name, required_types, required_values, exposes, packages, provides })
    }

    /// `Name exposes [...] imports [...]`
    fn older_module(&mut self, imports: &mut Vec<Stmt<'a>>) -> Parse<Bracketed<'a, Name<'a>>> {
        self.has_older_header = true;
        self.name(Kind::Upper, "the module's name")?;
        let exposes = self.clause("exposes")?.names(Bracket::Square)?;
        self.clause("imports")?.older_imports(imports)?;
        Ok(exposes)
    }

    /// `"name" packages {...} imports [...] provides [...] to shorthand`, or `to "location"`.
    fn older_app(&mut self, imports: &mut Vec<Stmt<'a>>) -> Parse<Header<'a>> {
        self.has_older_header = true;
        let name = self.plain_string()?;
        let listed = if self.eat_word("packages") { self.packages()? } else { Loc::new(name.span, &[][..]) };
        if self.eat_word("imports") {
            self.older_imports(imports)?;
        }
        let provides = self.clause("provides")?.names(Bracket::Square)?;
        let mut packages = listed.value.to_vec();
        if self.clause("to")?.kind() == Kind::Lower && self.peek().reaches(1) {
            let platform = self.name(Kind::Lower, "a shorthand")?.value;
            packages.iter_mut().for_each(|package| package.is_platform = package.shorthand.value == platform);
        } else {
            let location = self.plain_string()?;
            packages.push(Package { shorthand: Loc::new(location.span, "pf"), is_platform: true, location });
        }
        Ok(Header::App { provides, packages: Loc::new(listed.span, self.slice(&packages)) })
    }

    /// `[Mod, pkg.Mod.{ name }, "path" as name : Str]`
    fn older_imports(&mut self, imports: &mut Vec<Stmt<'a>>) -> Parse<()> {
        let listed = self.bracketed(Bracket::Square, "a list of imports", |parser| {
            let start = parser.at;
            if parser.at_opener(Bracket::Quote) {
                return parser.import_file(0).map(|kind| parser.stmt_from(start, kind));
            }
            let mut import = parser.imported_module()?;
            if parser.eat_symbols(".") {
                import.exposing = Some(parser.names(Bracket::Curly)?);
            }
            let kind = parser.record_import(import);
            Ok(parser.stmt_from(start, kind))
        })?;
        self.has_older_header |= !listed.value.is_empty();
        imports.extend(listed.value);
        Ok(())
    }
}
