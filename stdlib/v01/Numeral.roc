## A number as it is written in the source, in decimal.
Numeral :: Str
