Host := [].{
	Chain := [End, Link(U64, Chain)]
	Tree := [Leaf(Str), Node({ left : Tree, right : Tree })]
	Packed := { b : U8, _ : U16, a : U32 }
	Mixed : { id : U64, body : Str, done : Bool, wide : I128, half : U16 }

	say! : Str => {}
	allocations! : () => U64
	narrow! : I8, U8, I16, Bool, [A, B, C] => I8
	crowd! : U64, U64, U64, U64, U64, (U64, U64), I128, U8 => I128
	floats! : F64, F64, F64, F64, F64, F64, F64, (F64, F64), F32, { n : U8, x : F64 } => { n : U8, x : F64 }
	either! : [Real(F32), Whole(I16), Nothing] => [Pair(F32, F32), Single(F64)]
	lanes! : U8x16, Dec => U8x16
	mixed! : {}, Mixed => Mixed
	packed! : Packed => Packed
	chain! : Chain => Chain
	tree! : Tree => U64
	words! : List(Str), List({}) => List(Str)
	named! : Box({ name : Str, age : U8 }) => Box({ name : Str, age : U8 })
	keep! : Box(a) => Box(a)
	apply! : Box((Str, U8 -> Str)) => Box(U64 -> U64)
	never_called! : () => {}
}
