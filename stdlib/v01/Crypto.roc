## Cryptographic digests.
Crypto :: [].{
	DigestBytesErr := [WrongLength({ expected : U64, actual : U64 })].{
		is_eq : _
	}

	DigestHexErr := [WrongLength({ expected : U64, actual : U64 }), InvalidHex({ index : U64, byte : U8 })].{
		is_eq : _
	}

	SHA256 :: [].{
		Digest :: List(U8).{
			to_inspect : Digest -> Str
			to_inspect = |Digest.(bytes)| "SHA256.Digest(\"${Digests.to_hex(bytes)}\")"
		}

		## The algorithm's state, which is empty before the first write.
		Hasher :: List(U8).{
			write : Hasher, List(U8) -> Hasher
			write = |Hasher.(state), bytes| Hasher.(Classic.Hash.#sha256Write(state, bytes))

			finish : Hasher -> Digest
			finish = |Hasher.(state)| Digest.(Classic.Hash.#sha256Finish(state))
		}

		hash : List(U8) -> Digest
		hash = |bytes| Hasher.([]).write(bytes).finish()

		hash_chunks : Iter(List(U8)) -> Digest
		hash_chunks = |chunks| chunks.fold(Hasher.([]), Hasher.write).finish()
	}

	BLAKE3 :: [].{
		Digest :: List(U8).{
			to_inspect : Digest -> Str
			to_inspect = |Digest.(bytes)| "BLAKE3.Digest(\"${Digests.to_hex(bytes)}\")"
		}

		## The algorithm's state, which is empty before the first write.
		Hasher :: List(U8).{
			write : Hasher, List(U8) -> Hasher
			write = |Hasher.(state), bytes| Hasher.(Classic.Hash.#blake3Write(state, bytes))

			finish : Hasher -> Digest
			finish = |Hasher.(state)| Digest.(Classic.Hash.#blake3Finish(state))
		}

		hash : List(U8) -> Digest
		hash = |bytes| Hasher.([]).write(bytes).finish()

		hash_chunks : Iter(List(U8)) -> Digest
		hash_chunks = |chunks| chunks.fold(Hasher.([]), Hasher.write).finish()
	}
}

## The methods that both algorithms have alike, on the bytes that their types wrap.
Digests :: [].{
	new_state : () -> List(U8)
	new_state = || []

	to_bytes : List(U8) -> List(U8)
	to_bytes = |bytes| bytes

	to_hex : List(U8) -> Str
	to_hex = |bytes| {
		var $text = List.with_capacity(2 * bytes.len())
		for byte in bytes {
			$text = $text.append(hex_digit(byte // 16)).append(hex_digit(byte % 16))
		}
		Str.from_utf8_lossy($text)
	}

	from_bytes : List(U8) -> Try(List(U8), Crypto.DigestBytesErr)
	from_bytes = |bytes| if bytes.len() == 32 Ok(bytes) else Err(WrongLength({ expected: 32, actual: bytes.len() }))

	from_hex : Str -> Try(List(U8), Crypto.DigestHexErr)
	from_hex = |text| {
		digits = text.to_utf8()
		if digits.len() != 64 {
			return Err(WrongLength({ expected: 64, actual: digits.len() }))
		}
		var $bytes = List.with_capacity(32)
		while $bytes.len() < 32 {
			index = 2 * $bytes.len()
			$bytes = $bytes.append(16 * hex_value(digits, index)? + hex_value(digits, index + 1)?)
		}
		Ok($bytes)
	}

	is_eq : List(U8), List(U8) -> Bool
	is_eq = |a, b| a == b

	to_hash : List(U8), Hasher -> Hasher
	to_hash = |bytes, hasher| hasher.write_bytes(bytes)
}

hex_digit : U8 -> U8
hex_digit = |value| if value < 10 '0' + value else 'a' + (value - 10)

hex_value : List(U8), U64 -> Try(U8, Crypto.DigestHexErr)
hex_value = |digits, index| match Classic.List.#getUnsafe(digits, index) {
	byte if byte >= '0' and byte <= '9' => Ok(byte - '0')
	byte if byte >= 'a' and byte <= 'f' => Ok(byte - 'a' + 10)
	byte if byte >= 'A' and byte <= 'F' => Ok(byte - 'A' + 10)
	byte => Err(InvalidHex({ index, byte }))
}
