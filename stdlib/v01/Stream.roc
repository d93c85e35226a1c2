## A sequence whose items may take effects to get.
Stream(item) :: { step! : () => [One({ item : item, rest : Stream(item) }), Skip({ rest : Stream(item) }), Done] }.{
	next! : Stream(item) => [One({ item : item, rest : Stream(item) }), Skip({ rest : Stream(item) }), Done]
	next! = |stream| (stream.step!)()
}
