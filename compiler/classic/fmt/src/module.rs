//! Headers and statements.

use crate::printer::Printer;
use roc_classic_syntax::ast::{
    Bracketed, Header, Implementation, Import, Module, Name, OpaqueDef, Package, PlatformHeader, Signature, Stmt,
    StmtKind,
};
use roc_syntax::print::{Brackets, CURLY, Gap, Print, SQUARE};

impl Printer<'_> {
    pub(crate) fn module(&mut self, module: &Module) {
        let header = module.header.span;
        self.line(header.start, Gap::None);
        if module.has_older_header {
            self.copy_lines(header)
        } else {
            self.header(&module.header.value)
        }
        let body = &module.stmts[module.stmts.partition_point(|stmt| stmt.span.start < header.end)..];
        if let Some(first) = body.first() {
            let is_followed_by_comment = self.has_comment_on_line_after(header.end);
            self.line(first.span.start, if is_followed_by_comment { Gap::AsWritten } else { Gap::Blank });
        }
        self.stmts(body);
    }

    fn header(&mut self, header: &Header) {
        match header {
            Header::Module { params: None, exposes } => self.names("module ", SQUARE, exposes),
            Header::Module { params: Some(params), exposes } => {
                self.text("module ");
                self.field_patterns(params.span, params.value);
                self.names(" -> ", SQUARE, exposes);
            }
            Header::App { provides, packages } => {
                self.names("app ", SQUARE, provides);
                self.packages(" ", packages);
            }
            Header::Package { exposes, packages } => {
                self.names("package ", SQUARE, exposes);
                self.packages(" ", packages);
            }
            Header::Hosted { exposes } => self.names("hosted ", SQUARE, exposes),
            Header::Platform(platform) => {
                self.text("platform ");
                self.string(platform.name.span, &[]);
                self.indented(|printer| printer.platform_clauses(platform));
            }
            Header::Missing => {}
        }
    }

    fn platform_clauses(&mut self, platform: &PlatformHeader) {
        let PlatformHeader { required_types, required_values: values, exposes, packages, provides, .. } = platform;
        self.line(required_types.span.start, Gap::None);
        self.names("requires ", CURLY, required_types);
        self.text(" ");
        self.collection(CURLY, values.span, values.value, |it| it.name.span.start, Self::signature);
        self.line(exposes.span.start, Gap::None);
        self.names("exposes ", SQUARE, exposes);
        self.line(packages.span.start, Gap::None);
        self.packages("packages ", packages);
        self.line(self.next_token(packages.span.end), Gap::None);
        self.text("imports []");
        self.line(provides.span.start, Gap::None);
        self.names("provides ", SQUARE, provides);
    }

    fn names(&mut self, before: &str, brackets: Brackets, names: &Bracketed<Name>) {
        self.text(before);
        self.collection(brackets, names.span, names.value, |it| it.span.start, |printer, it| printer.text(it.value));
    }

    fn packages(&mut self, before: &str, packages: &Bracketed<Package>) {
        let package = |printer: &mut Self, package: &Package| {
            printer.text(package.shorthand.value);
            printer.text(if package.is_platform { ": platform " } else { ": " });
            printer.string(package.location.span, &[]);
        };
        self.text(before);
        self.collection(CURLY, packages.span, packages.value, |it| it.shorthand.span.start, package);
    }

    /// The line for the first one has been started.
    pub(crate) fn stmts(&mut self, stmts: &[Stmt]) {
        for (index, stmt) in stmts.iter().enumerate() {
            if index > 0 {
                self.line(stmt.span.start, Gap::AsWritten);
            }
            self.stmt(stmt);
        }
    }

    fn stmt(&mut self, stmt: &Stmt) {
        match stmt.kind {
            StmtKind::Annotation(signature) => self.signature(signature),
            StmtKind::PatternAnnotation { pattern, annotation } => {
                self.pattern(pattern);
                self.text(" :");
                self.annotation(annotation);
            }
            StmtKind::Def { pattern, body } => {
                self.pattern(pattern);
                self.text(" =");
                self.body(body);
            }
            StmtKind::Alias { header, annotation } => {
                self.type_header(header);
                self.text(" :");
                self.annotation(annotation);
            }
            StmtKind::Opaque(opaque) => self.opaque(opaque),
            StmtKind::Ability { name, members } => self.ability(name, members),
            StmtKind::Import(import) => self.import(import),
            StmtKind::ImportFile(import) => {
                self.text("import ");
                self.string(import.path.span, &[]);
                self.text(" as ");
                self.text(import.name.value);
                if let Some(ty) = &import.ty {
                    self.text(" : ");
                    self.ty(ty);
                }
            }
            StmtKind::Expect(condition) => {
                self.text("expect");
                self.body(condition);
            }
            StmtKind::Expr(expr) => self.expr(expr),
            StmtKind::Malformed(_) => self.copy(stmt.span),
        }
    }

    fn signature(&mut self, signature: &Signature) {
        self.text(signature.name.value);
        self.text(" :");
        self.annotation(&signature.annotation);
    }

    fn opaque(&mut self, opaque: &OpaqueDef) {
        self.type_header(&opaque.header);
        self.text(" :=");
        self.annotation(&opaque.annotation);
        let Some(abilities) = opaque.abilities else { return };
        let implementation = |printer: &mut Self, implementation: &Implementation| {
            printer.copy(implementation.ability.span);
            if let Some(members) = implementation.members {
                printer.text(" ");
                printer.fields(CURLY.0, members.span, members.value);
            }
        };
        let below = self.breaks_between(opaque.annotation.span().end, abilities.span.start);
        self.below_if(below, abilities.span.start, |printer| {
            printer.text("implements ");
            printer.collection(SQUARE, abilities.span, abilities.value, |it| it.ability.span.start, implementation);
        });
    }

    fn ability(&mut self, name: Name, members: &[Signature]) {
        self.text(name.value);
        self.text(" implements");
        self.indented(|printer| {
            for (index, member) in members.iter().enumerate() {
                printer.line(member.name.span.start, if index == 0 { Gap::None } else { Gap::AsWritten });
                printer.signature(member);
            }
        });
    }

    fn import(&mut self, import: &Import) {
        self.text("import ");
        if let Some(package) = import.package {
            self.text(package.value);
            self.text(".");
        }
        self.text(import.module.value);
        if let Some(params) = import.params {
            self.text(" ");
            self.fields(CURLY.0, params.span, params.value);
        }
        if let Some(alias) = import.alias {
            self.text(" as ");
            self.text(alias.value);
        }
        if let Some(exposing) = &import.exposing {
            self.names(" exposing ", SQUARE, exposing);
        }
    }
}
