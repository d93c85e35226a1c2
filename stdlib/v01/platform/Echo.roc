## Writes the text to standard output, and adds no newline.
echo! : Str => {}
echo! = |text| stdout_write_or_end!(text)

stdout_write_or_end! : Str => {}
