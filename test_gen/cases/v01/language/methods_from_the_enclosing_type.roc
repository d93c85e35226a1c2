Server :: [].{
	Config := { port : U16 }.{
		describe = |_| "its own"
	}

	default : Config
	default = { port: 80 }

	with_port : Config, U16 -> Config
	with_port = |config, port| { ..config, port }

	describe : Config -> Str
	describe = |_| "the server's"

	to_inspect : Config -> Str
	to_inspect = |_| "hidden"
}

moved = |config| config.with_port(443)

expect Server.default.with_port(8080).port == 8080
expect moved(Server.default).port == 443
expect Server.default.describe() == "its own"
expect Str.inspect(Server.default) == "{ port: 80 }"
