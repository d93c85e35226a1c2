app [main!] { pf: platform "cli" }

import pf.Duration
import pf.Env
import pf.File
import pf.Monotonic
import pf.Path
import pf.Random
import pf.Sleep
import pf.Utc
import Check exposing [row]

main! = |_| {
	file = Path.utf8("a/b/one.txt")
	Path.create_all!("a/b")?
	file.write_utf8!("one\r\ntwo\n")?
	file.append_bytes!([0xFF, '\n', 'x', 'y'])?
	Path.symlink!("b/one.txt", "a/link", File)?
	reader = File.open_reader_with_capacity!(file, 4)?
	dropped = File.open_writer!("dropped.txt", RequireNew, { create_permissions: OwnerOnly })?
	dropped.write_utf8!("flushed")?
	start = Monotonic.now!()
	Sleep.seconds!(0.002)?
	rows = [
		row(Path.read_utf8!("dropped.txt"), "Ok('flushed')"),
		row(File.open_writer!("dropped.txt", RequireNew, {}), "Err(PathErr(AlreadyExists, Path.utf8('dropped.txt')))"),
		row(Path.read_bytes!("a"), "Err(PathErr(IsADirectory, Path.utf8('a')))"),
		row((Path.type!("a/link"), Path.is_file!("a/link"), Path.exists!("none")), "(Ok(IsSymLink), Ok(False), Ok(False))"),
		row((Path.list!("a/b"), Path.read_link!("a/link")), "(Ok([Path.unix('a/b/one.txt')]), Ok(Path.unix('b/one.txt')))"),
		row((file.size_in_bytes!(), file.is_executable!(), file.is_writable!()), "(Ok(13), Ok(False), Ok(True))"),
		row((reader.read_line!(), reader.position!()), "(Ok('one'), Ok(5))"),
		row(reader.lines().map(|line| line ?? "?").collect!(), "['two', '?', 'xy']"),
		row((reader.seek!(End(-2)), reader.read_exactly!(3)), "(Ok(11), Err(UnexpectedEndOfInput))"),
		row((reader.read_up_to!(1), reader.seek!(Current(-1)), reader.read_until!('y')), "(Ok([120]), Ok(11), Ok([120, 121]))"),
		row((reader.read_up_to!(0), reader.read_up_to!(1), reader.seek!(Start(0))), "(Ok([]), Err(EndOfInput), Ok(0))"),
		row(File.with_writer!("copy", Truncate, {}, |writer| writer.write_stream!(reader.chunks())), "Ok({})"),
		row(Path.read_bytes!("copy") == file.read_bytes!(), "True"),
		row((Path.copy_dir!("a", "c/d"), Path.type!("c/d/link"), Path.size_in_bytes!("c/d/b/one.txt")), "(Ok({}), Ok(IsFile), Ok(13))"),
		row(Path.copy_dir!("a", "c/d").map_err(|CopyErr(failure)| failure.error), "Err(AlreadyExists)"),
		row((Path.copy_dir_with!("a", "c/d", { symlinks: Preserve, destination: Merge }), Path.type!("c/d/link")), "(Ok({}), Ok(IsSymLink))"),
		row((Path.copy_dir!("a", "a/b/new/in").is_err(), Path.exists!("a/b/new")), "(True, Ok(False))"),
		row((Path.copy!("a/link", file).is_err(), file.size_in_bytes!()), "(True, Ok(13))"),
		row((Path.symlink!(".", "a/b/cycle", Directory), Path.copy_dir!("a", "e").is_err()), "(Ok({}), True)"),
		row((Path.replace_utf8!("dropped.txt", "fl", "p"), Path.rename!("dropped.txt", "moved"), Path.read_utf8!("moved")), "(Ok({}), Ok({}), Ok('pushed'))"),
		row((file.set_permissions!(OwnerOnly), Path.set_permissions!("a", OwnerOnly).is_err()), "(Ok({}), True)"),
		row(Path.canonicalize!("a/link") == Ok(Env.cwd!()?.join("a/b/one.txt")), "True"),
		row(Utc.now!().since(file.time_modified!()?) < Duration.minutes(60), "True"),
		row((Path.delete_empty!("a").is_err(), Path.delete_all!("a"), Path.exists!("a")), "(True, Ok({}), Ok(False))"),
		row((Env.var_str!("GREETING"), Env.var!("NO_SUCH")), "(Ok('héllo'), Err(VarNotFound(OsStr.utf8('NO_SUCH'))))"),
		row(Env.dict!().contains(("GREETING", "héllo")), "True"),
		row(Env.with_temp_dir!(|folder| folder.join("x").write_utf8!("").map_ok(|{}| folder))?.exists!(), "Ok(False)"),
		row(Env.create_temp_dir_in!(".", "../x").is_err(), "True"),
		row((start.elapsed!() >= Duration.millis(2), Random.seed_u64!() == Random.seed_u64!()), "(True, False)"),
	]
	Check.all!(rows)?
	File.open_writer!("at_exit.txt", Append, {})?.write_utf8!("flushed")
}
