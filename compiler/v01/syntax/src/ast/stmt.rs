//! Modules, statements and declarations.

use super::{Annotation, Bracketed, Comment, Expr, Header, Loc, Name, Path, Pattern, Type, Where};
use roc_report::{Diagnostic, Span};
use roc_syntax::comment::doc_text;

#[derive(Clone, Copy, Debug)]
pub struct Module<'a> {
    pub header: Loc<Header<'a>>,
    /// Never a `var`, nor an expression except in REPL input.
    pub stmts: &'a [Stmt<'a>],
    /// Every comment in the file, in order.
    pub comments: &'a [Comment<'a>],
    /// The definitions, in order, whose shape a syntax error has left in doubt.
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

/// A statement: at the top level, among a type's items, or in a block.
#[derive(Clone, Copy, Debug)]
pub struct Stmt<'a> {
    pub span: Span,
    pub kind: StmtKind<'a>,
    /// The lines of comment between the code above and this statement.
    pub comments: &'a [Comment<'a>],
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
    /// `pattern = body`, which may assign variables. After a syntax error in the body, the pattern is kept.
    Def(&'a Loc<Pattern<'a>>, &'a Loc<Expr<'a>>),
    /// `var $n = value`, or `var $n` alone. Only in a block.
    Var(&'a Name<'a>, Option<&'a Loc<Expr<'a>>>),
    /// `var $n : Type`. Only in a block.
    VarAnnotation(&'a Signature<'a>),
    Type(&'a TypeDecl<'a>),
    WhereAlias(&'a WhereAlias<'a>),
    /// Only at the top level, like `ImportFile`.
    Import(&'a Import<'a>),
    ImportFile(&'a ImportFile<'a>),
    Expect(&'a Loc<Expr<'a>>),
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
}

/// `Name(a) := Type.{ items }`
#[derive(Clone, Copy, Debug)]
pub struct TypeDecl<'a> {
    pub name: Name<'a>,
    pub params: Option<&'a Bracketed<'a, Name<'a>>>,
    pub kind: TypeKind,
    pub body: Loc<Type<'a>>,
    /// The span has the braces. An alias has no items.
    pub items: Option<Loc<&'a [Stmt<'a>]>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeKind {
    /// `:`
    Alias,
    /// `:=`
    Nominal,
    /// `::`
    Opaque,
}

/// `a.Name(b) : where [...]`
#[derive(Clone, Copy, Debug)]
pub struct WhereAlias<'a> {
    pub receiver: Name<'a>,
    pub name: Name<'a>,
    pub params: Option<&'a Bracketed<'a, Name<'a>>>,
    pub constraints: &'a Where<'a>,
}

/// `import Util/Grid.Cell as Square exposing [area]`
#[derive(Clone, Copy, Debug)]
pub struct Import<'a> {
    /// All of the target: `Util/Grid.Cell`.
    pub span: Span,
    pub origin: Origin<'a>,
    pub folders: &'a [Name<'a>],
    /// The module, and then types nested in it.
    pub path: Path<'a>,
    pub alias: Option<Name<'a>>,
    pub exposing: Option<&'a Bracketed<'a, Exposed<'a>>>,
}

/// Where the search for an imported module starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin<'a> {
    /// This many folders above that of the importing file.
    Up(u32),
    /// `/Grid`
    PackageRoot,
    /// `geo.Grid`
    Package(Name<'a>),
}

/// An entry of `exposing`, or of a header's list.
#[derive(Clone, Copy, Debug)]
pub enum Exposed<'a> {
    /// With the name after `as`.
    Value(Name<'a>, Option<Name<'a>>),
    Type(Path<'a>, Option<Name<'a>>),
    /// `T.*`
    Tags(Path<'a>),
}

/// `import "path" as name : Type`
#[derive(Clone, Copy, Debug)]
pub struct ImportFile<'a> {
    pub path: Loc<&'a str>,
    pub name: Name<'a>,
    pub ty: Loc<Type<'a>>,
}
