//! Statements, and the blank lines between them.

use crate::printer::Printer;
use roc_report::Span;
use roc_syntax::print::{Gap, Print, ROUND, SQUARE};
use roc_v01_syntax::ast::{
    Bracketed, Header, Import, Module, Name, Origin, Pattern, Stmt, StmtKind, TypeDecl, TypeKind, WhereAlias,
};

impl Printer<'_> {
    pub(crate) fn module(&mut self, module: &Module) {
        if !matches!(module.header.value, Header::None) {
            self.line(module.header.span.start, Gap::None);
            self.header(&module.header.value);
        }
        let mut previous = None;
        for stmt in module.stmts {
            self.line(stmt.span.start, previous.map_or(Gap::Blank, |previous| top_level_gap(previous, stmt)));
            self.stmt(stmt);
            previous = Some(stmt);
        }
    }

    /// Statements in braces, which end where `span` does.
    pub(crate) fn block(&mut self, span: Span, stmts: &[Stmt]) {
        if stmts.is_empty() && !self.has_comment_between(span.start, span.end) {
            return self.text("{}");
        }
        self.text("{");
        self.indented(|printer| {
            for stmt in stmts {
                printer.line(stmt.span.start, Gap::AsWritten);
                printer.stmt(stmt);
            }
        });
        self.outdent_over(Gap::AsWritten, span.end - 1);
        self.text("}");
    }

    fn stmt(&mut self, stmt: &Stmt) {
        match stmt.kind {
            StmtKind::Annotation(signature) => self.signature(signature),
            StmtKind::Def(pattern, body) => {
                self.pattern(pattern);
                self.after(" =", body);
            }
            StmtKind::Var(name, value) => {
                self.text("var ");
                self.text(name.value);
                value.into_iter().for_each(|value| self.after(" =", value));
            }
            StmtKind::VarAnnotation(signature) => {
                self.text("var ");
                self.signature(signature);
            }
            StmtKind::Type(declaration) => self.type_declaration(declaration),
            StmtKind::WhereAlias(alias) => self.where_alias(alias),
            StmtKind::Import(import) => self.import(import),
            StmtKind::ImportFile(import) => {
                self.text("import ");
                self.plain_string(import.path);
                self.renamed(Some(import.name));
                self.type_after(" :", &import.ty);
            }
            StmtKind::Expect(condition) => self.after("expect", condition),
            StmtKind::Expr(expr) => self.expr(expr),
            StmtKind::Malformed(_) => self.copy(stmt.span),
        }
    }

    fn type_declaration(&mut self, declaration: &TypeDecl) {
        self.declared(declaration.name, declaration.params);
        let symbol = match declaration.kind {
            TypeKind::Alias => " :",
            TypeKind::Nominal => " :=",
            TypeKind::Opaque => " ::",
        };
        self.type_after(symbol, &declaration.body);
        if let Some(items) = declaration.items {
            self.indented_if(self.starts_line(declaration.body.span.start), |printer| {
                printer.text(".");
                printer.block(items.span, items.value);
            });
        }
    }

    /// Returns where it ends in the source.
    fn declared(&mut self, name: Name, params: Option<&Bracketed<Name>>) -> u32 {
        self.text(name.value);
        params.into_iter().for_each(|params| self.list(ROUND, params));
        params.map_or(name.span, |params| params.span).end
    }

    fn where_alias(&mut self, alias: &WhereAlias) {
        self.text(alias.receiver.value);
        self.text(".");
        let end = self.declared(alias.name, alias.params);
        self.text(" :");
        self.where_clause(self.next_token(self.next_token(end) + 1), alias.constraints);
    }

    fn import(&mut self, import: &Import) {
        self.text("import ");
        match import.origin {
            Origin::Up(0) if self.source()[import.span.range()].starts_with('.') => self.text("./"),
            Origin::Up(count) => self.text(&"../".repeat(count as usize)),
            Origin::PackageRoot => self.text("/"),
            Origin::Package(shorthand) => self.text(&format!("{}.", shorthand.value)),
        }
        for folder in import.folders {
            self.text(folder.value);
            self.text("/");
        }
        self.path(import.path);
        self.renamed(import.alias);
        if let Some(exposing) = import.exposing {
            self.placed(self.next_token(import.alias.map_or(import.span, |alias| alias.span).end), |printer| {
                printer.text("exposing ");
                printer.list(SQUARE, exposing);
            });
        }
    }
}

fn top_level_gap(above: &Stmt, below: &Stmt) -> Gap {
    let is_import = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Import(_) | StmtKind::ImportFile(_));
    match (above.kind, below.kind) {
        (StmtKind::Annotation(annotated), StmtKind::Def(pattern, _)) if matches!(pattern.value, Pattern::Name(name) if name == annotated.name.value) => {
            Gap::None
        }
        (StmtKind::Expect(_), StmtKind::Expect(_)) => Gap::AsWritten,
        _ if is_import(above) && is_import(below) => Gap::AsWritten,
        _ => Gap::Blank,
    }
}
