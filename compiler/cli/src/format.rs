//! `roc format`: replacing files, or showing how they would change.

use crate::args::Format;
use crate::files::roc_files;
use crate::output;
use roc_fmt::FormatError;
use roc_pipeline::{Bug, Compiler, Disk, Error, Options, Problems};
use roc_report::SourceMap;
use similar::TextDiff;
use std::fs;
use std::io::{self, Read, Write};
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::Path;
use std::time::Duration;

/// After this long the diff is still right, but may not be the shortest.
const DIFF_PATIENCE: Duration = Duration::from_secs(1);

/// A problem with one file does not stop the others.
pub fn format(args: &Format) -> Result<u8, Error> {
    let paths = if args.stdin { vec![None] } else { roc_files(&args.paths)?.into_iter().map(Some).collect() };
    let mut code = 0;
    for path in paths {
        match Compiler::new(Options::default()).stage("format", || format_one(args, path.as_deref())) {
            Ok(text) => {
                output::print(&text)?;
                code = code.max(u8::from(args.check && !text.is_empty()));
            }
            Err(error) => code = code.max(output::report(&error)),
        }
    }
    Ok(code)
}

/// Formats a file, or else standard input. Gives what is to be printed.
fn format_one(args: &Format, path: Option<&Path>) -> Result<String, Error> {
    let name = path.map_or("<stdin>".to_owned(), |path| path.display().to_string());
    let bytes = path.map_or_else(read_stdin, fs::read).map_err(Error::cannot(format_args!("read {name}")))?;
    let dialect_of = |text: &str| roc_load::dialect_of(path.unwrap_or(Path::new(&name)), text, &Disk);
    let dialect = dialect_of(&String::from_utf8_lossy(&bytes));
    let mut sources = SourceMap::new();
    let file = sources.add_bytes(&name, bytes).map_err(|problem| FormatError::Syntax(vec![*problem]));
    let (old, new) = match file
        .and_then(|file| Ok((sources.file(file).text(), roc_fmt::format(dialect, &sources, file)?)))
    {
        Ok(texts) => texts,
        Err(FormatError::Syntax(diagnostics)) => return Err(Error::Compile(Problems { sources, diagnostics })),
        Err(FormatError::Bug(fault)) => return Err(Error::Bug(Bug::here(format!("{fault}, so {name} is unchanged")))),
    };
    // Only the rest of its text tells the dialect of an app on `platform "cli"`.
    if old != new && dialect_of(&new) != dialect {
        let why = "would be read as classic Roc once formatted; add `roc: \"0.1.0\"` to its header's packages";
        return Err(Error::Refused(format!("{name} {why}")));
    }
    if args.check {
        let diff = TextDiff::configure().timeout(DIFF_PATIENCE).diff_lines(old, &new);
        return Ok(diff.unified_diff().header(&name, &name).to_string());
    }
    let Some(path) = path.filter(|_| !args.stdout) else { return Ok(new) };
    if old != new {
        replace(path, &new).map_err(Error::cannot(format_args!("replace {name}")))?;
    }
    Ok(String::new())
}

fn read_stdin() -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes).map(|_| bytes)
}

/// Readers see the old text or the new, never a part. A link stays a link, and the file keeps its permissions.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file; try --stdout"));
    }
    if metadata.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let path = fs::canonicalize(path)?;
    let mut replacement = tempfile::NamedTempFile::new_in(path.parent().expect("a file is in a folder"))?;
    replacement.write_all(text.as_bytes())?;
    // Only root may give a file away, as it must when it formats a user's files from inside a container.
    let _ = fchown(replacement.as_file(), Some(metadata.uid()), Some(metadata.gid()));
    replacement.as_file().set_permissions(metadata.permissions())?;
    replacement.as_file().sync_all()?;
    replacement.persist(&path)?;
    Ok(())
}
