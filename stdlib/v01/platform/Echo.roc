## Writes the text to standard output, and adds no newline.
echo! : Str => {}
echo! = |text| {
	_ = stdout_write!(text)
}

stdout_write! : Str => ({}, U64, Str)
