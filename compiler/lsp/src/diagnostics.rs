//! Keeping the client's diagnostics up to date, in every file of the programs that an open document is part of.

use crate::analysis::Analysis;
use crate::protocol::Range;
use crate::workspace::Workspace;
use lsp_server::Notification;
use roc_report::Diagnostic;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::rc::Rc;

const MOST_PER_FILE: usize = 200;

#[derive(Default, PartialEq)]
struct Listed {
    /// That of an open document.
    version: Option<i64>,
    diagnostics: Vec<Value>,
}

#[derive(Default)]
pub(crate) struct Published {
    by_uri: BTreeMap<String, Listed>,
    analyses: Vec<Rc<Analysis>>,
}

impl Published {
    pub(crate) fn analyses(&self) -> &[Rc<Analysis>] {
        &self.analyses
    }

    /// Tells the client what has changed.
    pub(crate) fn refresh(&mut self, workspace: &Workspace, mut analyses: Vec<Rc<Analysis>>) -> Vec<Notification> {
        analyses.retain(|analysis| workspace.documents.keys().any(|path| analysis.has_read(path)));
        let open = workspace
            .documents
            .values()
            .map(|it| (it.uri.clone(), Listed { version: it.version, diagnostics: vec![] }));
        let mut by_uri: BTreeMap<String, Listed> = open.collect();
        for analysis in &analyses {
            for problem in
                analysis.loaded.diagnostics.iter().chain(analysis.broken_promises.get().into_iter().flatten())
            {
                // What is found inside a builtin is the root's doing, and is shown at its top.
                let (uri, range) = match workspace.uri(analysis, problem.span().file) {
                    Some(uri) => (uri, analysis.range(problem.span())),
                    None => (workspace.uri_at(&analysis.root), Range::default()),
                };
                let listed = &mut by_uri.entry(uri).or_default().diagnostics;
                if listed.len() < MOST_PER_FILE {
                    let converted = convert(workspace, analysis, problem, range);
                    listed.extend((!listed.contains(&converted)).then_some(converted));
                }
            }
        }
        let nothing = Listed::default();
        let cleared = self.by_uri.keys().filter(|uri| !by_uri.contains_key(*uri)).map(|uri| (uri, &nothing));
        let changed = by_uri.iter().filter(|&(uri, listed)| self.by_uri.get(uri) != Some(listed));
        let notifications = cleared.chain(changed).map(publish).collect();
        *self = Published { by_uri, analyses };
        notifications
    }
}

fn publish((uri, listed): (&String, &Listed)) -> Notification {
    let mut params = json!({ "uri": uri, "diagnostics": listed.diagnostics });
    if let Some(version) = listed.version {
        params["version"] = version.into();
    }
    Notification::new("textDocument/publishDiagnostics".into(), params)
}

pub(crate) fn convert(workspace: &Workspace, analysis: &Analysis, problem: &Diagnostic, range: Range) -> Value {
    let mut paragraphs = vec![match problem.primary.text.as_str() {
        "" => problem.title.clone(),
        label => format!("{}: {label}", problem.title),
    }];
    paragraphs.extend(problem.notes.iter().cloned());
    paragraphs.extend(problem.hints.iter().map(|hint| format!("Hint: {hint}")));
    let related = problem.secondary.iter().filter(|label| !label.text.is_empty()).filter_map(|label| {
        Some(json!({ "location": workspace.location(analysis, label.span)?, "message": label.text }))
    });
    json!({
        "range": range,
        "severity": if problem.is_error() { 1 } else { 2 },
        "source": "roc",
        "message": paragraphs.join("\n\n"),
        "relatedInformation": related.collect::<Value>(),
    })
}
