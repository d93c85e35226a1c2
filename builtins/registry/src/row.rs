//! What the table says about one builtin.

use crate::{LowLevel, Module, NumberType, Role};

#[derive(Debug)]
pub struct Row {
    pub module: Module,
    /// In snake case. A hidden name starts with `#` and is in camel case.
    pub name: &'static str,
    /// The standard type, as Roc source on one line: classic, unless `stdlib/v01` defines the row.
    pub signature: &'static str,
    /// One paragraph of Markdown.
    pub doc: &'static str,
    /// The body of a classic `expect`. Every row that is not hidden has one.
    pub example: Option<&'static str>,
    /// `file:line` of the row.
    pub location: &'static str,
    pub implementation: Implementation,
    pub role: Option<Role>,
}

#[derive(Clone, Copy, Debug)]
pub enum Implementation {
    /// Emitted inline by code generation.
    Op(LowLevel, &'static Primitive),
    /// The C function with this symbol, in the runtime.
    Runtime(&'static str, &'static Primitive),
    /// A definition in the module's file under `stdlib/`. Its uniqueness signature is inferred.
    Stdlib,
    /// A member of this ability, which the module's file under `stdlib/` declares.
    Member(&'static str),
    /// A definition under `stdlib/v01`, of the row's module and name. Such a row has no classic name.
    V01Stdlib,
}

/// What the optimiser must be told about an op or a runtime function, because it cannot look inside.
#[derive(Debug)]
pub struct Primitive {
    /// The uniqueness signature as it is written.
    pub uniqueness: &'static str,
    /// Empty for a value such as `Bool.true`.
    pub params: &'static [Param],
    pub result: UniqType,
    pub result_mode: ResultMode,
    pub failure: Failure,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Param {
    pub mode: Mode,
    pub ty: UniqType,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Mode {
    /// The caller keeps its count. Scalars and callbacks are borrowed.
    Borrow,
    /// The builtin takes over the caller's count.
    Own,
    /// Owned, and its buffer is changed or reused when it is unique, and copied otherwise. At most one a row.
    Update,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ResultMode {
    Owned,
    /// No count is taken: the result lives as long as the first argument, which is borrowed.
    View,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Failure {
    /// Never fails, short of running out of memory or of a callback's failing.
    Total,
    /// May crash, at the user's source position.
    Crashes,
    /// Total under a precondition that nothing tests, so it must not move above the code that establishes it.
    Guarded,
}

/// A type with a uniqueness attribute at every depth.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum UniqType {
    Scalar(Scalar),
    Str(Attr),
    /// A type variable. The attribute covers all that the value holds.
    Var(Attr),
    /// The buffer's attribute, and the element.
    List(Attr, &'static UniqType),
    Box(Attr, &'static UniqType),
    Tuple(&'static [UniqType]),
    /// A callback's parameters and result.
    Function(&'static [Param], &'static UniqType),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Attr {
    /// Nothing else refers to it, on every path. Only a result can say this.
    Unique,
    /// In a result, no promise; in an input, no interest. This is what an unmarked position says.
    Shared,
    /// In a result or a callback's parameter: unique if every input and callback result with this variable is. A
    /// position inside a shared list or box counts as shared.
    Var(u8),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Scalar {
    Bool,
    Number(NumberType),
    /// `Num a`, `Int a` or `Frac a`. Only an op has these.
    Generic,
}

impl Row {
    /// Whether classic programs have no name for it.
    pub fn is_hidden(&self) -> bool {
        self.name.starts_with('#') || matches!(self.implementation, Implementation::V01Stdlib)
    }

    pub fn primitive(&self) -> Option<&'static Primitive> {
        match self.implementation {
            Implementation::Op(_, primitive) | Implementation::Runtime(_, primitive) => Some(primitive),
            Implementation::Stdlib | Implementation::Member(_) | Implementation::V01Stdlib => None,
        }
    }

    pub fn op(&self) -> Option<LowLevel> {
        if let Implementation::Op(op, _) = self.implementation { Some(op) } else { None }
    }

    pub fn runtime_function(&self) -> Option<&'static str> {
        if let Implementation::Runtime(name, _) = self.implementation { Some(name) } else { None }
    }
}

impl Primitive {
    /// The index of the `update` parameter.
    pub fn updated_param(&self) -> Option<usize> {
        self.params.iter().position(|param| param.mode == Mode::Update)
    }

    /// Whether it needs the user's source position, to report a crash or to be charged for a copy.
    pub fn takes_site(&self) -> bool {
        self.failure == Failure::Crashes || self.updated_param().is_some()
    }
}
