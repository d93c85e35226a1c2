app [main!] { pf: platform "platform/main.roc" }

import pf.Stdout
import pf.Zlib

main! : List(Str) => Try({}, Str)
main! = |args| {
	text = "All work and no play makes Jack a dull boy.\n".repeat(100)
	packed = Zlib.compress!(text.to_utf8(), 9) ? |_| "no such level"
	Stdout.line!("${text.count_utf8_bytes().to_str()} bytes became ${if packed.len() < 100 "under 100" else "more"}")

	for path in args {
		file = Zlib.create!(path) ? |_| "cannot create ${path}"
		if !Zlib.write!(file, text) {
			return Err("cannot write ${path}")
		}
	}
	Ok({})
}
