//! The hosted functions of `File`, `Dir` and `Path`.

use std::ffi::{CString, OsStr};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::Path;

use crate::Outcome;
use crate::channel::Channel;
use crate::outcome::{answer, resource};
use crate::system::{Nanos, nanos_since_epoch};
use roc_runtime::abi::RawList;
use roc_runtime::{Console, Out, Pair, RocList, exports};

const WRITER_BUFFER_SIZE: usize = 64 << 10;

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
            let mut file = File::open(as_path(path))?;
            // Straight onto the Roc heap, so that a big file is never in memory twice.
            let mut bytes = Bytes::with_capacity(file.metadata().map_or(0, |metadata| metadata.len() as usize));
            io::copy(&mut file, &mut bytes).map(|_| bytes)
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
            Ok(console.handles.open(Channel::new(File::open(as_path(path))?, capacity)))
        });
    }

    /// `mode` is 0 to truncate, 1 to append and 2 to require a new file.
    pub extern "C" fn roc_fx_writer_open(out: Out<Outcome<RawList>>, path: &Bytes, mode: u8, permissions: u32) {
        answer(out, |console| {
            flush_unless_plain(console, path);
            let mut options = File::options();
            options.write(true).create(true).truncate(mode == 0).append(mode == 1).create_new(mode == 2);
            let file = options.mode(permissions).open(as_path(path))?;
            // Someone may be waiting at the other end of anything but a plain file.
            let capacity = if file.metadata()?.is_file() { WRITER_BUFFER_SIZE } else { 0 };
            Ok(console.handles.open(BufWriter::with_capacity(capacity, file)))
        });
    }

    pub extern "C" fn roc_fx_writer_write(out: Out<Outcome<()>>, handle: &RawList, content: &Bytes) {
        answer(out, |console| {
            if resource::<BufWriter<File>>(console, handle)?.capacity() == 0 {
                console.flush_quietly();
            }
            resource::<BufWriter<File>>(console, handle)?.write_all(content)
        });
    }

    pub extern "C" fn roc_fx_writer_flush(out: Out<Outcome<()>>, handle: &RawList) {
        answer(out, |console| resource::<BufWriter<File>>(console, handle)?.flush());
    }

    pub extern "C" fn roc_fx_file_append(out: Out<Outcome<()>>, path: &Bytes, content: &Bytes) {
        answer(out, |console| {
            flush_unless_plain(console, path);
            File::options().append(true).create(true).open(as_path(path))?.write_all(content)
        });
    }

    pub extern "C" fn roc_fx_file_copy(out: Out<Outcome<()>>, from: &Bytes, to: &Bytes) {
        answer(out, |console| {
            flush_unless_plain(console, to);
            let source = fs::metadata(as_path(from))?;
            if !source.is_file() {
                return Err(if source.is_dir() { io::ErrorKind::IsADirectory } else { io::ErrorKind::Unsupported }.into());
            }
            // Opening the destination would empty the source.
            if fs::metadata(as_path(to)).is_ok_and(|other| (other.dev(), other.ino()) == (source.dev(), source.ino())) {
                return Err(io::Error::other("the source and the destination are the same file"));
            }
            fs::copy(as_path(from), as_path(to)).map(drop)
        });
    }

    pub extern "C" fn roc_fx_path_set_mode(out: Out<Outcome<()>>, path: &Bytes, mode: u64) {
        answer(out, |_| fs::set_permissions(as_path(path), fs::Permissions::from_mode(mode as u32)));
    }

    pub extern "C" fn roc_fx_path_symlink(out: Out<Outcome<()>>, target: &Bytes, link: &Bytes) {
        answer(out, |_| std::os::unix::fs::symlink(as_path(target), as_path(link)));
    }

    pub extern "C" fn roc_fx_path_read_link(out: Out<Outcome<Bytes>>, path: &Bytes) {
        answer(out, |_| fs::read_link(as_path(path)).map(path_bytes));
    }

    pub extern "C" fn roc_fx_path_absolute(out: Out<Outcome<Bytes>>, path: &Bytes, resolves_links: bool) {
        answer(out, |_| {
            if resolves_links { fs::canonicalize(as_path(path)) } else { std::path::absolute(as_path(path)) }.map(path_bytes)
        });
    }

    /// Makes a private directory whose path starts with `start`.
    pub extern "C" fn roc_fx_dir_create_temporary(out: Out<Outcome<Bytes>>, start: &Bytes) {
        answer(out, |_| {
            let mut template = CString::new([start, &b"XXXXXX"[..]].concat())?.into_bytes_with_nul();
            // SAFETY: the template is a C string, which the call changes in place.
            if unsafe { libc::mkdtemp(template.as_mut_ptr().cast()) }.is_null() {
                return Err(io::Error::last_os_error());
            }
            Ok(template[..template.len() - 1].into())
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
