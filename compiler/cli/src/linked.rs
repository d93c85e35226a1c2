//! Runs or writes an app that has been linked with the host of its own platform.

use roc_pipeline::{Error, Output};
use std::ffi::OsString;
use std::fs::{File, Permissions};
use std::io::{self, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Becomes the app, so that signals and the exit code are its own. It returns only if that fails.
///
/// The executable is a file in memory, which leaves nothing behind and which no other build can replace.
pub fn run(executable: &[u8], arguments: &[OsString]) -> Error {
    let start = || {
        // SAFETY: the name is a C string.
        let descriptor = unsafe { libc::memfd_create(c"roc".as_ptr(), libc::MFD_CLOEXEC) };
        if descriptor < 0 {
            return io::Error::last_os_error();
        }
        // SAFETY: the descriptor is new, and nothing else owns it.
        let mut file = unsafe { File::from_raw_fd(descriptor) };
        let mut command = Command::new(format!("/proc/self/fd/{}", file.as_raw_fd()));
        file.write_all(executable).err().unwrap_or_else(|| command.arg0(&arguments[0]).args(&arguments[1..]).exec())
    };
    Error::cannot("start the program")(start())
}

/// What to call the file, given the name of the app's source without its extension.
pub fn file_name(output: Output, stem: &Path) -> PathBuf {
    match output {
        Output::Exe => stem.to_owned(),
        Output::Shared => format!("lib{}.so", stem.display()).into(),
        Output::Archive => format!("lib{}.a", stem.display()).into(),
    }
}

/// The file appears whole, and may replace one that is running.
pub fn write(output: Output, bytes: &[u8], path: &Path) -> Result<(), Error> {
    let write = || {
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return std::fs::write(path, bytes);
        }
        let mode = Permissions::from_mode(if output == Output::Archive { 0o666 } else { 0o777 });
        let mut file = tempfile::Builder::new().permissions(mode).tempfile_in(path.with_file_name("."))?;
        file.write_all(bytes)?;
        file.persist(path).map(drop).map_err(io::Error::from)
    };
    write().map_err(Error::cannot(format_args!("write {}", path.display())))
}
