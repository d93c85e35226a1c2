//! The client, and a small project in each dialect.

use lsp_server::{Message, Notification, Request};
use roc_load::Loaded;
use roc_lsp::{Backend, CopySite};
use roc_report::Span;
use serde_json::{Value, json};
use std::io::{BufReader, PipeWriter};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Barrier, LazyLock};
use std::thread::JoinHandle;
use std::time::Duration;
use tempfile::TempDir;

const CLASSIC_SHAPE: &str = "## Shapes.
module [Size, Kind, area]

## In metres.
Size : { width : U8, height : U8 }

Kind : [Flat, Tall U8]

## The room inside.
area : Size -> U8
area = |size| size.width * size.height
";

const V01_SHAPE: &str = "## A shape.
Shape := { width : U8, height : U8 }.{
	Kind := [Flat, Tall(U8)]

	unit : Shape
	unit = { width: 1, height: 1 }

	## The room inside.
	area : Shape -> U8
	area = |shape| shape.width * shape.height

	scaled : Shape, U8, Kind -> Shape
	scaled = |shape, by, _kind| { ..shape, width: area(shape) * by }
}
";

/// The back end waits here twice for a program that has `List.reverse`.
pub static SLOW_BACKEND: LazyLock<Barrier> = LazyLock::new(|| Barrier::new(2));

/// Stands in for the back end: each `List.set` copies, and `List.swap` breaks an invariant.
fn copies(loaded: &Loaded) -> Vec<CopySite> {
    let (file, source) = loaded.sources.files().find(|(_, file)| file.name().ends_with("Main.roc")).unwrap();
    assert!(!source.text().contains("List.swap"));
    if source.text().contains("List.reverse") {
        SLOW_BACKEND.wait();
        SLOW_BACKEND.wait();
    }
    let site =
        |(at, _)| CopySite { span: Span::new(file, at as u32, at as u32), certain: true, reason: "shared".into() };
    source.text().match_indices("List.set").map(site).collect()
}

pub struct Client {
    folder: TempDir,
    pub input: PipeWriter,
    messages: Receiver<Message>,
    pub server: JoinHandle<u8>,
    /// What `Main.roc` starts with.
    header: &'static str,
    /// The document and the position of the last `‸`.
    cursor: Value,
    version: i64,
}

impl Client {
    pub fn uninitialised() -> Client {
        let ((their_input, input), (output, their_output)) = (std::io::pipe().unwrap(), std::io::pipe().unwrap());
        let backend = Backend { copies, broken_promises: |_| Vec::new() };
        let server = std::thread::spawn(move || roc_lsp::serve(their_input, their_output, backend));
        let ((sender, messages), mut output) = (mpsc::channel(), BufReader::new(output));
        std::thread::spawn(move || {
            std::iter::from_fn(|| Message::read(&mut output).unwrap()).try_for_each(|it| sender.send(it))
        });
        let folder = tempfile::Builder::new().prefix("a café").tempdir().unwrap();
        Client { folder, input, messages, server, header: "", cursor: Value::Null, version: 0 }
    }

    pub fn with_files(files: &[(&str, &str)]) -> Client {
        let mut client = Client::uninitialised();
        files.iter().for_each(|(name, text)| client.write(name, text));
        let capabilities = json!({
            "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": true } },
            "textDocument": { "documentSymbol": { "hierarchicalDocumentSymbolSupport": true } },
        });
        client.request("initialize", json!({ "capabilities": capabilities, "rootUri": client.uri("") }));
        client.notify("initialized", json!({}));
        client
    }

    pub fn classic() -> Client {
        Client {
            header: "module []\nimport Shape exposing [Size]\n",
            ..Client::with_files(&[("Shape.roc", CLASSIC_SHAPE)])
        }
    }

    pub fn v01() -> Client {
        Client { header: "import Shape\n\n", ..Client::with_files(&[("Shape.roc", V01_SHAPE)]) }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn uri(&self, name: &str) -> String {
        format!("file://{}", self.path(name).display()).replace("a café", "a%20caf%C3%A9")
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(&mut self.input).unwrap();
    }

    pub fn send(&mut self, id: i32, method: &str, params: Value) {
        Message::from(Request::new(id.into(), method.into(), params)).write(&mut self.input).unwrap();
    }

    pub fn wait_for(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| json!(self.messages.recv_timeout(Duration::from_secs(120)).unwrap()))
            .find(is_wanted)
            .unwrap()
    }

    /// The result, or else the error.
    pub fn answer_to(&self, id: i32) -> Value {
        let response = self.wait_for(|message| message["id"] == id);
        response.get("result").unwrap_or(&response["error"]).clone()
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(1, method, params);
        self.answer_to(1)
    }

    /// Opens or changes a document, and saves it.
    pub fn edit(&mut self, name: &str, marked: &str) {
        let (before, text) = (marked.split('‸').next().unwrap(), marked.replace('‸', ""));
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({ "line": before.matches('\n').count(), "character": column });
        self.version += 1;
        let document = json!({ "uri": self.uri(name), "version": self.version });
        self.cursor =
            json!({ "textDocument": document, "position": position, "range": { "start": position, "end": position } });
        self.write(name, &text);
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
        );
    }

    pub fn at_cursor(&mut self, method: &str, more: Value) -> Value {
        let mut params = self.cursor.clone();
        params.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        self.request(&format!("textDocument/{method}"), params)
    }

    /// Gives `Main.roc` this text after its header, which takes two lines.
    pub fn edit_main(&mut self, body: &str) {
        self.edit("Main.roc", &format!("{}{body}", self.header));
    }

    pub fn check(&mut self, method: &str, body: &str) -> Value {
        self.edit_main(body);
        self.at_cursor(method, json!({}))
    }

    /// The next that are published for the file, and if it was the last to be edited, for that edit.
    pub fn diagnostics(&self, name: &str) -> Vec<Value> {
        let (uri, edited) = (self.uri(name), &self.cursor["textDocument"]);
        let is_current = |params: &Value| edited["uri"] != uri || params["version"] == self.version;
        let published = self.wait_for(|message| message["params"]["uri"] == uri && is_current(&message["params"]));
        published["params"]["diagnostics"].as_array().unwrap().clone()
    }

    /// The file's text after a `WorkspaceEdit`.
    pub fn applied(&self, edit: &Value, name: &str) -> String {
        let mut text = std::fs::read_to_string(self.path(name)).unwrap();
        for change in edit["changes"][self.uri(name)].as_array().into_iter().flatten().rev() {
            let [start, end] = ["start", "end"].map(|side| {
                let [line, column] =
                    ["line", "character"].map(|key| change["range"][side][key].as_u64().unwrap() as usize);
                text.split_inclusive('\n').take(line).map(str::len).sum::<usize>() + column
            });
            text.replace_range(start..end, change["newText"].as_str().unwrap());
        }
        text
    }

    /// `FILE:LINE:COLUMN`, counted from 0.
    pub fn place(&self, location: &Value) -> String {
        let (file, start) = (location["uri"].as_str().unwrap_or_default(), &location["range"]["start"]);
        format!("{}:{}:{}", file.trim_start_matches(&self.uri("")), start["line"], start["character"])
    }
}
