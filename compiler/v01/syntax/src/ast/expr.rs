//! Expressions.

use super::{Bracketed, Loc, Name, Path, Pattern, Stmt};
use crate::Operator;
use roc_report::Span;

pub type Arguments<'a> = Bracketed<'a, Loc<Expr<'a>>>;

#[derive(Clone, Copy, Debug)]
pub enum Expr<'a> {
    /// The second part of each literal is its suffix, as in `5.U8`.
    Number(&'a Number<'a>, Option<&'a Name<'a>>),
    Char(char, Option<&'a Name<'a>>),
    Str(StrLiteral<'a, &'a Loc<Expr<'a>>>, Option<&'a Name<'a>>),
    /// `x`, `$x`, `_x`
    Var(&'a str),
    /// `Geo.Pt.zero`. If the path ends in a tag, this and its call are a method call on the tag.
    Item(Path<'a>, &'a Name<'a>),
    /// `Red`, `Suit.Clubs`, `Ok(1)`
    Tag(Path<'a>, Option<&'a Arguments<'a>>),
    /// `T.(e)` and `T.(a, b)`
    Nominal(Path<'a>, &'a Arguments<'a>),
    /// `T.{ a: 1 }`
    NominalRecord(Path<'a>, &'a Record<'a>),
    List(&'a Arguments<'a>),
    /// Two or more elements.
    Tuple(&'a Arguments<'a>),
    Record(&'a Record<'a>),
    /// `{ a: x, b: y }.T`
    Builder(&'a Record<'a>, Path<'a>),
    /// The selector's span leaves out the dot.
    Access(&'a Loc<Expr<'a>>, &'a Loc<Selector<'a>>),
    Call(&'a Loc<Expr<'a>>, &'a Arguments<'a>),
    /// `receiver.name(arguments)`
    MethodCall(&'a Loc<Expr<'a>>, &'a Name<'a>, &'a Arguments<'a>),
    /// `left |> target`, or the older `left->target`. In `x |> f(a)?` the `?` is around the pipe.
    Pipe(&'a Pipe<'a>),
    /// Postfix `?`.
    Try(&'a Loc<Expr<'a>>),
    Unary(Loc<UnaryOp>, &'a Loc<Expr<'a>>),
    Binary(&'a Binary<'a>),
    Lambda(&'a Bracketed<'a, Loc<Pattern<'a>>>, &'a Loc<Expr<'a>>),
    /// A chain of `else if` is one node.
    If(&'a [IfBranch<'a>], Option<&'a Loc<Expr<'a>>>),
    /// The subject and one or more branches.
    Match(&'a Loc<Expr<'a>>, &'a [Branch<'a>]),
    For(&'a For<'a>),
    /// The condition and the body.
    While(&'a Loc<Expr<'a>>, &'a Loc<Expr<'a>>),
    /// One or more statements, in braces.
    Block(&'a [Stmt<'a>]),
    Return(&'a Loc<Expr<'a>>),
    Crash(&'a Loc<Expr<'a>>),
    Dbg(&'a Loc<Expr<'a>>),
    Break,
    /// `...`
    Unwritten,
    Parens(&'a Loc<Expr<'a>>),
    Malformed,
}

/// Looks through parentheses.
pub fn ungrouped<'a>(mut expr: &'a Loc<Expr<'a>>) -> &'a Loc<Expr<'a>> {
    while let Expr::Parens(inner) = expr.value {
        expr = inner;
    }
    expr
}

/// Digits are without underscores, and there may be any number of them. A minus that touches them is part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number<'a> {
    pub negative: bool,
    pub radix: u32,
    pub whole: &'a str,
    /// What follows the point, if there is one.
    pub fraction: Option<&'a str>,
    /// The power of ten.
    pub exponent: i32,
}

/// `""` has no parts. `Hole` is what stands between `${` and `}`.
#[derive(Clone, Copy, Debug)]
pub struct StrLiteral<'a, Hole> {
    pub parts: &'a [Loc<StrPart<'a, Hole>>],
    /// Written with `\\`.
    pub is_multiline: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum StrPart<'a, Hole> {
    /// With escapes resolved. It lies on one line.
    Text(&'a str),
    /// The `\\` that starts a further line.
    LineBreak,
    Hole(Hole),
}

impl<Hole: Copy> StrLiteral<'_, Hole> {
    /// The holes, and the texts around them: one more of those, empty ones included.
    pub fn split(&self) -> (Vec<String>, Vec<Hole>) {
        let (mut texts, mut text, mut holes) = (Vec::new(), String::new(), Vec::new());
        for part in self.parts {
            match part.value {
                StrPart::Text(more) => text.push_str(more),
                StrPart::LineBreak => text.push('\n'),
                StrPart::Hole(hole) => {
                    texts.push(std::mem::take(&mut text));
                    holes.push(hole);
                }
            }
        }
        texts.push(text);
        (texts, holes)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selector<'a> {
    Field(&'a str),
    /// `.?name`
    Optional(&'a str),
    Index(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    /// `-x`
    Negate,
    /// `!x`
    Not,
}

#[derive(Clone, Copy, Debug)]
pub struct Binary<'a> {
    pub left: Loc<Expr<'a>>,
    pub operator: Loc<&'static Operator>,
    pub right: Loc<Expr<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Pipe<'a> {
    pub left: Loc<Expr<'a>>,
    /// The `|>` or `->`.
    pub operator: Span,
    pub target: Loc<Expr<'a>>,
}

impl<'a> Pipe<'a> {
    /// The target without a `()` that says nothing: `x |> f()` is `x |> f`.
    pub fn plain_target(&self) -> &Loc<Expr<'a>> {
        match self.target.value {
            Expr::Call(name @ Loc { value: Expr::Var(_) | Expr::Item(..), .. }, args) if args.items.is_empty() => name,
            _ => &self.target,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    /// The `e` of `{ ..e, a: 1 }`.
    pub base: Option<&'a Loc<Expr<'a>>>,
    pub fields: Bracketed<'a, Field<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    pub name: Name<'a>,
    pub value: FieldValue<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum FieldValue<'a> {
    /// `{ name, }`
    Punned,
    Given(&'a Loc<Expr<'a>>),
    /// The `_` of `{ name: _ }`.
    Unset(Span),
}

#[derive(Clone, Copy, Debug)]
pub struct IfBranch<'a> {
    pub condition: Loc<Expr<'a>>,
    pub body: Loc<Expr<'a>>,
    /// The `else` that follows the body.
    pub else_keyword: Option<Span>,
}

#[derive(Clone, Copy, Debug)]
pub struct Branch<'a> {
    /// One or more alternatives.
    pub patterns: &'a [Loc<Pattern<'a>>],
    pub guard: Option<&'a Loc<Expr<'a>>>,
    pub body: Loc<Expr<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct For<'a> {
    /// `for!`
    pub effectful: bool,
    pub pattern: Loc<Pattern<'a>>,
    pub source: Loc<Expr<'a>>,
    pub body: Loc<Expr<'a>>,
}
