Str :: [].{
	## What is wrong with bytes that are not UTF-8.
	Utf8Problem := [InvalidStartByte, UnexpectedEndOfSequence, ExpectedContinuation, OverlongEncoding, CodepointTooLarge, EncodesSurrogateHalf].{
		is_eq : _
	}
}
