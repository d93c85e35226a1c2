// Hashing.
rows! { hash:

Hash {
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
}

}
