## Command-line arguments, which need not be text.
module [Arg, display, to_os_raw, from_os_raw]

## An argument as the operating system gave it.
Arg := [Unix (List U8), Windows (List U16)] implements [Eq, Inspect { to_inspector: inspect_arg }]

inspect_arg : Arg -> Inspector f where f implements InspectFormatter
inspect_arg = |@Arg(raw)|
    when raw is
        Unix(bytes) -> Inspect.str(Str.from_utf8_lossy(bytes))
        Windows(units) -> Inspect.str(Str.from_utf16_lossy(units))

## The argument as text. Crashes unless it is UTF-8.
display : Arg -> Str
display = |@Arg(raw)|
    when raw is
        Unix(bytes) ->
            when Str.from_utf8(bytes) is
                Ok(text) -> text
                Err(_) -> crash "tried to display Arg containing invalid utf-8"

        Windows(_) -> crash "display for utf-16 Arg not yet supported"

## The argument's own bytes or units, with no NUL at the end.
to_os_raw : Arg -> [Unix (List U8), Windows (List U16)]
to_os_raw = |@Arg(raw)| raw

## The argument with these bytes or units.
from_os_raw : [Unix (List U8), Windows (List U16)] -> Arg
from_os_raw = |raw| @Arg(raw)
