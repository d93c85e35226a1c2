import Disk
import IOErr
import OsStr
import RawText
import Utc

## The name of a file or a directory, which need not be valid Unicode. A string literal can have this type.
Path := [Utf8(Str), UnixBytes(List(U8)), WindowsU16s(List(U16))].{
	CopyFailure : { operation : Str, source : Path, destination : Path, error : IOErr }

	parser_for : _

	encoder_for : _

	## The text as it is.
	utf8 : Str -> Path
	utf8 = |text| Utf8(text)

	## The text as UTF-8 bytes.
	unix : Str -> Path
	unix = |text| UnixBytes(text.to_utf8())

	## The text as UTF-16 units.
	windows : Str -> Path
	windows = |text| WindowsU16s(RawText.utf16(text))

	## The bytes, unchecked.
	unix_bytes : List(U8) -> Path
	unix_bytes = |bytes| UnixBytes(bytes)

	## The units, unchecked.
	windows_u16s : List(U16) -> Path
	windows_u16s = |units| WindowsU16s(units)

	## From its form and its data.
	from_raw : RawText.Raw -> Path
	from_raw = |raw| Path.(raw)

	## Its form and its data.
	to_raw : Path -> RawText.Raw
	to_raw = |Path.(raw)| raw

	## The text, with U+FFFD for what is invalid.
	display : Path -> Str
	display = |Path.(raw)| RawText.display(raw)

	## Valid text equals the same text in any form. Invalid data equals only the same data in the same form.
	is_eq : Path, Path -> Bool
	is_eq = |Path.(left), Path.(right)| RawText.are_equal(left, right)

	to_hash : Path, Hasher -> Hasher
	to_hash = |value, hasher| display(value).to_hash(hasher)

	to_inspect : Path -> Str
	to_inspect = |Path.(raw)| RawText.inspect(raw, "Path")

	from_quote : Str -> Try(Path, [BadQuotedBytes(Str)])
	from_quote = |text| Ok(utf8(text))

	from_interpolation : List(Str) -> Try((List(Str) -> Path), [InvalidInterpolation(Str)])
	from_interpolation = |pieces| Str.from_interpolation(pieces).map_ok(|fill| |values| utf8(fill(values)))

	## The same data, in the same form.
	from_os_str : OsStr -> Path
	from_os_str = |OsStr.(raw)| Path.(raw)

	## The same data, in the same form.
	to_os_str : Path -> OsStr
	to_os_str = |Path.(raw)| OsStr.(raw)

	## The text, or the index of the first bad byte or unit.
	to_str : Path -> Try(Str, [InvalidStr(U64)])
	to_str = |Path.(raw)| RawText.to_str(raw)

	## Adds one separator and the text, with no tidying.
	join : Path, Str -> Path
	join = |path, name| match path {
		Utf8(text) => Utf8("${text}/${name}")
		UnixBytes(bytes) => UnixBytes(bytes.append('/').concat(name.to_utf8()))
		WindowsU16s(units) => WindowsU16s(units.append('\\').concat(RawText.utf16(name)))
	}

	## What follows the last separator.
	filename : Path -> Try(Path, [IsDirPath, EndsInDots])
	filename = |path| {
		units = units_of(path)
		start = units.find_last_index(|unit| is_separator(path, unit)).map_ok(|index| index + 1) ?? 0
		if start > 0 and start == units.len() Err(IsDirPath)
		else if units.ends_with(['.', '.']) Err(EndsInDots)
		else Ok(without_first(path, start))
	}

	## What follows the file name's first dot, not counting one at its start. Empty if there is none.
	ext : Path -> Try(Path, [IsDirPath, EndsInDots])
	ext = |path| filename(path).map_ok(|name| {
		units = units_of(name)
		without_first(name, units.drop_first(1).find_first_index(|unit| unit == '.').map_ok(|index| index + 2) ?? units.len())
	})

	## What is there, without following a link.
	type! : Path => Try([IsFile, IsDir, IsSymLink, IsOther], [PathErr(IOErr, Path)])
	type! = |path| at!(path, |name| Disk.kind!(name, False))

	## A link to a file is not a file.
	is_file! : Path => Try(Bool, [PathErr(IOErr, Path)])
	is_file! = |path| has_type!(path, |kind| kind == IsFile)

	## A link to a directory is not a directory.
	is_dir! : Path => Try(Bool, [PathErr(IOErr, Path)])
	is_dir! = |path| has_type!(path, |kind| kind == IsDir)

	## Whether it is a symbolic link.
	is_sym_link! : Path => Try(Bool, [PathErr(IOErr, Path)])
	is_sym_link! = |path| has_type!(path, |kind| kind == IsSymLink)

	## A broken link exists.
	exists! : Path => Try(Bool, [PathErr(IOErr, Path)])
	exists! = |path| has_type!(path, |_| True)

	## The whole file.
	read_bytes! : Path => Try(List(U8), [PathErr(IOErr, Path)])
	read_bytes! = |path| hosted_at!(path, |name| file_read!(name))

	## The whole file. One that is not UTF-8 gives `Other`.
	read_utf8! : Path => Try(Str, [PathErr(IOErr, Path)])
	read_utf8! = |path| Str.from_utf8(read_bytes!(path)?).map_err(|_| PathErr(Other("stream did not contain valid UTF-8"), path))

	## Creates or replaces the file.
	write_bytes! : Path, List(U8) => Try({}, [PathErr(IOErr, Path)])
	write_bytes! = |path, bytes| hosted_at!(path, |name| file_write!(name, bytes))

	## Creates or replaces the file.
	write_utf8! : Path, Str => Try({}, [PathErr(IOErr, Path)])
	write_utf8! = |path, text| write_bytes!(path, text.to_utf8())

	## Creates the file if need be, but not its directory.
	append_bytes! : Path, List(U8) => Try({}, [PathErr(IOErr, Path)])
	append_bytes! = |path, bytes| hosted_at!(path, |name| file_append!(name, bytes))

	## Creates the file if need be, but not its directory.
	append_utf8! : Path, Str => Try({}, [PathErr(IOErr, Path)])
	append_utf8! = |path, text| append_bytes!(path, text.to_utf8())

	## Replaces each occurrence of the first text in the file with the second.
	replace_utf8! : Path, Str, Str => Try({}, [PathErr(IOErr, Path)])
	replace_utf8! = |path, old, new| write_utf8!(path, read_utf8!(path)?.replace_each(old, new))

	## Deletes a file.
	delete! : Path => Try({}, [PathErr(IOErr, Path)])
	delete! = |path| hosted_at!(path, |name| file_delete!(name))

	## Deletes an empty directory.
	delete_empty! : Path => Try({}, [PathErr(IOErr, Path)])
	delete_empty! = |path| hosted_at!(path, |name| dir_delete!(name, False))

	## Deletes a directory and all in it.
	delete_all! : Path => Try({}, [PathErr(IOErr, Path)])
	delete_all! = |path| hosted_at!(path, |name| dir_delete!(name, True))

	## Creates a directory, whose parent must exist.
	create_dir! : Path => Try({}, [PathErr(IOErr, Path)])
	create_dir! = |path| at!(path, |name| Disk.create!(name, False))

	## Creates a directory and its missing parents.
	create_all! : Path => Try({}, [PathErr(IOErr, Path)])
	create_all! = |path| at!(path, |name| Disk.create!(name, True))

	## A directory's entries, each with the directory's path in front, in no set order.
	list! : Path => Try(List(Path), [PathErr(IOErr, Path)])
	list! = |path| at!(path, Disk.list!).map_ok(|names| names.map(unix_bytes))

	## The size of the file, following a link.
	size_in_bytes! : Path => Try(U64, [PathErr(IOErr, Path)])
	size_in_bytes! = |path| at!(path, |name| Disk.status!(name, True)).map_ok(|(_, size)| size)

	## Whether anybody's execute bit is set.
	is_executable! : Path => Try(Bool, [PathErr(IOErr, Path)])
	is_executable! = |path| has_any_bit!(path, 0o111)

	## Whether the owner's read bit is set.
	is_readable! : Path => Try(Bool, [PathErr(IOErr, Path)])
	is_readable! = |path| has_any_bit!(path, 0o400)

	## Whether the owner's write bit is set.
	is_writable! : Path => Try(Bool, [PathErr(IOErr, Path)])
	is_writable! = |path| has_any_bit!(path, 0o200)

	## When it was last read.
	time_accessed! : Path => Try(Utc, [PathErr(IOErr, Path)])
	time_accessed! = |path| time_of!(path, 0)

	## When it was last written.
	time_modified! : Path => Try(Utc, [PathErr(IOErr, Path)])
	time_modified! = |path| time_of!(path, 1)

	## `Unsupported` if the file system does not keep it.
	time_created! : Path => Try(Utc, [PathErr(IOErr, Path)])
	time_created! = |path| time_of!(path, 2)

	## Gives the first path a second name.
	hard_link! : Path, Path => Try({}, [PathErr(IOErr, Path)])
	hard_link! = |path, link| hosted_at!(path, |name| path_hard_link!(name, bytes_of(link)))

	## Moves the first path to the second.
	rename! : Path, Path => Try({}, [PathErr(IOErr, Path)])
	rename! = |path, new| hosted_at!(path, |name| path_rename!(name, bytes_of(new)))

	## Takes the target, which need not exist, and then the link. Links on Linux have no kind.
	symlink! : Path, Path, [File, Directory] => Try({}, [PathErr(IOErr, Path)])
	symlink! = |target, link, _kind| at!(link, |name| Disk.symlink!(bytes_of(target), name))

	## The target that a link stores.
	read_link! : Path => Try(Path, [PathErr(IOErr, Path)])
	read_link! = |path| at!(path, Disk.read_link!).map_ok(unix_bytes)

	## The path from the root. It need not exist.
	absolute! : Path => Try(Path, [PathErr(IOErr, Path)])
	absolute! = |path| at!(path, |name| Disk.absolute!(name, False)).map_ok(unix_bytes)

	## The path from the root, with links resolved. It must exist.
	canonicalize! : Path => Try(Path, [PathErr(IOErr, Path)])
	canonicalize! = |path| at!(path, |name| Disk.absolute!(name, True)).map_ok(unix_bytes)

	## Gives a regular file the mode 600 or 644, following a link.
	set_permissions! : Path, [OwnerOnly, PublicRead] => Try({}, [PathErr(IOErr, Path)])
	set_permissions! = |path, access| at!(path, |name| match Disk.kind!(name, True)? {
		IsFile => Disk.set_mode!(name, if access == OwnerOnly 0o600 else 0o644)
		IsDir => Err(IOErr.IsADirectory)
		_ => Err(IOErr.Unsupported)
	})

	## Copies one regular file with its permissions, replacing the destination.
	copy! : Path, Path => Try({}, [CopyErr(CopyFailure)])
	copy! = |source, destination| Disk.copy_file!(bytes_of(source), bytes_of(destination))
		.map_err(|{ operation, error, .. }| CopyErr({ operation, source, destination, error }))

	## Copies a directory with all in it, and makes missing parents. It refuses cycles, and trees that overlap.
	copy_dir_with! : Path, Path, { symlinks : [Follow, Preserve], destination : [RequireNew, Merge] } => Try({}, [CopyErr(CopyFailure)])
	copy_dir_with! = |source, destination, options| {
		how = { follows_links: options.symlinks == Follow, merges: options.destination == Merge }
		Disk.copy_tree!(bytes_of(source), bytes_of(destination), how).map_err(|{ operation, from, to, error }|
			CopyErr({ operation, source: unix_bytes(from), destination: unix_bytes(to), error }))
	}

	## Follows links, and requires that the destination is new.
	copy_dir! : Path, Path => Try({}, [CopyErr(CopyFailure)])
	copy_dir! = |source, destination| copy_dir_with!(source, destination, { symlinks: Follow, destination: RequireNew })
}

bytes_of : Path -> List(U8)
bytes_of = |Path.(raw)| RawText.to_bytes(raw)

units_of : Path -> List(U16)
units_of = |path| match path {
	WindowsU16s(units) => units
	_ => bytes_of(path).map(U8.to_u16)
}

is_separator : Path, U16 -> Bool
is_separator = |path, unit| match path {
	WindowsU16s(_) => unit == '/' or unit == '\\'
	_ => unit == '/'
}

without_first : Path, U64 -> Path
without_first = |path, count| match path {
	Utf8(text) => Utf8(Str.from_utf8_lossy(text.to_utf8().drop_first(count)))
	UnixBytes(bytes) => UnixBytes(bytes.drop_first(count))
	WindowsU16s(units) => WindowsU16s(units.drop_first(count))
}

at! : Path, (List(U8) => Try(value, IOErr)) => Try(value, [PathErr(IOErr, Path)])
at! = |path, act!| act!(bytes_of(path)).map_err(|error| PathErr(error, path))

hosted_at! : Path, (List(U8) => (value, U64, Str)) => Try(value, [PathErr(IOErr, Path)])
hosted_at! = |path, act!| at!(path, |name| Disk.checked(act!(name)))

has_type! : Path, ([IsFile, IsDir, IsSymLink, IsOther] -> Bool) => Try(Bool, [PathErr(IOErr, Path)])
has_type! = |path, test| match path.type!() {
	Ok(kind) => Ok(test(kind))
	Err(PathErr(NotFound, _)) => Ok(False)
	Err(PathErr(error, _)) => Err(PathErr(error, path))
}

has_any_bit! : Path, U64 => Try(Bool, [PathErr(IOErr, Path)])
has_any_bit! = |path, bits| at!(path, |name| Disk.status!(name, True)).map_ok(|(mode, _)| bits.bitwise_and(mode) != 0)

time_of! : Path, U8 => Try(Utc, [PathErr(IOErr, Path)])
time_of! = |path, which| hosted_at!(path, |name| path_time!(name, which)).map_ok(Utc.from_nanos_since_epoch)

file_read! : List(U8) => (List(U8), U64, Str)

file_write! : List(U8), List(U8) => ({}, U64, Str)

file_append! : List(U8), List(U8) => ({}, U64, Str)

file_delete! : List(U8) => ({}, U64, Str)

dir_delete! : List(U8), Bool => ({}, U64, Str)

path_time! : List(U8), U8 => (I128, U64, Str)

path_rename! : List(U8), List(U8) => ({}, U64, Str)

path_hard_link! : List(U8), List(U8) => ({}, U64, Str)
