module []

## The outcome of something that can fail.
Result ok err : [Ok ok, Err err]

is_ok : Result ok err -> Bool
is_ok = |result|
    when result is
        Ok(_) -> Bool.true
        Err(_) -> Bool.false

is_err : Result ok err -> Bool
is_err = |result| !Result.is_ok(result)

map_ok : Result a err, (a -> b) -> Result b err
map_ok = |result, transform|
    when result is
        Ok(value) -> Ok(transform(value))
        Err(problem) -> Err(problem)

map_err : Result ok a, (a -> b) -> Result ok b
map_err = |result, transform|
    when result is
        Ok(value) -> Ok(value)
        Err(problem) -> Err(transform(problem))

map_both : Result ok1 err1, (ok1 -> ok2), (err1 -> err2) -> Result ok2 err2
map_both = |result, transform_ok, transform_err|
    when result is
        Ok(value) -> Ok(transform_ok(value))
        Err(problem) -> Err(transform_err(problem))

map2 : Result a err, Result b err, (a, b -> c) -> Result c err
map2 = |first, second, combine| Ok(combine(first?, second?))

try : Result a err, (a -> Result b err) -> Result b err
try = |result, next| next(result?)

on_err : Result a err, (err -> Result a other_err) -> Result a other_err
on_err = |result, recover|
    when result is
        Ok(value) -> Ok(value)
        Err(problem) -> recover(problem)

on_err! : Result a err, (err => Result a other_err) => Result a other_err
on_err! = |result, recover!|
    when result is
        Ok(value) -> Ok(value)
        Err(problem) -> recover!(problem)

with_default : Result ok err, ok -> ok
with_default = |result, default|
    when result is
        Ok(value) -> value
        Err(_) -> default
