## A header of an HTTP request or response.
Header := { name : Str, value : Str }.{
	## It minds case.
	is_eq : _

	## The name, ": " and the value.
	to_str : Header -> Str
	to_str = |header| "${header.name}: ${header.value}"
}
