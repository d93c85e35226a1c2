## The environment that the program runs in. In names and values, U+FFFD stands for what is not UTF-8.
module [cwd!, dict!, var!, decode!, exe_path!, set_cwd!, platform!, temp_dir!]

import EnvFormat
import Host
import IOResult
import InternalPath
import Path exposing [Path]

## The current directory.
cwd! : {} => Result Path [CwdUnavailable]
cwd! = |{}| IOResult.from_host(Host.env_cwd!({}), |_| CwdUnavailable) |> Result.map_ok(Path.from_bytes)

## Changes the current directory.
set_cwd! : Path => Result {} [InvalidCwd]
set_cwd! = |path| IOResult.from_host(Host.env_set_cwd!(InternalPath.to_bytes(path)), |_| InvalidCwd)

## Every variable.
dict! : {} => Dict Str Str
dict! = |{}|
    Host.env_vars!({}) |> List.map(|(name, value)| (Str.from_utf8_lossy(name), Str.from_utf8_lossy(value))) |> Dict.from_list

## One variable.
var! : Str => Result Str [VarNotFound Str]
var! = |name| IOResult.from_host(Host.env_var!(Str.to_utf8(name)), |_| VarNotFound(name)) |> Result.map_ok(Str.from_utf8_lossy)

## One variable as a number, `true` or `false`, a Str, or a list of those with commas between.
decode! : Str => Result val [VarNotFound Str, DecodeErr DecodeError] where val implements Decoding
decode! = |name|
    Decode.from_bytes(Str.to_utf8(var!(name)?), EnvFormat.format) |> Result.map_err(|_| DecodeErr(TooShort))

## The running executable. Under `roc run` that is `roc`.
exe_path! : {} => Result Path [ExePathUnavailable]
exe_path! = |{}| IOResult.from_host(Host.env_exe_path!({}), |_| ExePathUnavailable) |> Result.map_ok(system_path)

## The system's directory for temporary files. Nothing is created.
temp_dir! : {} => Path
temp_dir! = |{}| system_path(Host.env_temp_dir!({}))

system_path : List U8 -> Path
system_path = |bytes| InternalPath.wrap(FromOperatingSystem(bytes))

## The processor and the operating system.
platform! : {} => { arch : [X86, X64, ARM, AARCH64, OTHER Str], os : [LINUX, MACOS, WINDOWS, OTHER Str] }
platform! = |{}|
    (arch_name, os_name) = Host.env_platform!({})
    arch =
        when arch_name is
            "x86" -> X86
            "x86_64" -> X64
            "arm" -> ARM
            "aarch64" -> AARCH64
            _ -> OTHER(arch_name)
    os =
        when os_name is
            "linux" -> LINUX
            "macos" -> MACOS
            "windows" -> WINDOWS
            _ -> OTHER(os_name)
    { arch, os }
