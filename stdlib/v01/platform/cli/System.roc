## The system that the program runs on, which with this platform is always Linux.
System :: [].{
	Architecture : [X64, Arm64]

	## Proof that the system is a Unix.
	Unix :: {}

	## Proof that the system is Linux.
	Linux :: {}.{
		## Linux is a Unix.
		unix : Linux -> Unix
		unix = |_| Unix.({})
	}

	## Proof that the system is macOS.
	MacOS :: {}.{
		## macOS is a Unix.
		unix : MacOS -> Unix
		unix = |_| Unix.({})
	}

	## Proof that the system is Windows.
	Windows :: {}

	## A processor and an operating system.
	Target :: { is_arm : Bool }.{
		## The processor.
		arch : Target -> Architecture
		arch = |target| if target.is_arm Arm64 else X64

		## The operating system, with its proof.
		os : Target -> [Linux(Linux), MacOS(MacOS), Windows(Windows)]
		os = |_| Linux(Linux.({}))
	}

	## What the program is running on.
	target! : () => Target
	target! = || Target.{ is_arm: env_platform!({}).0 == "aarch64" }
}

env_platform! : {} => (Str, Str)
