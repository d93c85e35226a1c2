//! Keeping the client's diagnostics up to date, in the open documents and in the files that they import.

use crate::analysis::{Analysis, Workspace};
use crate::protocol::Range;
use lsp_server::Notification;
use roc_report::Diagnostic;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

const MOST_PER_FILE: usize = 200;

/// The files that have diagnostics, which must be cleared when they have none left.
#[derive(Default)]
pub(crate) struct Published(BTreeSet<String>);

impl Published {
    pub(crate) fn refresh(&mut self, workspace: &mut Workspace) -> Vec<Notification> {
        let mut by_uri: BTreeMap<String, Vec<Value>> = self.0.iter().map(|uri| (uri.clone(), vec![])).collect();
        for path in workspace.documents.keys().cloned().collect::<Vec<PathBuf>>() {
            let own_uri = workspace.documents[&path].uri.clone();
            by_uri.entry(own_uri.clone()).or_default();
            let Some(analysis) = workspace.analysis(&path) else { continue };
            let updates = analysis.loaded.has_promises().then(|| analysis.updates()).flatten();
            let broken_promises = updates.iter().flat_map(|updates| &updates.broken_promises);
            for problem in analysis.loaded.diagnostics.iter().chain(broken_promises) {
                // What is found inside a builtin is the document's doing, and is shown at its top.
                let (uri, range) = match workspace.uri(&analysis, problem.span().file) {
                    Some(uri) => (uri, analysis.range(problem.span())),
                    None => (own_uri.clone(), Range::default()),
                };
                let listed = by_uri.entry(uri).or_default();
                if listed.len() < MOST_PER_FILE {
                    let converted = convert(workspace, &analysis, problem, range);
                    listed.extend((!listed.contains(&converted)).then_some(converted));
                }
            }
        }
        self.0 = by_uri.iter().filter(|(_, listed)| !listed.is_empty()).map(|(uri, _)| uri.clone()).collect();
        let publish = |(uri, diagnostics): (String, Vec<Value>)| {
            let mut params = json!({ "uri": uri, "diagnostics": diagnostics });
            if let Some(version) =
                workspace.documents.values().find(|open| open.uri == uri).and_then(|open| open.version)
            {
                params["version"] = version.into();
            }
            Notification::new("textDocument/publishDiagnostics".into(), params)
        };
        by_uri.into_iter().map(publish).collect()
    }
}

fn convert(workspace: &Workspace, analysis: &Analysis, problem: &Diagnostic, range: Range) -> Value {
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
