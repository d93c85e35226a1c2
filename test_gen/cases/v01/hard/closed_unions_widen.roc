keep : [A] -> [A, B]
keep = |x| x

inside : Try([A], [Bad([X])]) -> Try([A, B], [Bad([X, Y]), Worse])
inside = |x| x

chosen : Bool, [A], [B] -> [A, B, C]
chosen = |flag, a, b| {
	if !flag {
		return b
	}
	a
}

wrapped : [A] -> [Held([A, B]), Empty]
wrapped = |x| Held(x)

forwarded : Try(U8, [A]), Try(U8, [B]) -> Try(U8, [A, B, Zero])
forwarded = |a, b| {
	sum = a? + b?
	if sum == 0 Err(Zero) else Ok(sum)
}

inferred = |n| {
	a : Try(U8, [A])
	a = if n == 1.U8 Err(A) else Ok(n)
	if a? == 0 Err(Zero) else Ok(n)
}

generic : (() -> Try(U8, e)) -> Try(U8, [Zero, ..e])
generic = |run| {
	n = run()?
	if n == 0 Err(Zero) else Ok(n)
}

more : [A, ..r] -> [A, B, ..r]
more = |x| x

from_a_loop : List([A]) -> [A, None]
from_a_loop = |xs| {
	while True {
		return xs.first() ?? break
	}
	None
}

truth : Bool -> [False, Maybe, True]
truth = |b| match b {
	True => True
	False => Maybe
}

expect keep(A) == A
expect inside(Err(Bad(X))) == Err(Bad(X)) and inside(Ok(A)) == Ok(A)
expect chosen(True, A, B) == A and chosen(False, A, B) == B
expect wrapped(A) == Held(A)
expect forwarded(Ok(1), Err(B)) == Err(B) and forwarded(Err(A), Ok(1)) == Err(A) and forwarded(Ok(0), Ok(0)) == Err(Zero)
expect [0, 1, 2].map(inferred) == [Err(Zero), Err(A), Ok(2)]
expect generic(|| Err(Other("x"))) == Err(Other("x")) and generic(|| Ok(0)) == Err(Zero)
expect more(C) == C and more(A) != B
expect from_a_loop([A]) == A and from_a_loop([]) == None
expect truth(False) == Maybe

forwards_and_wraps = |run| {
	first = run()?
	second = run() ? Wrapped
	Ok(first + second)
}

wraps_and_forwards = |text| {
	parsed = U8.from_str(text)
	first = parsed ? Wrapped
	Ok(first + parsed?)
}

forwards_and_matches = |text| {
	parsed = U8.from_str(text)
	first = parsed?
	second = match parsed {
		Ok(n) => n
		Err(BadNumStr) => 0
	}
	if second == 0 Err(Zero) else Ok(first)
}

expect forwards_and_wraps(|| Err(Boom)) == Err(Boom)
expect wraps_and_forwards("x") == Err(Wrapped(BadNumStr))
expect [forwards_and_matches("x"), forwards_and_matches("0")] == [Err(BadNumStr), Err(Zero)]

or_other : Try([Middle], [Bad]) -> [Middle, Another]
or_other = |outcome| outcome ?? Another

expect [or_other(Ok(Middle)), or_other(Err(Bad))] == [Middle, Another]

sets_in_a_record : U8 -> { seen : (Set([B, D]), U8) }
sets_in_a_record = |n| { seen: (Set.single(D), n) }

expect sets_in_a_record(1).seen.0.insert(A).to_list() == [D, A]
