//! One statement: telling its form by looking ahead, and reading it.

use super::block::Level;
use super::{Parse, Parser, qualified};
use crate::ast::{
    Annotation, Bracketed, Expr, Implementation, Import, ImportFile, Loc, Name, OpaqueDef, Signature, StmtKind,
};
use crate::lex::{Bracket, Kind};
use roc_report::Diagnostic;
use roc_syntax::cursor::Cursor;
use roc_syntax::limits::Limited;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// `... =`
    Def,
    /// `... :`
    Annotation,
    /// `... :=`
    Opaque,
    Ability,
    Expect,
    Import,
    Expr,
}

impl<'a> Parser<'a> {
    /// Looks past whatever could be a pattern, stepping over brackets whole, for the token that decides.
    pub(super) fn form_at(&self, start: usize) -> Form {
        let first = self.token_at(start);
        match first.kind {
            _ if self.is_keyword_used_as_name(start) => return Form::Def,
            Kind::Expect => return Form::Expect,
            Kind::Import => return Form::Import,
            Kind::Upper if self.is_ability(start) => return Form::Ability,
            kind if !kind.starts_pattern() => return Form::Expr,
            _ => {}
        }
        let mut index = self.skip(start);
        while self.token_at(index).reaches(first.indent + 1) && self.token_at(index).kind.starts_pattern() {
            // Patterns do not run over lines here, and this keeps an overindented definition from being taken for one.
            if self.token_at(index).starts_line {
                return Form::Expr;
            }
            index = self.skip(index);
        }
        match self.run_at(index) {
            _ if !self.token_at(index).reaches(first.indent + 1) => Form::Expr,
            "=" => Form::Def,
            ":" => Form::Annotation,
            ":=" => Form::Opaque,
            _ => Form::Expr,
        }
    }

    /// In a block, `Name implements` with no member after it is a tag whose payload is called `implements`.
    fn is_ability(&self, start: usize) -> bool {
        self.is_word(self.token_at(start + 1), "implements")
            && (self.token_at(start).column == 0 || self.run_at(start + 3) == ":")
    }

    pub(super) fn is_keyword_used_as_name(&self, index: usize) -> bool {
        matches!(self.run_at(index + 1), "=" | ":")
            && !self.token_at(index + 1).starts_line
            && Kind::keyword(self.text(self.token_at(index))).is_some()
    }

    /// As soon as it is known what the statement defines, `partial` is set to stand in for it should the rest fail.
    pub(super) fn statement(
        &mut self,
        form: Form,
        block_min: u32,
        level: Level,
        partial: &mut Option<StmtKind<'a>>,
    ) -> Parse<StmtKind<'a>> {
        let first = self.peek();
        let min = first.indent + 1;
        if let Some(problem) = matches!(form, Form::Def | Form::Annotation).then(|| self.foreign_keyword()).flatten() {
            return Err(self.fail(problem));
        }
        match (form, first.kind) {
            (Form::Def, _) => self.def(min, partial),
            (Form::Annotation, Kind::Upper) | (Form::Opaque, _) => self.type_declaration(min, partial),
            (Form::Annotation, Kind::Lower) => Ok(StmtKind::Annotation(self.arena.alloc(self.signature(min)?))),
            (Form::Annotation, _) => {
                let pattern = self.arena.alloc(self.pattern(min)?);
                self.expect_symbols(":", "`:`")?;
                Ok(StmtKind::PatternAnnotation { pattern, annotation: self.arena.alloc(self.annotation(min)?) })
            }
            (Form::Ability, _) => self.ability(min),
            (Form::Import, _) => self.import(min),
            (Form::Expect, _) => {
                self.advance();
                Ok(StmtKind::Expect(self.arena.alloc(self.nested(|parser| parser.body(min))?)))
            }
            (Form::Expr, Kind::Return) if level == Level::Block => {
                self.advance();
                let value = self.nested(|parser| parser.body(min))?;
                Ok(StmtKind::Expr(self.alloc(Loc::new(self.span_from(first), Expr::Return(self.alloc(value))))))
            }
            (Form::Expr, _) => Ok(StmtKind::Expr(self.arena.alloc(self.expr(block_min)?))),
        }
    }

    fn def(&mut self, min: u32, partial: &mut Option<StmtKind<'a>>) -> Parse<StmtKind<'a>> {
        let first = self.peek();
        let pattern = self.arena.alloc(self.pattern(min)?);
        *partial = Some(StmtKind::Def { pattern, body: self.alloc(Loc::new(pattern.span, Expr::Malformed)) });
        if !self.eat_symbols("=") {
            if first.kind != Kind::Lower {
                return Err(self.unexpected("`=`"));
            }
            let hint = format!("A function is a lambda with a name: `{} = |a, b| ...`.", self.text(first));
            let problem = Diagnostic::error("Parameters do not go before the `=`", self.span(self.peek()));
            return Err(self.fail(problem.hint(hint)));
        }
        let next = self.peek();
        let body = if next.starts_line && self.form_at(self.at) != Form::Expr {
            self.nested(|parser| parser.body(min))?
        } else if next.starts_line && next.column == first.indent && !next.kind.ends_block() {
            // A body that is level with the name is one expression, or it would take the rest of the block.
            self.expr(next.column)?
        } else {
            self.body(min)?
        };
        Ok(StmtKind::Def { pattern, body: self.alloc(body) })
    }

    /// `name : Type`
    pub(super) fn signature(&mut self, min: u32) -> Parse<Signature<'a>> {
        let comments = self.comments_above(self.at);
        let name = self.name(Kind::Lower, "a name and its type")?;
        self.expect_symbols(":", "`:` and a type")?;
        Ok(Signature { name, annotation: self.annotation(min)?, comments })
    }

    fn type_declaration(&mut self, min: u32, partial: &mut Option<StmtKind<'a>>) -> Parse<StmtKind<'a>> {
        let header = self.type_header(min)?;
        let is_opaque = self.eat_symbols(":=");
        let malformed = Annotation::malformed(header.name.span);
        if !is_opaque {
            let header = self.alloc(header);
            self.expect_symbols(":", "a type variable in lowercase, `:` or `:=`")?;
            *partial = Some(StmtKind::Alias { header, annotation: self.alloc(malformed) });
            return Ok(StmtKind::Alias { header, annotation: self.arena.alloc(self.annotation(min)?) });
        }
        *partial = Some(StmtKind::Opaque(self.alloc(OpaqueDef { header, annotation: malformed, abilities: None })));
        let annotation = self.annotation(min)?;
        let mut abilities = None;
        if self.peek().reaches(min) && self.eat_word("implements") {
            abilities =
                Some(self.bracketed(Bracket::Square, "a list of abilities, as in `[Eq]`", Self::implementation)?);
        }
        Ok(StmtKind::Opaque(self.alloc(OpaqueDef { header, annotation, abilities })))
    }

    fn implementation(&mut self) -> Parse<Implementation<'a>> {
        let ability = self.name(Kind::Upper, "the name of an ability")?.map(qualified);
        let has_members = self.at_opener(Bracket::Curly);
        let members = if has_members { Some(self.bracketed(Bracket::Curly, "`{`", Self::field)?) } else { None };
        Ok(Implementation { ability, members })
    }

    fn ability(&mut self, min: u32) -> Parse<StmtKind<'a>> {
        let name = self.type_name()?;
        self.advance();
        let first = self.peek();
        if !first.reaches(min) {
            return Err(self.missing("the ability's members, indented"));
        }
        let mut members = vec![self.signature(first.column + 1)?];
        while self.peek().starts_line && self.peek().column >= min {
            if self.peek().column != first.column {
                let problem = Diagnostic::error("This member does not line up with the first", self.span(self.peek()));
                return Err(self.fail(problem.also(self.span(first), "the members start in this column")));
            }
            members.push(self.signature(first.column + 1)?);
        }
        Ok(StmtKind::Ability { name, members: self.slice(&members) })
    }

    fn import(&mut self, min: u32) -> Parse<StmtKind<'a>> {
        self.advance();
        if !self.peek().reaches(min) {
            return Err(self.missing("the name of a module"));
        } else if self.at_opener(Bracket::Quote) {
            return self.import_file(min);
        }
        let mut import = self.imported_module()?;
        if self.peek().reaches(min) && self.at_opener(Bracket::Curly) {
            import.params = Some(self.bracketed(Bracket::Curly, "`{`", Self::field)?);
        }
        if self.peek().reaches(min) && self.eat(Kind::As) {
            import.alias = Some(self.type_name()?);
        }
        if self.peek().reaches(min) && self.eat_word("exposing") {
            import.exposing = Some(self.names(Bracket::Square)?);
        }
        Ok(self.record_import(import))
    }

    pub(super) fn record_import(&mut self, import: Import<'a>) -> StmtKind<'a> {
        let import = self.alloc(import);
        self.imports.push(import);
        StmtKind::Import(import)
    }

    /// `package.Dir.Mod`
    pub(super) fn imported_module(&mut self) -> Parse<Import<'a>> {
        let mut package = None;
        if self.kind() == Kind::Lower && self.run_at(self.at + 1) == "." {
            package = Some(self.name(Kind::Lower, "a package")?);
            self.advance();
        }
        let module = self.name(Kind::Upper, "the name of a module, as in `Parser` or `pf.Stdout`")?;
        Ok(Import { package, module, params: None, alias: None, exposing: None })
    }

    /// `"path" as name : Type`
    pub(super) fn import_file(&mut self, min: u32) -> Parse<StmtKind<'a>> {
        let path = self.plain_string()?;
        self.expect(Kind::As, "`as` and a name for the file's contents")?;
        let name = self.name(Kind::Lower, "a lowercase name for the file's contents")?;
        let has_type = self.peek().reaches(min) && self.eat_symbols(":");
        let ty = if has_type { Some(self.applied_type(min)?) } else { None };
        let import = self.alloc(ImportFile { path, name, ty });
        self.file_imports.push(import);
        Ok(StmtKind::ImportFile(import))
    }

    /// Names of values, types or modules.
    pub(super) fn names(&mut self, bracket: Bracket) -> Parse<Bracketed<'a, Name<'a>>> {
        let expected =
            if bracket == Bracket::Square { "a list of names in `[` and `]`" } else { "names in `{` and `}`" };
        self.bracketed(bracket, expected, |parser| match parser.kind() {
            kind @ (Kind::Lower | Kind::Upper) => parser.name(kind, "a name"),
            _ => Err(parser.unexpected("a name")),
        })
    }
}
