//! The record of the files that went into a compilation, which tells whether its result still holds.

use roc_load::{Disk, Files};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};

/// A file that was read or looked for.
#[derive(Serialize, Deserialize)]
pub(crate) struct Input {
    path: PathBuf,
    /// Of the very bytes that were compiled. `None` if the file could not be read.
    hash: Option<[u8; blake3::OUT_LEN]>,
}

impl Input {
    pub fn is_unchanged(&self) -> bool {
        hash(&Disk.read(&self.path)) == self.hash
    }
}

fn hash(contents: &io::Result<Vec<u8>>) -> Option<[u8; blake3::OUT_LEN]> {
    contents.as_ref().ok().map(|bytes| blake3::hash(bytes).into())
}

/// The disk, with a record of each read.
#[derive(Default)]
pub(crate) struct Recorder(RefCell<Vec<Input>>);

impl Recorder {
    /// `None` if one of them is something like a pipe, which cannot be read again to compare.
    pub fn finish(self) -> Option<Vec<Input>> {
        let inputs = self.0.into_inner();
        inputs.iter().all(|input| input.hash.is_none() || input.path.is_file()).then_some(inputs)
    }
}

impl Files for Recorder {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let contents = Disk.read(path);
        self.0.borrow_mut().push(Input { path: path.to_owned(), hash: hash(&contents) });
        contents
    }
}
