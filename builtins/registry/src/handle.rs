//! Uniqueness signatures as Rust types: what an op's emitter takes and returns.
//!
//! | In a row | In an emitter |
//! |---|---|
//! | `U64`, `Num a`, `Int *` | `U64`, `Num<A>`, `Int<Any>` |
//! | `borrow Str`, `own u:a`, `update List u:a` | `Borrow<Str>`, `Own<A<U>>`, `Update<List<A<U>>>` |
//! | `-> unique List u:a`, `-> view a` | `-> Own<List<A<U>, Unique>>`, `-> View<A>` |
//! | `borrow (own u:a -> v:b)` | `Callback<(Own<A<U>>,), Own<B<V>>>` |
//!
//! Type variables are `A`, `B` and `C` in the order in which they appear. A handle holds only a [`Slot`]; the values
//! behind the slots are code generation's own, so nothing here knows LLVM.

use alloc::{vec, vec::Vec};
use core::marker::PhantomData;

/// The index of an operand, or of a value that an emitter has made.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Slot(pub u32);

/// Erases a handle's type and ownership, or asserts them.
pub trait Handle {
    fn from_slot(slot: Slot) -> Self;
    fn slot(&self) -> Slot;
}

/// An emitter's results or a callback's arguments: one handle, or a tuple of them.
pub trait Handles {
    fn slots(&self) -> Vec<Slot>;
}

impl<H: Handle> Handles for H {
    fn slots(&self) -> Vec<Slot> {
        vec![self.slot()]
    }
}

macro_rules! tuples_of_handles {
    ($(($($part:ident $index:tt)+))*) => {$(
        impl<$($part: Handle),+> Handles for ($($part,)+) {
            fn slots(&self) -> Vec<Slot> {
                vec![$(self.$index.slot()),+]
            }
        }
    )*};
}
tuples_of_handles! { (X 0) (X 0 Y 1) (X 0 Y 1 Z 2) }

macro_rules! handles {
    ($($(#[$meta:meta])* $name:ident $(<$($marker:ident),+>)?;)*) => {$(
        $(#[$meta])*
        pub struct $name$(<$($marker),+>)?(Slot, PhantomData<($($($marker,)+)?)>);

        impl$(<$($marker),+>)? Handle for $name$(<$($marker),+>)? {
            fn from_slot(slot: Slot) -> Self {
                Self(slot, PhantomData)
            }

            fn slot(&self) -> Slot {
                self.0
            }
        }
    )*};
}

/// Handles that stand for no count, and so can be used any number of times.
macro_rules! copyable_handles {
    ($($(#[$meta:meta])* $name:ident $(<$($marker:ident),+>)?;)*) => {$(
        handles! { $(#[$meta])* $name $(<$($marker),+>)?; }

        impl$(<$($marker),+>)? Copy for $name$(<$($marker),+>)? {}

        impl$(<$($marker),+>)? Clone for $name$(<$($marker),+>)? {
            fn clone(&self) -> Self {
                *self
            }
        }
    )*};
}

handles! {
    /// A value with a count of its own, which must be passed on or released exactly once.
    #[must_use]
    Own<T>;
    /// An owned list or string whose buffer may be changed once it is known to be unique.
    #[must_use]
    Update<T>;
}

copyable_handles! {
    /// A value that the caller keeps alive.
    Borrow<T>;
    /// A part of a borrowed value, with no count of its own.
    View<T>;
    /// A function to call, with a tuple of its parameters.
    Callback<Params, Returns>;
    Num<T>; Int<T>; Frac<T>;
    Bool;
}
crate::table::with_number_types!(copyable_handles);

pub struct List<Element, Attr = Shared>(PhantomData<(Element, Attr)>);
pub struct Boxed<Content, Attr = Shared>(PhantomData<(Content, Attr)>);
pub struct Str<Attr = Shared>(PhantomData<Attr>);

/// A row's first type variable.
pub struct A<Attr = Shared>(PhantomData<Attr>);
/// A row's second type variable.
pub struct B<Attr = Shared>(PhantomData<Attr>);
/// A row's third type variable.
pub struct C<Attr = Shared>(PhantomData<Attr>);
/// A `*`.
pub struct Any<Attr = Shared>(PhantomData<Attr>);

/// The attribute `unique`.
pub enum Unique {}
/// The attribute `shared`, or none.
pub enum Shared {}
/// The attribute variable `u`.
pub enum U {}
/// The attribute variable `v`.
pub enum V {}
/// The attribute variable `w`.
pub enum W {}
