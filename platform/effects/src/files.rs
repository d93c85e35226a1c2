//! The hosted functions of `File`, `Dir` and `Path`.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use crate::Outcome;
use crate::outcome::answer;
use crate::reading::{read_line, read_to_end};
use crate::system::{Nanos, nanos_since_epoch};
use roc_runtime::abi::RawList;
use roc_runtime::{Console, Out, Pair, RocList, exports};

pub(crate) type Bytes = RocList<u8>;

pub(crate) fn as_path(bytes: &Bytes) -> &Path {
    OsStr::from_bytes(bytes).as_ref()
}

pub(crate) fn path_bytes(path: impl AsRef<OsStr>) -> Bytes {
    path.as_ref().as_bytes().into()
}

/// Flushes before the use of anything but a plain file: it may be our own output, or a pipe that waits for it.
fn flush_unless_plain(console: &mut Console, path: &Bytes) {
    let is_plain = fs::symlink_metadata(as_path(path)).map_or(true, |metadata| metadata.is_file());
    if !is_plain {
        console.flush_quietly();
    }
}

exports! {
    pub extern "C" fn roc_fx_file_read(out: Out<Outcome<Bytes>>, path: &Bytes) {
        answer(out, |console| {
            console.flush_quietly();
            let file = File::open(as_path(path))?;
            read_to_end(&file, file.metadata().map_or(0, |metadata| metadata.len() as usize))
        });
    }

    pub extern "C" fn roc_fx_file_write(out: Out<Outcome<()>>, path: &Bytes, content: &Bytes) {
        answer(out, |console| {
            flush_unless_plain(console, path);
            File::create(as_path(path))?.write_all(content)
        });
    }

    pub extern "C" fn roc_fx_file_delete(out: Out<Outcome<()>>, path: &Bytes) {
        answer(out, |_| fs::remove_file(as_path(path)));
    }

    pub extern "C" fn roc_fx_file_open(out: Out<Outcome<RawList>>, path: &Bytes, capacity: usize) {
        answer(out, |console| {
            console.flush_quietly();
            console.readers.open(as_path(path), capacity)
        });
    }

    pub extern "C" fn roc_fx_file_read_line(out: Out<Outcome<Bytes>>, handle: &RawList) {
        answer(out, |console| {
            if !console.readers.get(handle)?.buffer().contains(&b'\n') {
                console.flush_quietly();
            }
            read_line(console.readers.get(handle)?, |line| line.into())
        });
    }

    /// The mode and the size.
    pub extern "C" fn roc_fx_path_status(out: Out<Outcome<Pair<u64>>>, path: &Bytes, follows_links: bool) {
        answer(out, |_| {
            let metadata = if follows_links { fs::metadata(as_path(path)) } else { fs::symlink_metadata(as_path(path)) }?;
            Ok(Pair(metadata.mode().into(), metadata.len()))
        });
    }

    pub extern "C" fn roc_fx_path_time(out: Out<Outcome<Nanos>>, path: &Bytes, which: u8) {
        answer(out, |_| {
            let metadata = fs::metadata(as_path(path))?;
            let time = match which {
                0 => metadata.accessed(),
                1 => metadata.modified(),
                _ => metadata.created(),
            };
            time.map(nanos_since_epoch)
        });
    }

    pub extern "C" fn roc_fx_path_rename(out: Out<Outcome<()>>, from: &Bytes, to: &Bytes) {
        answer(out, |_| fs::rename(as_path(from), as_path(to)));
    }

    pub extern "C" fn roc_fx_path_hard_link(out: Out<Outcome<()>>, existing: &Bytes, new: &Bytes) {
        answer(out, |_| fs::hard_link(as_path(existing), as_path(new)));
    }

    pub extern "C" fn roc_fx_dir_list(out: Out<Outcome<RocList<Bytes>>>, path: &Bytes) {
        answer(out, |_| fs::read_dir(as_path(path))?.map(|entry| Ok(path_bytes(entry?.path()))).collect());
    }

    pub extern "C" fn roc_fx_dir_create(out: Out<Outcome<()>>, path: &Bytes, with_parents: bool) {
        answer(out, |_| fs::DirBuilder::new().recursive(with_parents).create(as_path(path)));
    }

    pub extern "C" fn roc_fx_dir_delete(out: Out<Outcome<()>>, path: &Bytes, with_contents: bool) {
        answer(out, |_| if with_contents { fs::remove_dir_all(as_path(path)) } else { fs::remove_dir(as_path(path)) });
    }
}
