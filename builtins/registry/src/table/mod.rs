//! The table: one row a builtin, and one row an operator.
//!
//! ```text
//! /// The elements that pass the test, in order.
//! keep_if: List a, (a -> Bool) -> List a;
//!     uniq: update List u:a, borrow (borrow a -> Bool) -> unique List u:a;
//!     op: ListKeepIf, total;
//!     example: "List.keep_if([1, 2, 3], Num.is_odd) == [1, 3]";
//! ```
//!
//! - The **name** answers to both spellings. One that starts with `#` is hidden: only `stdlib/` can use it.
//! - The **type** is Roc.
//! - **`uniq`** is the type again, with a [`Mode`] on each parameter that can hold a count and an [`Attr`] wherever
//!   something is promised. Only op and runtime rows have it, and one whose parameters are all scalars may omit it.
//! - The **implementation** is `op: ModuleName, failure`, `runtime: roc_module_name, failure`, `stdlib`, or
//!   `member: Ability`. The [`Failure`] is `total`, `crashes` or `guarded`.
//! - The **example** is the body of an `expect`.
//!
//! `docs/adding-a-builtin.md` is the guide.

use roc_registry_macros::{define_builtins, rows};

use crate::{
    Associativity, Attr, Failure, Implementation, Meaning, Mode, Operator, Param, PrefixOperator, Primitive,
    ResultMode, Row, Scalar, Shape, Symbol,
};

include!("basics.rs");
include!("num_arithmetic.rs");
include!("num_fractions.rs");
include!("num_conversions.rs");
include!("num_limits.rs");
include!("str.rs");
include!("str_parsing.rs");
include!("list_building.rs");
include!("list_slices.rs");
include!("list_reading.rs");
include!("dict.rs");
include!("hash.rs");
include!("inspect.rs");
include!("serialization.rs");

define_builtins! {
    include basics, num_arithmetic, num_fractions, num_conversions, num_limits, str, str_parsing, list_building,
        list_slices, list_reading, dict, hash, inspect, serialization;

    operators {
        "-" prefix => Num.neg;
        "!" prefix => Bool.not;
        "^" right 9 => Num.pow;
        "*" left 8 => Num.mul;
        "/" left 8 => Num.div;
        "//" left 7 => Num.div_trunc;
        "%" left 7 => Num.rem;
        "+" left 6 => Num.add;
        "-" left 6 => Num.sub;
        "??" left 6 => Default;
        "?" left 6 => MapErr;
        "|>" left 5 => Pipe;
        "==" none 4 => Bool.is_eq;
        "!=" none 4 => Bool.is_not_eq;
        "<" none 3 => Num.is_lt;
        "<=" none 3 => Num.is_lte;
        ">" none 3 => Num.is_gt;
        ">=" none 3 => Num.is_gte;
        "and" right 2 => And;
        "&&" right 2 => And;
        "or" right 1 => Or;
        "||" right 1 => Or;
    }
}
