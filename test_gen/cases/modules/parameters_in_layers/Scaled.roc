module { scale } -> [total, table]

import Store { weigh: |key| key * scale, missing: {} }

table = List.map([1, 2], |n| n * scale)

total = |keys| List.walk(keys, Store.empty({}), |store, key| Store.put(store, key, {})) |> Store.weight
