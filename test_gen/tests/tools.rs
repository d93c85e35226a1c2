//! The formatter, the language server and the documentation site, through the command.

use crate::sandbox::{ROC, Sandbox, repository};
use serde_json::{Value, json};
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Stdio;

const MESSY: &str = "module [a]\na  =  [1,2] # kept\n";
const TIDY: &str = "module [a]\n\na = [1, 2] # kept\n";

#[test]
fn format_checks_prints_and_replaces() {
    let sandbox = Sandbox::new().file("sub/A.roc", MESSY).file("notes.txt", MESSY).stdin(MESSY);
    sandbox.roc(&["format", "--check"]).exits(1).mentions("-a  =  [1,2] # kept\n+\n+a = [1, 2] # kept\n");
    sandbox.roc(&["format", "--stdout", "sub/A.roc"]).exits(0).prints(TIDY);
    sandbox.roc(&["format", "--stdin"]).exits(0).prints(TIDY);
    assert_eq!(sandbox.read("sub/A.roc"), MESSY);

    sandbox.write("Broken.roc", "module []\na  =  (\n");
    sandbox.roc(&["format"]).exits(1).complains("Broken.roc:2:7");
    assert_eq!(["sub/A.roc", "notes.txt"].map(|name| sandbox.read(name)), [TIDY, MESSY]);
    sandbox.roc(&["format", "--check", "sub"]).exits(0).prints("");
}

#[test]
fn format_keeps_links_and_permissions_and_goes_on_after_a_problem() {
    let sandbox = Sandbox::new().file("ReadOnly.roc", MESSY).file("script", MESSY);
    fs::set_permissions(sandbox.path("ReadOnly.roc"), fs::Permissions::from_mode(0o444)).unwrap();
    fs::set_permissions(sandbox.path("script"), fs::Permissions::from_mode(0o751)).unwrap();
    symlink(sandbox.path("script"), sandbox.path("link")).unwrap();

    sandbox.roc(&["format", "Absent.roc", "ReadOnly.roc", "link"]).exits(1).complains("Absent").complains("read-only");
    assert_eq!(["ReadOnly.roc", "script"].map(|name| sandbox.read(name)), [MESSY, TIDY]);
    assert!(sandbox.path("link").is_symlink());
    assert_eq!(fs::metadata(sandbox.path("script")).unwrap().permissions().mode() & 0o777, 0o751);
}

/// The formatter itself refuses a result that has another tree or other comments, or that a second pass would change.
#[test]
fn every_case_can_be_formatted() {
    let outcome = Sandbox::new().working_in(&repository("test_gen/cases")).roc(&["format", "--stdout"]);
    assert!(!outcome.stderr.contains("compiler bug"), "{}", outcome.stderr);
    assert!(outcome.stdout.lines().count() > 5_000);
}

#[test]
fn docs_writes_a_site_only_for_a_program_that_checks() {
    let sandbox = Sandbox::new().file("A.roc", "module [a]\n## The *first*.\na = \"\"\n").file("B.roc", "module [b]\n");
    sandbox.roc(&["docs", "B.roc"]).exits(1).complains("B.roc:1:9");
    assert!(!sandbox.path("generated-docs").exists());
    sandbox.roc(&["docs", "A.roc"]).exits(0);
    assert!(sandbox.read("generated-docs/A.html").contains("The <em>first</em>."));
    sandbox.roc(&["docs", "--stdlib", "--output", "library"]).exits(0);
    assert!(sandbox.read("library/List.html").contains("id=\"keep_if\""));
}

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
    let text = "module [both]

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

/// Prints the first problem with the text that it marks, and then what hovering over `twice` shows.
const NEOVIM_SCRIPT: &str = r#"
assert(vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end))
local problem = vim.diagnostic.get(0)[1]
io.write(problem.message, " at ", vim.fn.getline(problem.lnum + 1):sub(problem.col + 1, problem.end_col), "\n")
local place = { textDocument = { uri = vim.uri_from_bufnr(0) }, position = { line = 3, character = 12 } }
io.write(vim.lsp.buf_request_sync(0, "textDocument/hover", place, 60000)[1].result.contents.value, "\n")
"#;

#[test]
fn neovim_gets_diagnostics_and_hover_with_the_manuals_setup() {
    let manual = fs::read_to_string(repository("docs/editors.md")).unwrap();
    let setups: Vec<&str> = manual.split("```lua\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    let setup = format!("if vim.fn.has('nvim-0.10') == 1 then\n{}else\n{}end", setups[0], setups[1]);
    let sandbox = Sandbox::new()
        .file("init.lua", setup.replace("{ \"roc\", ", &format!("{{ {ROC:?}, ")))
        .file("script.lua", NEOVIM_SCRIPT)
        .file("É.roc", "module [a]\n## Doubles.\ntwice = |n| n * 2u8\na = (\"😀é\", twice(nope))\n");
    let flags = ["--headless", "-n", "-i", "NONE", "-u", "init.lua"];
    let outcome = sandbox.run("nvim", &[&flags[..], &["É.roc", "-c", "luafile script.lua", "-c", "quitall!"]].concat());
    outcome.mentions("not defined here at nope\n").mentions("twice : U8 -> U8\n```\n\nDoubles.");
}
