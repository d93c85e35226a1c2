//! Expressions and statements.

use roc_report::Span;
use serde::{Deserialize, Serialize};

use crate::{Annotation, DeclRef, ExprId, Global, LocalId, Name, PatternId};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Expr {
    Number(Number),
    Bool(bool),
    Str(Box<str>),
    /// A `List U8`: an embedded file.
    Bytes(Box<[u8]>),
    /// Expressions of type `Str`, joined.
    Interpolation(Vec<ExprId>),
    Local(LocalId),
    /// A top-level value of this or another module; also a builtin, and a member of an ability.
    Global(Global),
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
    TupleAccess {
        tuple: ExprId,
        index: u32,
    },
    /// With no payload, it may also have a function type: it then builds the tag from its arguments.
    Tag {
        name: Name,
        payload: Vec<ExprId>,
    },
    /// `@Name(payload)`. The opaque type is this module's.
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
    /// The `Inspect.to_str` of a `dbg`.
    Dbg,
    /// The mapper of a record builder.
    RecordBuilder,
    /// The `h(x)` of `e ? h`.
    ErrorHandler,
    /// The last argument holds the parameters of the callee's module.
    ModuleParams,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum IfOrigin {
    Source,
    /// `a and b`, as `if a then b else Bool.false`.
    And,
    /// `a or b`, as `if a then Bool.true else b`.
    Or,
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

/// A literal. One with a suffix is known to fit it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Number {
    pub value: NumberValue,
    pub suffix: Option<NumberType>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum NumberValue {
    /// Between `i128::MIN` and `u128::MAX`. Hexadecimal, octal, binary and character literals are `integer_only`; the
    /// rest can be any number.
    Whole { negative: bool, magnitude: u128, integer_only: bool },
    /// The nearest value at each type. `dec` is scaled by 10^18, and `None` if it is too big for a `Dec`.
    Fraction { f32: f32, f64: f64, dec: Option<i128> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum NumberType {
    U8,
    I8,
    U16,
    I16,
    U32,
    I32,
    U64,
    I64,
    U128,
    I128,
    F32,
    F64,
    Dec,
}

impl NumberType {
    /// Whether the whole number is in this type's range.
    pub fn holds(self, negative: bool, magnitude: u128) -> bool {
        let unsigned = |max: u128| magnitude <= if negative { 0 } else { max };
        let signed = |max: i128| magnitude <= max.unsigned_abs() + u128::from(negative);
        match self {
            NumberType::U8 => unsigned(u8::MAX.into()),
            NumberType::U16 => unsigned(u16::MAX.into()),
            NumberType::U32 => unsigned(u32::MAX.into()),
            NumberType::U64 => unsigned(u64::MAX.into()),
            NumberType::U128 => unsigned(u128::MAX),
            NumberType::I8 => signed(i8::MAX.into()),
            NumberType::I16 => signed(i16::MAX.into()),
            NumberType::I32 => signed(i32::MAX.into()),
            NumberType::I64 => signed(i64::MAX.into()),
            NumberType::I128 => signed(i128::MAX),
            NumberType::F32 | NumberType::F64 => true,
            NumberType::Dec => magnitude <= i128::MAX.unsigned_abs() / 10u128.pow(18),
        }
    }
}
