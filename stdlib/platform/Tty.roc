## The terminal's mode. The normal one comes back when the program ends.
module [enable_raw_mode!, disable_raw_mode!]

import Host

## Turns off echo, line buffering and special keys such as Ctrl-C.
enable_raw_mode! : {} => {}
enable_raw_mode! = |{}|
    _ = Host.set_raw_mode!(Bool.true)
    {}

## Restores the normal mode.
disable_raw_mode! : {} => {}
disable_raw_mode! = |{}|
    _ = Host.set_raw_mode!(Bool.false)
    {}
