//! A client in the same process. In a source, `‸` marks the cursor.

use lsp_server::{Connection, Message, Notification, Request, Response};
use pretty_assertions::assert_eq;
use roc_load::Loaded;
use roc_lsp::{CopySite, Updates};
use roc_report::Span;
use serde_json::{Value, json};
use std::thread::JoinHandle;
use std::time::Duration;

const MAIN: &str = "file:///no%20such%20caf%C3%A9/Main.roc";
const SHAPE: &str = "file:///no%20such%20caf%C3%A9/Shape.roc";
const SHAPE_TEXT: &str = "## Shapes.
module [Size, area]

## In metres.
Size : { width : U8, height : U8 }

## The room inside.
area : Size -> U8
area = |size| size.width * size.height
";

struct Client {
    connection: Connection,
    server: JoinHandle<u8>,
    position: Value,
}

/// Stands in for the back end: each `List.set` copies, and `List.swap` breaks an invariant.
fn explain(loaded: &Loaded) -> Updates {
    let (file, source) = loaded.sources.files().find(|(_, file)| file.name().ends_with("Main.roc")).unwrap();
    assert!(!source.text().contains("List.swap"));
    let site =
        |(at, _)| CopySite { span: Span::new(file, at as u32, at as u32), certain: true, reason: "shared".into() };
    Updates { copies: source.text().match_indices("List.set").map(site).collect(), broken_promises: vec![] }
}

impl Client {
    fn new() -> Client {
        let (connection, theirs) = Connection::memory();
        let server = std::thread::spawn(|| roc_lsp::serve(theirs, explain));
        let client = Client { connection, server, position: Value::Null };
        client.request("initialize", json!({ "capabilities": {} }));
        client.notify("initialized", json!({}));
        client.notify("textDocument/didOpen", json!({ "textDocument": { "uri": SHAPE, "text": SHAPE_TEXT } }));
        client.notify("textDocument/didOpen", json!({ "textDocument": { "uri": MAIN, "text": "module []" } }));
        client
    }

    fn notify(&self, method: &str, params: Value) {
        self.connection.sender.send(Notification::new(method.into(), params).into()).unwrap();
    }

    fn wait_for<T>(&self, wanted: impl Fn(Message) -> Option<T>) -> T {
        std::iter::repeat_with(|| self.connection.receiver.recv_timeout(Duration::from_secs(120)).unwrap())
            .find_map(wanted)
            .unwrap()
    }

    /// The whole response.
    fn request(&self, method: &str, params: Value) -> Value {
        self.connection.sender.send(Request::new(1.into(), method.into(), params).into()).unwrap();
        json!(self.wait_for::<Response>(|message| if let Message::Response(it) = message { Some(it) } else { None }))
    }

    fn edit(&mut self, uri: &str, version: i64, marked: &str) {
        let before = marked.split('‸').next().unwrap();
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        self.position = json!({ "line": before.matches('\n').count(), "character": column });
        let changes = json!([{ "text": marked.replace('‸', "") }]);
        let document = json!({ "uri": uri, "version": version });
        self.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": changes }));
    }

    fn check(&mut self, method: &str, body: &str) -> Value {
        self.edit(MAIN, 1, &format!("module []\nimport Shape exposing [Size]\n{body}"));
        let params = json!({ "textDocument": { "uri": MAIN }, "position": self.position });
        let response = self.request(&format!("textDocument/{method}"), params);
        response.get("result").unwrap_or(&response["error"]).clone()
    }

    fn diagnostics_until(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        self.wait_for(|message| match message {
            Message::Notification(it) if it.params["uri"] == MAIN && wanted(&it.params) => {
                Some(it.params["diagnostics"].clone())
            }
            _ => None,
        })
    }
}

fn range(line: u32, from: u32, to: u32) -> Value {
    json!({ "start": { "line": line, "character": from }, "end": { "line": line, "character": to } })
}

#[test]
fn diagnostics_follow_edits_in_any_open_file() {
    let mut client = Client::new();
    client.edit(MAIN, 2, "module [a]\na = (\"😀é\", nowhere)\n");
    let found = client.diagnostics_until(|params| params["version"] == 2);
    assert_eq!(
        (found.as_array().unwrap().len(), &found[0]["range"], &found[0]["severity"]),
        (1, &range(1, 12, 19), &json!(1))
    );

    client.edit(MAIN, 3, "module [a]\nimport Shape\na = |size| Shape.area(size)\n");
    assert_eq!(client.diagnostics_until(|params| params["version"] == 3), json!([]));
    client.edit(SHAPE, 2, "module []\n");
    let found = client.diagnostics_until(|params| params["diagnostics"] != json!([]));
    assert!(found.to_string().contains("area"), "{found}");

    client.request("shutdown", Value::Null);
    client.notify("exit", Value::Null);
    assert_eq!(client.server.join().unwrap(), 0);
}

#[test]
fn hover() {
    let mut client = Client::new();
    for (body, expected) in [
        ("a = Shape.ar‸ea", "area : Size -> U8\n```\n\nThe room inside."),
        ("a : Si‸ze", "Size : { width : U8, height : U8 }\n```\n\nIn metres."),
        ("a = |größe| (\"😀\", Str.trim(grö‸ße))", "größe : Str"),
        ("a : Size -> U8\na = |size| size.wi‸dth", "```roc\nU8\n"),
        ("## Mine.\n‸a : Str\na = \"\"", "a : Str\n```\n\nMine."),
        ("a = List.keep‸If", "List.keep_if : "),
        ("a = 1 ‸+ 2", "Num.add : "),
        ("a = List.re‸verse([1,", "List.reverse : "),
        ("a = |x|\n    text = Str.trim(x)\n    other = [te‸xt,\n", "text : Str"),
        ("import Sh‸ape as Again", "Shapes."),
    ] {
        let found = client.check("hover", body);
        assert!(found["contents"]["value"].as_str().is_some_and(|text| text.contains(expected)), "{body}: {found}");
    }
    assert_eq!(client.check("hover", "a = 1 # ‸a"), Value::Null);
}

#[test]
fn definition() {
    let mut client = Client::new();
    for (body, expected) in [
        ("a = |é, b| ‸b", json!({ "uri": MAIN, "range": range(2, 8, 9) })),
        ("a = b‸\nb = 1", json!({ "uri": MAIN, "range": range(3, 0, 1) })),
        ("a = Shape.‸area", json!({ "uri": SHAPE, "range": range(8, 0, 4) })),
        ("a : ‸Size", json!({ "uri": SHAPE, "range": range(4, 0, 4) })),
        ("a = List.‸map", Value::Null),
    ] {
        assert_eq!(client.check("definition", body), expected, "{body}");
    }
}

#[test]
fn completion() {
    let mut client = Client::new();
    for (body, offered, withheld) in [
        ("a = List.‸", "keep_if", "#getUnsafe"),
        ("a = Str.concat(Shape.a‸", "area", "keep_if"),
        ("b = |other| 1\na = |mine|\n    local = 1\n    lo‸", "local", "other"),
        ("a = |mine|\n    [mi‸", "mine", "List"),
        ("a : ‸", "Size", "area"),
        ("a : List Size -> List U8\na = |all| List.map(all, |size| size.‸)", "width", "all"),
        ("a : Size -> U8\na = |size|\n    Num.abs(size.h‸", "height", "size"),
    ] {
        let found = client.check("completion", body);
        let has = |label: &str| found.as_array().is_some_and(|items| items.iter().any(|item| item["label"] == label));
        assert!(has(offered) && !has(withheld), "{body}: {found}");
    }
}

#[test]
fn formatting() {
    let mut client = Client::new();
    let edits = client.check("formatting", "a  =  \"é\"");
    assert_eq!(edits[0]["newText"], "module []\n\nimport Shape exposing [Size]\na = \"é\"\n");
    assert_eq!(edits[0]["range"]["end"], json!({ "line": 2, "character": 9 }));
    assert_eq!(client.check("formatting", "a  =  ("), Value::Null);
}

#[test]
fn inlay_hints_and_a_bug_behind_them() {
    let mut client = Client::new();
    assert!(client.check("inlayHint", "a = List.swap([1], 0, 0)")["message"].to_string().contains("compiler bug"));
    let hints = client.check("inlayHint", "a = (\"é\", List.set([1], 0, 2))");
    assert_eq!((&hints[0]["position"], &hints[0]["label"]), (&json!({ "line": 2, "character": 10 }), &json!("copies")));
    assert_eq!(client.check("inlayHint", "a = List.set([1], 0, nowhere)"), Value::Null);
}

#[test]
fn every_prefix_of_a_file_gets_answers() {
    let mut client = Client::new();
    let body = r#"a : Size -> Str
a = |s|
    when s.width is
        0 -> "é${Num.to_str(Shape.area(s))}"
        _ -> """#;
    for (at, _) in body.char_indices() {
        for method in ["hover", "definition", "completion"] {
            for text in [format!("{}‸", &body[..at]), format!("{}‸{}", &body[..at], &body[at..])] {
                assert_eq!(client.check(method, &text).get("code"), None, "{method}: {text}");
            }
        }
    }
    assert!(client.request("textDocument/hover", json!({}))["error"].is_object());
    assert!(client.request("textDocument/rename", json!({}))["error"].is_object());
}

#[test]
fn a_file_of_roc_0_1_gets_diagnostics_and_is_never_formatted() {
    let mut client = Client::new();
    client.edit(MAIN, 2, "main!  =  |_args| Ok(‸nope)\n");
    let is_about_nope = |message| match message {
        Message::Notification(it) => it.params["diagnostics"].to_string().contains("nope").then_some(()),
        _ => None,
    };
    client.wait_for(is_about_nope);
    let params = json!({ "textDocument": { "uri": MAIN }, "position": client.position });
    assert!(client.request("textDocument/formatting", params.clone())["error"].to_string().contains("Roc 0.1"));
    assert_eq!(client.request("textDocument/completion", params), json!({ "id": 1, "result": null }));
}
