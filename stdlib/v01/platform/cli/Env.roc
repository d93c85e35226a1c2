import IOErr
import IOResult
import OsStr
import Path
import Process

## The process's variables and directories.
Env :: [].{
	## One variable.
	var! : OsStr => Try(OsStr, [VarNotFound(OsStr), EnvErr(IOErr)])
	var! = |name| IOResult.from_host(env_var!(name.to_bytes()), |_| VarNotFound(name)).map_ok(OsStr.unix_bytes)

	## One variable, which must be valid text.
	var_str! : OsStr => Try(Str, [VarNotFound(OsStr), EnvErr(IOErr), InvalidStr(U64)])
	var_str! = |name| Ok(var!(name)?.to_str_try()?)

	## Every variable, in no set order.
	dict! : () => List((OsStr, OsStr))
	dict! = || env_vars!({}).map(|(name, value)| (OsStr.unix_bytes(name), OsStr.unix_bytes(value)))

	## The current directory.
	cwd! : () => Try(Path, [CwdUnavailable])
	cwd! = || IOResult.from_host(env_cwd!({}), |_| CwdUnavailable).map_ok(Path.unix_bytes)

	## Changes the current directory.
	set_cwd! : Path => Try({}, [InvalidCwd(IOErr)])
	set_cwd! = |path| IOResult.from_host(env_set_cwd!(path.to_os_str().to_bytes()), |error| InvalidCwd(error))

	## The file of the running process, which under `roc run` is `roc`.
	exe_path! : () => Try(Path, [ExePathUnavailable])
	exe_path! = || IOResult.from_host(env_exe_path!({}), |_| ExePathUnavailable).map_ok(Path.unix_bytes)

	## The name that the program was started by.
	program_name! : () => Try(OsStr, [ProgramNameUnavailable])
	program_name! = || Process.words!().first().map_err(|_| ProgramNameUnavailable)

	## The directory for temporary files.
	temp_dir! : () => Path
	temp_dir! = || Path.unix_bytes(env_temp_dir!({}))

	## Makes a private directory in this one, whose name starts with the text. The caller deletes it.
	create_temp_dir_in! : Path, Str => Try(Path, [TempDirErr(IOErr)])
	create_temp_dir_in! = |parent, prefix| {
		if prefix == "." or prefix == ".." or prefix.to_utf8().any(|byte| ['/', '\\', ':', 0].contains(byte)) {
			return Err(TempDirErr(Other("the prefix is not part of a file name")))
		}
		folder = if parent == "" Path.utf8(".") else parent
		created = dir_create_temporary!(folder.join(prefix).to_os_str().to_bytes())
		IOResult.from_host(created, |error| TempDirErr(error)).map_ok(Path.unix_bytes)
	}

	## The same, in `temp_dir!`.
	create_temp_dir_with_prefix! : Str => Try(Path, [TempDirErr(IOErr)])
	create_temp_dir_with_prefix! = |prefix| create_temp_dir_in!(temp_dir!(), prefix)

	## The same, with the prefix "roc-".
	create_temp_dir! : () => Try(Path, [TempDirErr(IOErr)])
	create_temp_dir! = || create_temp_dir_with_prefix!("roc-")

	## Gives the function a new directory, and deletes it whatever the function gives.
	with_temp_dir! : (Path => Try(a, err)) => Try(a, [TempDirErr(IOErr), CallbackErr(err), CleanupErr(IOErr, Path), CallbackAndCleanupErr(err, IOErr, Path)])
	with_temp_dir! = |use!| {
		folder = create_temp_dir!()?
		match (use!(folder), folder.delete_all!()) {
			(Ok(value), Ok({})) => Ok(value)
			(Err(error), Ok({})) => Err(CallbackErr(error))
			(Ok(_), Err(PathErr(cause, _))) => Err(CleanupErr(cause, folder))
			(Err(error), Err(PathErr(cause, _))) => Err(CallbackAndCleanupErr(error, cause, folder))
		}
	}
}

env_var! : List(U8) => (List(U8), U64, Str)

env_vars! : {} => List((List(U8), List(U8)))

env_cwd! : {} => (List(U8), U64, Str)

env_set_cwd! : List(U8) => ({}, U64, Str)

env_exe_path! : {} => (List(U8), U64, Str)

env_temp_dir! : {} => List(U8)

dir_create_temporary! : List(U8) => (List(U8), U64, Str)
