## Turns what a hosted function gives into a `Result`.
module [IOErr, from_host]

IOErr : [NotFound, PermissionDenied, BrokenPipe, AlreadyExists, Interrupted, Unsupported, OutOfMemory, Other Str]

## The codes are those of the runtime's `Outcome`. `wrap` puts the error in the caller's own tag.
from_host : (value, U64, Str), (IOErr -> err) -> Result value err
from_host = |(value, code, message), wrap|
    if code == 0 then Ok(value) else Err(wrap(to_error(code, message)))

to_error : U64, Str -> IOErr
to_error = |code, message|
    when code is
        1 -> NotFound
        2 -> PermissionDenied
        3 -> BrokenPipe
        4 -> AlreadyExists
        5 -> Interrupted
        6 -> Unsupported
        7 -> OutOfMemory
        _ -> Other(message)
