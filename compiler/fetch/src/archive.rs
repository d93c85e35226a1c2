//! Unpacking a tar archive. Only plain files and folders are accepted, so that nothing can lead outside its folder.

use std::fs::{self, File};
use std::io;
use std::path::{Component, Path};

use tar::EntryType;

const MAX_ENTRIES: usize = 50_000;

pub(crate) fn is_occupied(folder: &Path) -> bool {
    fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some())
}

/// Makes `folder` hold the archive's files, or changes nothing.
pub(crate) fn install(tar: &[u8], folder: &Path) -> Result<(), String> {
    let cannot_write = |error: io::Error| format!("It cannot be written to {}: {error}.", folder.display());
    let (Some(parent), Some(existing)) = (folder.parent(), folder.ancestors().skip(1).find(|path| path.is_dir()))
    else {
        return Err(cannot_write(io::ErrorKind::NotFound.into()));
    };
    let staging = tempfile::Builder::new().prefix(".roc-download-").tempdir_in(existing).map_err(cannot_write)?;
    unpack(tar, staging.path()).map_err(|error| format!("It cannot be unpacked: {error}."))?;
    match fs::create_dir_all(parent).and_then(|()| fs::rename(staging.path(), folder)) {
        Ok(()) => {
            drop(staging.keep());
            Ok(())
        }
        // Another process has just installed the same package.
        Err(_) if is_occupied(folder) => Ok(()),
        Err(error) => Err(cannot_write(error)),
    }
}

fn unpack(tar: &[u8], folder: &Path) -> io::Result<()> {
    for (count, entry) in tar::Archive::new(tar).entries()?.enumerate() {
        if count == MAX_ENTRIES {
            return Err(io::Error::other(format!("it has more than {MAX_ENTRIES} files")));
        }
        let mut entry = entry?;
        let name = entry.path()?.into_owned();
        if !name.components().all(|component| matches!(component, Component::Normal(_) | Component::CurDir)) {
            return Err(io::Error::other(format!("{name:?} is outside the package's folder")));
        }
        let path = folder.join(&name);
        match entry.header().entry_type() {
            EntryType::Directory => fs::create_dir_all(path.components().collect::<std::path::PathBuf>())?,
            EntryType::Regular => {
                fs::create_dir_all(path.parent().unwrap_or(folder))?;
                io::copy(&mut entry, &mut File::create(path)?)?;
            }
            EntryType::XGlobalHeader => {}
            _ => return Err(io::Error::other(format!("{name:?} is a link or a special file"))),
        }
    }
    Ok(())
}
