## Waiting.
module [millis!]

import Host

## Waits at least this long.
millis! : U64 => {}
millis! = |milliseconds| Host.sleep!(milliseconds, 0)
