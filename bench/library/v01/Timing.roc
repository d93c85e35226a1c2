import pf.OsStr
import pf.Stdin
import pf.Stdout
import pf.Utc
import Inputs exposing [Input]

## Repeats and times calls, as ../serve.rs describes.
Timing :: [].{
	serve! : List(OsStr), List((List(Input), U64 => U64)) => Try({}, _)
	serve! = |args, calls| {
		size = U64.from_str(args.last()?.display())?
		inputs = [0, 1, 2, 3].map(|seed| Inputs.input(size, seed))
		while True {
			match (Stdin.line!() ?? "").split_first(" ") {
				Err(NotFound) => break
				Ok({ before, after }) => {
					call! = calls.get(U64.from_str(before)?)?
					repeats = U64.from_str(after)?
					start = Utc.now!().to_nanos_since_epoch()
					checksum = call!(inputs, repeats)
					Stdout.line!("${(Utc.now!().to_nanos_since_epoch() - start).to_str()} ${checksum.to_str()}")?
				}
			}
		}
		Ok({})
	}

	## Adds up the results.
	repeat! : List(Input), U64, (Input, U64 => U64) => U64
	repeat! = |inputs, repeats, call!| {
		var $sum = 0
		for turn in 0..<repeats {
			$sum = U64.plus_wrap($sum, call!(input_for(inputs, turn), turn))
		}
		$sum
	}

	## Stores each result, whatever its type.
	keep! : List(Input), U64, (Input => a) => U64
	keep! = |inputs, repeats, call!| {
		var $kept = []
		for turn in 0..<repeats {
			result = call!(input_for(inputs, turn))
			$kept = $kept.set(0, result) ?? [result]
		}
		$kept.len()
	}
}

input_for : List(Input), U64 -> Input
input_for = |inputs, turn| inputs.get(turn % 4) ?? crash "There are four inputs."
