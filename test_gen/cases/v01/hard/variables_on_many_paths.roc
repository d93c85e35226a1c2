in_conditions : U8 -> (U8, Bool)
in_conditions = |n| {
	var $steps = 0
	big = ({
		$steps = $steps + 1
		n > 1
	}) and ({
		$steps = $steps + 10
		n > 2
	})
	($steps, big)
}

in_guards : U8 -> U8
in_guards = |n| {
	var $tried = 0
	match n {
		1 | 2 if ({
			$tried = $tried + 1
			n == 2
		}) => {}
		_ => {
			$tried = $tried + 10
		}
	}
	$tried
}

set_in_one_branch_then_looped : Bool -> U8
set_in_one_branch_then_looped = |flag| {
	var $scratch
	var $sum = 0
	if flag {
		$scratch = 5
		$sum = $scratch
	}
	while $sum < 7 {
		$scratch = 1
		$sum = $sum + $scratch
	}
	$sum
}

local_function_in_a_loop : U8 -> List(U8)
local_function_in_a_loop = |k| {
	var $n = 0
	var $seen = []
	scaled = |x| x * k + $n
	while $n < 3 {
		shifted = |x| scaled(x) + $n
		$n = $n + 1
		$seen = $seen.append(shifted(1))
	}
	$seen
}

expect [1, 2, 3].map(in_conditions) == [(1, False), (11, False), (11, True)]
expect [1, 2, 3].map(in_guards) == [11, 1, 10]
expect set_in_one_branch_then_looped(True) == 7 and set_in_one_branch_then_looped(False) == 7
expect local_function_in_a_loop(10) == [10, 11, 12]
