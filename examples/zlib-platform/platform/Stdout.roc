Stdout := [].{
	line! : Str => {}
}
