module []

import Scale { factor: 2 } as Two exposing [apply]
import Scale { factor: 3, name: "triple" } as Three exposing [twice]
import Outer { base: 4 }

by = |factor, n|
    import Scale { factor }
    List.map([n], Scale.apply)

expect apply(5) == 10
expect twice(1) == 9
expect (Two.label, Three.label) == ("scale 3", "triple 4")
expect (Two.low, Two.plain(1), Three.handler(1)) == (1, 2, 4)
expect Two.is_even(8) and !Two.is_even(6)
expect Outer.scaled(2) == 80
expect (by(7, 2), by(0.5, 3)) == ([14], [1.5])
