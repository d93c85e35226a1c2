//! The command: replacing files, or showing how they would change.

use crate::{FormatError, format};
use roc_report::{SourceMap, Style, render_all};
use similar::TextDiff;
use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

const SUCCESS: u8 = 0;
const FAILURE: u8 = 1;
const COMPILER_BUG: u8 = 70;
/// After this long the diff is still right, but may not be the shortest.
const DIFF_PATIENCE: Duration = Duration::from_secs(1);

pub struct Options {
    /// Files, not folders.
    pub paths: Vec<PathBuf>,
    /// Change nothing, show a diff, and fail if there is one.
    pub check: bool,
    /// Read standard input instead of files, and write to standard output.
    pub stdin: bool,
    /// Write the results to standard output instead of the files.
    pub stdout: bool,
    /// For problems, which go to standard error.
    pub style: Style,
}

/// Returns the exit code. A problem with one file does not stop the others.
pub fn run(options: &Options) -> u8 {
    if options.stdin {
        let mut bytes = Vec::new();
        let outcome = io::stdin().read_to_end(&mut bytes).and_then(|_| format_one(options, None, bytes));
        return exit_code(Path::new("standard input"), outcome);
    }
    let format_file =
        |path: &PathBuf| exit_code(path, fs::read(path).and_then(|bytes| format_one(options, Some(path), bytes)));
    options.paths.iter().map(format_file).max().unwrap_or(SUCCESS)
}

fn exit_code(path: &Path, outcome: io::Result<u8>) -> u8 {
    outcome.unwrap_or_else(|error| {
        eprintln!("error: cannot format {}: {error}", path.display());
        FAILURE
    })
}

fn format_one(options: &Options, path: Option<&Path>, bytes: Vec<u8>) -> io::Result<u8> {
    let name = path.map_or("<stdin>".to_string(), |path| path.display().to_string());
    let mut sources = SourceMap::new();
    let read = sources.add_bytes(&name, bytes).map_err(|problem| FormatError::Syntax(vec![*problem]));
    let (old, new) = match read.and_then(|file| Ok((sources.file(file).text(), format(&sources, file)?))) {
        Ok(texts) => texts,
        Err(FormatError::Syntax(problems)) => {
            eprint!("{}", render_all(&sources, &problems, options.style));
            return Ok(FAILURE);
        }
        Err(FormatError::Bug(fault)) => {
            eprintln!("error: compiler bug in the formatter: {fault}. {name} was left as it is.");
            return Ok(COMPILER_BUG);
        }
    };
    match path {
        _ if options.check && old != new => {
            let diff = TextDiff::configure().timeout(DIFF_PATIENCE).diff_lines(old, &new);
            diff.unified_diff().header(&name, &name).to_writer(io::stdout().lock())?;
            return Ok(FAILURE);
        }
        _ if options.check => {}
        Some(_) if !options.stdout && old == new => {}
        Some(path) if !options.stdout => replace(path, &new)?,
        _ => io::stdout().write_all(new.as_bytes())?,
    }
    Ok(SUCCESS)
}

/// Readers see the old text or the new, never a part. A link stays a link, and the file keeps its permissions.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = fs::canonicalize(path)?;
    let permissions = fs::metadata(&path)?.permissions();
    if permissions.readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let mut replacement = tempfile::NamedTempFile::new_in(path.parent().expect("a file is in a folder"))?;
    replacement.write_all(text.as_bytes())?;
    replacement.as_file().set_permissions(permissions)?;
    replacement.as_file().sync_all()?;
    replacement.persist(&path)?;
    Ok(())
}
