Host := [].{
	touch! : Str => {}
}
