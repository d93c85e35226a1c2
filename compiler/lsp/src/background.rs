//! Uniqueness inference, which takes seconds on a large program: for inlay hints, and to check promises.
//!
//! One job runs at a time, on a thread of its own and a snapshot of the files, while the server answers other requests.

use crate::analysis::Analysis;
use crate::protocol::{Position, Range};
use crate::server::{BUG, Event};
use crate::workspace::Workspace;
use crate::{Backend, CopySite};
use lsp_server::{ErrorCode, RequestId, Response};
use roc_load::{Memory, Options};
use roc_report::Diagnostic;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::mpsc::Sender;

/// `None` if the program has errors.
type Hints = Option<Vec<(Position, CopySite)>>;

pub(crate) enum Outcome {
    Hints(Hints),
    BrokenPromises(Vec<Diagnostic>),
    Bug,
}

enum Job {
    /// For a document, at a revision of the workspace.
    Hints(PathBuf, u64),
    Promises(Rc<Analysis>),
}

struct Waiting {
    id: RequestId,
    path: PathBuf,
    range: Option<Range>,
    revision: u64,
}

pub(crate) struct Background {
    backend: Backend,
    events: Sender<Event>,
    running: Option<Job>,
    waiting: Vec<Waiting>,
    /// The latest hints of each document, with their revision.
    known: HashMap<PathBuf, (u64, Hints)>,
    answers: Vec<Response>,
}

impl Background {
    pub(crate) fn new(backend: Backend, events: Sender<Event>) -> Background {
        Background { backend, events, running: None, waiting: Vec::new(), known: HashMap::new(), answers: Vec::new() }
    }

    pub(crate) fn ask_for_hints(&mut self, workspace: &Workspace, id: RequestId, path: PathBuf, range: Option<Range>) {
        self.known.retain(|_, (revision, _)| *revision == workspace.revision());
        self.waiting.push(Waiting { id, path, range, revision: workspace.revision() });
    }

    pub(crate) fn cancel(&mut self, id: &RequestId) {
        self.refuse(|request| request.id == *id, ErrorCode::RequestCanceled, "cancelled");
    }

    /// The client asks again for the hints of a document that it has changed.
    pub(crate) fn outdate(&mut self, path: &Path) {
        self.refuse(|request| request.path == path, ErrorCode::ContentModified, "the document has changed");
    }

    fn refuse(&mut self, is_chosen: impl Fn(&Waiting) -> bool, code: ErrorCode, reason: &str) {
        let chosen = self.waiting.extract_if(.., |request| is_chosen(request));
        self.answers.extend(chosen.map(|request| Response::new_err(request.id, code as i32, reason.to_owned())));
    }

    pub(crate) fn take_answers(&mut self) -> Vec<Response> {
        self.waiting.retain(|request| {
            let known = self.known.get(&request.path).filter(|(revision, _)| *revision >= request.revision);
            let answer =
                |hints: &Hints| Response::new_ok(request.id.clone(), hints.as_ref().map(|it| shown(it, request.range)));
            self.answers.extend(known.map(|(_, hints)| answer(hints)));
            known.is_none()
        });
        std::mem::take(&mut self.answers)
    }

    /// Starts the next job, if none is running. `analyses` are those whose diagnostics the client has.
    pub(crate) fn start(&mut self, workspace: &Workspace, analyses: &[Rc<Analysis>]) -> io::Result<()> {
        let Backend { copies, broken_promises } = self.backend;
        let is_unchecked = |it: &&Rc<Analysis>| {
            it.broken_promises.get().is_none() && it.loaded.has_promises() && !it.loaded.has_errors()
        };
        match (&self.running, self.waiting.first(), analyses.iter().find(is_unchecked)) {
            (None, Some(request), _) => {
                let (path, files) = (request.path.clone(), workspace.files.clone());
                self.run(Job::Hints(path.clone(), workspace.revision()), move || {
                    Outcome::Hints(hints(&path, &files, copies))
                })
            }
            (None, None, Some(analysis)) => {
                let loaded = analysis.loaded.clone();
                self.run(Job::Promises(Rc::clone(analysis)), move || Outcome::BrokenPromises(broken_promises(&loaded)))
            }
            _ => Ok(()),
        }
    }

    fn run(&mut self, job: Job, work: impl FnOnce() -> Outcome + Send + 'static) -> io::Result<()> {
        self.running = Some(job);
        let events = self.events.clone();
        let finished = move || Event::Finished(catch_unwind(AssertUnwindSafe(work)).unwrap_or(Outcome::Bug));
        crate::spawn(move || drop(events.send(finished()))).map(drop)
    }

    /// Returns whether there are new diagnostics.
    pub(crate) fn finish(&mut self, outcome: Outcome) -> bool {
        match (self.running.take().expect("only a job has an outcome"), outcome) {
            (Job::Hints(path, revision), Outcome::Hints(hints)) => drop(self.known.insert(path, (revision, hints))),
            (Job::Hints(path, _), _) => self.refuse(|request| request.path == path, ErrorCode::InternalError, BUG),
            (Job::Promises(analysis), outcome) => {
                let broken = if let Outcome::BrokenPromises(broken) = outcome { broken } else { Vec::new() };
                return !analysis.broken_promises.get_or_init(|| broken).is_empty();
            }
        }
        false
    }
}

/// The document is the root, so that only what it uses is analysed.
fn hints(path: &Path, files: &Memory, copies: fn(&roc_load::Loaded) -> Vec<CopySite>) -> Hints {
    let loaded = roc_load::load(path, Options::new(files)).ok().filter(|loaded| !loaded.has_errors())?;
    let file = loaded.modules.iter().find(|module| module.id == loaded.root)?.file;
    let own = copies(&loaded).into_iter().filter(|site| site.span.file == file);
    Some(own.map(|site| (Position::of(loaded.sources.file(file), site.span.start), site)).collect())
}

fn shown(hints: &[(Position, CopySite)], range: Option<Range>) -> Value {
    let wanted = hints.iter().filter(|(at, _)| range.is_none_or(|Range { start, end }| (start..=end).contains(at)));
    let show = |(position, site): &(Position, CopySite)| {
        let label = if site.certain { "copies" } else { "may copy" };
        json!({ "position": position, "label": label, "tooltip": site.reason, "paddingRight": true })
    };
    wanted.map(show).collect()
}
