## The numbers between two bounds.
Range(num) :: { lower : num, upper : num, step : num, upper_bound : [Exclusive, Inclusive], direction : [To, From], len_if_known : Try(U64, [Unknown]) }
