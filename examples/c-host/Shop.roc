## A till's logic, for the C program beside it.
module [Item, Receipt, receipt, share]

Item : { name : Str, cents : U64, quantity : U32 }

Receipt : { lines : List Str, total_cents : U64 }

## A line for each item that was bought, and the sum.
receipt : List Item -> Receipt
receipt = |items|
    bought = List.keep_if(items, |item| item.quantity > 0)
    {
        lines: List.map(bought, |item| "${Num.to_str(item.quantity)} x ${item.name}: ${Num.to_str(cost(item))}"),
        total_cents: List.sum(List.map(bought, cost)),
    }

## What each person pays, rounded up.
share : U64, U64 -> U64
share = |cents, people| Num.div_ceil(cents, people)

cost : Item -> U64
cost = |item| item.cents * Num.to_u64(item.quantity)
