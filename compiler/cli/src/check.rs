//! `roc check`.

use crate::args::{Check, ReportFormat};
use crate::compile::with_compiler;
use crate::files::roc_files;
use crate::output::{self, Stream};
use roc_load::normalize;
use roc_pipeline::{Compiler, Disk, Error, Level, Problems, Target};
use roc_report::{Diagnostic, Fix, Label, SourceMap, Span};
use serde_json::{Value, json};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub fn check(args: &Check) -> Result<u8, Error> {
    let mut files = roc_files(&args.paths)?;
    if files.is_empty() {
        return Err(Error::Refused("there is no .roc file to check".to_owned()));
    }
    // Checking those that cannot be imported leaves few of the others.
    files.sort_by_key(|file| is_importable(file));
    let mut session =
        Session { format: args.format, checked: HashSet::new(), seen: Seen::default(), found: Vec::new(), code: 0 };
    with_compiler(&args.common, args.common.options(Level::Full), Target::ThisProcess, |compiler| {
        files.iter().try_for_each(|file| session.check(compiler, file))
    })?;
    if let ReportFormat::Json = args.format {
        output::print(&format!("{}\n", json!({ "diagnostics": session.found })))?;
    }
    Ok(session.code)
}

fn is_importable(file: &Path) -> bool {
    file.file_name().unwrap_or_default().to_string_lossy().starts_with(char::is_uppercase)
}

/// The place and title of each problem so far, since many files may import the module that has it.
#[derive(Default)]
pub struct Seen(HashSet<(PathBuf, u32, String)>);

impl Seen {
    /// Keeps those that no earlier call had.
    pub fn news(&mut self, Problems { sources, mut diagnostics }: Problems) -> Problems {
        let key = |it: &Diagnostic| {
            (normalize(sources.file(it.span().file).name().as_ref()), it.span().start, it.title.clone())
        };
        diagnostics.retain(|problem| !self.0.contains(&key(problem)));
        self.0.extend(diagnostics.iter().map(key));
        Problems { sources, diagnostics }
    }
}

struct Session {
    format: ReportFormat,
    /// The modules that have been checked as part of some program.
    checked: HashSet<PathBuf>,
    seen: Seen,
    found: Vec<Value>,
    code: u8,
}

impl Session {
    fn check(&mut self, compiler: &mut Compiler, file: &Path) -> Result<(), Error> {
        if is_importable(file) && self.checked.contains(&normalize(file)) {
            return Ok(());
        }
        let problems = match compiler.check_with_values(file, &Disk) {
            Ok(checked) => {
                self.checked.extend(checked.modules.iter().filter(|it| it.own).filter_map(|it| it.path.clone()));
                checked.warnings()
            }
            Err(Error::Compile(problems)) => {
                self.checked.extend(problems.sources.files().map(|(_, read)| normalize(read.name().as_ref())));
                problems
            }
            Err(refusal @ Error::Refused(_)) => {
                self.code = output::report(&refusal);
                return Ok(());
            }
            Err(other) => return Err(other),
        };
        let problems = self.seen.news(problems);
        if roc_report::has_errors(&problems.diagnostics) {
            self.code = 1;
        } else if self.code == 0 && !problems.diagnostics.is_empty() {
            self.code = 2;
        }
        match self.format {
            ReportFormat::Text => output::complain(&problems.render(Stream::Stderr.style())),
            ReportFormat::Json => {
                let sorted = roc_report::in_order(&problems.diagnostics).into_iter();
                self.found.extend(sorted.map(|problem| as_json(&problems.sources, problem)));
            }
        }
        Ok(())
    }
}

fn as_json(sources: &SourceMap, problem: &Diagnostic) -> Value {
    let at = |span: Span, mut object: Value| {
        let (start, end) = (sources.line_column(span), sources.line_column(span.at_end()));
        object["file"] = sources.file(span.file).name().into();
        (object["line"], object["column"]) = (start.line.into(), start.column.into());
        (object["end_line"], object["end_column"]) = (end.line.into(), end.column.into());
        object
    };
    let related = |label: &Label| at(label.span, json!({ "label": label.text }));
    let fix = |fix: &Fix| {
        fix.edit.resolve(sources).map(|edit| at(edit.span, json!({ "title": fix.title, "text": edit.value })))
    };
    let fields = json!({
        "severity": if problem.is_error() { "error" } else { "warning" },
        "title": problem.title,
        "label": problem.primary.text,
        "related": problem.secondary.iter().map(related).collect::<Value>(),
        "notes": problem.notes,
        "hints": problem.hints,
        "fixes": problem.fixes.iter().filter_map(fix).collect::<Value>(),
    });
    at(problem.span(), fields)
}
