//! The declarations of the standard library that the compiler knows by id: `builtin_types::LIST` and so on.

use crate::{DeclId, DeclRef, ModuleId, NumberType};

/// Where a builtin declaration comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition {
    /// A [`crate::DeclKind::Primitive`] with this many parameters.
    Primitive(usize),
    /// The alias `Name range : Num (Class range)`.
    NumberClass(DeclRef),
    /// The alias `Name : Num (Class Marker)`.
    Number(DeclRef, DeclRef),
    /// Written in `stdlib/`.
    Library,
}

#[derive(Clone, Copy, Debug)]
pub struct BuiltinType {
    pub module: &'static str,
    pub name: &'static str,
    pub definition: Definition,
}

macro_rules! builtin_types {
    ($($constant:ident = $module:ident . $name:ident : $definition:expr;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($constant),* }

        $(pub const $constant: DeclRef = DeclRef { module: ModuleId::STDLIB, decl: DeclId(Position::$constant as u32) };)*

        /// Indexed by `DeclId`.
        pub const ALL: &[BuiltinType] = {
            use Definition::*;
            &[$(BuiltinType { module: stringify!($module), name: stringify!($name), definition: $definition }),*]
        };
    };
}

builtin_types! {
    LIST = List.List: Primitive(1);
    STR = Str.Str: Primitive(0);
    BOOL = Bool.Bool: Primitive(0);
    BOX = Box.Box: Primitive(1);
    NUM = Num.Num: Primitive(1);
    INTEGER = Num.Integer: Primitive(1);
    FLOATING_POINT = Num.FloatingPoint: Primitive(1);
    UNSIGNED8 = Num.Unsigned8: Primitive(0);
    SIGNED8 = Num.Signed8: Primitive(0);
    UNSIGNED16 = Num.Unsigned16: Primitive(0);
    SIGNED16 = Num.Signed16: Primitive(0);
    UNSIGNED32 = Num.Unsigned32: Primitive(0);
    SIGNED32 = Num.Signed32: Primitive(0);
    UNSIGNED64 = Num.Unsigned64: Primitive(0);
    SIGNED64 = Num.Signed64: Primitive(0);
    UNSIGNED128 = Num.Unsigned128: Primitive(0);
    SIGNED128 = Num.Signed128: Primitive(0);
    BINARY32 = Num.Binary32: Primitive(0);
    BINARY64 = Num.Binary64: Primitive(0);
    DECIMAL = Num.Decimal: Primitive(0);
    INT = Num.Int: NumberClass(INTEGER);
    FRAC = Num.Frac: NumberClass(FLOATING_POINT);
    U8 = Num.U8: Number(INTEGER, UNSIGNED8);
    I8 = Num.I8: Number(INTEGER, SIGNED8);
    U16 = Num.U16: Number(INTEGER, UNSIGNED16);
    I16 = Num.I16: Number(INTEGER, SIGNED16);
    U32 = Num.U32: Number(INTEGER, UNSIGNED32);
    I32 = Num.I32: Number(INTEGER, SIGNED32);
    U64 = Num.U64: Number(INTEGER, UNSIGNED64);
    I64 = Num.I64: Number(INTEGER, SIGNED64);
    U128 = Num.U128: Number(INTEGER, UNSIGNED128);
    I128 = Num.I128: Number(INTEGER, SIGNED128);
    F32 = Num.F32: Number(FLOATING_POINT, BINARY32);
    F64 = Num.F64: Number(FLOATING_POINT, BINARY64);
    DEC = Num.Dec: Number(FLOATING_POINT, DECIMAL);
    RESULT = Result.Result: Library;
    DICT = Dict.Dict: Library;
    SET = Set.Set: Library;
    EQ = Bool.Eq: Library;
    HASH = Hash.Hash: Library;
    HASHER = Hash.Hasher: Library;
    INSPECT = Inspect.Inspect: Library;
    INSPECTOR = Inspect.Inspector: Library;
    INSPECT_FORMATTER = Inspect.InspectFormatter: Library;
    ELEM_WALKER = Inspect.ElemWalker: Library;
    KEY_VAL_WALKER = Inspect.KeyValWalker: Library;
    ENCODING = Encode.Encoding: Library;
    ENCODER = Encode.Encoder: Library;
    ENCODER_FORMATTING = Encode.EncoderFormatting: Library;
    DECODING = Decode.Decoding: Library;
    DECODER = Decode.Decoder: Library;
    DECODER_FORMATTING = Decode.DecoderFormatting: Library;
}

/// The declarations of `stdlib/v01/` that the compiler knows by id. They are that module's first, in this order.
pub mod v01 {
    use crate::{DeclId, DeclRef, ModuleId};

    macro_rules! declarations {
        ($($(#[$doc:meta])* $constant:ident = $name:literal;)*) => {
            #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
            enum Position { $($constant),* }

            $($(#[$doc])* pub const $constant: DeclRef =
                DeclRef { module: ModuleId::STDLIB_V01, decl: DeclId(Position::$constant as u32) };)*

            /// Their names, indexed by `DeclId`.
            pub const ALL: &[&str] = &[$($name),*];
        };
    }

    declarations! {
        TRY = "Try";
        ITER = "Iter";
        STREAM = "Stream";
        RANGE = "Range";
        /// Wraps the literal written out in decimal, as a `Str`.
        NUMERAL = "Numeral";
        /// Wraps the hasher of `Dict`.
        HASHER = "Hasher";
        /// What each type such as `U8x16` wraps.
        VECTOR = "Vector";
        /// `Optional(a)` is how an optional field is stored. It wraps `Try(a, [MissingField])`. Programs cannot name it.
        OPTIONAL = "Optional";
        /// Its items are the methods of structural types, and what generated code calls. Programs cannot name it.
        DERIVED = "Derived";
        // The types of the methods in `Reflection`.
        RECORD_CODEC = "RecordCodec";
        TUPLE_CODEC = "TupleCodec";
        UNION_CODEC = "UnionCodec";
        WRAPPER_CODEC = "WrapperCodec";
        SCALAR_KEY = "ScalarKey";
        TAG_KEY = "TagKey";
        WRAPPER_KEY = "WrapperKey";
        OTHER_KEY = "OtherKey";
        BOTH = "Both";
        EITHER = "Either";
        NO_PARTS = "NoParts";
        TUPLE_ITEM = "TupleItem";
        VARIANT = "Variant";
        RECORD_FIELD = "RecordField";
        REQUIRED_FIELD = "RequiredField";
        DEFAULTED_FIELD = "DefaultedField";
        OPTIONAL_FIELD = "OptionalField";
        MISSABLE_FIELD = "MissableField";
        NULLABLE_FIELD = "NullableField";
    }
}

/// The abilities that an opaque type may list without implementing them.
pub const DERIVABLE: [DeclRef; 5] = [EQ, HASH, INSPECT, ENCODING, DECODING];

/// The declarations of a number type.
pub trait NumberDecls: Sized {
    /// The alias that names this type, such as [`U8`].
    fn alias(self) -> DeclRef;

    /// The innermost primitive of this type, such as [`UNSIGNED8`].
    fn marker(self) -> DeclRef;

    fn from_marker(marker: DeclRef) -> Option<Self>;
}

impl NumberDecls for NumberType {
    fn alias(self) -> DeclRef {
        DeclRef { module: ModuleId::STDLIB, decl: DeclId(U8.decl.0 + self as u32) }
    }

    fn marker(self) -> DeclRef {
        DeclRef { module: ModuleId::STDLIB, decl: DeclId(UNSIGNED8.decl.0 + self as u32) }
    }

    fn from_marker(marker: DeclRef) -> Option<NumberType> {
        let position = marker.decl.index().checked_sub(UNSIGNED8.decl.index())?;
        NumberType::ALL.get(position).copied().filter(|_| marker.module == ModuleId::STDLIB)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_declarations_of_numbers_are_in_the_order_of_their_types() {
        for number in NumberType::ALL {
            let alias = ALL[number.alias().decl.index()];
            assert_eq!(alias.name, number.name());
            assert!(matches!(alias.definition, Definition::Number(_, marker) if marker == number.marker()));
        }
    }
}
