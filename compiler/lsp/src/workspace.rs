//! The open documents, the files around them, and the programs that those make.

use crate::analysis::{Analysis, View};
use crate::catalog::{self, Area, Catalog, Mentions};
use crate::protocol::{Params, path_of, uri_of};
use roc_load::{Files, Memory};
use roc_report::{FileId, Span};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};
use std::cell::{Cell, Ref, RefCell};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub(crate) struct Workspace {
    /// What the client says that it can do.
    pub client: Value,
    pub documents: BTreeMap<PathBuf, Document>,
    /// The documents' texts, in front of the disk.
    pub files: Memory,
    folders: Vec<PathBuf>,
    catalog: RefCell<Catalog>,
    is_catalog_stale: Cell<bool>,
    /// Grows whenever a file may have changed.
    revision: u64,
    /// By their roots, each with the last revision at which it was known to be right.
    analyses: RefCell<FxHashMap<PathBuf, (u64, Rc<Analysis>)>>,
}

pub(crate) struct Document {
    /// As the client spells it.
    pub uri: String,
    pub version: Option<i64>,
    mentions: Mentions,
}

/// A request about one document.
pub(crate) struct Query<'a> {
    pub workspace: &'a Workspace,
    pub params: &'a Params,
    pub path: &'a Path,
    pub view: View<'a>,
    /// Where the cursor is.
    pub offset: u32,
}

impl Default for Workspace {
    fn default() -> Workspace {
        let (client, documents, folders, catalog, is_catalog_stale, revision, analyses) = Default::default();
        Workspace {
            client,
            documents,
            files: Memory::over_disk(),
            folders,
            catalog,
            is_catalog_stale,
            revision,
            analyses,
        }
    }
}

impl Workspace {
    pub(crate) fn set(&mut self, uri: String, version: Option<i64>, text: String) {
        let (path, document) = (path_of(&uri), Document { uri, version, mentions: Mentions::of(&text) });
        self.files.insert(&path, text);
        self.revision += 1;
        if self.documents.insert(path, document).is_none() {
            self.doubt_the_disk();
        }
    }

    pub(crate) fn close(&mut self, path: &Path) {
        self.files.remove(path);
        self.documents.remove(path);
        self.doubt_the_disk();
    }

    /// Not every client tells of changes there.
    pub(crate) fn doubt_the_disk(&mut self) {
        self.is_catalog_stale.set(true);
        self.revision += 1;
    }

    /// Each is a list of the protocol's `WorkspaceFolder`s.
    pub(crate) fn change_folders(&mut self, added: &Value, removed: &Value) {
        let paths = |list: &Value| -> Vec<PathBuf> {
            list.as_array().into_iter().flatten().filter_map(|folder| folder["uri"].as_str()).map(path_of).collect()
        };
        self.folders.retain(|folder| !paths(removed).contains(folder));
        self.folders.extend(paths(added));
        self.doubt_the_disk();
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// The files of each open document's own package, and then those of the client's folders.
    pub(crate) fn catalog(&self) -> Ref<'_, Catalog> {
        if self.is_catalog_stale.take() {
            let package = |path: &PathBuf| {
                let main = path.ancestors().skip(1).find(|folder| self.files.read(&folder.join("main.roc")).is_ok());
                main.or(path.parent()).map(Path::to_owned)
            };
            let packages: FxHashSet<PathBuf> = self.documents.keys().filter_map(package).collect();
            let packages = packages.into_iter().map(|folder| Area { folder, is_whole: false });
            let folders = self.folders.iter().map(|folder| Area { folder: folder.clone(), is_whole: true });
            self.catalog.borrow_mut().search(packages.chain(folders).collect());
        }
        self.catalog.borrow()
    }

    /// Programs that have these files and all that depend on them, and perhaps some others. Each is loaded when it is
    /// asked for.
    pub(crate) fn around(&self, paths: &[&Path]) -> impl Iterator<Item = Rc<Analysis>> + use<'_> {
        let catalog = self.catalog();
        let open = self.documents.iter().map(|(path, document)| (path.as_path(), &document.mentions));
        let files = catalog.files().filter(|(path, _)| !self.documents.contains_key(*path)).chain(open);
        let mut covered: FxHashSet<PathBuf> = FxHashSet::default();
        catalog::dependents(files.collect(), paths).into_iter().filter_map(move |root| {
            let analysis = (!covered.contains(&root)).then(|| self.analysis(&root))??;
            covered.extend(analysis.views().map(|(path, _)| path.to_owned()));
            Some(analysis)
        })
    }

    pub(crate) fn around_open_documents(&self) -> impl Iterator<Item = Rc<Analysis>> {
        self.around(&self.documents.keys().map(PathBuf::as_path).collect::<Vec<_>>())
    }

    pub(crate) fn keep_only(&self, kept: &[Rc<Analysis>]) {
        let roots: FxHashSet<&PathBuf> = kept.iter().map(|analysis| &analysis.root).collect();
        self.analyses.borrow_mut().retain(|root, _| roots.contains(root));
    }

    fn analysis(&self, root: &Path) -> Option<Rc<Analysis>> {
        let earlier = self.analyses.borrow_mut().remove(root);
        let analysis = match earlier {
            Some((revision, known)) if revision == self.revision || known.is_current(&self.files) => known,
            Some((_, stale)) => Rc::new(stale.with(&self.files)?),
            None => Rc::new(Analysis::new(root, &self.files, Rc::default())?),
        };
        self.analyses.borrow_mut().insert(root.to_owned(), (self.revision, Rc::clone(&analysis)));
        Some(analysis)
    }

    /// `None` if the document cannot be read.
    pub(crate) fn query<T>(&self, params: &Params, answer: impl FnOnce(&Query) -> T) -> Option<T> {
        let path = &path_of(&params.text_document.uri);
        let analysis = self.around(&[path]).find(|analysis| analysis.view(path).is_some())?;
        let view = analysis.view(path)?;
        Some(answer(&Query { workspace: self, params, path, view, offset: params.position.offset(view.source()) }))
    }

    /// `None` in a builtin file, which the client cannot open.
    pub(crate) fn uri(&self, analysis: &Analysis, file: FileId) -> Option<String> {
        analysis.path(file).map(|path| self.uri_at(&path))
    }

    pub(crate) fn uri_at(&self, path: &Path) -> String {
        self.documents.get(path).map_or_else(|| uri_of(path), |open| open.uri.clone())
    }

    pub(crate) fn location(&self, analysis: &Analysis, span: Span) -> Option<Value> {
        Some(json!({ "uri": self.uri(analysis, span.file)?, "range": analysis.range(span) }))
    }
}

impl Query<'_> {
    /// What the program would be if the document had this text.
    pub(crate) fn analysis_with(&self, text: String) -> Option<Analysis> {
        let mut files = self.workspace.files.clone();
        files.insert(self.path, text);
        self.view.analysis.with(&files)
    }
}
