//! Runs the system's linker or archiver on the app and its host.

use super::inputs::Inputs;
use crate::Error;
use crate::link::{Scratch, archive};
use roc_load::{HostTarget, Output};
use roc_report::Diagnostic;
use std::ffi::OsString;

/// The objects as one, which is still to be linked.
pub(super) fn join(objects: &[(String, &[u8])]) -> Result<Vec<u8>, Error> {
    let scratch = Scratch::new()?;
    crate::link(objects, &["-r", "-nostdlib", "-Wl,--force-group-allocation"], &scratch.path("app.o"))?;
    scratch.read("app.o")
}

/// The inner error is the platform's.
pub(super) fn with_host(
    app: &[u8],
    target: &HostTarget,
    inputs: &Inputs,
) -> Result<Result<Vec<u8>, Box<Diagnostic>>, Error> {
    if target.output == Output::Archive {
        let objects = inputs.files.iter().flat_map(|file| match file {
            Some(file) => file.objects.iter().flatten().map(|range| &file.bytes[range.clone()]).collect(),
            None => vec![app],
        });
        return archive(objects).map(Ok);
    }
    let scratch = Scratch::new()?;
    let app = scratch.write("app.o", app)?;
    // The host and the app need each other, so the linker must go round. Paths are absolute, so none is an option.
    let mut arguments: Vec<OsString> = vec!["-Wl,--start-group".into()];
    for file in &inputs.files {
        arguments.extend(["-Xlinker".into(), file.as_ref().map_or(&app, |file| &file.path).into()]);
    }
    let options = ["-Wl,--end-group", "-nostdlib", "-Wl,--gc-sections", "-Wl,--eh-frame-hdr", "-Wl,-z,noexecstack"];
    arguments.extend(options.into_iter().chain([mode(target, inputs)]).map(OsString::from));
    match crate::link::run_linker(arguments, &scratch.path("linked"))? {
        Ok(()) => scratch.read("linked").map(Ok),
        Err(complaint) => Ok(Err(Box::new(explain(&complaint, target)))),
    }
}

/// A header does not say how to link. Its start file does, and whether it lists a shared library.
fn mode(target: &HostTarget, inputs: &Inputs) -> &'static str {
    let files = || inputs.files.iter().flatten();
    let starts_with = |name: &str| files().any(|file| file.path.ends_with(name));
    match (target.output, files().any(|file| file.objects.is_none())) {
        (Output::Shared, _) => "-shared",
        (_, true) if starts_with("crt1.o") => "-no-pie",
        (_, true) => "-pie",
        (_, false) if starts_with("rcrt1.o") => "-static-pie",
        (_, false) => "-static",
    }
}

/// The symbols that follow a phrase of GNU ld, gold, LLD or mold, each once.
fn symbols_after<'a>(complaint: &'a str, phrases: [&str; 2]) -> Vec<&'a str> {
    let after = |line: &'a str| phrases.iter().find_map(|phrase| Some(line.split_once(phrase)?.1));
    let symbol = |rest: &'a str| rest.trim_start_matches(['`', '\'']).split('\'').next();
    let mut symbols: Vec<&str> = complaint.lines().filter_map(after).filter_map(symbol).collect();
    symbols.sort_unstable();
    symbols.dedup();
    symbols
}

fn explain(complaint: &str, target: &HostTarget) -> Diagnostic {
    const MOST_SHOWN: usize = 8;
    let missing = symbols_after(complaint, ["undefined reference to ", "undefined symbol: "]);
    let repeated = symbols_after(complaint, ["multiple definition of ", "duplicate symbol: "]);
    let (title, others, hint) = match (&missing[..], &repeated[..]) {
        ([first, others @ ..], _) => (
            format!("The host needs `{first}`, which nothing defines"),
            others,
            "List it under `provides`, or add the library that has it to this target's inputs.",
        ),
        (_, [first, others @ ..]) => {
            (format!("`{first}` is defined twice"), others, "Only one of the inputs and `provides` may define it.")
        }
        ([], []) => {
            let said: Vec<&str> = complaint.lines().take(MOST_SHOWN).collect();
            return Diagnostic::error(format!("The inputs of `{}` do not fit together", target.name), target.span)
                .note(format!("The linker says:\n    {}", said.join("\n    ")));
        }
    };
    let problem = Diagnostic::error(title, target.span).hint(hint);
    match (&others[..others.len().min(MOST_SHOWN)], others.len().saturating_sub(MOST_SHOWN)) {
        ([], _) => problem,
        (shown, 0) => problem.note(format!("The same goes for `{}`.", shown.join("`, `"))),
        (shown, more) => problem.note(format!("The same goes for `{}`, and {more} more.", shown.join("`, `"))),
    }
}
