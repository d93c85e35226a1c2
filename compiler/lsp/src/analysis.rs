//! One program as it was checked, and one module of it.

use crate::protocol::Range;
use roc_can::{Module, ModuleId};
use roc_load::{Files, Loaded, Memo, Memory, ModuleFile, Options};
use roc_report::{Diagnostic, FileId, Loc, SourceFile, Span};
use roc_types::{CheckedModule, ModuleTypes};
use serde_json::{Value, json};
use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// What each path held, if it could be read.
type Reads = BTreeMap<PathBuf, Option<Vec<u8>>>;

pub(crate) struct Analysis {
    pub root: PathBuf,
    pub loaded: Loaded,
    /// Filled in from the background.
    pub broken_promises: OnceCell<Vec<Diagnostic>>,
    reads: Reads,
    memo: Rc<Memo>,
}

#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub analysis: &'a Analysis,
    pub module: &'a Module,
    pub types: &'a ModuleTypes,
    pub file: FileId,
}

struct Recorder<'a>(&'a Memory, RefCell<Reads>);

impl Files for Recorder<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let contents = self.0.read(path);
        self.1.borrow_mut().insert(path.to_owned(), contents.as_ref().ok().cloned());
        contents
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.0.list(folder)
    }
}

impl Analysis {
    /// `None` if the root cannot be read.
    pub(crate) fn new(root: &Path, files: &Memory, memo: Rc<Memo>) -> Option<Analysis> {
        let recorder = Recorder(files, RefCell::default());
        let loaded = roc_load::load(root, Options { memo: Some(&memo), ..Options::new(&recorder) }).ok()?;
        let (root, reads) = (root.to_owned(), recorder.1.into_inner());
        Some(Analysis { root, loaded, broken_promises: OnceCell::new(), reads, memo })
    }

    /// The same program, from other files.
    pub(crate) fn with(&self, files: &Memory) -> Option<Analysis> {
        Analysis::new(&self.root, files, Rc::clone(&self.memo))
    }

    pub(crate) fn is_current(&self, files: &Memory) -> bool {
        self.reads.iter().all(|(path, then)| files.read(path).ok() == *then)
    }

    pub(crate) fn has_read(&self, path: &Path) -> bool {
        self.reads.get(path).is_some_and(Option::is_some)
    }

    pub(crate) fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.loaded.diagnostics.iter().filter(|problem| problem.is_error())
    }

    /// Each module that is in a file of its own.
    pub(crate) fn views(&self) -> impl Iterator<Item = (&Path, View<'_>)> {
        self.loaded.modules.iter().filter_map(|module| Some((module.path.as_deref()?, self.view_of(module))))
    }

    pub(crate) fn view(&self, path: &Path) -> Option<View<'_>> {
        self.views().find(|&(own, _)| own == path).map(|(_, view)| view)
    }

    fn view_of(&self, listed: &ModuleFile) -> View<'_> {
        let CheckedModule { module, types } = self.loaded.program.module(listed.id);
        View { analysis: self, module, types, file: listed.file }
    }

    pub(crate) fn range(&self, span: Span) -> Range {
        Range::of(self.loaded.sources.file(span.file), span)
    }

    /// `None` for a file that is built in.
    pub(crate) fn path(&self, file: FileId) -> Option<PathBuf> {
        // The root's path is absolute, so the name of every file is.
        let named = || PathBuf::from(self.loaded.sources.file(file).name());
        let module = self.loaded.modules.iter().find(|module| module.file == file);
        (!roc_load::is_builtin_file(file)).then(|| module.and_then(|module| module.path.clone()).unwrap_or_else(named))
    }
}

impl<'a> View<'a> {
    pub(crate) fn source(self) -> &'a SourceFile {
        self.analysis.loaded.sources.file(self.file)
    }

    pub(crate) fn text(self, span: Span) -> &'a str {
        self.analysis.loaded.sources.snippet(span)
    }

    pub(crate) fn checked(self, id: ModuleId) -> &'a CheckedModule {
        self.analysis.loaded.program.module(id)
    }

    pub(crate) fn has_errors(self) -> bool {
        self.analysis.errors().any(|error| error.span().file == self.file)
    }

    pub(crate) fn text_edits(self, edits: &[Loc<String>]) -> Value {
        edits.iter().map(|edit| json!({ "range": self.analysis.range(edit.span), "newText": edit.value })).collect()
    }

    /// The file's text after these replacements, which are in order and apart.
    pub(crate) fn edited(self, edits: &[Loc<String>]) -> String {
        let (old, mut new, mut copied) = (self.source().text(), String::new(), 0);
        for Loc { span, value } in edits {
            new.extend([&old[copied..span.range().start], value]);
            copied = span.range().end;
        }
        new + &old[copied..]
    }
}
