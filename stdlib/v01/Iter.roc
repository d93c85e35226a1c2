## A sequence whose items are worked out as they are asked for.
Iter(item) :: { step : () -> [One({ item : item, rest : Iter(item) }), Skip({ rest : Iter(item) }), Done] }.{
	next : Iter(item) -> [One({ item : item, rest : Iter(item) }), Skip({ rest : Iter(item) }), Done]
	next = |iter| (iter.step)()
}
