//! The open documents, and what checking one of them gives.

use crate::protocol::{Range, uri_of};
use crate::{Explain, Updates};
use roc_classic_syntax::ast;
use roc_classic_syntax::{Bump, Mode, parse_module};
use roc_load::{Loaded, Memory, ModuleFile, Options};
use roc_report::{FileId, SourceFile, Span};
use roc_types::CheckedModule;
use serde_json::{Value, json};
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub(crate) struct Workspace {
    pub documents: BTreeMap<PathBuf, Document>,
    /// The documents' texts, in front of the disk.
    files: Memory,
    analyses: BTreeMap<PathBuf, Rc<Analysis>>,
    explain: Explain,
}

pub(crate) struct Document {
    /// As the client spells it.
    pub uri: String,
    pub version: Option<i64>,
}

pub(crate) struct Analysis {
    pub loaded: Loaded,
    /// The document that was checked.
    pub file: FileId,
    explain: Explain,
    updates: OnceCell<Updates>,
}

impl Workspace {
    pub(crate) fn new(explain: Explain) -> Workspace {
        Workspace { documents: BTreeMap::new(), files: Memory::over_disk(), analyses: BTreeMap::new(), explain }
    }

    pub(crate) fn set(&mut self, path: PathBuf, document: Document, text: String) {
        self.files.insert(&path, text);
        self.documents.insert(path, document);
    }

    pub(crate) fn close(&mut self, path: &Path) {
        self.files.remove(path);
        self.documents.remove(path);
    }

    /// Any file may be imported by any other.
    pub(crate) fn forget_analyses(&mut self) {
        self.analyses.clear();
    }

    pub(crate) fn analysis(&mut self, path: &Path) -> Option<Rc<Analysis>> {
        if !self.analyses.contains_key(path) {
            let analysis = self.analyse(path, &self.files)?;
            self.analyses.insert(path.to_path_buf(), Rc::new(analysis));
        }
        self.analyses.get(path).cloned()
    }

    /// What the analysis would be if the document had this text.
    pub(crate) fn analysis_with(&self, path: &Path, text: String) -> Option<Analysis> {
        let mut files = self.files.clone();
        files.insert(path, text);
        self.analyse(path, &files)
    }

    fn analyse(&self, path: &Path, files: &Memory) -> Option<Analysis> {
        let loaded = roc_load::load(path, Options::new(files)).ok()?;
        let file = loaded.modules.iter().find(|module| module.id == loaded.root)?.file;
        Some(Analysis { loaded, file, explain: self.explain, updates: OnceCell::new() })
    }

    /// `None` in a builtin file, which the client cannot open.
    pub(crate) fn uri(&self, analysis: &Analysis, file: FileId) -> Option<String> {
        let path = analysis.path(file)?;
        Some(self.documents.get(&path).map_or_else(|| uri_of(&path), |open| open.uri.clone()))
    }

    pub(crate) fn location(&self, analysis: &Analysis, span: Span) -> Option<Value> {
        Some(json!({ "uri": self.uri(analysis, span.file)?, "range": analysis.range(span) }))
    }
}

impl Analysis {
    pub(crate) fn source(&self) -> &SourceFile {
        self.loaded.sources.file(self.file)
    }

    pub(crate) fn root(&self) -> &CheckedModule {
        self.loaded.root_module()
    }

    pub(crate) fn syntax<'a>(&'a self, arena: &'a Bump) -> ast::Module<'a> {
        parse_module(arena, self.file, self.source().text(), Mode::User).tree
    }

    pub(crate) fn range(&self, span: Span) -> Range {
        Range::of(self.loaded.sources.file(span.file), span)
    }

    fn path(&self, file: FileId) -> Option<PathBuf> {
        match self.loaded.modules.iter().find(|module| module.file == file) {
            Some(module) => module.path.clone(),
            None if roc_load::is_builtin_file(file) => None,
            // A package's header is read without being a module.
            None => std::path::absolute(self.loaded.sources.file(file).name()).ok(),
        }
    }

    /// The module that an import leads to. Two packages may each have one of that name.
    pub(crate) fn imported(&self, import: &ast::Import) -> Option<&ModuleFile> {
        let named = self.loaded.modules.iter().filter(|module| module.name.as_str() == import.module.value);
        named.max_by_key(|module| module.own == import.package.is_none())
    }

    /// `None` while the program has errors.
    pub(crate) fn updates(&self) -> Option<&Updates> {
        (!self.loaded.has_errors()).then(|| self.updates.get_or_init(|| (self.explain)(&self.loaded)))
    }
}
