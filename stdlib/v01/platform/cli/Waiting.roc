## The one hosted function of `Duration.sleep!`, whose name it has.
Waiting :: [].{
	nanos! : U64 => {}
	nanos! = |count| sleep!(0, count)
}

## Milliseconds, and nanoseconds more.
sleep! : U64, U64 => {}
