import IOErr
import IOResult

## Seeds from the system's source of randomness.
Random :: [].{
	## 64 random bits.
	seed_u64! : () => Try(U64, [RandomErr(IOErr)])
	seed_u64! = || IOResult.from_host(random!({}), |error| RandomErr(error))

	## 32 random bits.
	seed_u32! : () => Try(U32, [RandomErr(IOErr)])
	seed_u32! = || seed_u64!().map_ok(U64.to_u32_wrap)
}

random! : {} => (U64, U64, Str)
