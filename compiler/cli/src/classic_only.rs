//! The commands that do not speak Roc 0.1 say so, and leave its files alone.

use roc_can::Dialect;
use roc_pipeline::{Disk, Error};
use std::path::Path;

pub fn is_v01(path: &Path, source: &[u8]) -> bool {
    roc_load::dialect_of(path, &String::from_utf8_lossy(source), &Disk) == Dialect::V01
}

pub fn refusal(command: &str, file: &str) -> String {
    format!("{file} is Roc 0.1, and `roc {command}` takes only classic Roc so far")
}

/// A file that cannot be read passes, for the command to report. So does a pipe, which can be read only once.
pub fn require(command: &str, path: &Path) -> Result<(), Error> {
    if path.is_file() && std::fs::read(path).is_ok_and(|source| is_v01(path, &source)) {
        return Err(Error::Refused(refusal(command, &path.display().to_string())));
    }
    Ok(())
}
