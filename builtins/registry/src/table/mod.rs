//! The table: one row a builtin, and one row an operator.
//!
//! ```text
//! /// The elements that pass the test, in order.
//! keep_if: List a, (a -> Bool) -> List a;
//!     uniq: update List u:a, borrow (borrow a -> Bool) -> unique List u:a;
//!     op: ListKeepIf, total;
//!     role: filter;
//!     example: "List.keep_if([1, 2, 3], Num.is_odd) == [1, 3]";
//!     v01: List.keep_if: List(a), (a -> Bool) -> List(a);
//!         example: "[1, 2, 3].keep_if(|n| n > 1) == [2, 3]";
//! ```
//!
//! - The **name** answers to both spellings. One that starts with `#` is hidden: only `stdlib/` can use it.
//! - The **type** is Roc.
//! - **`uniq`** is the type again, with a [`Mode`] on each parameter that can hold a count and an [`Attr`] wherever
//!   something is promised. Only op and runtime rows have it, and one whose parameters are all scalars may omit it.
//! - The **implementation** is `op: ModuleName, failure`, `runtime: roc_module_name, failure`, `stdlib`, or
//!   `member: Ability`. The [`Failure`] is `total`, `crashes` or `guarded`.
//! - The **role**, if there is one, is a [`Role`].
//! - The **example** is the body of an `expect`.
//! - Each **`v01`** is a name in Roc 0.1, or a family of them, with its signature there. It may be followed by
//!   `targets:`, `doc:` and `example:`. A hidden row with such a name is a builtin of 0.1 alone.
//!
//! Under `v01 Owner { }` are the rows that `stdlib/v01` defines. Their type is in 0.1's syntax, and their columns are
//! `targets:`, `defined:`, `role:`, `example:` and `v01:`.
//!
//! `docs/adding-a-builtin.md` is the guide.

use roc_registry_macros::{define_builtins, rows};

use crate::{
    Associativity, Attr, Direction, Failure, Fold, Implementation, Meaning, Mode, NumberKind, Operator, Param,
    PrefixOperator, Primitive, ResultMode, Role, Row, Scalar, Stop, Symbol, UniqType, V01Meaning, V01Name,
    V01PrefixOperator,
};

include!("basics.rs");
include!("num_arithmetic.rs");
include!("num_fractions.rs");
include!("num_conversions.rs");
include!("num_limits.rs");
include!("v01_integers.rs");
include!("v01_fractions.rs");
include!("v01_number_text.rs");
include!("lanes.rs");
include!("v01_simd.rs");
include!("v01_crypto.rs");
include!("str.rs");
include!("str_parsing.rs");
include!("list_building.rs");
include!("list_sorting.rs");
include!("list_slices.rs");
include!("list_reading.rs");
include!("dict.rs");
include!("hash.rs");
include!("inspect.rs");
include!("serialization.rs");
include!("v01_try.rs");
include!("v01_str.rs");
include!("v01_list.rs");
include!("v01_dict.rs");
include!("v01_iter.rs");
include!("v01_range.rs");
include!("v01_codecs.rs");
include!("v01_json.rs");

define_builtins! {
    include basics, num_arithmetic, num_fractions, num_conversions, num_limits, str, str_parsing, list_building,
        list_sorting, list_slices, list_reading, dict, hash, inspect, serialization, v01_try, v01_str, v01_list,
        v01_dict, v01_iter, v01_range, v01_integers, v01_fractions, v01_number_text, v01_codecs, v01_json, lanes,
        v01_simd, v01_crypto;

    numbers {
        U8: unsigned 8;
        I8: signed 8;
        U16: unsigned 16;
        I16: signed 16;
        U32: unsigned 32;
        I32: signed 32;
        U64: unsigned 64;
        I64: signed 64;
        U128: unsigned 128;
        I128: signed 128;
        F32: float 32;
        F64: float 64;
        Dec: decimal 128;
    }

    // The types that 0.1 calls by another name.
    v01_types {
        Try = Result;
        Numeral = Str;
        Hasher = TableHasher;
    }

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

    v01_operators {
        "-" prefix => .negate;
        "!" prefix => Bool.not;
        "*" left 8 => .times;
        "/" left 8 => .div_by;
        "//" left 8 => .div_trunc_by;
        "%" left 8 => .rem_by;
        "+" left 7 => .plus;
        "-" left 7 => .minus;
        "??" left 6 => Default;
        "?" left 5 => MapErr;
        "==" none 4 => .is_eq;
        "!=" none 4 => !.is_eq;
        "<" none 4 => .is_lt;
        "<=" none 4 => .is_lte;
        ">" none 4 => .is_gt;
        ">=" none 4 => .is_gte;
        "and" right 3 => And;
        "or" right 2 => Or;
        "..<" none 1 => .range_exclusive_to;
        "..=" none 1 => .range_inclusive_to;
    }
}
