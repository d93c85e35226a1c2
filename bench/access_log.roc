app [main!] { pf: platform "cli" }
# Analyses a web server's access log: parses each line, and reports on endpoints and clients.

import pf.Arg exposing [Arg]
import pf.Stdout

Request : { client : Str, method : [Get, Post, Delete], path : Str, status : U16, millis : U64 }

Endpoint : { hits : U64, errors : U64, millis : U64, slowest : U64 }

Report : { endpoints : Dict Str Endpoint, clients : Set Str, writes : U64, malformed : U64 }

next_seed : U64 -> U64
next_seed = |seed| (seed * 48_271) % 2_147_483_647

pick : List Str, U64 -> Str
pick = |options, roll| List.get(options, roll % List.len(options)) |> Result.with_default("")

log_line : U64 -> Str
log_line = |index|
    a = next_seed(next_seed(index + 1))
    b = next_seed(a)
    client = "10.0.${Num.to_str(a % 16)}.${Num.to_str(a // 16 % 250)}"
    method = pick(["GET", "GET", "GET", "POST", "GET", "DELETE", "GET"], b)
    resource = pick(["users", "orders", "Products", "invoices", "search"], b // 7)
    detail = pick(["", "/history", "/comments?page=2", "/attachments/latest?format=json"], b // 35)
    status = pick(["200", "200", "200", "304", "404", "200", "500", "201", "200", "200", "-"], b // 140)
    "${client} - [12/Mar/2024:10:15:32] \"${method} /api/${resource}/${Num.to_str(a % 9973)}${detail} HTTP/1.1\" ${status} ${Num.to_str(b % 900)}ms"

parse_line : Str -> Result Request [Malformed]
parse_line = |line|
    when Str.split_on(line, "\"") is
        [prefix, request, suffix] ->
            { before: client } = Str.split_first(prefix, " ") ? |_| Malformed
            when (Str.split_on(request, " "), Str.split_on(Str.trim(suffix), " ")) is
                ([verb, path, _], [code, time]) ->
                    method = parse_method(verb)?
                    status = Str.to_u16(code) ? |_| Malformed
                    millis = Str.to_u64(Str.drop_suffix(time, "ms")) ? |_| Malformed
                    Ok({ client, method, path, status, millis })

                _ -> Err(Malformed)

        _ -> Err(Malformed)

parse_method : Str -> Result [Get, Post, Delete] [Malformed]
parse_method = |verb|
    when verb is
        "GET" -> Ok(Get)
        "POST" -> Ok(Post)
        "DELETE" -> Ok(Delete)
        _ -> Err(Malformed)

## Drops the query and hides the numbers, so that requests for one route are counted together.
route : Str -> Str
route = |path|
    Str.split_first(path, "?")
    |> Result.map_ok(.before)
    |> Result.with_default(path)
    |> Str.split_on("/")
    |> List.map(|segment| if Result.is_ok(Str.to_u64(segment)) then ":id" else Str.with_ascii_lowercased(segment))
    |> Str.join_with("/")

record : Report, Str -> Report
record = |report, line|
    when parse_line(line) is
        Err(Malformed) -> { report & malformed: report.malformed + 1 }
        Ok(request) ->
            key = route(request.path)
            old = Dict.get(report.endpoints, key) |> Result.with_default({ hits: 0, errors: 0, millis: 0, slowest: 0 })
            new = {
                hits: old.hits + 1,
                errors: if request.status >= 400 then old.errors + 1 else old.errors,
                millis: old.millis + request.millis,
                slowest: Num.max(old.slowest, request.millis),
            }
            { report &
                endpoints: Dict.insert(report.endpoints, key, new),
                clients: Set.insert(report.clients, request.client),
                writes: if request.method == Get then report.writes else report.writes + 1,
            }

read_size : List Arg -> Result U64 [BadSizeArgument]
read_size = |args|
    arg = List.get(args, 1) ? |_| BadSizeArgument
    Str.to_u64(Arg.display(arg)) |> Result.map_err(|_| BadSizeArgument)

main! : List Arg => Result {} _
main! = |args|
    rounds = read_size(args)?
    log = List.range({ start: At(0), end: Before(20_000) }) |> List.map(log_line) |> Str.join_with("\n")
    empty = { endpoints: Dict.empty({}), clients: Set.empty({}), writes: 0, malformed: 0 }
    report =
        List.range({ start: At(0), end: Before(rounds) })
        |> List.walk(empty, |so_far, day| Str.split_on(log, "\n") |> List.drop_first(day) |> List.walk(so_far, record))
    Stdout.line!("clients ${Num.to_str(Set.len(report.clients))} writes ${Num.to_str(report.writes)} malformed ${Num.to_str(report.malformed)}")?
    Dict.to_list(report.endpoints)
    |> List.sort_with(|(_, a), (_, b)| Num.compare(b.millis, a.millis))
    |> List.take_first(5)
    |> List.for_each_try!(|(name, e)| Stdout.line!("${name} ${Num.to_str(e.hits)} ${Num.to_str(e.errors)} ${Num.to_str(e.slowest)}"))
