//! Expressions.

use super::{Loc, Name, Number, Pattern, Qualified, Stmt, StrLiteral};
use roc_report::Span;

#[derive(Clone, Copy, Debug)]
pub enum Expr<'a> {
    Number(&'a Number<'a>),
    Char(char),
    Str(StrLiteral<'a>),
    /// `x`, `List.map`, `List.#getUnsafe`. Reading `_name` is a syntax error, so it never appears here.
    Var(Qualified<'a>),
    Tag(&'a str),
    /// `@Name`, without the `@`.
    Opaque(&'a str),
    /// The functions `.name` and `.0`.
    Accessor(Selector<'a>),
    /// The function `&name`.
    Updater(&'a str),
    /// `record.name` and `tuple.0`.
    Access(&'a Loc<Expr<'a>>, Loc<Selector<'a>>),
    List(&'a [Loc<Expr<'a>>]),
    /// Two or more elements.
    Tuple(&'a [Loc<Expr<'a>>]),
    Record(&'a [Field<'a>]),
    /// `{ record & a: 1 }`, where `record` is a `Var`.
    RecordUpdate {
        record: &'a Loc<Expr<'a>>,
        fields: &'a [Field<'a>],
    },
    /// `{ mapper <- a: x, b: y }`, where `mapper` is a `Var`. It has two or more fields, and only here can a
    /// field's name start with `_`.
    RecordBuilder {
        mapper: &'a Loc<Expr<'a>>,
        fields: &'a [Field<'a>],
    },
    /// `|a, b| body` or `\a, b -> body`, with one or more parameters.
    Lambda {
        params: &'a [Loc<Pattern<'a>>],
        body: &'a Loc<Expr<'a>>,
    },
    /// Only `f()` has no arguments. The callee may be any expression, such as a `Tag` or a `Keyword`.
    /// `f? a b` is a `Spaces` call of `Try(f)`, and `f?(a)` a `Parens` call of it.
    Call {
        callee: &'a Loc<Expr<'a>>,
        args: &'a [Loc<Expr<'a>>],
        style: CallStyle,
    },
    /// The bare word. `crash "m"`, `dbg(x)` and `try f a b` are calls of it, and `x |> dbg` has it as an operand.
    /// Its number of arguments is not checked here.
    Keyword(Keyword),
    /// Postfix `?`. In `x |> f(a)?` it is the right operand, around the call.
    Try(&'a Loc<Expr<'a>>),
    Unary(Loc<UnaryOp>, &'a Loc<Expr<'a>>),
    Binary(&'a Binary<'a>),
    /// A chain of `else if` is one node.
    If {
        branches: &'a [IfBranch<'a>],
        otherwise: &'a Loc<Expr<'a>>,
    },
    When {
        subject: &'a Loc<Expr<'a>>,
        branches: &'a [WhenBranch<'a>],
    },
    /// One or more statements and the block's value. A body without statements is just its expression.
    Block {
        stmts: &'a [Stmt<'a>],
        result: &'a Loc<Expr<'a>>,
    },
    /// `return e`. It is only found as a body, a block's result, or a `StmtKind::Expr` (with dead code after it).
    Return(&'a Loc<Expr<'a>>),
    Parens(&'a Loc<Expr<'a>>),
    Malformed,
}

impl<'a> Expr<'a> {
    pub fn without_parens(&self) -> &Expr<'a> {
        let mut expr = self;
        while let Expr::Parens(inner) = expr {
            expr = &inner.value;
        }
        expr
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selector<'a> {
    Field(&'a str),
    Index(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallStyle {
    /// `f(a, b)`
    Parens,
    /// `f a b`
    Spaces,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Crash,
    Dbg,
    Try,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    /// `-x`
    Negate,
    /// `!x`
    Not,
}

/// Any binary operator, `|>`, `and`, `?` and `??` included, grouped by the registry's precedences.
/// The parser has reported chained comparisons and warned about `a // b * c`.
#[derive(Clone, Copy, Debug)]
pub struct Binary<'a> {
    pub left: Loc<Expr<'a>>,
    pub operator: Loc<&'static roc_registry::Operator>,
    pub right: Loc<Expr<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    pub name: Name<'a>,
    /// `None` in the pun `{ name }`.
    pub value: Option<&'a Loc<Expr<'a>>>,
}

impl Field<'_> {
    pub fn span(&self) -> Span {
        self.value.map_or(self.name.span, |value| self.name.span.to(value.span))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct IfBranch<'a> {
    pub condition: Loc<Expr<'a>>,
    pub then_keyword: Span,
    pub body: Loc<Expr<'a>>,
    /// The `else` that follows the body.
    pub else_keyword: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct WhenBranch<'a> {
    /// One or more alternatives.
    pub patterns: &'a [Loc<Pattern<'a>>],
    pub guard: Option<&'a Loc<Expr<'a>>>,
    pub body: Loc<Expr<'a>>,
}
