# Ranges of 8-bit numbers, at the edges of their types, against counting in an I64.
model : I64, I64, I64, Bool -> List(I64)
model = |lower, upper, step, inclusive| {
	var $members = []
	var $at = lower
	while step > 0 and ($at < upper or (inclusive and $at == upper)) {
		$members = $members.append($at)
		$at = $at + step
	}
	$members
}

agrees = |bounds, steps| bounds.all(
	|lower| bounds.all(
		|upper| steps.all(
			|step| [Bool.True, False].all(
				|inclusive| {
					range = (if inclusive lower..=upper else lower..<upper).step_by(step)
					expected = model(lower.to_i64(), upper.to_i64(), step.to_i64(), inclusive)
					List.from_iter(range.iter().map(|n| n.to_i64())) == expected
						and List.from_iter(range.iter_rev().map(|n| n.to_i64())) == expected.rev()
						and range.size_hint() == Ok(expected.len())
						and range.iter_rev().size_hint() == Ok(expected.len())
				},
			),
		),
	),
)

expect agrees([0.U8, 1, 2, 7, 127, 128, 254, 255], [0, 1, 2, 3, 127, 128, 255])
expect agrees([-128.I8, -127, -1, 0, 1, 5, 126, 127], [-128, -1, 0, 1, 2, 3, 127])

# The widest ranges have more members than a hint can say.
expect (0..<U64.highest).size_hint() == Ok(U64.highest)
expect (I128.lowest..=I128.highest).size_hint() == Err(Unknown)
expect List.from_iter((I128.lowest..=I128.highest).iter_rev().take_first(2)) == [I128.highest, I128.highest - 1]
expect List.from_iter((0..=U128.highest).step_by(U128.highest).iter()) == [0, U128.highest]
expect List.from_iter(U8.range_inclusive_from(3, 1).iter_rev()) == [1, 2, 3]

expect List.from_iter((0.5.Dec..<2).step_by(0.5).iter_rev()) == [1.5, 1, 0.5]
expect (Dec.lowest..<Dec.highest).step_by(Dec.highest).size_hint() == Err(Unknown)
expect Dec.to(1, 3).size_hint() == Err(Unknown) and (1.Dec..=3).size_hint() == Ok(3)

# A float range ends when a step changes nothing, and has no members if a bound is NaN.
count = |range| range.iter().fold(0.U64, |seen, _| seen + 1)
expect count(16_777_214.F32..<20_000_000) == 3
expect count(0.F64..=F64.nan) == 0 and count((0.F64..<1).step_by(0.25)) == 4
expect count((0.F64..=F64.infinity).step_by(F64.highest)) == 2
