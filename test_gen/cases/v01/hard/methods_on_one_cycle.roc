# No method is annotated, and each calls two of the others on a value whose type is not known yet.
E := [Lit(U64), Neg(E), Add(E, E)].{
	m0 = |e| match e {
		Lit(n) => n
		Neg(a) => a.m1()
		Add(a, b) => a.m1() + b.m3()
	}
	m1 = |e| match e {
		Lit(n) => n
		Neg(a) => a.m2()
		Add(a, b) => a.m2() + b.m2()
	}
	m2 = |e| match e {
		Lit(n) => n
		Neg(a) => a.m3()
		Add(a, b) => a.m3() + b.m1()
	}
	m3 = |e| match e {
		Lit(n) => n
		Neg(a) => a.m0()
		Add(a, b) => a.m0() + b.m0()
	}
}

expect E.Add(Neg(Lit(1)), Add(Lit(2), Neg(Add(Lit(3), Lit(4))))).m0() == 10
