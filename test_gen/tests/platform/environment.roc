app [main!] { pf: platform "cli" }

import pf.Arg
import pf.Env
import pf.File
import pf.Locale
import pf.Path
import pf.Sleep
import pf.Tty
import pf.Utc
import Check exposing [row]

main! = |arguments|
    numbers : Result (List I8) _
    numbers = Env.decode!("NUMBERS")
    unsigned : Result (List U8) _
    unsigned = Env.decode!("NUMBERS")
    yes : Result Bool _
    yes = Env.decode!("YES")
    text : Result Str _
    text = Env.decode!("NUMBERS")
    record : Result { a : Str } _
    record = Env.decode!("YES")
    before = Utc.now!({})
    Sleep.millis!(20)
    Tty.disable_raw_mode!({})
    Check.all(
        [
            row(Utc.delta_as_millis(before, Utc.now!({})) >= 20, "Bool.true"),
            row(List.drop_first(arguments, 1), "[\"é\", \"\"]"),
            row(List.get(arguments, 1)? |> Arg.to_os_raw, "(Unix [195, 169])"),
            row((Env.var!("YES"), Env.var!("NO_SUCH_NAME")), "((Ok \"true\"), (Err (VarNotFound \"NO_SUCH_NAME\")))"),
            row((Env.var!(""), Env.var!("A=\u(0)") |> Result.is_err), "((Err (VarNotFound \"\")), Bool.true)"),
            row(Dict.get(Env.dict!({}), "YES"), "(Ok \"true\")"),
            row((numbers, yes, text), "((Ok [1, -2, 3]), (Ok Bool.true), (Ok \"1,-2,3\"))"),
            row((unsigned, record), "((Err (DecodeErr TooShort)), (Err (DecodeErr TooShort)))"),
            row(Path.display(Env.temp_dir!({})), "\"/var/tmp\""),
            row(Path.is_file!(Env.exe_path!({})?), "(Ok Bool.true)"),
            row(Env.platform!({}).os, "LINUX"),
            row((Locale.get!({}), Locale.all!({})), "((Ok \"fr-CA\"), [\"fr-CA\", \"fr\", \"en-GB\"])"),
            row((Env.set_cwd!(Path.from_str("absent")), Env.set_cwd!(Path.from_str("inner"))), "((Err InvalidCwd), (Ok {}))"),
            row((Str.ends_with(Path.display(Env.cwd!({})?), "/inner"), File.exists!("file")), "(Bool.true, (Ok Bool.true))"),
        ],
    )
