module []

## Appends a value's bytes, in the format `fmt`, to those that came before.
Encoder fmt := (List U8, fmt -> List U8) where fmt implements EncoderFormatting

## Types whose values can be written in any format. Numbers, Bool and Str have it, and so do lists, records, tuples
## and tags of such types. An opaque type lists it.
Encoding implements
    to_encoder : val -> Encoder fmt where val implements Encoding, fmt implements EncoderFormatting

## A format to write values in.
EncoderFormatting implements
    u8 : U8 -> Encoder fmt where fmt implements EncoderFormatting
    u16 : U16 -> Encoder fmt where fmt implements EncoderFormatting
    u32 : U32 -> Encoder fmt where fmt implements EncoderFormatting
    u64 : U64 -> Encoder fmt where fmt implements EncoderFormatting
    u128 : U128 -> Encoder fmt where fmt implements EncoderFormatting
    i8 : I8 -> Encoder fmt where fmt implements EncoderFormatting
    i16 : I16 -> Encoder fmt where fmt implements EncoderFormatting
    i32 : I32 -> Encoder fmt where fmt implements EncoderFormatting
    i64 : I64 -> Encoder fmt where fmt implements EncoderFormatting
    i128 : I128 -> Encoder fmt where fmt implements EncoderFormatting
    f32 : F32 -> Encoder fmt where fmt implements EncoderFormatting
    f64 : F64 -> Encoder fmt where fmt implements EncoderFormatting
    dec : Dec -> Encoder fmt where fmt implements EncoderFormatting
    bool : Bool -> Encoder fmt where fmt implements EncoderFormatting
    string : Str -> Encoder fmt where fmt implements EncoderFormatting
    list : List elem, (elem -> Encoder fmt) -> Encoder fmt where fmt implements EncoderFormatting
    record : List { key : Str, value : Encoder fmt } -> Encoder fmt where fmt implements EncoderFormatting
    tuple : List (Encoder fmt) -> Encoder fmt where fmt implements EncoderFormatting
    tag : Str, List (Encoder fmt) -> Encoder fmt where fmt implements EncoderFormatting

custom : (List U8, fmt -> List U8) -> Encoder fmt where fmt implements EncoderFormatting
custom = |write| @Encoder(write)

append_with : List U8, Encoder fmt, fmt -> List U8 where fmt implements EncoderFormatting
append_with = |bytes, @Encoder(write), format| write(bytes, format)

append : List U8, val, fmt -> List U8 where val implements Encoding, fmt implements EncoderFormatting
append = |bytes, value, format| Encode.append_with(bytes, Encode.to_encoder(value), format)

to_bytes : val, fmt -> List U8 where val implements Encoding, fmt implements EncoderFormatting
to_bytes = |value, format| Encode.append([], value, format)
