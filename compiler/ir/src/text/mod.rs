//! The text form of the IR. [`Program`](crate::Program) prints it with `Display`, and reads it back with `parse`.
//!
//! ```text
//! type Chain = [Cons Str Chain, Nil]      # Write tags and fields in order of name.
//! global empty: List U64 = make_empty     # Its function has no parameters.
//! root main = first                       # With no such line, the first function is the root.
//!
//! fn first(borrow %chain: Chain, %xs: List U64) -> (Str, List U64)
//!     switch %chain: Cons -> some, _ -> none
//!   some:
//!     %head = %chain.Cons.0               # Also `%pair.0` and `%record.name`.
//!     retain %head
//!     jump done(%head)
//!   none:
//!     jump done("")
//!   done(%text: Str):
//!     %ys = List.set(%xs, 0, 7) in-place
//!     return %text, %ys
//! ```
//!
//! A variable is `%xs`, which the user calls `xs`, or `%3`, which has no name. The printer numbers all variables in
//! order of appearance, as in `xs%1`, so that equal code prints equally. A variable is assigned above its uses.
//!
//! A function is the user's unless `promised`, `lambda`, `library` or `builtin List.walk` follows its results.
//! Namesakes are `f`, `f#2` and so on.
//!
//! | | Forms |
//! |---|---|
//! | Types | `U8`, `Str`, `Site`, `List T`, `Box T`, `{ a : T }`, `(T, U)`, `(T,)`, `[A T U, B]`, `(T, U -> V)`, `Token16`, `Abstract0`, `Foreign0` |
//! | Constants | `7`, `1.5`, `true`, `"text"`, `[1, 2]`, `bytes[1, 2]`, `Ok(1)`, `(1, 2)`, `closure f(1)`, the site `@3:4` |
//! | Data | `%r: T = Ok(%x)`, `%r: T = (%x, %y)`, `%r: T = [%x]`, `%r: T = frame [%x]`, `%r: T = closure f(%x)`, `%n = variant %r`, `%g = global empty` |
//! | Calls | `%a, %b = call f(%x)`, `%a = call %f(%x)`, `%a: T = hosted name(%x)`, `%a = List.map(%xs) with f(%x) at %site` |
//! | Counts | `retain %x`, `release %x`, `%t: Token16 = unpack %c as Cons keeping (1: %x)`, `%r: T = Cons(%y, %x) in %t unchanged (1)` |
//! | Holes | `%h: Hole T, %s: Hole T = hole start`, `%r: T = hole finish %s`, `%b: T = hole blank`, `%h: Hole T = hole open %c.Cons.1`, `hole fill %h with %x` |
//! | Exits | `return %a, %b`, `return nothing`, `jump b(%a)`, `switch %x: true -> a, _ -> b`, `tail call f(%x)`, `crash "why" @3:4`, `unreachable` |
//!
//! A type is written only where it is not the one that `implied` expects: `%n: U8 = …` for a result, `<U8>7` for a constant.
//!
//! `{:#}` also prints the files, and a position such as `@3:4` (or `@3:4/2`, in file 2) at the end of each line. Where
//! none is written, the user's code is placed at its line of the text, and the library's nowhere.

mod constants;
mod cursor;
mod implied;
mod labels;
mod print;
mod read;
mod read_body;
#[cfg(test)]
mod tests;
mod types;

pub use cursor::ReadError;

pub(crate) fn commas<T>(items: impl IntoIterator<Item = T>, show: impl FnMut(T) -> String) -> String {
    items.into_iter().map(show).collect::<Vec<_>>().join(", ")
}
