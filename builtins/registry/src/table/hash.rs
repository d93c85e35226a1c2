// Hashing.
rows! { hash:

Hash {
    /// Feeds a value to a hasher: a text's bytes, an integer's bits, and the parts of anything larger.
    hash: hasher, a -> hasher where a implements Hash, hasher implements Hasher;
        member: Hash;
        example: "Hash.complete(Hash.hash(@Sum(0), (1u8, [2u16, 3]))) == 6";

    /// Feeds bytes to a hasher.
    add_bytes: a, List U8 -> a where a implements Hasher;
        member: Hasher;
        example: "Hash.complete(Hash.add_bytes(@Sum(0), [1, 2])) == 3";

    /// Feeds a U8 to a hasher.
    add_u8: a, U8 -> a where a implements Hasher;
        member: Hasher;
        example: "Hash.complete(Hash.add_u8(@Sum(1), 2)) == 3";

    /// Feeds a U16 to a hasher.
    add_u16: a, U16 -> a where a implements Hasher;
        member: Hasher;
        example: "Hash.complete(Hash.add_u16(@Sum(1), 2)) == 3";

    /// Feeds a U32 to a hasher.
    add_u32: a, U32 -> a where a implements Hasher;
        member: Hasher;
        example: "Hash.complete(Hash.add_u32(@Sum(1), 2)) == 3";

    /// Feeds a U64 to a hasher.
    add_u64: a, U64 -> a where a implements Hasher;
        member: Hasher;
        example: "Hash.complete(Hash.add_u64(@Sum(1), 2)) == 3";

    /// Feeds a U128 to a hasher.
    add_u128: a, U128 -> a where a implements Hasher;
        member: Hasher;
        example: "Hash.complete(Hash.add_u128(@Sum(1), 2)) == 3";

    /// The hash of all that a hasher was fed.
    complete: a -> U64 where a implements Hasher;
        member: Hasher;
        example: "Hash.complete(@Sum(7)) == 7";

    /// Feeds a hasher one U64 that stands for a container's elements in any order. The third argument is a fold such as
    /// `List.walk`.
    hash_unordered: hasher, container, (container, U64, (U64, elem -> U64) -> U64) -> hasher where hasher implements
            Hasher, elem implements Hash;
        stdlib;
        example: "Hash.complete(Hash.hash_unordered(@Sum(0), [1u8, 2], List.walk)) == 3";

    /// A random number that stays the same for the life of the process.
    #seed: U64;
        runtime: roc_hash_seed, total;

    /// Mixes bytes and their count into a hash state.
    #bytes: U64, List U8 -> U64;
        uniq: U64, borrow List U8 -> U64;
        runtime: roc_hash_bytes, total;

    /// Mixes a text's bytes and their count into a hash state.
    #text: U64, Str -> U64;
        uniq: U64, borrow Str -> U64;
        runtime: roc_hash_text, total;

    /// Feeds 1 or 0, as a U8.
    #bool: hasher, Bool -> hasher where hasher implements Hasher;
        stdlib;

    /// Feeds the same bits, as a U8.
    #i8: hasher, I8 -> hasher where hasher implements Hasher;
        stdlib;

    /// Feeds the same bits, as a U16.
    #i16: hasher, I16 -> hasher where hasher implements Hasher;
        stdlib;

    /// Feeds the same bits, as a U32.
    #i32: hasher, I32 -> hasher where hasher implements Hasher;
        stdlib;

    /// Feeds the same bits, as a U64.
    #i64: hasher, I64 -> hasher where hasher implements Hasher;
        stdlib;

    /// Feeds the same bits, as a U128.
    #i128: hasher, I128 -> hasher where hasher implements Hasher;
        stdlib;

    /// Feeds its bits, as a U128.
    #dec: hasher, Dec -> hasher where hasher implements Hasher;
        stdlib;

    /// Feeds its bytes.
    #str: hasher, Str -> hasher where hasher implements Hasher;
        stdlib;

    /// Feeds each element, and not the length.
    #list: hasher, List elem -> hasher where hasher implements Hasher, elem implements Hash;
        stdlib;

    /// `#str` for the hasher of Dict and Set. It makes no list, so a short key needs no allocation.
    #tableStr: TableHasher, Str -> TableHasher;
        stdlib;

    /// `#list` for the hasher of Dict and Set. It feeds the length first, so `[[1], [2]]` and `[[1, 2]]` differ.
    #tableList: TableHasher, List elem -> TableHasher where elem implements Hash;
        stdlib;

    /// A key's hash, from a seed. Its high bits are the best mixed.
    #fingerprint: U64, key -> U64 where key implements Hash;
        stdlib;
}

}
