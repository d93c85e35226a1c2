//! The record of the files that went into a compilation, which tells whether its result still holds.

use crate::Compiler;
use roc_load::{Disk, Files};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};

/// A file that was read or looked for.
#[derive(Serialize, Deserialize)]
pub struct Input {
    path: PathBuf,
    /// `None` if the file could not be read.
    found: Option<Found>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Found {
    /// Of the very bytes that were compiled.
    hash: [u8; blake3::OUT_LEN],
    /// With links resolved, because this decides where a `..` in the file leads.
    place: Option<PathBuf>,
}

impl Input {
    fn new(path: &Path, contents: &io::Result<Vec<u8>>) -> Input {
        let found = |bytes: &Vec<u8>| Found { hash: blake3::hash(bytes).into(), place: path.canonicalize().ok() };
        Input { path: path.to_owned(), found: contents.as_ref().ok().map(found) }
    }

    /// Its path, and where that leads.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [&*self.path].into_iter().chain(self.found.as_ref().and_then(|found| found.place.as_deref()))
    }

    pub fn is_unchanged(&self) -> bool {
        Input::new(&self.path, &Disk.read(&self.path)).found == self.found
    }
}

impl Compiler {
    /// The files that checking these reads or looks for, whether or not they have mistakes.
    pub fn inputs(&mut self, roots: &[PathBuf]) -> Vec<Input> {
        let files = Recorder::default();
        for root in roots {
            if files.0.borrow().iter().all(|input| input.path != *root) {
                let _ = self.load_and_type(root, &files);
            }
        }
        files.0.into_inner()
    }
}

/// The disk, with a record of each read.
#[derive(Default)]
pub(crate) struct Recorder(RefCell<Vec<Input>>);

impl Recorder {
    /// `None` if one of them is something like a pipe, which cannot be read again to compare.
    pub fn finish(self) -> Option<Vec<Input>> {
        let inputs = self.0.into_inner();
        inputs.iter().all(|input| input.found.is_none() || input.path.is_file()).then_some(inputs)
    }
}

impl Files for Recorder {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let contents = Disk.read(path);
        self.0.borrow_mut().push(Input::new(path, &contents));
        contents
    }
}
