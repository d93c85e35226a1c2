//! Writing a syntax tree as S-expressions.

use crate::limits::with_stack;
use roc_report::Loc;

pub trait Dump {
    fn dump(&self, out: &mut String);
}

/// Writes `(a b c)`.
#[macro_export]
macro_rules! node {
    ($out:expr; $($part:expr),+) => {{
        $crate::dump::word($out, "(");
        $($part.dump($out);)+
        $out.push(')');
    }};
}

pub fn word(out: &mut String, text: &str) {
    if !out.is_empty() && !out.ends_with(['(', '\n']) {
        out.push(' ');
    }
    out.push_str(text);
}

impl Dump for str {
    fn dump(&self, out: &mut String) {
        word(out, self);
    }
}

impl<T: Dump + ?Sized> Dump for &T {
    fn dump(&self, out: &mut String) {
        (**self).dump(out);
    }
}

impl<T: Dump> Dump for Loc<T> {
    fn dump(&self, out: &mut String) {
        with_stack(|| self.value.dump(out));
    }
}

impl<T: Dump> Dump for [T] {
    fn dump(&self, out: &mut String) {
        self.iter().for_each(|item| item.dump(out));
    }
}

impl<T: Dump> Dump for Option<T> {
    fn dump(&self, out: &mut String) {
        self.as_slice().dump(out);
    }
}

impl<A: Dump, B: Dump> Dump for (A, B) {
    fn dump(&self, out: &mut String) {
        node!(out; self.0, self.1);
    }
}

/// A part under a name of its own.
pub struct Named<T>(pub &'static str, pub T);

impl<T: Dump> Dump for Named<T> {
    fn dump(&self, out: &mut String) {
        node!(out; self.0, self.1);
    }
}

pub fn named<T>(name: &'static str, part: Option<T>) -> Option<Named<T>> {
    part.map(|part| Named(name, part))
}

/// Declares how each kind of node is written.
#[macro_export]
macro_rules! dumps {
    ($($ty:ty => |$node:ident, $out:ident| $body:expr;)+) => {$(
        impl Dump for $ty {
            fn dump(&self, $out: &mut String) {
                let $node = *self;
                $body
            }
        }
    )+};
}
