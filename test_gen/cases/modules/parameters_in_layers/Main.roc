# One module's parameters at several types, handed on to a further import, and taken from a function's argument.
module []

import Scaled { scale: 10 }
import Store { weigh: Str.count_utf8_bytes, missing: 0i128, label: "words" } as Words
import Store { weigh: |key| key.id, missing: [] } as Rows

scaled_by = |scale|
    import Scaled { scale } as Local
    (Local.table, List.map([[1], [2, 3]], Local.total))

expect
    words = Words.empty({}) |> Words.put("abc", 5) |> Words.put("z", -1)
    (Words.get(words, "xyz"), Words.get(words, "long"), Words.weight(words)) == (5, 0, 4)

expect Rows.empty({}) |> Rows.put({ id: 4, note: "a" }, [1.5]) |> Rows.get({ id: 4, note: "b" }) == [1.5]
expect (Words.alternate([1u8, 2]), Rows.alternate([3i128]), Rows.title) == (["words", "words!"], ["store"], "store!")
expect (Scaled.table, Scaled.total([1, 2, 3]), scaled_by(7)) == ([10, 20], 60, ([7, 14], [7, 35]))
