//! Modules, headers, statements and comments.

use super::{Annotation, Bracketed, Expr, Field, FieldPattern, Loc, Name, Pattern, Qualified, Type, TypeHeader};
use roc_report::{Diagnostic, Span};
pub use roc_syntax::comment::Comment;
use roc_syntax::comment::doc_text;

#[derive(Clone, Copy, Debug)]
pub struct Module<'a> {
    pub header: Loc<Header<'a>>,
    /// The header has an older form, or lists imports. Those are among the statements, inside the header's span.
    pub has_older_header: bool,
    /// Never a `StmtKind::Expr`, except in REPL input.
    pub stmts: &'a [Stmt<'a>],
    /// Every module import, in source order, those in blocks included.
    pub imports: &'a [&'a Import<'a>],
    /// Every file import, likewise.
    pub file_imports: &'a [&'a ImportFile<'a>],
    /// Every comment in the file, in order.
    pub comments: &'a [Comment<'a>],
    /// The stretches, in order, whose shape a syntax error has left in doubt.
    pub doubtful: &'a [Span],
}

impl Module<'_> {
    /// Whether a problem that a later stage has found is likely to be only a syntax error's doing.
    pub fn casts_doubt_on(&self, problem: &Diagnostic) -> bool {
        roc_syntax::points_into(problem, self.doubtful)
    }

    /// The `##` comment above the header.
    pub fn docs(&self) -> Option<String> {
        let above = self.comments.partition_point(|comment| comment.span.start < self.header.span.start);
        doc_text(&self.comments[..above])
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Header<'a> {
    /// `module { params } -> [exposes]`, or the older `interface`.
    Module {
        params: Option<Bracketed<'a, FieldPattern<'a>>>,
        exposes: Bracketed<'a, Name<'a>>,
    },
    /// `app [provides] { packages }`, or its older form.
    App {
        provides: Bracketed<'a, Name<'a>>,
        packages: Bracketed<'a, Package<'a>>,
    },
    /// The exposed names may have dots: `Dir.Mod`.
    Package {
        exposes: Bracketed<'a, Name<'a>>,
        packages: Bracketed<'a, Package<'a>>,
    },
    Hosted {
        exposes: Bracketed<'a, Name<'a>>,
    },
    Platform(&'a PlatformHeader<'a>),
    /// REPL input, or a file whose header is absent or broken (which has been reported).
    Missing,
}

#[derive(Clone, Copy, Debug)]
pub struct PlatformHeader<'a> {
    pub name: Loc<&'a str>,
    pub required_types: Bracketed<'a, Name<'a>>,
    pub required_values: Bracketed<'a, Signature<'a>>,
    pub exposes: Bracketed<'a, Name<'a>>,
    pub packages: Bracketed<'a, Package<'a>>,
    pub provides: Bracketed<'a, Name<'a>>,
}

/// `pf: platform "location"` or `json: "location"`
#[derive(Clone, Copy, Debug)]
pub struct Package<'a> {
    pub shorthand: Name<'a>,
    pub is_platform: bool,
    pub location: Loc<&'a str>,
}

/// A statement, at the top level or in a block.
#[derive(Clone, Copy, Debug)]
pub struct Stmt<'a> {
    pub span: Span,
    pub kind: StmtKind<'a>,
    /// The lines of comment between the code above and this statement.
    pub comments: &'a [Comment<'a>],
    /// No blank line and no comment stands between the code above and this statement.
    pub directly_below: bool,
}

impl Stmt<'_> {
    /// The `##` comment above the statement, as Markdown.
    pub fn docs(&self) -> Option<String> {
        doc_text(self.comments)
    }

    /// The `# roc: in-place` comment above the statement. Ask both a definition and its annotation.
    pub fn in_place_promise(&self) -> Option<Span> {
        self.comments.iter().find(|comment| comment.is_in_place_promise()).map(|comment| comment.span)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum StmtKind<'a> {
    /// `name : Type`. Pairing it with the definition that follows is left to the next stage.
    Annotation(&'a Signature<'a>),
    /// `(a, b) : Type` or `{ a, b } : Type`, above a definition with that pattern.
    PatternAnnotation {
        pattern: &'a Loc<Pattern<'a>>,
        annotation: &'a Annotation<'a>,
    },
    /// `pattern = body`. After a syntax error in the body, the pattern is kept and the body is `Malformed`.
    Def {
        pattern: &'a Loc<Pattern<'a>>,
        body: &'a Loc<Expr<'a>>,
    },
    /// `Name a : Type`
    Alias {
        header: &'a TypeHeader<'a>,
        annotation: &'a Annotation<'a>,
    },
    Opaque(&'a OpaqueDef<'a>),
    /// `Name implements` and its members.
    Ability {
        name: Name<'a>,
        members: &'a [Signature<'a>],
    },
    Import(&'a Import<'a>),
    ImportFile(&'a ImportFile<'a>),
    Expect(&'a Loc<Expr<'a>>),
    /// An expression that is not last in its block. `dbg e` is a `Spaces` call of `Keyword::Dbg`.
    Expr(&'a Loc<Expr<'a>>),
    /// A statement that could not be read, with the names that it may have been meant to define: a use of one of
    /// them should not be reported as unknown.
    Malformed(&'a [Name<'a>]),
}

/// `name : Type`
#[derive(Clone, Copy, Debug)]
pub struct Signature<'a> {
    pub name: Name<'a>,
    pub annotation: Annotation<'a>,
    /// The lines of comment above it.
    pub comments: &'a [Comment<'a>],
}

impl Signature<'_> {
    pub fn docs(&self) -> Option<String> {
        doc_text(self.comments)
    }
}

/// `Name a := Type implements [Eq, Shape { area: square_area }]`
#[derive(Clone, Copy, Debug)]
pub struct OpaqueDef<'a> {
    pub header: TypeHeader<'a>,
    pub annotation: Annotation<'a>,
    pub abilities: Option<Bracketed<'a, Implementation<'a>>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Implementation<'a> {
    pub ability: Loc<Qualified<'a>>,
    /// `None` asks to derive it. That each value is a plain name is not checked here.
    pub members: Option<Bracketed<'a, Field<'a>>>,
}

/// `import package.Dir.Mod { params } as Alias exposing [names]`. The `imports` of an older header are these too.
#[derive(Clone, Copy, Debug)]
pub struct Import<'a> {
    pub package: Option<Name<'a>>,
    /// With its dots: `Dir.Mod`.
    pub module: Name<'a>,
    pub params: Option<Bracketed<'a, Field<'a>>>,
    pub alias: Option<Name<'a>>,
    pub exposing: Option<Bracketed<'a, Name<'a>>>,
}

/// `import "path" as name : Type`
#[derive(Clone, Copy, Debug)]
pub struct ImportFile<'a> {
    pub path: Loc<&'a str>,
    pub name: Name<'a>,
    pub ty: Option<Loc<Type<'a>>>,
}
