## A platform that gives Roc the C library zlib. host.c is its host, and the Makefile builds that.
platform "zlib"
	requires { main! : List(Str) => Try({}, Str) }
	exposes [Stdout, Zlib]
	packages {}
	provides { "app_main": main_for_host! }
	hosted {
		"host_line": Stdout.line!,
		"host_compress": Zlib.compress!,
		"host_create": Zlib.create!,
		"host_write": Zlib.write!,
	}
	targets: {
		x64glibc: { inputs: ["Scrt1.o", "crti.o", "host.o", app, "libz.so", "libc.so.6", "crtn.o"] },
	}

import Stdout

main_for_host! : List(Str) => I32
main_for_host! = |args| match main!(args) {
	Ok({}) => 0
	Err(message) => {
		Stdout.line!("error: ${message}")
		1
	}
}
