app [main!] { pf: platform "cli" }
# Joins orders to customers and products by string keys, groups them and ranks the groups.

import pf.Arg exposing [Arg]
import pf.Stdout

next_seed : U64 -> U64
next_seed = |seed| (seed * 48_271) % 2_147_483_647

mix : U64, U64 -> U64
mix = |hash, value| Num.add_wrap(Num.mul_wrap(hash, 1_000_003), value)

upto : U64 -> List U64
upto = |count| List.range({ start: At(0), end: Before(count) })

generate : U64, U64, (U64 -> a) -> List a
generate = |count, first_seed, make|
    fill = |items, seed|
        if List.len(items) == count then
            items
        else
            next = next_seed(seed)
            fill(List.append(items, make(next)), next)

    fill(List.with_capacity(count), first_seed)

read_size : List Arg -> Result U64 [BadSizeArgument]
read_size = |args|
    arg = List.get(args, 1) ? |_| BadSizeArgument
    Str.to_u64(Arg.display(arg)) |> Result.map_err(|_| BadSizeArgument)

Customer : { email : Str, city : Str, premium : Bool }

Product : { sku : Str, category : Str, cents : U64 }

Order : { email : Str, sku : Str, quantity : U64, day : U64 }

Sale : { city : Str, category : Str, email : Str, cents : U64 }

Row : { city : Str, category : Str, revenue : U64, orders : U64, buyers : U64 }

index_by : List a, (a -> Str) -> Dict Str a
index_by = |items, key| List.map(items, |item| (key(item), item)) |> Dict.from_list

group_by : List a, (a -> k) -> Dict k (List a) where k implements Hash & Eq
group_by = |items, key|
    List.walk(items, Dict.empty({}), |groups, item| Dict.update(groups, key(item), |group| Ok(List.append(group ?? [], item))))

to_sale : Order, Dict Str Customer, Dict Str Product -> Result Sale [KeyNotFound]
to_sale = |order, customers, products|
    customer = Dict.get(customers, order.email)?
    product = Dict.get(products, order.sku)?
    full = product.cents * order.quantity
    Ok({ city: customer.city, category: product.category, email: order.email, cents: if customer.premium then full * 9 // 10 else full })

summarize : ((Str, Str), List Sale) -> Row
summarize = |((city, category), sales)| {
    city,
    category,
    revenue: List.map(sales, .cents) |> List.sum,
    orders: List.len(sales),
    buyers: List.map(sales, .email) |> Set.from_list |> Set.len,
}

report : List Customer, List Product, List Order, U64 -> List Row
report = |customers, products, orders, from_day|
    by_email = index_by(customers, .email)
    by_sku = index_by(products, .sku)
    orders
    |> List.keep_if(|order| order.day >= from_day)
    |> List.keep_oks(|order| to_sale(order, by_email, by_sku))
    |> group_by(|sale| (sale.city, sale.category))
    |> Dict.to_list
    |> List.map(summarize)
    |> List.sort_with(|a, b| Num.compare(b.revenue, a.revenue))
    |> List.take_first(10)

email_of : U64 -> Str
email_of = |id| "customer.${Num.to_str(id)}@example.com"

sku_of : U64 -> Str
sku_of = |id| "SKU-${Num.to_str(id)}"

main! : List Arg => Result {} _
main! = |args|
    rounds = read_size(args)?
    customers = List.map(upto(5000), |id| { email: email_of(id), city: "City ${Num.to_str(next_seed(id) % 40)}", premium: id % 7 == 0 })
    products = List.map(upto(800), |id| { sku: sku_of(id), category: "Category ${Num.to_str(id % 12)}", cents: 99 + next_seed(id) % 20_000 })
    orders = generate(50_000, 42, |roll| { email: email_of(roll % 5200), sku: sku_of((roll // 5200) % 820), quantity: 1 + roll % 7, day: roll % 367 })
    rows = List.join_map(upto(rounds), |round| report(customers, products, orders, round % 100))
    checksum = List.walk(
        rows,
        0,
        |hash, row|
            line = "${row.city}, ${row.category}: ${Num.to_str(row.revenue)} from ${Num.to_str(row.orders)} by ${Num.to_str(row.buyers)}"
            Str.walk_utf8(line, hash, |acc, byte| mix(acc, Num.to_u64(byte))),
    )
    Stdout.line!("checksum ${Num.to_str(checksum)}")
