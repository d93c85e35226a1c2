module []

## Types whose values can be keys of a Dict. Equal values must feed a hasher alike.
Hash implements
    hash : hasher, a -> hasher where a implements Hash, hasher implements Hasher

## Something that digests numbers and bytes into a U64.
Hasher implements
    add_bytes : a, List U8 -> a where a implements Hasher
    add_u8 : a, U8 -> a where a implements Hasher
    add_u16 : a, U16 -> a where a implements Hasher
    add_u32 : a, U32 -> a where a implements Hasher
    add_u64 : a, U64 -> a where a implements Hasher
    add_u128 : a, U128 -> a where a implements Hasher
    complete : a -> U64 where a implements Hasher

hash_unordered : hasher, container, (container, U64, (U64, elem -> U64) -> U64) -> hasher where hasher implements Hasher, elem implements Hash
hash_unordered = |hasher, container, walk|
    Hash.add_u64(hasher, walk(container, 0, |total, elem| Num.add_wrap(total, Hash.complete(Hash.hash(hasher, elem)))))

# What derived implementations call

#bool : hasher, Bool -> hasher where hasher implements Hasher
#bool = |hasher, condition| Hash.add_u8(hasher, Num.from_bool(condition))

#i8 : hasher, I8 -> hasher where hasher implements Hasher
#i8 = |hasher, n| Hash.add_u8(hasher, Num.int_cast(n))

#i16 : hasher, I16 -> hasher where hasher implements Hasher
#i16 = |hasher, n| Hash.add_u16(hasher, Num.int_cast(n))

#i32 : hasher, I32 -> hasher where hasher implements Hasher
#i32 = |hasher, n| Hash.add_u32(hasher, Num.int_cast(n))

#i64 : hasher, I64 -> hasher where hasher implements Hasher
#i64 = |hasher, n| Hash.add_u64(hasher, Num.int_cast(n))

#i128 : hasher, I128 -> hasher where hasher implements Hasher
#i128 = |hasher, n| Hash.add_u128(hasher, Num.int_cast(n))

#dec : hasher, Dec -> hasher where hasher implements Hasher
#dec = |hasher, x| Hash.add_u128(hasher, Num.dec_to_bits(x))

#str : hasher, Str -> hasher where hasher implements Hasher
#str = |hasher, text| Hash.add_bytes(hasher, Str.to_utf8(text))

#list : hasher, List elem -> hasher where hasher implements Hasher, elem implements Hash
#list = |initial, list| List.walk(list, initial, |hasher, elem| Hash.hash(hasher, elem))

# The hasher of Dict and Set

TableHasher := U64
    implements [
        Hasher {
            add_bytes: table_bytes,
            add_u8: table_word,
            add_u16: table_word,
            add_u32: table_word,
            add_u64: table_word,
            add_u128: table_two_words,
            complete: table_complete,
        },
    ]

#fingerprint : U64, key -> U64 where key implements Hash
#fingerprint = |seed, key| table_complete(Hash.hash(@TableHasher(seed), key))

#tableStr : TableHasher, Str -> TableHasher
#tableStr = |@TableHasher(state), text| @TableHasher(Hash.#text(state, text))

#tableList : TableHasher, List elem -> TableHasher where elem implements Hash
#tableList = |hasher, list| Hash.#list(table_word(hasher, List.len(list)), list)

#toHash : a, TableHasher -> TableHasher where a implements Hash
#toHash = |value, hasher| Hash.hash(hasher, value)

#write : TableHasher, a -> TableHasher where a implements Hash
#write = |hasher, value| Hash.hash(hasher, value)

#writeBytes : TableHasher, List U8 -> TableHasher
#writeBytes = |hasher, bytes| table_bytes(hasher, bytes)

table_bytes : TableHasher, List U8 -> TableHasher
table_bytes = |@TableHasher(state), bytes| @TableHasher(Hash.#bytes(state, bytes))

# Folds the halves of a 128-bit product together, so that every bit of the word reaches every bit of the state.
table_word : TableHasher, Int * -> TableHasher
table_word = |@TableHasher(state), word|
    product = Num.mul_wrap(Num.to_u128(Num.bitwise_xor(state, Num.int_cast(word))), 0x243F_6A88_85A3_08D3)
    @TableHasher(Num.int_cast(Num.bitwise_xor(product, Num.shift_right_zf_by(product, 64))))

table_two_words : TableHasher, U128 -> TableHasher
table_two_words = |hasher, words| table_word(table_word(hasher, words), Num.shift_right_zf_by(words, 64))

# Keys in arithmetic progression leave the fold evenly spaced, which can crowd some groups of a table. This breaks that up.
table_complete : TableHasher -> U64
table_complete = |@TableHasher(state)|
    Num.mul_wrap(Num.bitwise_xor(state, Num.shift_right_zf_by(state, 32)), 0x9E37_79B9_7F4A_7C15)
