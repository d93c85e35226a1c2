// Roc 0.1's cryptographic digests.
rows! { v01_crypto:

v01 Crypto.SHA256 {
    /// The 32-byte digest of some bytes.
    hash: List(U8) -> Digest;
        example: r#"Crypto.SHA256.hash([]).to_hex().starts_with("e3b0c44298fc1c14")"#;

    /// The digest of the chunks joined.
    hash_chunks: Iter(List(U8)) -> Digest;
        example: "Crypto.SHA256.hash_chunks([[1], [2, 3]].iter()) == Crypto.SHA256.hash([1, 2, 3])";
}

v01 Crypto.SHA256.Hasher {
    /// The hasher after some more bytes.
    write: Hasher, List(U8) -> Hasher;
        example: "Crypto.SHA256.Hasher.empty().write([1]).write([2]).finish() == Crypto.SHA256.hash([1, 2])";

    /// The digest of all that was written. The hasher can still be written to.
    finish: Hasher -> Digest;
        example: "Crypto.SHA256.Hasher.empty().finish() == Crypto.SHA256.hash([])";
}

v01 Crypto.SHA256.Digest {
    /// Its type's name, and its digits in parentheses.
    to_inspect: Digest -> Str;
        example: r#"Crypto.SHA256.hash([]).to_inspect().starts_with("SHA256.Digest(\"e3b0c44298fc1c14")"#;
}

v01 Crypto.BLAKE3 {
    /// The 32-byte digest of some bytes.
    hash: List(U8) -> Digest;
        example: r#"Crypto.BLAKE3.hash([]).to_hex().starts_with("af1349b9f5f9a1a6")"#;

    /// The digest of the chunks joined.
    hash_chunks: Iter(List(U8)) -> Digest;
        example: "Crypto.BLAKE3.hash_chunks([[1], [2, 3]].iter()) == Crypto.BLAKE3.hash([1, 2, 3])";
}

v01 Crypto.BLAKE3.Hasher {
    /// The hasher after some more bytes.
    write: Hasher, List(U8) -> Hasher;
        example: "Crypto.BLAKE3.Hasher.empty().write([1]).write([2]).finish() == Crypto.BLAKE3.hash([1, 2])";

    /// The digest of all that was written. The hasher can still be written to.
    finish: Hasher -> Digest;
        example: "Crypto.BLAKE3.Hasher.empty().finish() == Crypto.BLAKE3.hash([])";
}

v01 Crypto.BLAKE3.Digest {
    /// Its type's name, and its digits in parentheses.
    to_inspect: Digest -> Str;
        example: r#"Crypto.BLAKE3.hash([]).to_inspect().starts_with("BLAKE3.Digest(\"af1349b9f5f9a1a6")"#;
}

v01 Crypto.SHA256.Hasher+Crypto.BLAKE3.Hasher {
    /// A hasher that nothing has been written to.
    empty: () -> N;
        defined: Digests.new_state;
        example: "N.empty().finish() != N.empty().write([0]).finish()";
}

v01 Crypto.SHA256.Digest+Crypto.BLAKE3.Digest {
    /// Its 32 bytes.
    to_bytes: N -> List(U8);
        defined: Digests.to_bytes;
        example: "N.from_bytes(List.repeat(0xAB, 32)).map_ok(N.to_bytes) == Ok(List.repeat(0xAB, 32))";

    /// Its 64 hexadecimal digits, in lower case.
    to_hex: N -> Str;
        defined: Digests.to_hex;
        example: r#"N.from_bytes(List.repeat(0xAB, 32)).map_ok(N.to_hex) == Ok("ab".repeat(32))"#;

    /// The digest with these bytes, if there are 32.
    from_bytes: List(U8) -> Try(N, Crypto.DigestBytesErr);
        defined: Digests.from_bytes;
        example: "N.from_bytes([1]) == Err(WrongLength({ expected: 32, actual: 1 }))";

    /// The digest with these 64 hexadecimal digits, of either case.
    from_hex: Str -> Try(N, Crypto.DigestHexErr);
        defined: Digests.from_hex;
        example: r#"N.from_hex("Ax".repeat(32)) == Err(InvalidHex({ index: 1, byte: 'x' }))"#;

    /// Whether they have the same bytes: `a == b`.
    is_eq: N, N -> Bool;
        defined: Digests.is_eq;
        example: "N.from_bytes(List.repeat(0xAB, 32)).map_ok(|digest| digest.is_eq(digest)) == Ok(True)";

    /// Feeds its bytes to the hasher of a Dict or a Set.
    to_hash: N, Builtin.Hasher -> Builtin.Hasher;
        defined: Digests.to_hash;
        example: r#"{
    Key := N.{
        is_eq : _
        to_hash = |Key.(digest), hasher| digest.to_hash(hasher)
    }
    key = |byte| N.from_bytes(List.repeat(byte, 32)).map_ok(|digest| Key.(digest)).map_err(|_| Bad)
    Set.from_list([key(1), key(2), key(1)]).len() == 2
}"#;
}

Hash {
    /// SHA-256's state after more bytes. The state is empty, or one that this row gave.
    #sha256Write: List U8, List U8 -> List U8;
        uniq: borrow List U8, borrow List U8 -> unique List U8;
        runtime: roc_hash_sha256_write, guarded;

    /// The digest of a state of `#sha256Write`.
    #sha256Finish: List U8 -> List U8;
        uniq: borrow List U8 -> unique List U8;
        runtime: roc_hash_sha256_finish, guarded;

    /// BLAKE3's state after more bytes. The state is empty, or one that this row gave.
    #blake3Write: List U8, List U8 -> List U8;
        uniq: borrow List U8, borrow List U8 -> unique List U8;
        runtime: roc_hash_blake3_write, guarded;

    /// The digest of a state of `#blake3Write`.
    #blake3Finish: List U8 -> List U8;
        uniq: borrow List U8 -> unique List U8;
        runtime: roc_hash_blake3_finish, guarded;
}

}
