## The one hosted function of `Utc.now!`, whose name it has.
Clock :: [].{
	nanos! : () => I128
	nanos! = || now!({})
}

now! : {} => I128
