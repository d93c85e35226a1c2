//! The language server, through the command and through Neovim.

use crate::sandbox::{Outcome, ROC, Sandbox, repository};
use serde_json::{Value, json};
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

fn send(server: &mut impl Write, mut message: Value) {
    message["jsonrpc"] = "2.0".into();
    write!(server, "Content-Length: {}\r\n\r\n{message}", message.to_string().len()).unwrap();
}

fn receive(server: &mut impl BufRead) -> Value {
    let header: Vec<String> = server.lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    let length = header[0].strip_prefix("Content-Length: ").unwrap().parse().unwrap();
    serde_json::from_reader(server.take(length)).unwrap()
}

#[test]
fn the_language_server_shows_a_copy_and_the_promise_that_it_breaks() {
    let text = "module [both, fine]

# roc: in-place
both : List U8 -> (List U8, List U8)
both = |bytes| (List.set(bytes, 0, 1), bytes)

fine : List U8 -> List U8
fine = |bytes| List.set(bytes, 0, 1)
";
    let sandbox = Sandbox::new();
    let uri = format!("file://{}", sandbox.path("Unsaved.roc").display());
    let mut server = sandbox.command(ROC, &["lsp"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
    let update = json!({ "line": 4, "character": 16 });

    send(&mut input, json!({ "id": 1, "method": "initialize", "params": { "capabilities": {} } }));
    assert_eq!(receive(&mut output)["result"]["capabilities"]["inlayHintProvider"], true);
    send(&mut input, json!({ "method": "initialized", "params": {} }));
    let params = json!({ "textDocument": { "uri": uri, "text": text } });
    send(&mut input, json!({ "method": "textDocument/didOpen", "params": params }));
    assert_eq!(receive(&mut output)["params"]["diagnostics"], json!([]));
    let diagnostics = receive(&mut output)["params"]["diagnostics"].take();
    let is_broken_promise = |problem: &Value| problem["severity"] == 1 && problem["range"]["start"] == update;
    assert!(diagnostics.as_array().unwrap().iter().any(is_broken_promise), "{diagnostics}");

    send(&mut input, json!({ "id": 2, "method": "textDocument/inlayHint", "params": params }));
    let hints = receive(&mut output)["result"].take();
    assert_eq!((&hints[0]["position"], &hints[0]["label"], &hints[1]), (&update, &json!("copies"), &Value::Null));
    assert!(hints[0]["tooltip"].to_string().contains("bytes"), "{hints}");

    send(&mut input, json!({ "id": 3, "method": "shutdown" }));
    send(&mut input, json!({ "method": "exit" }));
    assert_eq!(server.wait().unwrap().code(), Some(0));
}

/// Opens the file with the manual's setup, and runs the script.
fn neovim(sandbox: &Sandbox, file: &str, script: &str) -> Outcome {
    let manual = fs::read_to_string(repository("docs/editors.md")).unwrap();
    let setups: Vec<&str> = manual.split("```lua\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    let setup = format!("if vim.fn.has('nvim-0.10') == 1 then\n{}else\n{}end", setups[0], setups[1]);
    sandbox.write("init.lua", setup.replace("{ \"roc\", ", &format!("{{ {ROC:?}, ")));
    sandbox.write("script.lua", script);
    let flags = ["--headless", "-n", "-i", "NONE", "-u", "init.lua"];
    sandbox.run("nvim", &[&flags[..], &[file, "-c", "luafile script.lua", "-c", "quitall!"]].concat())
}

/// Prints the first problem with the text that it marks, and then what hovering over `twice` shows.
const HOVER_SCRIPT: &str = r#"
assert(vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end))
local problem = vim.diagnostic.get(0)[1]
io.write(problem.message, " at ", vim.fn.getline(problem.lnum + 1):sub(problem.col + 1, problem.end_col), "\n")
local place = { textDocument = { uri = vim.uri_from_bufnr(0) }, position = { line = 3, character = 12 } }
io.write(vim.lsp.buf_request_sync(0, "textDocument/hover", place, 60000)[1].result.contents.value, "\n")
"#;

#[test]
fn neovim_gets_diagnostics_and_hover() {
    let text = "module [a]\n## Doubles.\ntwice = |n| n * 2u8\na = (\"😀é\", twice(nope))\n";
    let outcome = neovim(&Sandbox::new().file("É.roc", text), "É.roc", HOVER_SCRIPT);
    outcome.mentions("not defined here at nope\n").mentions("twice : U8 -> U8\n```\n\nDoubles.");
}

/// Does what a user would: puts the cursor on the name, renames it, and saves all files.
const RENAME_SCRIPT: &str = r#"
assert(vim.wait(60000, function() return vim.lsp.get_active_clients()[1] and vim.lsp.get_active_clients()[1].initialized end))
vim.fn.search("area")
vim.lsp.buf.rename("surface")
assert(vim.wait(60000, function() return vim.bo.modified end))
vim.cmd("wall")
"#;

#[test]
fn neovim_renames_a_method_across_three_modules() {
    // `Room.area` is another type's method, and `main.roc` never names `Rect`.
    let files = |name: &str| {
        [
            ("Rect.roc", "Rect := { w : U8, h : U8 }.{\n\tNAME : Rect -> U8\n\tNAME = |rect| rect.w * rect.h\n}\n"),
            (
                "Room.roc",
                "import Rect\n\nRoom := { floor : Rect }.{\n\thall : Room\n\thall = { floor: { w: 2, h: 3 } }\n\n\t\
                 area : Room -> U8\n\tarea = |room| Rect.NAME(room.floor) + 1\n}\n",
            ),
            (
                "main.roc",
                "import Room\n\nmain! = |_args| {\n\techo!(\"é ${Room.hall.floor.NAME().to_str()}\")\n\tOk({})\n}\n\n\
                 expect Room.hall.floor.NAME() == 6\nexpect Room.hall.area() == 7\n",
            ),
        ]
        .map(|(file, text)| (file, text.replace("NAME", name)))
    };
    let sandbox = files("area").into_iter().fold(Sandbox::new(), |sandbox, (file, text)| sandbox.file(file, text));
    let outcome = neovim(&sandbox, "main.roc", RENAME_SCRIPT);
    for (file, text) in files("surface") {
        assert_eq!(sandbox.read(file), text, "{outcome:?}");
    }
    sandbox.roc(&["test", "main.roc"]).exits(0).mentions("0 failed and 2 passed");
}
