//! The message loop, and the answer to each request.

use crate::analysis::{Analysis, Document, Workspace};
use crate::diagnostics::Published;
use crate::protocol::{Params, Position, Range, markdown, path_of};
use crate::{Explain, completion, describe, target};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use roc_can::Dialect;
use roc_classic_fmt::FormatError;
use roc_report::Span;
use serde_json::{Value, json};
use std::error::Error;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

/// How long the client must be silent before diagnostics are worked out.
const TYPING_PAUSE: Duration = Duration::from_millis(40);
const BUG: &str = "compiler bug: see the language server's log";

type Handler = fn(&Workspace, &Analysis, &Params) -> Option<Value>;

fn capabilities() -> Value {
    const WHOLE_TEXT: u8 = 1;
    json!({
        "textDocumentSync": { "openClose": true, "change": WHOLE_TEXT, "save": true },
        "hoverProvider": true,
        "definitionProvider": true,
        "completionProvider": { "triggerCharacters": ["."] },
        "documentFormattingProvider": true,
        "inlayHintProvider": true,
    })
}

pub(crate) fn serve(connection: &Connection, explain: Explain) -> Result<(), Box<dyn Error + Send + Sync>> {
    let (id, _) = connection.initialize_start()?;
    let about = json!({ "name": "roc", "version": env!("CARGO_PKG_VERSION") });
    connection.initialize_finish(id, json!({ "capabilities": capabilities(), "serverInfo": about }))?;

    let mut workspace = Workspace::new(explain);
    let mut published = Published::default();
    let mut is_stale = false;
    loop {
        let message = if is_stale { connection.receiver.recv_timeout(TYPING_PAUSE).ok() } else { None };
        if message.is_none() && std::mem::take(&mut is_stale) {
            let notifications = catch_unwind(AssertUnwindSafe(|| published.refresh(&mut workspace)));
            let bug = || Notification::new("window/showMessage".into(), json!({ "type": 1, "message": BUG }));
            for notification in notifications.unwrap_or_else(|_| vec![bug()]) {
                connection.sender.send(notification.into())?;
            }
        }
        match message.or_else(|| connection.receiver.recv().ok()).ok_or("the client left without shutting down")? {
            Message::Request(request) if connection.handle_shutdown(&request)? => return Ok(()),
            Message::Request(request) => connection.sender.send(respond(&mut workspace, request).into())?,
            Message::Notification(exit) if exit.method == "exit" => {
                return Err("told to exit before shutting down".into());
            }
            Message::Notification(notification) => is_stale |= apply(&mut workspace, notification),
            Message::Response(_) => {}
        }
    }
}

/// Returns whether any file may have changed.
fn apply(workspace: &mut Workspace, notification: Notification) -> bool {
    match (notification.method.as_str(), serde_json::from_value::<Params>(notification.params)) {
        ("textDocument/didOpen" | "textDocument/didChange", Ok(Params { text_document, mut content_changes, .. })) => {
            let Some(text) = content_changes.pop().map(|change| change.text).or(text_document.text) else {
                return false;
            };
            let document = Document { uri: text_document.uri, version: text_document.version };
            workspace.set(path_of(&document.uri), document, text);
        }
        ("textDocument/didClose", Ok(params)) => workspace.close(&path_of(&params.text_document.uri)),
        ("textDocument/didSave" | "workspace/didChangeWatchedFiles", _) => {}
        _ => return false,
    }
    workspace.forget_analyses();
    true
}

/// A compiler bug fails the one request, and the server goes on.
fn respond(workspace: &mut Workspace, Request { id, method, params }: Request) -> Response {
    let refuse = |code: ErrorCode, message: &str| Response::new_err(id.clone(), code as i32, message.to_string());
    let handler: Handler = match method.as_str() {
        "textDocument/hover" => hover,
        "textDocument/definition" => definition,
        "textDocument/completion" => completion::complete,
        "textDocument/formatting" => formatting,
        "textDocument/inlayHint" => inlay_hints,
        _ => return refuse(ErrorCode::MethodNotFound, &format!("{method} is not supported")),
    };
    let params = match serde_json::from_value::<Params>(params) {
        Ok(params) => params,
        Err(error) => return refuse(ErrorCode::InvalidParams, &error.to_string()),
    };
    let answer = catch_unwind(AssertUnwindSafe(|| {
        let analysis = workspace.analysis(&path_of(&params.text_document.uri));
        // Only the hints need no syntax tree. An editor asks for most of the others unbidden, so those fail quietly.
        let is_v01 = analysis.as_ref().is_some_and(|analysis| analysis.loaded.dialect() == Dialect::V01);
        if is_v01 && method == "textDocument/formatting" {
            return refuse(ErrorCode::RequestFailed, "This file is Roc 0.1, and roc formats only classic Roc so far.");
        }
        let analysis = analysis.filter(|_| !is_v01 || method == "textDocument/inlayHint");
        Response::new_ok(id.clone(), analysis.and_then(|analysis| handler(workspace, &analysis, &params)))
    }));
    answer.unwrap_or_else(|_| refuse(ErrorCode::InternalError, BUG))
}

fn hover(_: &Workspace, analysis: &Analysis, params: &Params) -> Option<Value> {
    let target = target::at(analysis, params.position.offset(analysis.source()))?;
    let description = describe::describe(analysis, target.value);
    let text = format!("```roc\n{}\n```\n\n{}", description.signature, description.docs);
    Some(json!({ "contents": markdown(text.trim_end()), "range": analysis.range(target.span) }))
}

fn definition(workspace: &Workspace, analysis: &Analysis, params: &Params) -> Option<Value> {
    let target = target::at(analysis, params.position.offset(analysis.source()))?;
    workspace.location(analysis, describe::definition(analysis, target.value)?)
}

fn formatting(_: &Workspace, analysis: &Analysis, _: &Params) -> Option<Value> {
    let text = analysis.source().text();
    let whole = analysis.range(Span::new(analysis.file, 0, text.len() as u32));
    match roc_classic_fmt::format(&analysis.loaded.sources, analysis.file) {
        Ok(formatted) if formatted == text => Some(json!([])),
        Ok(formatted) => Some(json!([{ "range": whole, "newText": formatted }])),
        Err(FormatError::Syntax(_)) => None,
        Err(FormatError::Bug(fault)) => panic!("the formatter keeps a program's meaning, but {fault}"),
    }
}

fn inlay_hints(_: &Workspace, analysis: &Analysis, params: &Params) -> Option<Value> {
    let sites = analysis.updates()?.copies.iter().filter(|site| site.span.file == analysis.file);
    let hints = sites.filter_map(|site| {
        let position = Position::of(analysis.source(), site.span.start);
        let label = if site.certain { "copies" } else { "may copy" };
        let is_wanted = params.range.is_none_or(|Range { start, end }| start <= position && position <= end);
        is_wanted.then(|| json!({ "position": position, "label": label, "tooltip": site.reason, "paddingRight": true }))
    });
    Some(hints.collect())
}
