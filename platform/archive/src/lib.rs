//! The runtime as machine code, for `roc build` to link with a program. The build script makes it from `roc_host`.

use roc_runtime::Wording;

const PLAIN: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/plain.o"));
const WITH_HTTP: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/http.o"));
const SQLITE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/sqlite.o"));

/// The runtime of a program for someone's own host, in place of all the others.
pub const GUEST: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/guest.o"));

/// What follows the two objects on the command line of `cc` to link an executable. Rust's library names the unwinder,
/// which must come from the static `libgcc` if the program is to need only the C library.
pub fn link_arguments(wording: Wording) -> [&'static str; 6] {
    let main = match wording {
        Wording::Classic => "-Wl,--defsym=main=roc_start",
        Wording::V01 => "-Wl,--defsym=main=roc_start_v01",
    };
    [main, "-Wl,--gc-sections", "-static-libgcc", "-lm", "-lpthread", "-ldl"]
}

/// The object file to link with the objects of `program`, be it an executable or a library. TLS is in it only if the program makes HTTP requests.
pub fn for_executable(program: &[&[u8]]) -> &'static [u8] {
    if mentions(program, "roc_fx_http_") { WITH_HTTP } else { PLAIN }
}

/// One more object to link, if `program` uses a database.
pub fn sqlite_for(program: &[&[u8]]) -> Option<&'static [u8]> {
    mentions(program, "roc_fx_sqlite_").then_some(SQLITE)
}

fn mentions(objects: &[&[u8]], symbol: &str) -> bool {
    objects.iter().any(|object| memchr::memmem::find(object, symbol.as_bytes()).is_some())
}
