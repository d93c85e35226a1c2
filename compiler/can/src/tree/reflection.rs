//! The hidden methods by which `stdlib/v01` sees the structure of any type. Its codecs are written with them.

use crate::builtin_types::{BOOL, STR};
use crate::{DeclRef, Name, NumberDecls, NumberType};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reflection {
    /// `#codec : () -> codec`. Only its type matters: the namespace with the type's derived parser and encoder.
    Codec,
    /// `#key_parsing` and `#key_encoding`: the same for the key of a dictionary, with the method that they stand in for.
    KeyCodec(Name),
    /// `#is_recursive : () -> Bool`
    IsRecursive,
    /// `#labels : () -> List(Str)`: the names of its fields or its tags, in order.
    Labels,
    /// `#to_parts : a -> parts`, where `parts` is a tree of the types in `stdlib/v01/Parts.roc`.
    ToParts,
    /// `#from_parts : parts -> a`
    FromParts,
    /// `#format_parse : format, arguments... -> result`. On a `U8` it calls `parse_u8` of the format's type with the
    /// arguments. This holds what follows `#format_`.
    Forward(&'static str),
}

impl Reflection {
    pub fn named(name: Name) -> Option<Reflection> {
        Some(match name.as_str().strip_prefix('#')? {
            "codec" => Reflection::Codec,
            "key_parsing" => Reflection::KeyCodec(crate::PROTOCOL.parser_for),
            "key_encoding" => Reflection::KeyCodec(crate::PROTOCOL.encoder_for),
            "is_recursive" => Reflection::IsRecursive,
            "labels" => Reflection::Labels,
            "to_parts" => Reflection::ToParts,
            "from_parts" => Reflection::FromParts,
            other => Reflection::Forward(other.strip_prefix("format_")?),
        })
    }
}

/// What the methods of a format call `Str`, `Bool` or the number type with this marker.
pub fn scalar_suffix(owner: DeclRef) -> Option<&'static str> {
    match owner {
        STR => Some("str"),
        BOOL => Some("bool"),
        _ => NumberType::from_marker(owner).map(NumberType::suffix),
    }
}
