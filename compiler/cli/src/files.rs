//! Finds the source files that a command is to work on.

use roc_pipeline::Error;
use std::fs;
use std::path::{Path, PathBuf};

/// Each file that is named, and each `.roc` file under a folder that is, in order of name. No paths mean this folder.
pub fn roc_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    matching(paths, &|path| path.extension().is_some_and(|extension| extension == "roc"))
}

/// The same for any kind of file.
pub fn matching(paths: &[PathBuf], is_wanted: &dyn Fn(&Path) -> bool) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() { collect(path, is_wanted, &mut files)? } else { files.push(path.clone()) }
    }
    if paths.is_empty() {
        collect(Path::new("."), is_wanted, &mut files)?;
    }
    Ok(files)
}

/// Leaves out hidden names, and links to folders, which could lead in circles.
fn collect(folder: &Path, is_wanted: &dyn Fn(&Path) -> bool, files: &mut Vec<PathBuf>) -> Result<(), Error> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries = entries.map_err(Error::cannot(format_args!("read {}", folder.display())))?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let path = entry.path();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            collect(&path, is_wanted, files)?;
        } else if is_wanted(&path) && path.is_file() {
            files.push(path.strip_prefix(".").unwrap_or(&path).to_owned());
        }
    }
    Ok(())
}
