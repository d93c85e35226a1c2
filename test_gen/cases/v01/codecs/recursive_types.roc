Tree := { name : Str, kids : List(Tree) }.{
	parser_for : _
	encoder_for : _
}

Expr(n) := [Lit(n), Neg(Expr(n)), Let(Binding(n), Expr(n))].{
	parser_for : _
	encoder_for : _
}

Binding(n) := { name : Str, to : Expr(n) }.{
	parser_for : _
	encoder_for : _
}

tree : Str -> Try(Tree, [InvalidJson(Str)])
tree = |text| Json.parse(text)

expr : Str -> Try(Expr(I8), [InvalidJson(Str)])
expr = |text| Json.parse(text)

quoted = |text| Str.replace_each(text, "'", "\"")

nested = quoted("{'kids':[{'kids':[],'name':'b'},{'kids':[{'kids':[],'name':'d'}],'name':'c'}],'name':'a'}")

program = quoted("{'Let':[{'name':'x','to':{'Neg':{'Lit':-3}}},{'Lit':4}]}")

expect tree(nested).map_ok(Json.to_str) == Ok(nested)
expect expr(program).map_ok(Json.to_str) == Ok(program)
expect tree(quoted("{'kids':[{'kids':[]}],'name':'a'}")).map_ok(|_| {}) == Err(InvalidJson("Missing field: name"))
