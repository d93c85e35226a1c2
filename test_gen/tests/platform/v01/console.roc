app [main!] { pf: platform "cli" }

import pf.Cmd
import pf.Env
import pf.Stdin
import pf.Stdout
import pf.System

main! = |args| match args {
	["lines"] => {
		for! line in Stdin.lines() {
			match line {
				Ok(text) => Stdout.line!(text)?
				Err(BadUtf8({ index, .. })) => Stdout.line!("bad byte ${index.to_str()}")?
				Err(_) => return Err(Exit(2))
			}
		}
		Stdout.line!(Str.inspect(Stdin.bytes!()))
	}
	["name"] => Stdout.line!(Env.program_name!()?.display())
	["exit"] => Err(Exit(7))
	["interrupted"] => Err(Interrupted)
	["replace"] => match System.target!().os() {
		Linux(linux) => {
			Stdout.line!("before")?
			Cmd.exec!(linux.unix(), "/bin/sh", ["-c", "echo after"])
		}
		_ => Err(Exit(3))
	}
	_ => Err(Unknown(args))
}
