import IOErr
import IOResult
import Input
import Path

## Files that are read or written a piece at a time. One is closed when its last reference goes.
File :: [].{
	SeekFrom : [Start(U64), Current(I64), End(I64)]

	## All create a missing file. `RequireNew` gives `AlreadyExists` if anything is there.
	WriteMode : [Truncate, Append, RequireNew]

	## The permissions are only for a file that is being created.
	WriterOptions := { create_permissions : [Default, OwnerOnly, PublicRead] ?? Default }

	## Its copies share one position.
	Reader :: { handle : List(U8) }.{
		to_inspect : Reader -> Str
		to_inspect = |_| "File.Reader(<opaque>)"

		## The next line, without its ending.
		read_line! : Reader => Try(Str, [EndOfInput, BadUtf8(Input.Utf8Err), FileErr(IOErr)])
		read_line! = |reader| Input.line(read_until!(reader, '\n')?)

		## At most this many bytes. It is empty only when asked for none.
		read_up_to! : Reader, U64 => Try(List(U8), [EndOfInput, FileErr(IOErr)])
		read_up_to! = |reader, most| Input.up_to!(reader.handle, most, U64.highest, |error| FileErr(error))

		## Exactly this many bytes.
		read_exactly! : Reader, U64 => Try(List(U8), [UnexpectedEndOfInput, FileErr(IOErr)])
		read_exactly! = |reader, count| Input.exactly!(reader.handle, count, U64.highest, |error| FileErr(error))

		## The bytes up to and including this one, or to the end of the file.
		read_until! : Reader, U8 => Try(List(U8), [EndOfInput, FileErr(IOErr)])
		read_until! = |reader, delimiter| Input.some(checked(Input.until!(reader.handle, delimiter, U64.highest, U64.highest))?)

		## Of the next byte that the program will get.
		position! : Reader => Try(U64, [FileErr(IOErr)])
		position! = |reader| seek!(reader, Current(0))

		## Gives the new position.
		seek! : Reader, SeekFrom => Try(U64, [FileErr(IOErr)])
		seek! = |reader, from| checked(match from {
			Start(offset) => channel_seek!(reader.handle, 0, offset.to_i64_wrap())
			Current(offset) => channel_seek!(reader.handle, 1, offset)
			End(offset) => channel_seek!(reader.handle, 2, offset)
		})

		## Each line. It goes on after `BadUtf8`, and ends after any other error.
		lines : Reader -> Stream(Try(Str, [BadUtf8(Input.Utf8Err), FileErr(IOErr)]))
		lines = |reader| Input.stream(|| read_line!(reader), |error| match error {
			EndOfInput => End
			BadUtf8(problem) => GoOn(BadUtf8(problem))
			FileErr(cause) => Last(FileErr(cause))
		})

		## The bytes, at most 65,536 at a time.
		chunks : Reader -> Stream(Try(List(U8), [FileErr(IOErr)]))
		chunks = |reader| Input.stream(|| read_up_to!(reader, 65_536), |error| match error {
			EndOfInput => End
			FileErr(cause) => Last(FileErr(cause))
		})
	}

	## It is buffered. When its last reference goes it is flushed, and a failure is ignored.
	Writer :: { handle : List(U8) }.{
		to_inspect : Writer -> Str
		to_inspect = |_| "File.Writer(<opaque>)"

		## Writes all of the bytes.
		write_bytes! : Writer, List(U8) => Try({}, [FileErr(IOErr)])
		write_bytes! = |writer, bytes| checked(writer_write!(writer.handle, bytes))

		## Writes all of the text.
		write_utf8! : Writer, Str => Try({}, [FileErr(IOErr)])
		write_utf8! = |writer, text| write_bytes!(writer, text.to_utf8())

		## Hands the bytes to the system. It does not wait for the disk.
		flush! : Writer => Try({}, [FileErr(IOErr)])
		flush! = |writer| checked(writer_flush!(writer.handle))

		## Writes each chunk, up to the first `Err`. It does not flush.
		write_stream! : Writer, Stream(Try(List(U8), err)) => Try({}, [FileErr(IOErr), SourceErr(err)])
		write_stream! = |writer, source| {
			for! chunk in source {
				write_bytes!(writer, chunk.map_err(|error| SourceErr(error))?)?
			}
			Ok({})
		}
	}

	## Opens a file for reading.
	open_reader! : Path => Try(Reader, [PathErr(IOErr, Path)])
	open_reader! = |path| open_reader_with_capacity!(path, 0)

	## Reads ahead by this many bytes, or for 0 by the default.
	open_reader_with_capacity! : Path, U64 => Try(Reader, [PathErr(IOErr, Path)])
	open_reader_with_capacity! = |path, capacity| {
		opened = file_open!(path.to_os_str().to_bytes(), capacity)
		IOResult.from_host(opened, |error| PathErr(error, path)).map_ok(|handle| Reader.{ handle })
	}

	## Opens a file for writing.
	open_writer! : Path, WriteMode, WriterOptions => Try(Writer, [PathErr(IOErr, Path)])
	open_writer! = |path, mode, options| {
		code = match mode {
			Truncate => 0
			Append => 1
			RequireNew => 2
		}
		permissions = match options.create_permissions {
			Default => 0o666
			OwnerOnly => 0o600
			PublicRead => 0o644
		}
		opened = writer_open!(path.to_os_str().to_bytes(), code, permissions)
		IOResult.from_host(opened, |error| PathErr(error, path)).map_ok(|handle| Writer.{ handle })
	}

	## Flushes whatever the function gives. Its error wins over that of the flush.
	with_writer! : Path, WriteMode, WriterOptions, (Writer => Try(a, [PathErr(IOErr, Path), FileErr(IOErr), ..errs])) => Try(a, [PathErr(IOErr, Path), FileErr(IOErr), ..errs])
	with_writer! = |path, mode, options, use!| match open_writer!(path, mode, options) {
		Ok(writer) => match (use!(writer), writer.flush!()) {
			(Ok(_), Err(FileErr(error))) => Err(FileErr(error))
			(outcome, _) => outcome
		}
		Err(PathErr(error, _)) => Err(PathErr(error, path))
	}
}

checked : (value, U64, Str) -> Try(value, [FileErr(IOErr)])
checked = |outcome| IOResult.from_host(outcome, |error| FileErr(error))

file_open! : List(U8), U64 => (List(U8), U64, Str)

channel_seek! : List(U8), U8, I64 => (U64, U64, Str)

writer_open! : List(U8), U8, U32 => (List(U8), U64, Str)

writer_write! : List(U8), List(U8) => ({}, U64, Str)

writer_flush! : List(U8) => ({}, U64, Str)
