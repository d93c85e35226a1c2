## A failure of the operating system. `Other` has the system's text.
IOErr := [
	AddrInUse,
	AddrNotAvailable,
	AlreadyExists,
	BrokenPipe,
	ConnectionRefused,
	ConnectionReset,
	Interrupted,
	IsADirectory,
	NotADirectory,
	NotFound,
	Other(Str),
	OutOfMemory,
	PermissionDenied,
	TimedOut,
	Unsupported,
].{
	is_eq : _

	## A short description.
	to_str : IOErr -> Str
	to_str = |error| match error {
		AddrInUse => "address is in use"
		AddrNotAvailable => "address is not available"
		AlreadyExists => "entity already exists"
		BrokenPipe => "pipe is closed"
		ConnectionRefused => "connection was refused"
		ConnectionReset => "connection was reset"
		Interrupted => "operation was interrupted"
		IsADirectory => "expected a non-directory path, but found a directory"
		NotADirectory => "expected a directory, but found a non-directory path"
		NotFound => "entity was not found"
		Other(text) => text
		OutOfMemory => "operation could not allocate enough memory"
		PermissionDenied => "permission denied"
		TimedOut => "operation timed out"
		Unsupported => "operation is unsupported"
	}
}
