## The inside of a `Path`, for the modules that pass one to the host.
module [InternalPath, Origin, wrap, unwrap, to_bytes]

Origin : [FromStr Str, ArbitraryBytes (List U8), FromOperatingSystem (List U8)]

InternalPath := Origin implements [Inspect]

wrap : Origin -> InternalPath
wrap = |origin| @InternalPath(origin)

unwrap : InternalPath -> Origin
unwrap = |@InternalPath(origin)| origin

to_bytes : InternalPath -> List U8
to_bytes = |@InternalPath(origin)|
    when origin is
        FromStr(text) -> Str.to_utf8(text)
        ArbitraryBytes(bytes) | FromOperatingSystem(bytes) -> bytes
