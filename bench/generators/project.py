"""A classic app of any size, in modules of about 100 lines, all of which it uses."""

import random
from pathlib import Path

MODULE_LINES = 100


def module(i: int, imported: list[int]) -> str:
    imports = "\n".join(f"import M{j}" for j in imported)
    summaries = " + ".join(f"M{j}.summary(lines)" for j in imported) or "0"
    return f"""module [Item, Store, report, summary, parse]

{imports}

Status : [Open, Held Str, Done{i} U64]

Item : {{ id : U64, name : Str, price{i} : Dec, tags : List Str, status : Status }}

Store : {{ items : Dict U64 Item, log : List Str, total : Dec }}

Command : [Add Item, Remove U64, Hold U64 Str, Finish U64]

## Reads one line.
parse : Str -> Result Item [BadLine Str, BadId, BadPrice]
parse = |line|
    when Str.split_on(line, ",") is
        [id_text, name, price_text, .. as tags] ->
            id = Str.to_u64(Str.trim(id_text)) ? |_| BadId
            price = Str.to_dec(price_text) ? |_| BadPrice
            Ok({{ id: id + {i}, name, price{i}: price, tags, status: Open }})

        _ -> Err(BadLine(line))

empty : Store
empty = {{ items: Dict.empty({{}}), log: [], total: 0 }}

apply : Store, Command -> Result Store [Missing U64]
apply = |store, command|
    when command is
        Add(item) ->
            Ok({{ store & items: Dict.insert(store.items, item.id, item), total: store.total + item.price{i} }})

        Remove(id) ->
            item = Dict.get(store.items, id) ? |_| Missing(id)
            Ok({{ store & items: Dict.remove(store.items, id), total: store.total - item.price{i} }})

        Hold(id, why) -> set_status(store, id, Held(why))
        Finish(id) -> set_status(store, id, Done{i}(List.len(store.log)))

set_status : Store, U64, Status -> Result Store [Missing U64]
set_status = |store, id, status|
    when Dict.get(store.items, id) is
        Ok(item) ->
            items = Dict.insert(store.items, id, {{ item & status }})
            Ok({{ store & items, log: List.append(store.log, "changed ${{Num.to_str(id)}}") }})

        Err(KeyNotFound) -> Err(Missing(id))

describe : Item -> Str
describe = |item|
    state =
        when item.status is
            Open -> "open"
            Held(why) -> "held: ${{why}}"
            Done{i}(step) -> "done at ${{Num.to_str(step)}}"
    "${{item.name}} (${{state}}) ${{Str.join_with(item.tags, "/")}}"

commands_for : Item -> List Command
commands_for = |item|
    if List.contains(item.tags, "hold") then
        [Add(item), Hold(item.id, item.name)]
    else if item.price{i} > {i+10} then
        [Add(item), Remove(item.id)]
    else
        [Add(item), Finish(item.id)]

summary : List Str -> U64
summary = |lines|
    lines
    |> List.keep_oks(parse)
    |> List.keep_if(|item| item.price{i} > 1)
    |> List.map(|item| Str.count_utf8_bytes(item.name) + {i})
    |> List.sum

report : List Str -> Str
report = |lines|
    commands = List.keep_oks(lines, parse) |> List.join_map(commands_for)
    others = {summaries}
    when List.walk_try(commands, empty, apply) is
        Ok(store) ->
            Dict.values(store.items)
            |> List.sort_with(|a, b| Num.compare(a.id, b.id))
            |> List.map(describe)
            |> List.append("${{Num.to_str(store.total)}} ${{Num.to_str(others)}}")
            |> Str.join_with("; ")

        Err(Missing(id)) -> "no item ${{Num.to_str(id)}}"

expect parse("x") == Err(BadLine("x"))

expect
    item = parse("1,bolt,2.5,hold")
    Result.map_ok(item, .name) == Ok("bolt")

expect Str.contains(report(["1,bolt,2.5,hold"]), "held")
"""


def write(folder: Path, lines: int) -> Path:
    """Gives the app's file."""
    folder.mkdir(parents=True, exist_ok=True)
    numbers, chance = range(lines // MODULE_LINES), random.Random(1)
    for i in numbers:
        (folder / f"M{i}.roc").write_text(module(i, sorted(chance.sample(range(i), min(i, 2)))))
    imports = "".join(f"import M{i}\n" for i in numbers)
    reports = "".join(f"    M{i}.report,\n" for i in numbers)
    (folder / "main.roc").write_text(f"""app [main!] {{ pf: platform "cli" }}

import pf.Stdout
{imports}
reports = [
{reports}]

main! = |_|
    sizes = List.map(reports, |report| Str.count_utf8_bytes(report(["1,bolt,2.5,hold", "2,nut,3"])))
    Stdout.line!(Num.to_str(List.sum(sizes)))
""")
    return folder / "main.roc"


def edit(folder: Path, number: int) -> None:
    """Changes a string and adds a line in one module."""
    path = folder / f"M{number}.roc"
    path.write_text(path.read_text().replace('Open -> "open', 'Open -> "open!').replace("\nStatus :", "\n\nStatus :"))
