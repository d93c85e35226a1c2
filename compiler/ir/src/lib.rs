//! The first-order intermediate representation, from specialisation to code generation.
//!
//! A [`Function`] is an *acyclic* graph of blocks in SSA form. A block with parameters is a join point, and a loop is a
//! function that calls itself in tail position. So every analysis of one function is a single sweep over its blocks,
//! and fixed points are needed only between functions.
//!
//! A program passes through two forms:
//!
//! - **Pure**, from `roc_mono` and `roc_opt`: values have no owners.
//! - **Counted**, from `roc_uniq`: parameters have an [`Ownership`], counts change by explicit statements, and on every
//!   path each owned value is consumed exactly once. Only this form has [`Expr::Retain`], [`Expr::Release`],
//!   [`Expr::Unpack`], [`Reuse`] and [`Exit::TailCall`]. Last of all [`make_loops`] gives some functions several
//!   [entries](Function::entries), and others [holes](HoleStep) or [lists in their frames](Expr::FrameList).
//!
//! `roc_opt` also *splits* inline records: a parameter, result, capture or join parameter of a type for which
//! [`Types::is_split`] holds becomes one per field, recursively and in field order. The types of closures and the
//! signatures of builtins stay whole, so a code generator must represent such a record as the concatenation of its
//! fields, which makes both spellings of a call the same call.

mod boundary;
mod buffers;
mod builder;
mod constant;
mod demand;
mod function;
mod graph;
mod ids;
mod layout;
mod loops;
mod program;
mod reach;
mod scopes;
mod tail_cycles;
mod text;
mod type_text;
mod types;
mod uses;
mod verify;
mod wording;

pub use boundary::{
    Boundary, Crossing, DataForm, Draft, HOST_WORD, HostForm, HostSignature, MAX_HOST_BYTES, Member, Register, Shape,
    lay_out_for_host,
};
pub use buffers::Buffers;
pub use builder::Builder;
pub use constant::{Constant, Constants};
pub use demand::{Demand, DemandRules};
pub use function::{
    Block, BuiltinCall, Callback, Callee, Exit, Expr, Function, HoleStep, Operand, Origin, Ownership, Reuse, Stmt,
    Unpack, VarInfo,
};
pub use graph::{Dominators, Liveness, Place};
pub use ids::{BlockId, ConstId, FuncId, GlobalId, Id, IdVec, ShapeId, TypeId, Var};
pub use loops::{LOOP_PASSES, make_loops};
pub use program::{Global, Name, Position, Program, Root};
pub use reach::Reference;
pub use roc_layout::{CellTags, Layout, MAX_INLINE_BYTES, VariantLayout, Word};
pub use scopes::{Scope, ScopeId, Scopes};
pub use tail_cycles::{TailCycles, TailNode};
pub use text::ReadError;
pub use type_text::{Notation, TypeWriter};
pub use types::{Data, DataKind, Field, IntKind, Type, Types, Variant};
pub use uses::Lender;
pub use verify::{Form, verify};
pub use wording::Wording;
