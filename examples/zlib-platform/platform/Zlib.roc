Zlib := [].{

	## A gzip file that is open for writing. It is closed when its last copy is gone.
	File :: Box(U64)

	## The bytes in zlib's format, at a level from 0 to 9.
	compress! : List(U8), U8 => Try(List(U8), [BadLevel])

	create! : Str => Try(File, [CannotCreate])

	## Whether all of the text was taken.
	write! : File, Str => Bool
}
