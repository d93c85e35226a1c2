app [main!] { pf: platform "cli" }

import pf.Arg
import pf.Http
import Check exposing [row]

main! = |arguments|
    server = Arg.display(List.get(arguments, 1)?)
    request = |path| { Http.default_request & uri: "http://${server}/${path}" }
    echo = request("echo")
    posted = Http.send!({ echo & method: POST, headers: [Http.header(("X-Note", "hé"))], body: Str.to_utf8("payload") })?
    length = request("length")
    type = request("type")
    slow = request("silent")
    Check.all(
        [
            row(Str.from_utf8(posted.body), "(Ok \"POST hé payload\")"),
            row(List.contains(posted.headers, { name: "x-served", value: "yes" }), "Bool.true"),
            row(Http.send!({ echo & method: EXTENSION("BREW") })?.body |> Str.from_utf8, "(Ok \"BREW  \")"),
            row((Http.send!({ length & method: POST })?.body, Http.send!(length)?.body), "([48], [])"),
            row(Http.get_utf8!(type.uri), "(Ok \"text/plain\")"),
            row(Http.send!({ type & headers: [Http.header(("content-TYPE", "a/b"))] })?.body |> Str.from_utf8, "(Ok \"a/b\")"),
            row(Http.get_utf8!(echo.uri), "(Ok \"GET  \")"),
            row((Http.send!(request("missing"))?.status, Http.send!(request("moved"))?.status), "(404, 302)"),
            row(List.len(Http.send!(request("big"))?.body), "12000000"),
            row(Http.get_utf8!(request("binary").uri), "(Err (BadBody \"Invalid UTF-8\"))"),
            row(Http.send!(request("cut")), "(Err (HttpErr BadBody))"),
            row(Http.send!(request("hang-up")), "(Err (HttpErr NetworkError))"),
            row(Http.send!({ slow & timeout_ms: TimeoutMilliseconds(50) }), "(Err (HttpErr Timeout))"),
            row(Result.is_err(Http.get_utf8!("https://${server}/")), "Bool.true"),
            row(Result.is_err(Http.send!(Http.default_request)), "Bool.true"),
        ],
    )
