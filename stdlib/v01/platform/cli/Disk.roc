import IOErr
import IOResult

## The copying of trees, and the steps that it shares with `Path`. Names are bytes.
Disk :: [].{
	Failure : { operation : Str, from : List(U8), to : List(U8), error : IOErr }

	Options : { follows_links : Bool, merges : Bool }

	checked : (value, U64, Str) -> Try(value, IOErr)
	checked = |outcome| IOResult.from_host(outcome, |error| error)

	## The mode and the size.
	status! : List(U8), Bool => Try((U64, U64), IOErr)
	status! = |name, follows_links| checked(path_status!(name, follows_links))

	kind! : List(U8), Bool => Try([IsFile, IsDir, IsSymLink, IsOther], IOErr)
	kind! = |name, follows_links| status!(name, follows_links).map_ok(|(mode, _)| match mode // 0o10000 {
		0o10 => IsFile
		0o04 => IsDir
		0o12 => IsSymLink
		_ => IsOther
	})

	set_mode! : List(U8), U64 => Try({}, IOErr)
	set_mode! = |name, mode| checked(path_set_mode!(name, mode))

	create! : List(U8), Bool => Try({}, IOErr)
	create! = |name, with_parents| checked(dir_create!(name, with_parents))

	list! : List(U8) => Try(List(List(U8)), IOErr)
	list! = |name| checked(dir_list!(name))

	symlink! : List(U8), List(U8) => Try({}, IOErr)
	symlink! = |target, link| checked(path_symlink!(target, link))

	read_link! : List(U8) => Try(List(U8), IOErr)
	read_link! = |name| checked(path_read_link!(name))

	absolute! : List(U8), Bool => Try(List(U8), IOErr)
	absolute! = |name, resolves_links| checked(path_absolute!(name, resolves_links))

	copy_file! : List(U8), List(U8) => Try({}, Failure)
	copy_file! = |from, to| checked(file_copy!(from, to)).map_err(|error| { operation: "copy file", from, to, error })

	copy_tree! : List(U8), List(U8), Options => Try({}, Failure)
	copy_tree! = |from, to, options| {
		failed = |operation| |error| { operation, from, to, error }
		if kind!(from, True).map_err(failed("read source"))? != IsDir {
			return Err(failed("read source")(IOErr.NotADirectory))
		}
		root = resolved!(to).map_err(failed("resolve destination"))?
		copy_directory!(from, to, options, root, [])
	}
}

## `root` is where the whole copy goes, and `above` has the directories that are being copied. Their links are resolved.
copy_directory! : List(U8), List(U8), Disk.Options, List(U8), List(List(U8)) => Try({}, Disk.Failure)
copy_directory! = |from, to, options, root, above| {
	failed = |operation| |error| { operation, from, to, error }
	real = Disk.absolute!(from, True).map_err(failed("read source"))?
	if above.contains(real) {
		return Err(failed("read source")(IOErr.Other("a link leads back to a directory that holds it")))
	}
	if is_within(root, real) or is_within(real, root) {
		return Err(failed("resolve destination")(IOErr.Other("the source and the destination overlap")))
	}
	match Disk.kind!(to, above.is_empty()) {
		Ok(IsDir) if options.merges => {}
		Ok(_) => return Err(failed("create directory")(IOErr.AlreadyExists))
		Err(_) => Disk.create!(to, True).map_err(failed("create directory"))?
	}
	(mode, _) = Disk.status!(from, True).map_err(failed("read source"))?
	# Nobody may read the copy who could not read the source, and we must be able to fill it.
	Disk.set_mode!(to, (mode % 0o10000).bitwise_or(0o700)).map_err(failed("set permissions"))?
	for entry in Disk.list!(from).map_err(failed("read directory"))? {
		copy_entry!(entry, inside(to, split(entry).after), options, root, above.append(real))?
	}
	Disk.set_mode!(to, mode % 0o10000).map_err(failed("set permissions"))
}

copy_entry! : List(U8), List(U8), Disk.Options, List(U8), List(List(U8)) => Try({}, Disk.Failure)
copy_entry! = |from, to, options, root, above| {
	failed = |operation| |error| { operation, from, to, error }
	kind = Disk.kind!(from, options.follows_links).map_err(failed("read source"))?
	if kind == IsDir {
		return copy_directory!(from, to, options, root, above)
	}
	# A link in the way is replaced, and never written through.
	there = Disk.kind!(to, False)
	if there == Ok(IsSymLink) or (kind == IsSymLink and there == Ok(IsFile)) {
		Disk.checked(file_delete!(to)).map_err(failed("replace file"))?
	}
	if kind == IsSymLink {
		Disk.symlink!(Disk.read_link!(from).map_err(failed("read link"))?, to).map_err(failed("create link"))
	} else {
		Disk.copy_file!(from, to)
	}
}

## The path from the root with its links resolved, as far as it exists.
resolved! : List(U8) => Try(List(U8), IOErr)
resolved! = |name| match Disk.absolute!(name, True) {
	Err(NotFound) => {
		{ before, after } = split(Disk.absolute!(name, False)?)
		parent = resolved!(if before.is_empty() ['/'] else before)?
		if after == ['.', '.'] Ok(split(parent).before) else Ok(inside(parent, after))
	}
	outcome => outcome
}

split : List(U8) -> { before : List(U8), after : List(U8) }
split = |name| name.split_last('/') ?? { before: [], after: name }

inside : List(U8), List(U8) -> List(U8)
inside = |folder, name| (if folder.ends_with(['/']) folder else folder.append('/')).concat(name)

is_within : List(U8), List(U8) -> Bool
is_within = |name, folder| inside(name, []).starts_with(inside(folder, []))

path_status! : List(U8), Bool => ((U64, U64), U64, Str)

path_set_mode! : List(U8), U64 => ({}, U64, Str)

path_symlink! : List(U8), List(U8) => ({}, U64, Str)

path_read_link! : List(U8) => (List(U8), U64, Str)

path_absolute! : List(U8), Bool => (List(U8), U64, Str)

dir_create! : List(U8), Bool => ({}, U64, Str)

dir_list! : List(U8) => (List(List(U8)), U64, Str)

file_copy! : List(U8), List(U8) => ({}, U64, Str)

file_delete! : List(U8) => ({}, U64, Str)
