//! Unpacking a tar archive. Only plain files and folders are accepted, so that nothing can lead outside its folder.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path};

use tar::EntryType;

use crate::bundle;

pub(crate) const MAX_ENTRIES: usize = 50_000;
/// What an archive may take besides the contents of its files: for each, a header, a long name and padding.
const MAX_OVERHEAD: u64 = MAX_ENTRIES as u64 * 2048;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rules {
    Classic,
    /// It must also have a main file, and paths that suit every system.
    Bundle,
}

impl Rules {
    pub fn is_installed(self, folder: &Path) -> bool {
        match self {
            Rules::Classic => fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()),
            Rules::Bundle => folder.join(bundle::MAIN_FILE).is_file(),
        }
    }
}

/// Makes `folder` hold the archive's files, which may take `limit` bytes, or changes nothing.
pub(crate) fn install(tar: impl Read, folder: &Path, rules: Rules, limit: u64) -> Result<(), String> {
    let cannot_write = |error: io::Error| format!("It cannot be written to {}: {error}.", folder.display());
    let (Some(parent), Some(existing)) = (folder.parent(), folder.ancestors().skip(1).find(|path| path.is_dir()))
    else {
        return Err(cannot_write(io::ErrorKind::NotFound.into()));
    };
    let scratch = || tempfile::Builder::new().prefix(".roc-download-").tempdir_in(existing).map_err(cannot_write);
    let (staging, mut tar) = (scratch()?, tar.take(limit.saturating_add(MAX_OVERHEAD)));
    match unpack(&mut tar, staging.path(), rules, limit) {
        // An archive that is cut off between two entries looks complete.
        _ if tar.limit() == 0 => return Err(crate::too_large(limit, rules)),
        Err(error) if error.kind() == io::ErrorKind::QuotaExceeded && error.raw_os_error().is_none() => {
            return Err(crate::too_large(limit, rules));
        }
        Err(error) => return Err(format!("It cannot be unpacked: {error}.")),
        Ok(()) => {}
    }
    if rules == Rules::Bundle {
        if !rules.is_installed(staging.path()) {
            return Err("It has no main.roc at its root.".to_owned());
        } else if folder.is_dir() && !rules.is_installed(folder) {
            // What is left of a bundle without its main file makes way. If it cannot, the next step says so.
            fs::rename(folder, scratch()?.path()).ok();
        }
    }
    match fs::create_dir_all(parent).and_then(|()| fs::rename(staging.path(), folder)) {
        Ok(()) => {
            drop(staging.keep());
            Ok(())
        }
        // Another process has just installed the same package.
        Err(_) if rules.is_installed(folder) => Ok(()),
        Err(error) => Err(cannot_write(error)),
    }
}

fn unpack(tar: impl Read, folder: &Path, rules: Rules, mut room: u64) -> io::Result<()> {
    for (count, entry) in tar::Archive::new(tar).entries()?.enumerate() {
        if count == MAX_ENTRIES {
            return Err(io::Error::other(format!("it has more than {MAX_ENTRIES} files")));
        }
        let mut entry = entry?;
        let (name, kind) = (entry.path()?.into_owned(), entry.header().entry_type());
        if !name.components().all(|component| matches!(component, Component::Normal(_) | Component::CurDir)) {
            return Err(io::Error::other(format!("{name:?} is outside the package's folder")));
        }
        if rules == Rules::Bundle {
            let bytes = entry.path_bytes();
            bundle::check_path(bytes.strip_suffix(b"/").filter(|_| kind.is_dir()).unwrap_or(&bytes))
                .map_err(|why| io::Error::other(format!("{name:?} {why}")))?;
        }
        let path = folder.join(&name);
        match kind {
            EntryType::Directory => fs::create_dir_all(path.components().collect::<std::path::PathBuf>())?,
            EntryType::Regular => {
                room = room.checked_sub(entry.size()).ok_or(io::ErrorKind::QuotaExceeded)?;
                fs::create_dir_all(path.parent().unwrap_or(folder))?;
                io::copy(&mut entry, &mut File::create(path)?)?;
            }
            EntryType::XGlobalHeader => {}
            _ => return Err(io::Error::other(format!("{name:?} is a link or a special file"))),
        }
    }
    Ok(())
}
