## The format of `Env.decode!`. Each decoder takes all the bytes that it is given.
module [EnvFormat, format]

EnvFormat := {} implements [
        DecoderFormatting {
            u8: decode_u8,
            u16: decode_u16,
            u32: decode_u32,
            u64: decode_u64,
            u128: decode_u128,
            i8: decode_i8,
            i16: decode_i16,
            i32: decode_i32,
            i64: decode_i64,
            i128: decode_i128,
            f32: decode_f32,
            f64: decode_f64,
            dec: decode_dec,
            bool: decode_bool,
            string: decode_string,
            list: decode_list,
            record: decode_record,
            tuple: decode_tuple,
        },
    ]

format : EnvFormat
format = @EnvFormat({})

whole : (List U8, EnvFormat -> Result val err) -> Decoder val EnvFormat
whole = |parse|
    Decode.custom(|bytes, fmt| { result: Result.map_err(parse(bytes, fmt), |_| TooShort), rest: [] })

text : (Str -> Result val err) -> Decoder val EnvFormat
text = |parse| whole(|bytes, _| parse(Str.from_utf8_lossy(bytes)))

decode_u8 : Decoder U8 EnvFormat
decode_u8 = text(Str.to_u8)

decode_u16 : Decoder U16 EnvFormat
decode_u16 = text(Str.to_u16)

decode_u32 : Decoder U32 EnvFormat
decode_u32 = text(Str.to_u32)

decode_u64 : Decoder U64 EnvFormat
decode_u64 = text(Str.to_u64)

decode_u128 : Decoder U128 EnvFormat
decode_u128 = text(Str.to_u128)

decode_i8 : Decoder I8 EnvFormat
decode_i8 = text(Str.to_i8)

decode_i16 : Decoder I16 EnvFormat
decode_i16 = text(Str.to_i16)

decode_i32 : Decoder I32 EnvFormat
decode_i32 = text(Str.to_i32)

decode_i64 : Decoder I64 EnvFormat
decode_i64 = text(Str.to_i64)

decode_i128 : Decoder I128 EnvFormat
decode_i128 = text(Str.to_i128)

decode_f32 : Decoder F32 EnvFormat
decode_f32 = text(Str.to_f32)

decode_f64 : Decoder F64 EnvFormat
decode_f64 = text(Str.to_f64)

decode_dec : Decoder Dec EnvFormat
decode_dec = text(Str.to_dec)

decode_bool : Decoder Bool EnvFormat
decode_bool = text(|word| if word == "true" or word == "false" then Ok(word == "true") else Err(NotABool))

decode_string : Decoder Str EnvFormat
decode_string = whole(|bytes, _| Str.from_utf8(bytes))

decode_list : Decoder elem EnvFormat -> Decoder (List elem) EnvFormat
decode_list = |element|
    whole(|bytes, fmt| List.map_try(List.split_on(bytes, ','), |part| Decode.decode_with(part, element, fmt).result))

decode_record : state, (state, Str -> [Keep (Decoder state EnvFormat), Skip]), (state, EnvFormat -> Result val DecodeError) -> Decoder val EnvFormat
decode_record = |_, _, _| whole(|_, _| Err(Unsupported))

decode_tuple : state, (state, U64 -> [Next (Decoder state EnvFormat), TooLong]), (state -> Result val DecodeError) -> Decoder val EnvFormat
decode_tuple = |_, _, _| whole(|_, _| Err(Unsupported))
