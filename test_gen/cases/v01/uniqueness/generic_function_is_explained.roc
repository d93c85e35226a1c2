# Nothing calls these, so they are analysed with no types to go by.
greet = |{ name, age }| "${name} is ${age.to_str()}"

# roc: in-place
labelled = |names, name| List.append(names, "<${name}>") # verdict: in-place

main! = |_| {
	echo!("ok\n")
	Ok({})
}
