//! The message loop.

use crate::background::{Background, Outcome};
use crate::diagnostics::Published;
use crate::protocol::{Params, path_of};
use crate::workspace::{Query, Workspace};
use crate::{Backend, actions, completion, describe, references, rename, signature, symbols, transport};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use serde::Deserialize;
use serde_json::{Value, json};
use std::io::{self, BufRead, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// How long the client must be silent before diagnostics are worked out.
const TYPING_PAUSE: Duration = Duration::from_millis(20);
pub(crate) const BUG: &str = "compiler bug: see the language server's log";

pub(crate) enum Event {
    Received(serde_json::Result<Message>),
    InputEnded(io::Error),
    Finished(Outcome),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Serving,
    ShutDown,
}

struct Server {
    output: Box<dyn Write>,
    phase: Phase,
    workspace: Workspace,
    published: Published,
    /// The client may not have the present diagnostics.
    is_stale: bool,
    background: Background,
}

fn capabilities() -> Value {
    const WHOLE_TEXT: u8 = 1;
    json!({
        "textDocumentSync": { "openClose": true, "change": WHOLE_TEXT, "save": true },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": { "prepareProvider": true },
        "documentSymbolProvider": true,
        "workspaceSymbolProvider": true,
        "completionProvider": { "triggerCharacters": ["."] },
        "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
        "codeActionProvider": true,
        "documentFormattingProvider": true,
        "inlayHintProvider": true,
        "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
    })
}

pub(crate) fn serve(
    mut input: impl BufRead + Send + 'static,
    output: Box<dyn Write>,
    backend: Backend,
) -> io::Result<()> {
    let (sender, events) = mpsc::channel();
    let background = Background::new(backend, sender.clone());
    std::thread::Builder::new().spawn(move || {
        let end = loop {
            match transport::read(&mut input) {
                Ok(Some(message)) => drop(sender.send(Event::Received(message))),
                Ok(None) => break io::Error::other("the client left without shutting down"),
                Err(error) => break error,
            }
        };
        drop(sender.send(Event::InputEnded(end)));
    })?;
    let (workspace, published) = Default::default();
    let mut server = Server { output, phase: Phase::Starting, workspace, published, is_stale: false, background };
    let end = loop {
        match server.next_event(&events)? {
            Event::Received(Ok(Message::Request(request))) => server.request(request)?,
            Event::Received(Ok(Message::Notification(exit))) if exit.method == "exit" => {
                break io::Error::other("told to exit before shutting down");
            }
            Event::Received(Ok(Message::Notification(notification))) => server.notification(notification)?,
            Event::Received(Ok(Message::Response(_))) => {}
            Event::Received(Err(error)) => server.show_error(&format!("roc could not read a message: {error}"))?,
            Event::InputEnded(error) => break error,
            Event::Finished(outcome) => server.is_stale |= server.background.finish(outcome),
        }
    };
    if server.phase == Phase::ShutDown { Ok(()) } else { Err(end) }
}

impl Server {
    fn send(&mut self, message: impl Into<Message>) -> io::Result<()> {
        message.into().write(&mut self.output)
    }

    fn show_error(&mut self, text: &str) -> io::Result<()> {
        self.send(Notification::new("window/showMessage".into(), json!({ "type": 1, "message": text })))
    }

    /// Brings the client up to date while it waits.
    fn next_event(&mut self, events: &Receiver<Event>) -> io::Result<Event> {
        let is_serving = self.phase == Phase::Serving;
        self.background.take_answers().into_iter().try_for_each(|answer| self.send(answer))?;
        if is_serving && self.is_stale {
            if let Ok(event) = events.recv_timeout(TYPING_PAUSE) {
                return Ok(event);
            } else if let Some(event) = self.publish(events)? {
                return Ok(event);
            }
        }
        if is_serving {
            self.background.start(&self.workspace, self.published.analyses())?;
        }
        events.recv().map_err(io::Error::other)
    }

    /// Gives way to an event that comes between two programs. Those that it has loaded are kept.
    fn publish(&mut self, events: &Receiver<Event>) -> io::Result<Option<Event>> {
        let mut interruption = None;
        let refreshed = catch_unwind(AssertUnwindSafe(|| {
            let mut analyses = Vec::new();
            for analysis in self.workspace.around_open_documents() {
                analyses.push(analysis);
                interruption = events.try_recv().ok();
                interruption.is_none().then_some(())?;
            }
            self.workspace.keep_only(&analyses);
            Some(self.published.refresh(&self.workspace, analyses))
        }));
        self.is_stale = interruption.is_some();
        match refreshed {
            Ok(notifications) => notifications.into_iter().flatten().try_for_each(|it| self.send(it))?,
            Err(_) => self.show_error(BUG)?,
        }
        Ok(interruption)
    }

    fn notification(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        match (method.as_str(), Params::deserialize(&params)) {
            _ if self.phase != Phase::Serving => return Ok(()),
            ("initialized", _) => return self.register_for_file_changes(),
            ("$/cancelRequest", _) => {
                RequestId::deserialize(&params["id"]).iter().for_each(|id| self.background.cancel(id));
                return Ok(());
            }
            (
                "textDocument/didOpen" | "textDocument/didChange",
                Ok(Params { text_document, mut content_changes, .. }),
            ) => {
                let Some(text) = content_changes.pop().map(|change| change.text).or(text_document.text) else {
                    return Ok(());
                };
                self.background.outdate(&path_of(&text_document.uri));
                self.workspace.set(text_document.uri, text_document.version, text);
            }
            ("textDocument/didClose", Ok(params)) => self.workspace.close(&path_of(&params.text_document.uri)),
            ("textDocument/didSave" | "workspace/didChangeWatchedFiles", _) => self.workspace.doubt_the_disk(),
            ("workspace/didChangeWorkspaceFolders", _) => {
                self.workspace.change_folders(&params["event"]["added"], &params["event"]["removed"]);
            }
            _ => return Ok(()),
        }
        self.is_stale = true;
        Ok(())
    }

    fn register_for_file_changes(&mut self) -> io::Result<()> {
        if self.workspace.client["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] != true {
            return Ok(());
        }
        let (method, options) =
            ("workspace/didChangeWatchedFiles", json!({ "watchers": [{ "globPattern": "**/*.roc" }] }));
        let params = json!({ "registrations": [{ "id": method, "method": method, "registerOptions": options }] });
        self.send(Request::new(0.into(), "client/registerCapability".into(), params))
    }

    /// A compiler bug fails the one request, and the server goes on.
    fn request(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        let answer = catch_unwind(AssertUnwindSafe(|| self.answer(&id, &method, params)));
        match answer.unwrap_or_else(|_| Err((ErrorCode::InternalError, BUG.to_owned()))) {
            Ok(Some(result)) => self.send(Response::new_ok(id, result)),
            Ok(None) => Ok(()),
            Err((code, message)) => self.send(Response::new_err(id, code as i32, message)),
        }
    }

    /// `None` will be answered from the background.
    fn answer(&mut self, id: &RequestId, method: &str, params: Value) -> Result<Option<Value>, (ErrorCode, String)> {
        let parse = || Params::deserialize(&params).map_err(|it| (ErrorCode::InvalidParams, it.to_string()));
        let result = match (self.phase, method) {
            (Phase::Starting, "initialize") => {
                self.phase = Phase::Serving;
                self.workspace.client = params["capabilities"].clone();
                let root = json!([{ "uri": params["rootUri"] }]);
                let folders = Some(&params["workspaceFolders"]).filter(|it| it.is_array()).unwrap_or(&root);
                self.workspace.change_folders(folders, &Value::Null);
                let about = json!({ "name": "roc", "version": env!("CARGO_PKG_VERSION") });
                json!({ "capabilities": capabilities(), "serverInfo": about })
            }
            (Phase::Starting, _) => return Err((ErrorCode::ServerNotInitialized, "`initialize` comes first".into())),
            (Phase::ShutDown, _) => return Err((ErrorCode::InvalidRequest, "the server has shut down".into())),
            (_, "initialize") => return Err((ErrorCode::InvalidRequest, "the server is initialised already".into())),
            (_, "shutdown") => {
                self.phase = Phase::ShutDown;
                Value::Null
            }
            (_, "workspace/symbol") => {
                self.workspace.doubt_the_disk();
                symbols::in_workspace(&self.workspace, params["query"].as_str().unwrap_or_default())
            }
            (_, "textDocument/inlayHint") => {
                let Params { text_document, range, .. } = parse()?;
                self.background.ask_for_hints(&self.workspace, id.clone(), path_of(&text_document.uri), range);
                return Ok(None);
            }
            _ => {
                let unknown = || (ErrorCode::MethodNotFound, format!("{method} is not supported"));
                let (handler, params) = (handler_of(method).ok_or_else(unknown)?, parse()?);
                if matches!(method, "textDocument/references" | "textDocument/rename") {
                    self.workspace.doubt_the_disk();
                }
                let answer = self.workspace.query(&params, handler).unwrap_or(Ok(None));
                answer.map_err(|reason| (ErrorCode::RequestFailed, reason))?.unwrap_or_default()
            }
        };
        Ok(Some(result))
    }
}

/// The error is a sentence for the user.
pub(crate) type Handler = fn(&Query) -> Result<Option<Value>, String>;

fn handler_of(method: &str) -> Option<Handler> {
    Some(match method.strip_prefix("textDocument/")? {
        "hover" => |query| Ok(describe::hover(query)),
        "definition" => |query| Ok(references::definition(query)),
        "references" => |query| Ok(references::references(query)),
        "prepareRename" => |query| rename::prepare(query).map(Some),
        "rename" => |query| rename::rename(query).map(Some),
        "documentSymbol" => |query| Ok(Some(symbols::in_document(query))),
        "completion" => |query| Ok(completion::complete(query)),
        "signatureHelp" => |query| Ok(signature::help(query)),
        "codeAction" => |query| Ok(actions::code_actions(query)),
        "formatting" => |query| Ok(actions::formatting(query)),
        _ => return None,
    })
}
