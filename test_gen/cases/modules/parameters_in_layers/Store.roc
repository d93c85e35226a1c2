module { weigh, missing, label ?? "store" } -> [empty, put, get, weight, title, alternate]

Store k v := { items : List (k, v), total : U64 }

title = "${label}!"

empty = |{}| @Store({ items: [], total: 0 })

put = |@Store({ items, total }), key, value| @Store({ items: List.append(items, (key, value)), total: total + weigh(key) })

get = |@Store({ items }), key| Result.map_ok(List.find_first(items, |(other, _)| weigh(other) == weigh(key)), .1) ?? missing

weight = |@Store({ total })| total

alternate = |counts| List.map(counts, ping)

ping = |n| if n == 0 then title else pong(n - 1)

pong = |n| if n == 0 then label else ping(n - 1)
