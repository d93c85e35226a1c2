//! Typed programs, free of any dialect's syntax. Every name in a program is bound once.

mod types;

pub use types::*;

use crate::library::Row;
use num_bigint::BigInt;
use std::rc::Rc;

/// How often each trial runs. Its input is the number of the round.
pub const ROUNDS: usize = 3;

/// A program takes *steps*, each of which is one round of one trial. It starts at the step that the count of its
/// arguments gives, so the optimiser knows no input, and a second run can go on after a crash.
#[derive(Clone, Default)]
pub struct Program {
    pub declarations: Vec<Rc<Declaration>>,
    pub definitions: Vec<Definition>,
    /// The definitions that are trials. Each is a `U64 => {}` that prints what it finds.
    pub trials: Vec<Name>,
}

/// A function if its value is a lambda, and otherwise a constant.
#[derive(Clone)]
pub struct Definition {
    pub name: Name,
    pub value: Expr,
    pub is_annotated: bool,
}

#[derive(Clone)]
pub struct Expr {
    pub ty: Type,
    pub kind: Kind,
    pub parts: Vec<Expr>,
}

/// Statements are expressions of the type `{}`. Parts are evaluated in order.
#[derive(Clone)]
pub enum Kind {
    Literal(Literal),
    Local(Name),
    Global(Name),
    /// The list, tuple or record that the type says.
    Collect,
    Tag(Name),
    Wrap,
    Interpolate,
    /// Of a record or a tuple.
    Field(usize),
    /// A record, and a new value for each of these fields.
    Update(Vec<usize>),
    Lambda(Vec<Pattern>),
    /// The callee, and its arguments.
    Call,
    Builtin(&'static Row),
    If,
    And,
    Or,
    /// The subject, and then a guard and a body for each pattern.
    Match(Vec<Pattern>),
    /// Statements, and a value.
    Block,
    Let(Pattern),
    Return,
    /// The postfix `?`.
    Propagate,
    /// The `??` operator.
    Default,
    Crash,
    Print,
    /// Declares a variable that can be assigned. This and the kinds below are only in 0.1.
    Var(Name),
    /// What is walked, and the body.
    For(Pattern),
    While,
    Break,
}

#[derive(Clone, PartialEq)]
pub enum Literal {
    /// An integer, or a `Dec` counted in its smallest steps.
    Exact(Num, BigInt),
    Float(Num, f64),
    Bool(bool),
    Str(Rc<str>),
}

#[derive(Clone)]
pub enum Pattern {
    Any,
    Bind(Name),
    /// Assigns a `var`.
    Assign(Name),
    Literal(Literal),
    Tag(Name, Vec<Pattern>),
    Tuple(Vec<Pattern>),
    /// Some of the fields.
    Record(Vec<Name>, Vec<Pattern>),
    /// One element may stand for the rest: the one at this index.
    List(Option<usize>, Vec<Pattern>),
    Wrapped(Name, Box<Pattern>),
    As(Box<Pattern>, Name),
    Either(Vec<Pattern>),
}

impl Kind {
    pub fn of(self, ty: &Type, parts: impl IntoIterator<Item = Expr>) -> Expr {
        Expr { ty: ty.clone(), kind: self, parts: parts.into_iter().collect() }
    }
}

impl Literal {
    pub const ONE_DEC: i128 = 1_000_000_000_000_000_000;

    pub fn whole(num: Num, value: i64) -> Literal {
        match num {
            Num::F32 | Num::F64 => Literal::Float(num, value as f64),
            Num::Dec => Literal::Exact(num, BigInt::from(value) * Literal::ONE_DEC),
            _ => Literal::Exact(num, value.into()),
        }
    }

    /// With no exponent, and for a `Dec` at least one decimal place.
    pub fn digits(&self) -> String {
        match self {
            Literal::Exact(Num::Dec, steps) => {
                let digits = format!("{:019}", steps.magnitude());
                let (whole, fraction) = digits.split_at(digits.len() - 18);
                let sign = if *steps < BigInt::ZERO { "-" } else { "" };
                format!("{sign}{whole}.{:0<1}", fraction.trim_end_matches('0'))
            }
            Literal::Exact(_, value) => value.to_string(),
            Literal::Float(_, value) if value.is_nan() => "nan".to_owned(),
            Literal::Float(Num::F32, value) => (*value as f32).to_string(),
            Literal::Float(_, value) => value.to_string(),
            Literal::Bool(_) | Literal::Str(_) => unreachable!("only numbers have digits"),
        }
    }
}

impl From<Literal> for Expr {
    fn from(literal: Literal) -> Expr {
        let ty = match literal {
            Literal::Exact(num, _) | Literal::Float(num, _) => Type::num(num),
            Literal::Bool(_) => BOOL,
            Literal::Str(_) => STR,
        };
        Kind::Literal(literal).of(&ty, [])
    }
}

impl Expr {
    pub fn count(value: i64) -> Expr {
        Literal::whole(Num::U64, value).into()
    }

    pub fn text(text: &str) -> Expr {
        Literal::Str(text.into()).into()
    }

    pub fn unit() -> Expr {
        Kind::Collect.of(&UNIT, [])
    }

    pub fn always() -> Expr {
        Literal::Bool(true).into()
    }

    pub fn tuple(parts: Vec<Expr>) -> Expr {
        Kind::Collect.of(&Head::Tuple.of(parts.iter().map(|part| part.ty.clone())), parts)
    }

    pub fn block(statements: Vec<Expr>, value: Expr) -> Expr {
        Kind::Block.of(&value.ty.clone(), statements.into_iter().chain([value]))
    }

    pub fn branch(condition: Expr, yes: Expr, no: Expr) -> Expr {
        Kind::If.of(&yes.ty.clone(), [condition, yes, no])
    }

    /// A match with no guards.
    pub fn matching(self, branches: Vec<(Pattern, Expr)>) -> Expr {
        let (patterns, bodies): (_, Vec<_>) = branches.into_iter().unzip();
        let ty = bodies[0].ty.clone();
        Kind::Match(patterns).of(&ty, [self].into_iter().chain(bodies.into_iter().flat_map(|it| [Expr::always(), it])))
    }

    pub fn field(self, index: usize) -> Expr {
        Kind::Field(index).of(&self.ty.parts[index].clone(), [self])
    }

    pub fn call(self, args: impl IntoIterator<Item = Expr>) -> Expr {
        Kind::Call.of(&self.ty.result().clone(), [self].into_iter().chain(args))
    }

    pub fn or_else(self, default: Expr) -> Expr {
        Kind::Default.of(&default.ty.clone(), [self, default])
    }

    pub fn is_unit(&self) -> bool {
        matches!(self.kind, Kind::Collect) && self.ty == UNIT
    }

    pub fn is_always(&self) -> bool {
        matches!(self.kind, Kind::Literal(Literal::Bool(true)))
    }

    /// Itself and all below it, parents first.
    pub fn nodes(&self) -> Vec<&Expr> {
        let (mut nodes, mut waiting) = (Vec::new(), vec![self]);
        while let Some(node) = waiting.pop() {
            nodes.push(node);
            waiting.extend(node.parts.iter().rev());
        }
        nodes
    }
}

impl Pattern {
    pub fn nodes(&self) -> Vec<&Pattern> {
        let parts = match self {
            Pattern::Any | Pattern::Bind(_) | Pattern::Assign(_) | Pattern::Literal(_) => &[],
            Pattern::Wrapped(_, inner) | Pattern::As(inner, _) => std::slice::from_ref(&**inner),
            Pattern::Tag(_, parts)
            | Pattern::Tuple(parts)
            | Pattern::Record(_, parts)
            | Pattern::List(_, parts)
            | Pattern::Either(parts) => parts,
        };
        [self].into_iter().chain(parts.iter().flat_map(Pattern::nodes)).collect()
    }
}

impl Program {
    pub fn definition(&self, name: &str) -> &Definition {
        self.definitions.iter().find(|it| &*it.name == name).expect("every global is defined")
    }

    pub fn steps(&self) -> usize {
        self.trials.len() * ROUNDS
    }
}
