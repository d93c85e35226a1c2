//! The session itself, diagnostics and inlay hints.

use crate::client::{Client, SLOW_BACKEND};
use pretty_assertions::assert_eq;
use serde_json::{Value, json};
use std::io::Write;

fn range(line: u32, from: u32, to: u32) -> Value {
    json!({ "start": { "line": line, "character": from }, "end": { "line": line, "character": to } })
}

#[test]
fn requests_are_refused_before_the_start_and_after_the_end() {
    let mut client = Client::uninitialised();
    assert_eq!(client.request("workspace/symbol", json!({}))["code"], -32002);
    client.request("initialize", json!({ "capabilities": {} }));
    assert_eq!(client.request("textDocument/hover", json!({}))["code"], -32602);
    assert_eq!(client.request("textDocument/moniker", json!({}))["code"], -32601);
    assert_eq!(client.request("shutdown", Value::Null), Value::Null);
    assert_eq!(client.request("workspace/symbol", json!({}))["code"], -32600);
    client.notify("exit", Value::Null);
    assert_eq!(client.server.join().unwrap(), 0);

    let mut client = Client::v01();
    client.notify("exit", Value::Null);
    assert_eq!(client.server.join().unwrap(), 1);
}

#[test]
fn odd_text_and_short_uris_are_taken() {
    let mut client = Client::v01();
    let uri = client.uri("Main.roc").replace("file://", "file:");
    let text = r#"import Shape\na = (\"\ud83d \ud83d\ude00 \\ud83d\", Shape.nope)"#;
    let open =
        format!(r#"{{"method":"textDocument/didOpen","params":{{"textDocument":{{"uri":"{uri}","text":"{text}"}}}}}}"#);
    for body in ["{ not JSON", &open] {
        write!(client.input, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }
    let found = client.wait_for(|message| message["params"]["uri"] == uri)["params"]["diagnostics"].take();
    assert!(found.as_array().unwrap().iter().any(|it| it["range"] == range(1, 26, 30)), "{found}");
}

#[test]
fn diagnostics_reach_the_files_that_depend_on_an_edited_one() {
    let (user, app) =
        ("import Base\nUser :: [].{\n\tsize = Base.size\n}\n", "import lib.User\nexpect User.size == 1\n");
    let mut client = Client::with_files(&[
        ("lib/main.roc", "package [User] {}\n"),
        ("lib/User.roc", user),
        ("apps/app.roc", &format!("app [] {{ lib: \"../lib/main.roc\" }}\n{app}")),
        ("apps/other.roc", "expect Base == nowhere\n"),
    ]);
    let registration = client.wait_for(|message| message["method"] == "client/registerCapability");
    assert_eq!(registration["params"]["registrations"][0]["registerOptions"]["watchers"][0]["globPattern"], "**/*.roc");

    client.edit("lib/Base.roc", "Base :: [].{\n\tsize = (\"😀é\", nowhere)\n}\n");
    let found = client.diagnostics("lib/Base.roc");
    assert_eq!((found.len(), &found[0]["range"], &found[0]["severity"]), (1, &range(1, 16, 23), &json!(1)));
    client.edit("lib/Base.roc", "Base :: [].{\n\tsize = [1.U8]\n}\n");
    assert_eq!(client.diagnostics("apps/app.roc")[0]["range"]["start"]["line"], 2);
    client.edit("lib/Base.roc", "Base :: [].{\n\tlength = 1.U8\n}\n");
    assert_eq!(client.diagnostics("apps/app.roc"), [] as [Value; 0]);
    assert_eq!(client.diagnostics("lib/User.roc")[0]["range"], range(2, 13, 17));

    client.write("lib/User.roc", &user.replace("Base.size", "Base.length"));
    client.notify("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    assert_eq!(client.diagnostics("lib/User.roc"), [] as [Value; 0]);
}

#[test]
fn inlay_hints_hold_up_nothing() {
    let mut client = Client::classic();
    let hints = json!({ "textDocument": { "uri": client.uri("Main.roc") } });
    let ask = |client: &mut Client, body: &str| {
        client.edit_main(body);
        client.request("textDocument/inlayHint", hints.clone())
    };
    assert!(ask(&mut client, "a = List.swap([1], 0, 0)")["message"].to_string().contains("compiler bug"));
    assert_eq!(ask(&mut client, "a = List.set([1], 0, nowhere)"), Value::Null);

    client.edit_main("a = List.reverse([1])");
    (2..=3).for_each(|id| client.send(id, "textDocument/inlayHint", hints.clone()));
    SLOW_BACKEND.wait();
    client.notify("$/cancelRequest", json!({ "id": 2 }));
    assert_eq!(client.answer_to(2)["code"], -32800);
    client.edit_main("‸b = (\"é\", List.set([1], 0, 2))");
    assert_eq!(client.answer_to(3)["code"], -32801);
    client.send(4, "textDocument/inlayHint", hints);
    assert!(client.at_cursor("hover", json!({})).to_string().contains("b : (Str"));
    SLOW_BACKEND.wait();
    let found = client.answer_to(4);
    assert_eq!((&found[0]["position"], &found[0]["label"]), (&json!({ "line": 2, "character": 10 }), &json!("copies")));
}

#[test]
fn every_prefix_of_a_file_gets_answers() {
    let classic = "a : Size -> Str\na = |s|\n    when s.width is\n        0 -> \"é${Num.to_str(Shape.area(s))}\"\n        _ -> \"\"";
    let v01 = "a = |$s| match Shape.unit.area() {\n\t0 if x != 'é' => { ..s, t: \"${f!(1, .?b)}\" }\n}";
    for (mut client, body) in [(Client::classic(), classic), (Client::v01(), v01)] {
        for (at, _) in body.char_indices() {
            for text in [format!("{}‸", &body[..at]), format!("{}‸{}", &body[..at], &body[at..])] {
                client.edit_main(&text);
                for method in ["hover", "references", "completion", "signatureHelp", "codeAction", "documentSymbol"] {
                    assert_eq!(client.at_cursor(method, json!({})).get("code"), None, "{method}: {text}");
                }
            }
        }
    }
}
