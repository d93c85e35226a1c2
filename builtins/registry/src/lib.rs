//! The one table of builtins and operators, and everything that is derived from it.
//!
//! A builtin is a row in [`table`]: its names, type, uniqueness signature, implementation, role, doc and example. The
//! rest of the compiler reads it through [`Symbol`], [`Row`] and [`V01Name`]. Each kind of implementation is bound to
//! its row when the compiler is built:
//!
//! | Implementation | Lives in | Bound by |
//! |---|---|---|
//! | an op | `compiler/llvm` | [`dispatch_op!`], over the types in [`handle`] |
//! | a runtime function | `builtins/runtime` | `export_runtime!` |
//! | a definition or an ability member | `stdlib/` | the build script of `roc_load` |
// It is part of a runtime that has no `std`.
#![no_std]

extern crate alloc;

pub mod handle;
mod number;
mod operator;
mod role;
mod row;
mod symbol;
pub mod table;
mod v01;

pub use number::NumberKind;
pub use operator::{Associativity, Meaning, Operator, PrefixOperator, V01Meaning, V01PrefixOperator};
#[doc(hidden)]
pub use paste::paste;
pub use role::{Direction, Fold, RoleOf, Stop};
pub use row::{Attr, Failure, Implementation, Mode, Param, Primitive, ResultMode, Row, Scalar, UniqType};
pub use symbol::Symbol;
pub use table::{
    LowLevel, Module, NumberType, OPERATOR_CHARS, OPERATORS, PREFIX_OPERATORS, V01_NAMES, V01_OPERATORS,
    V01_PREFIX_OPERATORS,
};
#[doc(hidden)]
pub use table::{op_rows, runtime_rows};
pub use v01::V01Name;

pub type Role = RoleOf<Symbol>;

/// Calls the emitter of `$op` on the operands in `$slots`, and gives the slots of its results.
///
/// The emitter of `ListKeepIf` is `$emitters::list_keep_if`. It takes `$context` and then a [`handle`] for each
/// parameter of the row; with any other signature this does not compile.
#[macro_export]
macro_rules! dispatch_op {
    (@ops [$($variant:ident)*] $emitters:ident, $op:expr, $context:expr, $slots:expr) => {
        $crate::paste! {
            match $op {
                $($crate::LowLevel::$variant => {
                    $crate::op_rows::[<$variant:snake>]($emitters::[<$variant:snake>], $context, $slots)
                })*
            }
        }
    };
    ($emitters:ident, $op:expr, $context:expr, $slots:expr) => {
        $crate::dispatch_over_all_ops!($emitters, $op, $context, $slots)
    };
}
