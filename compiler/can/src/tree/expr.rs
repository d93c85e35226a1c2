//! Expressions and statements.

use roc_report::Span;
use serde::{Deserialize, Serialize};

use crate::{Annotation, DeclRef, ExprId, Global, LocalId, Name, Number, Numeral, PatternId, TypeId};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Expr {
    Number(Number),
    Bool(bool),
    Str(Box<str>),
    /// A `List U8`: an embedded file.
    Bytes(Box<[u8]>),
    /// Expressions of type `Str`, joined.
    Interpolation(Vec<ExprId>),
    /// A number of any type that has `from_numeral`.
    Numeral(Box<Numeral>),
    /// A string of any type that has `from_quote`.
    Quote(Box<str>),
    /// A string with `${}`, of any type that has `from_interpolation`. There is one more piece than there are holes.
    Template {
        pieces: Vec<Box<str>>,
        holes: Vec<ExprId>,
    },
    /// A literal with a suffix. The type may have `_`s, and no variable of its own.
    Typed {
        value: ExprId,
        ty: TypeId,
    },
    Local(LocalId),
    /// A top-level value of this or another module; also a builtin, and a member of an ability.
    Global(Global),
    /// The item of this name of some type: of `on`, or else, as the callee of a call, of the first argument.
    Method {
        name: Name,
        on: Option<TypeId>,
    },
    List(Vec<ExprId>),
    Tuple(Vec<ExprId>),
    /// In source order. No name repeats.
    Record(Vec<Field>),
    /// `{ record & fields }`. No name repeats.
    Update {
        record: ExprId,
        fields: Vec<Field>,
    },
    Access {
        record: ExprId,
        field: Name,
    },
    /// `record.?field`: a `Try`.
    OptionalAccess {
        record: ExprId,
        field: Name,
    },
    /// The `_` of `{ field: _ }`, and only there.
    Missing,
    TupleAccess {
        tuple: ExprId,
        index: u32,
    },
    /// With no payload, it may also have a function type: it then builds the tag from its arguments.
    Tag {
        name: Name,
        payload: Vec<ExprId>,
    },
    /// `@Name(payload)`, and the explicit construction of a nominal type. This module may see what the type wraps.
    Wrap {
        opaque: DeclRef,
        payload: ExprId,
    },
    /// The parameters must be irrefutable, which takes types to check.
    Lambda {
        params: Vec<PatternId>,
        body: ExprId,
    },
    Call {
        callee: ExprId,
        args: Vec<ExprId>,
        origin: CallOrigin,
    },
    /// Conditions with their results, tried in order.
    If {
        branches: Vec<(ExprId, ExprId)>,
        otherwise: ExprId,
        origin: IfOrigin,
    },
    When {
        subject: ExprId,
        branches: Vec<Branch>,
        origin: WhenOrigin,
    },
    Block {
        statements: Vec<Stmt>,
        result: ExprId,
    },
    /// Leaves the innermost lambda, which always exists. Has any type.
    Return {
        value: ExprId,
        origin: ReturnOrigin,
    },
    /// Repeats its body, a `{}`, until that breaks. Has the type `{}`.
    Loop(ExprId),
    /// Runs `body`, a `{}`, for each item. `iterator` is the call of `iter`, or if it is `effectful`, of `stream`.
    For {
        pattern: PatternId,
        iterator: ExprId,
        body: ExprId,
        effectful: bool,
    },
    /// Leaves the innermost loop, which is in the same function. Has any type.
    Break,
    /// Takes a `Str`, and has any type.
    Crash(ExprId),
    Error,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Field {
    pub name: Name,
    pub name_span: Span,
    pub value: ExprId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CallOrigin {
    Source,
    /// The first argument came through `|>`.
    Pipe,
    /// A binary or prefix operator, with its token. The callee has the operator's span.
    Operator(Name),
    /// An operator that calls a method, with its token. The callee has the operator's span.
    MethodOperator(Name, OperatorType),
    /// The `iter` or `stream` of a `for`.
    Iteration,
    /// The `Inspect.to_str` of a `dbg`.
    Dbg,
    /// The mapper of a record builder.
    RecordBuilder,
    /// The `h(x)` of `e ? h`.
    ErrorHandler,
    /// The last argument holds the parameters of the callee's module.
    ModuleParams,
}

/// The type that an operator imposes on its method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OperatorType {
    /// `t, t -> t`, or with one operand `t -> t`.
    Arithmetic,
    /// `t, t -> Bool`.
    Comparison,
    /// `t, t -> Range(t)`.
    Range,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum IfOrigin {
    Source,
    /// `a and b`, as `if a then b else Bool.false`.
    And,
    /// `a or b`, as `if a then Bool.true else b`.
    Or,
    /// An `if` with no `else`, which then is `{}`.
    NoElse,
    /// The body of a [`Expr::Loop`], which breaks if the condition fails.
    While,
}

/// All but `Source` have the two branches `Ok(value)` and `Err(error)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WhenOrigin {
    Source,
    /// `e?`, `try e` and `e ? handler`.
    Try,
    /// `e ?? default`.
    Default,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ReturnOrigin {
    Source,
    /// The `return Err(..)` inside a [`WhenOrigin::Try`].
    Try,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Branch {
    /// Alternatives. All bind the same locals: the one place where a `LocalId` has several binders.
    pub patterns: Vec<PatternId>,
    pub guard: Option<ExprId>,
    pub body: ExprId,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Stmt {
    /// `name = body`, where the body does not use the name.
    Define(LocalDef),
    /// Lambdas that use themselves or each other.
    Recursive(Vec<LocalDef>),
    /// Any other `pattern = value`, `_ = value` among them. Never generalised. The pattern must be irrefutable.
    Destructure {
        pattern: PatternId,
        annotation: Option<Box<Annotation>>,
        value: ExprId,
    },
    /// A `var` with no value yet. One with a value is a `Define`, or is bound by a pattern.
    Declare {
        local: LocalId,
        annotation: Option<Box<Annotation>>,
    },
    /// Gives a `var` a new value.
    Assign {
        local: LocalId,
        value: ExprId,
    },
    /// An expression of type `{}`, run for its effect.
    Effect(ExprId),
    /// Prints `source` and `shown`, a `Str`. Counts as pure.
    Dbg {
        span: Span,
        source: Box<str>,
        shown: ExprId,
    },
    Expect(Box<Expect>),
}

/// A local annotation with no body gets a body that crashes (a lambda, if it is a function).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LocalDef {
    pub local: LocalId,
    pub annotation: Option<Box<Annotation>>,
    pub body: ExprId,
    /// As [`crate::Def::generalized`].
    pub generalized: bool,
    /// It stands under the promise `# roc: in-place`.
    pub in_place: bool,
}

/// Runs `statements`, and then tests `condition`, a `Bool`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Expect {
    pub span: Span,
    pub statements: Vec<Stmt>,
    pub condition: ExprId,
    /// If the condition is a comparison: its operands, which the last two statements define.
    pub comparison: Option<(LocalId, LocalId)>,
    /// The user's locals that a failure shows, all in scope at the condition and none generalised. Their types need not
    /// have `Inspect`.
    pub watched: Vec<LocalId>,
}
