//! The `targets` of a platform's header: for each kind of machine, what to link the app with and what that makes.

use std::path::{Path, PathBuf};

use roc_report::{Diagnostic, Loc, Span};
use roc_v01_syntax::ast::{self, PlatformHeader, Setting};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug)]
pub struct HostTarget {
    pub name: String,
    pub span: Span,
    /// In the order in which they are linked.
    pub inputs: Vec<HostInput>,
    pub output: Output,
}

#[derive(Clone, Debug)]
pub enum HostInput {
    /// The compiled Roc code, with all that it needs.
    App,
    /// The path is absolute.
    File(PathBuf, Span),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Output {
    Exe,
    Shared,
    Archive,
}

const INPUTS_DIR: &str = "inputs_dir";

/// They are accepted, and mean nothing to the targets that can be built.
const WASM_SETTINGS: [&str; 6] =
    ["exports", "import_memory", "minimum_memory", "maximum_memory", "initial_stack_size", "global_base"];

/// Every name that Roc 0.1 has for a target, whether or not this compiler can build for it.
pub fn target_names() -> impl Iterator<Item = String> {
    let each = |processors: &'static [&str], systems: &'static [&str]| {
        processors.iter().flat_map(move |processor| systems.iter().map(move |system| format!("{processor}{system}")))
    };
    each(&["x64", "x64v1"], &["musl", "glibc", "linux", "elf", "mac", "win", "freebsd", "openbsd", "netbsd"])
        .chain(each(&["arm64", "arm64v1"], &["musl", "glibc", "linux", "win"]))
        .chain(["arm64mac", "arm32linux", "arm32musl", "wasm32", "wasm32v1"].map(String::from))
}

/// `root` is the folder of the header's file.
pub(crate) fn read(header: &PlatformHeader, root: &Path, problems: &mut Vec<Diagnostic>) -> Vec<HostTarget> {
    let (entries, mut targets) = (ast::items_of(header.targets), Vec::<HostTarget>::new());
    let folder = match entries.iter().find(|(name, _)| name.value == INPUTS_DIR).map(|(_, value)| value) {
        None => "targets",
        Some(&Loc { value: Setting::Str(folder), .. }) => folder,
        Some(other) => {
            problems.push(Diagnostic::error("This must be a string: the folder of the hosts", other.span));
            return targets;
        }
    };
    for &(name, value) in entries.iter().filter(|(name, _)| name.value != INPUTS_DIR) {
        if let Some(first) = targets.iter().find(|target| target.name == name.value) {
            let problem = Diagnostic::error(format!("The target `{}` is here twice", name.value), name.span);
            problems.push(problem.also(first.span, "here is the first"));
        } else if !target_names().any(|known| known == name.value) {
            // A later release of Roc may have it, and the platform is no worse on this machine for that.
            let problem = Diagnostic::warning(format!("Unknown target `{}`", name.value), name.span);
            problems.push(problem.suggest(name.value, target_names().chain([INPUTS_DIR.to_owned()])));
        } else {
            match target(name, value, &root.join(folder).join(name.value)) {
                Ok(target) => targets.push(target),
                Err(problem) => problems.push(*problem),
            }
        }
    }
    targets
}

fn target(name: ast::Name, value: Loc<Setting>, folder: &Path) -> Result<HostTarget, Box<Diagnostic>> {
    let expected = |what: &str, span: Span| Box::new(Diagnostic::error(format!("This must be {what}"), span));
    let Setting::Record(settings) = value.value else {
        return Err(expected("a record such as `{ inputs: [\"libhost.a\", app] }`", value.span));
    };
    let mut target =
        HostTarget { name: name.value.to_owned(), span: name.span, inputs: Vec::new(), output: Output::Exe };
    for &(setting, Loc { span, value }) in settings.items {
        match (setting.value, value) {
            ("inputs", Setting::List(inputs)) => {
                for input in inputs.items {
                    match input.value {
                        Setting::Str(file) => target.inputs.push(HostInput::File(folder.join(file), input.span)),
                        Setting::Word("app") => target.inputs.push(HostInput::App),
                        Setting::Word("win_gui") => {}
                        _ => return Err(expected("the name of a file, as a string, or `app`", input.span)),
                    }
                }
            }
            ("inputs", _) => return Err(expected("a list of files, with `app` among them", span)),
            ("output", Setting::Word("Exe")) => target.output = Output::Exe,
            ("output", Setting::Word("Shared")) => target.output = Output::Shared,
            ("output", Setting::Word("Archive")) => target.output = Output::Archive,
            ("output", _) => return Err(expected("`Exe`, `Shared` or `Archive`", span)),
            (other, _) if WASM_SETTINGS.contains(&other) => {}
            (other, _) => {
                let problem = Diagnostic::error(format!("A target has no setting `{other}`"), setting.span);
                return Err(problem.suggest(other, ["inputs", "output"].into_iter().chain(WASM_SETTINGS)).into());
            }
        }
    }
    if target.inputs.iter().filter(|input| matches!(input, HostInput::App)).count() != 1 {
        let problem = Diagnostic::error(format!("The inputs of `{}` must list `app` once", name.value), name.span);
        return Err(problem.note("It stands for the compiled Roc code.").into());
    }
    Ok(target)
}
