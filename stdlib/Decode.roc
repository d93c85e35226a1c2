module []

## Why bytes could not be decoded.
DecodeError : [TooShort]

## A value or an error, and the bytes that were not used.
DecodeResult val : { result : Result val DecodeError, rest : List U8 }

## Reads a `val` from the front of bytes in the format `fmt`.
Decoder val fmt := (List U8, fmt -> DecodeResult val) where fmt implements DecoderFormatting

## Types whose values can be read from any format. Numbers, Bool and Str have it, and so do lists, records and tuples
## of such types. An opaque type lists it.
Decoding implements
    decoder : Decoder val fmt where val implements Decoding, fmt implements DecoderFormatting

## A format to read values from.
DecoderFormatting implements
    u8 : Decoder U8 fmt where fmt implements DecoderFormatting
    u16 : Decoder U16 fmt where fmt implements DecoderFormatting
    u32 : Decoder U32 fmt where fmt implements DecoderFormatting
    u64 : Decoder U64 fmt where fmt implements DecoderFormatting
    u128 : Decoder U128 fmt where fmt implements DecoderFormatting
    i8 : Decoder I8 fmt where fmt implements DecoderFormatting
    i16 : Decoder I16 fmt where fmt implements DecoderFormatting
    i32 : Decoder I32 fmt where fmt implements DecoderFormatting
    i64 : Decoder I64 fmt where fmt implements DecoderFormatting
    i128 : Decoder I128 fmt where fmt implements DecoderFormatting
    f32 : Decoder F32 fmt where fmt implements DecoderFormatting
    f64 : Decoder F64 fmt where fmt implements DecoderFormatting
    dec : Decoder Dec fmt where fmt implements DecoderFormatting
    bool : Decoder Bool fmt where fmt implements DecoderFormatting
    string : Decoder Str fmt where fmt implements DecoderFormatting
    list : Decoder elem fmt -> Decoder (List elem) fmt where fmt implements DecoderFormatting
    record : state, (state, Str -> [Keep (Decoder state fmt), Skip]), (state, fmt -> Result val DecodeError) -> Decoder val fmt where fmt implements DecoderFormatting
    tuple : state, (state, U64 -> [Next (Decoder state fmt), TooLong]), (state -> Result val DecodeError) -> Decoder val fmt where fmt implements DecoderFormatting

custom : (List U8, fmt -> DecodeResult val) -> Decoder val fmt where fmt implements DecoderFormatting
custom = |read| @Decoder(read)

decode_with : List U8, Decoder val fmt, fmt -> DecodeResult val where fmt implements DecoderFormatting
decode_with = |bytes, @Decoder(read), format| read(bytes, format)

from_bytes_partial : List U8, fmt -> DecodeResult val where val implements Decoding, fmt implements DecoderFormatting
from_bytes_partial = |bytes, format| Decode.decode_with(bytes, Decode.decoder, format)

from_bytes : List U8, fmt -> Result val [Leftover (List U8)]DecodeError where val implements Decoding, fmt implements DecoderFormatting
from_bytes = |bytes, format|
    { result, rest } = Decode.from_bytes_partial(bytes, format)
    if List.is_empty(rest) then Result.map_err(result, |TooShort| TooShort) else Err(Leftover(rest))

map_result : DecodeResult a, (a -> b) -> DecodeResult b
map_result = |{ result, rest }, transform| { result: Result.map_ok(result, transform), rest }

# What derived implementations call

#into : (a -> b) -> Decoder b fmt where a implements Decoding, fmt implements DecoderFormatting
#into = |transform| @Decoder(|bytes, format| Decode.map_result(Decode.from_bytes_partial(bytes, format), transform))

#absent : fmt -> Result a DecodeError where a implements Decoding, fmt implements DecoderFormatting
#absent = |format| Decode.from_bytes_partial([], format).result
