app [main!] { pf: platform "cli" }
# Applies transactions to a bank's accounts, keeping the old state whenever one is refused.

import pf.Arg exposing [Arg]
import pf.Stdout

Account : { owner : Str, balance : I64, frozen : Bool, history : List I64 }

Bank : { accounts : Dict U64 Account, fees : I64, refused : U64 }

Transaction : [Deposit U64 I64, Withdraw U64 I64, Transfer { from : U64, to : U64, amount : I64 }, SetFrozen U64 Bool, Statement U64]

Problem : [NoSuchAccount U64, Frozen U64, InsufficientFunds I64]

account_count : U64
account_count = 500

next_seed : U64 -> U64
next_seed = |seed| (seed * 48_271) % 2_147_483_647

random_transaction : U64 -> Transaction
random_transaction = |roll|
    id = roll // 100 % (account_count + 5)
    other = next_seed(roll)
    amount = Num.to_i64(other % 20_000)
    when roll % 100 is
        0 -> SetFrozen(id, other % 10 == 0)
        kind if kind < 5 -> Statement(id)
        kind if kind < 35 -> Deposit(id, amount)
        kind if kind < 65 -> Withdraw(id, amount)
        _ -> Transfer({ from: id, to: other // 7 % account_count, amount })

find : Bank, U64 -> Result Account Problem
find = |bank, id| Dict.get(bank.accounts, id) |> Result.map_err(|_| NoSuchAccount(id))

check : Bank, U64, I64 -> Result {} Problem
check = |bank, id, change|
    account = find(bank, id)?
    if account.frozen then
        Err(Frozen(id))
    else if account.balance + change < 0 then
        Err(InsufficientFunds(-(account.balance + change)))
    else
        Ok({})

modify : Bank, U64, (Account -> Account) -> Bank
modify = |bank, id, change| { bank & accounts: Dict.update(bank.accounts, id, |entry| Result.map_ok(entry, change)) }

post : Bank, U64, I64 -> Bank
post = |bank, id, change|
    modify(bank, id, |account| { account & balance: account.balance + change, history: List.append(account.history, change) })

apply : Bank, Transaction -> Result Bank Problem
apply = |bank, transaction|
    when transaction is
        Deposit(id, amount) ->
            check(bank, id, amount)?
            Ok(post(bank, id, amount))

        Withdraw(id, amount) ->
            check(bank, id, -amount)?
            Ok(post(bank, id, -amount))

        Transfer({ from, to, amount }) ->
            fee = 1 + amount // 200
            check(bank, from, -(amount + fee))?
            check(bank, to, amount)?
            Ok({ bank & fees: bank.fees + fee } |> post(from, -(amount + fee)) |> post(to, amount))

        SetFrozen(id, frozen) ->
            _ = find(bank, id)?
            Ok(modify(bank, id, |account| { account & frozen }))

        Statement(id) ->
            { history } = find(bank, id)?
            withdrawals = List.count_if(history, Num.is_negative)
            Ok({ bank & fees: bank.fees + Num.to_i64(withdrawals) } |> modify(id, |account| { account & history: [] }))

run : Bank, U64, U64 -> Bank
run = |bank, seed, remaining|
    if remaining == 0 then
        bank
    else
        next =
            when apply(bank, random_transaction(seed)) is
                Ok(updated) -> updated
                Err(_) -> { bank & refused: bank.refused + 1 }
        run(next, next_seed(next_seed(seed)), remaining - 1)

read_size : List Arg -> Result U64 [BadSizeArgument]
read_size = |args|
    arg = List.get(args, 1) ? |_| BadSizeArgument
    Str.to_u64(Arg.display(arg)) |> Result.map_err(|_| BadSizeArgument)

main! : List Arg => Result {} _
main! = |args|
    count = read_size(args)?
    accounts =
        List.range({ start: At(0), end: Before(account_count) })
        |> List.map(|id| (id, { owner: "Customer ${Num.to_str(id)}", balance: 50_000, frozen: Bool.false, history: [] }))
        |> Dict.from_list
    bank = run({ accounts, fees: 0, refused: 0 }, 42, count)
    (richest, most) = Dict.walk(bank.accounts, ("", 0), |best, _, account| if account.balance > best.1 then (account.owner, account.balance) else best)
    Stdout.line!("fees ${Num.to_str(bank.fees)} refused ${Num.to_str(bank.refused)}")?
    Stdout.line!("richest ${richest} with ${Num.to_str(most)}")
