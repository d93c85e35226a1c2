module { base } -> [scaled]

import Scale { factor: base * 10 }

scaled = |n| Scale.apply(n)
