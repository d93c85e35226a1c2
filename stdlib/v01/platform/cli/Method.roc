## The method of an HTTP request.
Method := [OPTIONS, GET, POST, PUT, DELETE, HEAD, TRACE, CONNECT, PATCH, QUERY, Unknown(Str)].{
	is_eq : _

	## Its name.
	to_str : Method -> Str
	to_str = |method| match method {
		Unknown(name) => name
		_ => Str.inspect(method)
	}
}
