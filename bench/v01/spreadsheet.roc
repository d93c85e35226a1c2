# Recalculates a spreadsheet after each edit, remembering in a Dict the cells already evaluated.

Address : { row : U64, column : U64 }

Formula := [Number(I64), Ref(Address), Add(Formula, Formula), Divide(Formula, Formula), IfPositive(Formula, Formula, Formula), Sum(Address, Address)]

Value : Try(I64, [DivideByZero])

Sheet : Dict(Address, Formula)

Cache : Dict(Address, Value)

rows : U64
rows = 200

columns : U64
columns = 12

next_seed : U64 -> U64
next_seed = |seed| (seed * 48_271) % 2_147_483_647

## A formula refers only to the rows above it, so there are no cycles.
random_formula : U64, U64 -> Formula
random_formula = |row, roll| {
	if row < 4 {
		return Number((roll % 1000).to_i64_wrap())
	}
	above = |n| Formula.Ref({ row: row - 1 - n % 4, column: n // 4 % columns })
	column = roll // 10 % (columns - 2)
	match roll % 10 {
		0 | 1 => Number((roll % 1000).to_i64_wrap() - 300)
		2 | 3 | 4 => Add(above(roll // 10), above(roll // 1000))
		5 => Divide(above(roll // 10), Add(above(roll // 1000), Number(1)))
		6 | 7 => IfPositive(above(roll // 10), above(roll // 1000), Number(7))
		_ => Divide(Sum({ row: row - 4, column }, { row: row - 1, column: column + 2 }), Number(12))
	}
}

value_at : Sheet, Cache, Address -> (Cache, Value)
value_at = |sheet, cache, address|
	match cache.get(address) {
		Ok(value) => (cache, value)
		Err(_) => {
			(filled, value) = evaluate(sheet, cache, sheet.get(address) ?? Number(0))
			(filled.insert(address, value), value)
		}
	}

evaluate : Sheet, Cache, Formula -> (Cache, Value)
evaluate = |sheet, cache, formula|
	match formula {
		Number(n) => (cache, Ok(n))
		Ref(address) => value_at(sheet, cache, address)
		Add(left, right) => combine(sheet, cache, left, right, |a, b| Ok(a + b))
		Divide(left, right) => combine(sheet, cache, left, right, |a, b| if b == 0 Err(DivideByZero) else Ok(a // b))
		IfPositive(test, yes, no) =>
			match evaluate(sheet, cache, test) {
				(filled, Ok(n)) => evaluate(sheet, filled, if n > 0 yes else no)
				failed => failed
			}
		Sum(from, to) => {
			var $cache = cache
			var $total = 0
			for row in from.row..=to.row {
				for column in from.column..=to.column {
					($cache, value) = value_at(sheet, $cache, { row, column })
					$total = $total + (value ?? 0)
				}
			}
			($cache, Ok($total))
		}
	}

combine : Sheet, Cache, Formula, Formula, (I64, I64 -> Value) -> (Cache, Value)
combine = |sheet, cache, left, right, operation| {
	(after_left, a) = evaluate(sheet, cache, left)
	(after_right, b) = evaluate(sheet, after_left, right)
	match (a, b) {
		(Ok(x), Ok(y)) => (after_right, operation(x, y))
		_ => (after_right, Err(DivideByZero))
	}
}

main! : List(Str) => Try({}, _)
main! = |args| {
	edits = U64.from_str(args.first()?)?
	var $seed = 42
	var $sheet = Dict.empty()
	for row in 0..<rows {
		for column in 0..<columns {
			$seed = next_seed($seed)
			$sheet = $sheet.insert({ row, column }, random_formula(row, $seed))
		}
	}
	var $total = 0.I64
	var $errors = 0.U64
	for edit in 0..<edits {
		$seed = next_seed($seed)
		$sheet = $sheet.insert({ row: $seed % rows, column: edit % columns }, random_formula($seed % rows, $seed // 3))
		var $cache = Dict.empty()
		for column in 0..<columns {
			for row in 0..<rows {
				($cache, value) = value_at($sheet, $cache, { row, column })
				match value {
					Ok(n) => {
						$total = $total.plus_wrap(n)
					}
					Err(DivideByZero) => {
						$errors = $errors + 1
					}
				}
			}
		}
	}
	echo!("total ${$total.to_str()} errors ${$errors.to_str()}\n")
	Ok({})
}
