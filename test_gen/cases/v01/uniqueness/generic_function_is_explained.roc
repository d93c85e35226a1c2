# Nothing calls these, so they are analysed with no types to go by.
greet = |{ name, age }| "${name} is ${age.to_str()}"

# roc: in-place
labelled = |names, name| List.append(names, "<${name}>") # verdict: in-place

# roc: in-place
with_ratio = |lines, ratio| List.append(lines, "${ratio.top.to_str()}/${ratio.bottom.to_str()}") # verdict: in-place

# roc: in-place
with_echo = |lines, log| List.append(lines, log.write("${log.last().to_str()}!")) # verdict: in-place

# roc: in-place
never_text = |_| "number ${300}"

main! = |_| {
	echo!("ok\n")
	Ok({})
}
