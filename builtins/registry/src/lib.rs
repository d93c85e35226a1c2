//! The one table of builtins and operators.
