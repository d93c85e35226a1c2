//! Rust's types as Roc's: their names, and the way to and from their memory form.
//!
//! The checker has compared [`RocType::roc_type`] with the value's type before anything is read or written, and the
//! traits are sealed. So each implementation may assume that its [`Place`] has the type that it named.

use crate::glue;
use roc_can::Dialect;
use roc_pipeline::TypeForm;

pub(crate) type Place<'a> = roc_marshal::Place<TypeForm<'a>>;

mod sealed {
    pub trait Sealed {}
}
use sealed::Sealed;

/// A Rust type with a counterpart in Roc.
pub trait RocType: Sealed {
    /// Whether its bytes are the same on both sides, so that a list of it is copied as one block.
    #[doc(hidden)]
    const IS_PLAIN: bool = false;

    /// The counterpart in a dialect's syntax. A classic one is in parentheses if it has arguments.
    fn roc_type(dialect: Dialect) -> String;
}

/// What Roc can hand to Rust: numbers, `bool`, `String`, [`Dec`], [`Tag`], `()`, and `Vec`, tuples and `Result` of these.
pub trait FromRoc: RocType + Sized {
    /// Copies a live value out.
    #[doc(hidden)]
    unsafe fn read(place: Place) -> Self;
}

/// What Rust can hand to Roc: the same but for [`Tag`], and also `&str` and slices.
pub trait IntoRoc: RocType {
    /// Makes an owned value on the current heap.
    #[doc(hidden)]
    unsafe fn write(&self, place: Place);
}

/// The arguments of a function, as a tuple. Only in Roc 0.1 can it be empty.
pub trait Arguments: Sealed {
    fn roc_types(dialect: Dialect) -> Vec<String>;

    #[doc(hidden)]
    unsafe fn write_all(&self, place: Place);
}

/// Roc's `Dec`, as a count of 10<sup>-18</sup>.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Dec(pub i128);

/// The name of a tag of any union, without its payload. `Result<T, Tag>` fits most of Roc's results.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tag(pub String);

macro_rules! roc_type {
    ([$($generics:tt)*] $rust:ty => |$dialect:pat_param| $roc:expr) => {
        impl<$($generics)*> Sealed for $rust {}

        impl<$($generics)*> RocType for $rust {
            fn roc_type($dialect: Dialect) -> String {
                $roc.into()
            }
        }
    };
}

/// Types whose bytes are the same on both sides. Roc aligns 128-bit numbers to a word only.
macro_rules! scalars {
    ($($rust:ty => $roc:literal),*) => {$(
        impl Sealed for $rust {}

        impl RocType for $rust {
            const IS_PLAIN: bool = true;

            fn roc_type(_: Dialect) -> String {
                $roc.into()
            }
        }

        impl FromRoc for $rust {
            #[inline]
            unsafe fn read(place: Place) -> Self {
                // SAFETY: the module's contract.
                unsafe { place.address.cast::<Self>().read_unaligned() }
            }
        }

        impl IntoRoc for $rust {
            #[inline]
            unsafe fn write(&self, place: Place) {
                // SAFETY: the module's contract.
                unsafe { place.address.cast::<Self>().write_unaligned(*self) }
            }
        }
    )*};
}

scalars! {
    u8 => "U8", u16 => "U16", u32 => "U32", u64 => "U64", u128 => "U128", i8 => "I8", i16 => "I16", i32 => "I32",
    i64 => "I64", i128 => "I128", f32 => "F32", f64 => "F64", Dec => "Dec", bool => "Bool", () => "{}"
}

roc_type!([] str => |_| "Str");
roc_type!([] String => |_| "Str");
roc_type!([] Tag => |dialect| glue::any_union(dialect));
roc_type!([T: RocType] [T] => |dialect| glue::applied(dialect, ["List"; 2], &[T::roc_type(dialect)]));
roc_type!([T: RocType] Vec<T> => |dialect| <[T]>::roc_type(dialect));
roc_type!([T: RocType + ?Sized] &T => |dialect| T::roc_type(dialect));
roc_type!([T: RocType, E: RocType] Result<T, E> => |dialect| {
    glue::applied(dialect, ["Result", "Try"], &[T::roc_type(dialect), E::roc_type(dialect)])
});

impl<T: IntoRoc + ?Sized> IntoRoc for &T {
    unsafe fn write(&self, place: Place) {
        // SAFETY: the module's contract.
        unsafe { T::write(self, place) }
    }
}

impl FromRoc for String {
    unsafe fn read(place: Place) -> Self {
        // SAFETY: the module's contract.
        unsafe { place.read_str() }.to_owned()
    }
}

impl IntoRoc for str {
    unsafe fn write(&self, place: Place) {
        // SAFETY: the module's contract.
        unsafe { place.write_str(self) }
    }
}

impl IntoRoc for String {
    unsafe fn write(&self, place: Place) {
        // SAFETY: the module's contract.
        unsafe { self.as_str().write(place) }
    }
}

impl FromRoc for Tag {
    unsafe fn read(place: Place) -> Self {
        // In Roc 0.1 a `Bool` is a union too, though it is not laid out as data.
        if place.form.types[place.form.ty] == roc_ir::Type::Bool {
            // SAFETY: it has just been seen to be one.
            return Tag(if unsafe { bool::read(place) } { "True" } else { "False" }.to_owned());
        }
        // SAFETY: the module's contract.
        let variant = unsafe { place.open() }.variant;
        Tag(place.form.types.data(place.form.ty).expect("a union is data").variants[variant as usize].name.to_string())
    }
}

impl<T: FromRoc> FromRoc for Vec<T> {
    unsafe fn read(place: Place) -> Self {
        // SAFETY: the module's contract. Plain elements have one size on both sides, and the copy fills the vector.
        unsafe {
            let elements = place.open_list();
            if !T::IS_PLAIN {
                return elements.places().map(|element| T::read(element)).collect();
            }
            let mut copy = Vec::<T>::with_capacity(elements.len);
            copy.as_mut_ptr()
                .cast::<u8>()
                .copy_from_nonoverlapping(elements.first.address, elements.len * size_of::<T>());
            copy.set_len(elements.len);
            copy
        }
    }
}

impl<T: IntoRoc> IntoRoc for [T] {
    unsafe fn write(&self, place: Place) {
        // SAFETY: the module's contract. Plain elements have one size on both sides.
        unsafe {
            let elements = place.create_list(self.len());
            if T::IS_PLAIN {
                elements.first.address.copy_from_nonoverlapping(self.as_ptr().cast(), size_of_val(self));
            } else {
                elements.places().zip(self).for_each(|(place, element)| element.write(place));
            }
        }
    }
}

impl<T: IntoRoc> IntoRoc for Vec<T> {
    unsafe fn write(&self, place: Place) {
        // SAFETY: the module's contract.
        unsafe { self.as_slice().write(place) }
    }
}

/// A union's variants are in order of name.
const ERR: u32 = 0;
const OK: u32 = 1;

impl<T: FromRoc, E: FromRoc> FromRoc for Result<T, E> {
    unsafe fn read(place: Place) -> Self {
        // SAFETY: the module's contract.
        unsafe {
            let fields = place.open();
            if fields.variant == OK { Ok(T::read(fields.get(0))) } else { Err(E::read(fields.get(0))) }
        }
    }
}

impl<T: IntoRoc, E: IntoRoc> IntoRoc for Result<T, E> {
    unsafe fn write(&self, place: Place) {
        // SAFETY: the module's contract.
        unsafe {
            match self {
                Ok(value) => value.write(place.create(OK).get(0)),
                Err(error) => error.write(place.create(ERR).get(0)),
            }
        }
    }
}

macro_rules! arguments {
    ($($name:ident $index:tt)+) => {
        impl<$($name: IntoRoc),+> Arguments for ($($name,)+) {
            fn roc_types(dialect: Dialect) -> Vec<String> {
                vec![$($name::roc_type(dialect)),+]
            }

            unsafe fn write_all(&self, place: Place) {
                // SAFETY: the module's contract.
                unsafe {
                    let fields = place.create(0);
                    $(self.$index.write(fields.get($index));)+
                }
            }
        }
    };
}

macro_rules! tuples {
    ($(($($name:ident $index:tt)+))*) => {$(
        roc_type!([$($name: RocType),+] ($($name,)+) => |dialect| {
            format!("({})", [$($name::roc_type(dialect)),+].join(", "))
        });
        arguments!($($name $index)+);

        impl<$($name: FromRoc),+> FromRoc for ($($name,)+) {
            unsafe fn read(place: Place) -> Self {
                // SAFETY: the module's contract.
                unsafe {
                    let fields = place.open();
                    ($($name::read(fields.get($index)),)+)
                }
            }
        }

        impl<$($name: IntoRoc),+> IntoRoc for ($($name,)+) {
            unsafe fn write(&self, place: Place) {
                // SAFETY: the module's contract.
                unsafe { self.write_all(place) }
            }
        }
    )*};
}

impl Arguments for () {
    fn roc_types(_: Dialect) -> Vec<String> {
        Vec::new()
    }

    unsafe fn write_all(&self, _: Place) {}
}

// Roc has no tuple of one, but a function may have one argument.
impl<A: RocType> Sealed for (A,) {}
arguments!(A 0);

tuples! {
    (A 0 B 1)
    (A 0 B 1 C 2)
    (A 0 B 1 C 2 D 3)
    (A 0 B 1 C 2 D 3 E 4)
    (A 0 B 1 C 2 D 3 E 4 F 5)
    (A 0 B 1 C 2 D 3 E 4 F 5 G 6)
    (A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7)
}
