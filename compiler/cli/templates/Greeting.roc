## What this package offers.
Greeting :: [].{
	## Greets someone by name.
	hello : Str -> Str
	hello = |name| "Hello, ${name}!"
}

expect Greeting.hello("Roc") == "Hello, Roc!"
