app [main!] { pf: platform "cli" }

import pf.Dir
import pf.File
import pf.Path
import pf.Utc
import Check exposing [row]

main! = |_|
    reader = File.open_reader_with_capacity!("lines.txt", 2)?
    copy = reader
    odd = Path.from_bytes(['x', 0xFF])
    started = Utc.now!({})
    Check.all(
        [
            row(File.write_utf8!("a longer first version", "kept.txt"), "(Ok {})"),
            row(File.write_utf8!("héllo", "kept.txt"), "(Ok {})"),
            row(File.read_utf8!("kept.txt"), "(Ok \"héllo\")"),
            row(File.size_in_bytes!("kept.txt"), "(Ok 6)"),
            row(Utc.delta_as_millis(File.time_modified!("kept.txt")?, started) < 600_000, "Bool.true"),
            row(
                (File.is_readable!("kept.txt"), File.is_writable!("kept.txt"), File.is_executable!("kept.txt")),
                "((Ok Bool.true), (Ok Bool.true), (Ok Bool.false))",
            ),
            row(
                (File.is_readable!("for_others"), File.is_writable!("for_others"), File.is_executable!("for_others")),
                "((Ok Bool.false), (Ok Bool.false), (Ok Bool.true))",
            ),
            row(File.read_bytes!("absent"), "(Err (FileReadErr (@InternalPath (FromStr \"absent\")) NotFound))"),
            row(File.read_bytes!("."), "(Err (FileReadErr (@InternalPath (FromStr \".\")) (Other \"Is a directory (os error 21)\")))"),
            row(File.write_bytes!([], "no/parent"), "(Err (FileWriteErr (@InternalPath (FromStr \"no/parent\")) NotFound))"),
            row(
                File.read_utf8!("lines.txt"),
                "(Err (FileReadUtf8Err (@InternalPath (FromStr \"lines.txt\")) (BadUtf8 {index: 9, problem: InvalidStartByte})))",
            ),
            row(File.read_line!(reader), "(Ok [111, 110, 101, 13, 10])"),
            row(File.read_line!(copy), "(Ok [116, 119, 111, 10])"),
            row(File.read_line!(reader), "(Ok [255, 108, 97, 115, 116])"),
            row(File.read_line!(reader), "(Ok [])"),
            row(File.open_reader!("absent"), "(Err (GetFileReadErr (@InternalPath (FromStr \"absent\")) NotFound))"),
            row((File.type!("dangling"), File.exists!("dangling")), "((Ok IsSymLink), (Ok Bool.false))"),
            row((File.is_dir!("."), File.is_file!("."), File.is_file!("absent")), "((Ok Bool.true), (Ok Bool.false), (Err (PathErr NotFound)))"),
            row(Dir.create!("a/b"), "(Err (DirErr NotFound))"),
            row((Dir.create_all!("a/b"), Dir.create_all!("a/b"), Dir.create!("a")), "((Ok {}), (Ok {}), (Err (DirErr AlreadyExists)))"),
            row((File.hard_link!("kept.txt", "a/b/link"), File.hard_link!("kept.txt", "a/b/link")), "((Ok {}), (Err (LinkErr AlreadyExists)))"),
            row(File.rename!("a/b", "a/c"), "(Ok {})"),
            row(List.map(Dir.list!("a/c")?, Path.display), "[\"a/c/link\"]"),
            row(Dir.delete_empty!("a"), "(Err (DirErr (Other \"Directory not empty (os error 39)\")))"),
            row(Dir.delete_all!("kept.txt"), "(Err (DirErr (Other \"Not a directory (os error 20)\")))"),
            row((Dir.delete_all!("a"), Dir.delete_all!("a")), "((Ok {}), (Err (DirErr NotFound)))"),
            row((Path.write_bytes!([0, 1], odd), Path.read_bytes!(odd)), "((Ok {}), (Ok [0, 1]))"),
            row((Path.delete!(odd), Path.exists!(odd)), "((Ok {}), (Ok Bool.false))"),
        ],
    )
