## The user's languages, as BCP 47 tags: `LANG=en_GB.UTF-8` gives "en-GB".
module [get!, all!]

import Env

## The most preferred.
get! : {} => Result Str [NotAvailable]
get! = |{}| List.first(all!({})) |> Result.map_err(|_| NotAvailable)

## All of them, most preferred first.
all! : {} => List Str
all! = |{}|
    Str.split_on(setting!("LANGUAGE"), ":")
    |> List.concat([setting!("LC_ALL"), setting!("LC_MESSAGES"), setting!("LANG")])
    |> List.map(to_tag)
    |> List.drop_if(Str.is_empty)
    |> Set.from_list
    |> Set.to_list

setting! : Str => Str
setting! = |name| Env.var!(name) ?? ""

## A POSIX locale is `language_TERRITORY.encoding@modifier`.
to_tag : Str -> Str
to_tag = |locale| locale |> up_to(".") |> up_to("@") |> Str.replace_each("_", "-")

up_to : Str, Str -> Str
up_to = |text, separator| Str.split_first(text, separator) |> Result.map_ok(.before) |> Result.with_default(text)
